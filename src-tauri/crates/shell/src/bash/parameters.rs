//! The values of `$NAME` and `${…}`.

use remit_model::Result;
use shuck_ast::{BourneParameterExpansion, ParameterExpansion, ParameterOp};

use super::conditions::certain;
use super::interpreter::Interpreter;
use crate::{Call, Word};

impl Interpreter<'_> {
    /// A variable's value, or with `all` each item of an array.
    pub(super) fn lookup(&mut self, name: &str, all: bool) -> Result<Vec<Word>> {
        let position = name.parse::<usize>().ok().filter(|position| *position > 0);
        let name = if position.is_some() || name == "*" { "@" } else { name };
        self.channels.take_variable(name);
        let items = match self.state.variables.get(name) {
            Some(variable) if all => variable.items.to_vec(),
            Some(variable) => {
                let index = position.map_or(0, |position| position - 1);
                // After an item that may be any number of words, positions cannot be counted.
                if variable.items.iter().take(index + 1).any(|item| item.splits) {
                    vec![Word::unknown()]
                } else {
                    vec![variable.items.get(index).cloned().unwrap_or_default()]
                }
            }
            None if all => vec![Word::several()],
            None if name == "#" && self.decides() => {
                let given = self.state.variables.get("@").map(|given| &given.items);
                let counted = given.filter(|given| !given.iter().any(|word| word.splits));
                vec![counted.map_or_else(Word::unknown, |it| Word::new(it.len().to_string()))]
            }
            None if name == "PWD" && self.computer.is_some() => {
                let here = Call { state: self.state.clone(), ..Call::default() };
                let path = self.computer.and_then(|computer| computer.real_path(&here, "."));
                vec![path.map_or_else(Word::unknown, Word::new)]
            }
            None if name == "PWD" && self.state.directory.is_some() => {
                let absolute = self.state.directory.clone().filter(|it| it.text.starts_with('/'));
                vec![absolute.unwrap_or_else(Word::unknown)]
            }
            None if self.state.has_unknown_variables && name != "PWD" => vec![Word::unknown()],
            None => vec![self.inherited(name).map_or_else(Word::unknown, Word::new)],
        };
        self.spend(items.iter().map(|item| 32 + item.text.len()).sum())?;
        Ok(items)
    }

    pub(super) fn parameter(&mut self, parameter: &ParameterExpansion) -> Result<Vec<Word>> {
        let source = self.source.clone();
        if parameter.raw_body.slice(&source).matches("${").count() > crate::MAX_DEPTH {
            return Err(crate::limits::too_deep());
        }
        self.substitutions_in(parameter.raw_body.slice(&source))?;
        let names =
            parameter.raw_body.slice(&source).split(|c: char| !c.is_alphanumeric() && c != '_');
        names.for_each(|name| self.channels.take_variable(name));
        if self.decides() {
            // The calls inside it are known by now.
            let first = self.calls.len();
            let value = self.nested(|this| this.parameter_in_script(parameter))?;
            self.calls.truncate(first);
            if let Some(value) = value {
                return Ok(vec![value]);
            }
        }
        match parameter.bourne() {
            Some(BourneParameterExpansion::Access { reference })
                if reference.subscript.is_none() || reference.has_array_selector() =>
            {
                let name = reference.name.as_str();
                self.lookup(name, reference.has_array_selector() || name == "@")
            }
            Some(BourneParameterExpansion::Operation { reference, operator, .. })
                if reference.subscript.is_none()
                    && matches!(
                        **operator,
                        ParameterOp::UseDefault | ParameterOp::AssignDefault | ParameterOp::Error
                    ) =>
            {
                let mut value = self.lookup(reference.name.as_str(), false)?;
                value.retain(|word| !word.text.is_empty());
                let is_set = value.first().is_some_and(|word| word.known().is_some());
                if !is_set && matches!(**operator, ParameterOp::AssignDefault) {
                    self.state.set(reference.name.as_str(), vec![Word::unknown()], false);
                }
                Ok(if value.is_empty() { vec![Word::unknown()] } else { value })
            }
            _ if parameter.raw_body.slice(&source).contains('@') => Ok(vec![Word::several()]),
            _ => Ok(vec![Word::unknown()]),
        }
    }

    /// `${1:-dev}`, `${1#*=}`, `${BASH_SOURCE[0]}` and their kin, where their values are known.
    fn parameter_in_script(&mut self, parameter: &ParameterExpansion) -> Result<Option<Word>> {
        let Some(
            BourneParameterExpansion::Access { reference }
            | BourneParameterExpansion::Operation { reference, .. },
        ) = parameter.bourne()
        else {
            return Ok(None);
        };
        let name = reference.name.as_str();
        let index = reference.subscript.as_ref().map(|it| it.syntax_text(&self.source));
        if matches!(name, "@" | "*") || index.is_some_and(|index| index != "0") {
            return Ok(None);
        }
        let value = self.lookup(name, false)?.remove(0);
        let Some(BourneParameterExpansion::Operation {
            operator,
            operand_word_ast,
            colon_variant,
            ..
        }) = parameter.bourne()
        else {
            return Ok(Some(value));
        };
        // As the tools do, this takes the computer's variables to be all that there are.
        let is_absent = !self.state.has_unknown_variables
            && !self.state.variables.contains_key(name)
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && value.known().is_none();
        let is_unset = is_absent || (value.text.is_empty() && *colon_variant);
        let mut operand = || operand_word_ast.as_ref().map(|it| self.value(it)).transpose();
        Ok(match &**operator {
            ParameterOp::UseDefault | ParameterOp::AssignDefault if is_unset => {
                let default = operand()?.unwrap_or_default();
                self.has_assumed_empty |= is_absent && default.text.is_empty();
                if matches!(**operator, ParameterOp::AssignDefault) {
                    self.state.set(name, vec![default.clone()], self.state.exports_all);
                }
                Some(default)
            }
            ParameterOp::UseReplacement if is_unset => Some(Word::default()),
            ParameterOp::RemovePrefixShort { pattern }
            | ParameterOp::RemoveSuffixShort { pattern } => {
                let is_prefix = matches!(**operator, ParameterOp::RemovePrefixShort { .. });
                let known = self.wildcard(pattern)?.zip(certain(&value));
                known.map(|(pattern, text)| {
                    let cuts = (0..=text.len()).filter_map(|at| text.split_at_checked(at));
                    let rest = if is_prefix {
                        cuts.filter(|it| pattern.matches(it.0)).map(|it| it.1).next()
                    } else {
                        cuts.filter(|it| pattern.matches(it.1)).map(|it| it.0).next_back()
                    };
                    Word::new(rest.unwrap_or(text))
                })
            }
            ParameterOp::LowerAll => value.known().map(|text| Word::new(text.to_lowercase())),
            _ => None,
        })
    }
}
