//! Simple commands, and those among them that change the shell or run more shell text.

use std::rc::Rc;

use remit_model::Result;
use shuck_ast::{
    ArrayElem, Assignment, AssignmentValue, DeclClause, DeclOperand, SimpleCommand, Stmt,
};

use super::walk::{Function, Walker};
use super::wrappers::{self, Inner};
use crate::word::joined;
use crate::{Call, UNKNOWN, Word};

impl Walker<'_> {
    pub(crate) fn simple(&mut self, simple: &SimpleCommand, outputs: Vec<Word>) -> Result<()> {
        let mut words = self.words([&simple.name].into_iter().chain(&simple.args))?;
        if simple.name.span.start == simple.name.span.end {
            words.retain(|word| !word.text.is_empty());
        }
        let before = self.state.clone();
        let mut call = Call { words, outputs, ..Call::default() };
        for assignment in &simple.assignments {
            call.assignments.push(self.assign(assignment, !call.words.is_empty())?);
        }
        call.state = self.state.clone();
        if !call.words.is_empty() {
            self.state = before;
        }
        self.printed = Word::unknown();
        self.start(call)
    }

    fn assign(&mut self, assignment: &Assignment, export: bool) -> Result<(String, Word)> {
        let name = assignment.target.name.as_str();
        let mut items = Vec::new();
        match &assignment.value {
            AssignmentValue::Scalar(word) => {
                let old = if assignment.append { self.lookup(name, false)? } else { Vec::new() };
                items.push(Word::new(joined(&old) + &self.value(word)?.text));
            }
            AssignmentValue::Compound(array) => {
                if assignment.append {
                    items = self.lookup(name, true)?;
                }
                for element in &array.elements {
                    items.extend(self.words([&element.value().word])?);
                    if !matches!(element, ArrayElem::Sequential(_)) {
                        items = vec![Word::several()];
                    }
                }
            }
        }
        if let Some(subscript) = &assignment.target.subscript {
            self.substitutions_at(subscript.span())?;
            items = vec![Word::several()];
        }
        let value = Word::new(joined(&items));
        self.state.set(name, items, export || (self.inherited)(name).is_some());
        Ok((name.to_owned(), value))
    }

    /// `export`, `declare`, `local` and their kin.
    pub(crate) fn declaration(&mut self, declaration: &DeclClause) -> Result<()> {
        let mut export = declaration.variant.as_str() == "export";
        // A local variable ends with its function, and some flags change what a name means.
        let mut unsure = false;
        let mut call =
            Call { words: vec![Word::new(declaration.variant.as_str())], ..Call::default() };
        for operand in &declaration.operands {
            let mut named = Vec::new();
            match operand {
                DeclOperand::Flag(flag) => {
                    let flag = self.value(flag)?.text;
                    export |= flag.contains('x');
                    unsure |= flag.contains(['n', 'u', 'l', 'i', '+']);
                }
                DeclOperand::Name(name) => named.push(name.name.as_str().to_owned()),
                DeclOperand::Assignment(assignment) => {
                    let (name, value) = self.assign(assignment, export)?;
                    named.push(name.clone());
                    call.assignments.push((name, value));
                }
                DeclOperand::Dynamic(word) => {
                    for word in self.words([word])? {
                        match word.assignment() {
                            Some((name, value)) => self.state.set(&name, vec![value], export),
                            None if word.known().is_some() => named.push(word.text),
                            None => self.state.forget_variables(),
                        }
                    }
                }
            }
            for name in named {
                match self.state.variables.get(&name) {
                    _ if unsure => self.state.set(&name, vec![Word::unknown()], export),
                    Some(variable) => self.state.set(&name, variable.items.to_vec(), export),
                    None => {}
                }
            }
        }
        call.state = self.state.clone();
        self.record(call)
    }

    pub(crate) fn record(&mut self, mut call: Call) -> Result<()> {
        if call.words.is_empty() && call.outputs.is_empty() && call.assignments.is_empty() {
            return Ok(());
        }
        self.spend(256 + call.words.iter().map(|word| 32 + word.text.len()).sum::<usize>())?;
        call.wrappers.clone_from(&self.wrappers);
        self.spend(self.input.as_ref().map_or(0, |input| input.text.len()))?;
        call.input.clone_from(&self.input);
        call.repeats = self.repeats;
        self.calls.push(call);
        Ok(())
    }

    fn start(&mut self, mut call: Call) -> Result<()> {
        let program = call.program().unwrap_or_default();
        if let Some(name) = call.words.first().map(|word| word.text.clone())
            && self.functions.get(&name).is_some_and(|function| function.running < 2)
            && self.wrappers.last().is_none_or(|wrapper| wrapper != "command")
        {
            self.record(Call { words: Vec::new(), ..call.clone() })?;
            let before = std::mem::replace(&mut self.state, call.state.clone());
            self.call_function(&name, call.arguments().to_vec())?;
            call.assignments.iter().for_each(|(name, _)| self.state.restore(name, &before));
            return Ok(());
        }
        let inner = wrappers::open(&program, &mut call, self.input.as_ref());
        if inner.is_empty() || program == "find" {
            self.builtin(&program, &call);
            self.record(call.clone())?;
        } else if !matches!(inner[0], Inner::Command(_)) {
            self.record(Call { words: Vec::new(), assignments: Vec::new(), ..call.clone() })?;
        }
        let repeats = self.repeats;
        self.repeats |= matches!(&*program, "xargs" | "find" | "watch" | "parallel");
        self.wrappers.push(program);
        for inner in inner {
            self.nested(|walker| walker.start_inner(inner, &call))?;
        }
        self.wrappers.pop();
        self.repeats = repeats;
        Ok(())
    }

    fn start_inner(&mut self, inner: Inner, outer: &Call) -> Result<()> {
        self.spend(outer.words.iter().map(|word| 32 + word.text.len()).sum())?;
        match inner {
            Inner::Command(words) => self.start(Call { words, ..outer.clone() }),
            Inner::Eval(text) => {
                self.state = outer.state.clone();
                self.script(&text)
            }
            Inner::Script(text, arguments) => self.subshell(|walker| {
                walker.state = outer.state.for_child();
                walker.state.set("@", arguments, false);
                let input = walker.input.take();
                walker.input = input.as_ref().map(|_| Word::unknown());
                walker.script(&text)?;
                walker.input = input;
                Ok(())
            }),
        }
    }

    fn builtin(&mut self, program: &str, call: &Call) {
        let arguments = call.arguments();
        let mut operands =
            arguments.iter().filter(|it| it.text == "-" || !it.text.starts_with('-'));
        match program {
            "cd" | "pushd" | "popd" => {
                let to = operands.next().filter(|to| to.text != "-" && program != "popd");
                self.state.change_directory(to.unwrap_or(&Word::unknown()));
            }
            "unset" => operands.for_each(|name| match name.known() {
                Some(name) => self.state.set(name, Vec::new(), false),
                None => self.state.forget_variables(),
            }),
            "read" | "mapfile" | "readarray" | "getopts" => {
                operands.for_each(|name| self.state.set(&name.text, vec![Word::several()], false));
            }
            "printf" if arguments.first().is_some_and(|flag| flag.text == "-v") => {
                let name = operands.next().map_or("", |name| &name.text);
                self.state.set(name, vec![Word::unknown()], false);
            }
            "shift" => self.state.set("@", vec![Word::several()], false),
            "set"
                if arguments
                    .first()
                    .is_some_and(|it| it.text == "--" || !it.text.starts_with(['-', '+'])) =>
            {
                self.state.set("@", vec![Word::several()], false);
            }
            // A Python environment's script changes only the search path.
            "source" | "." if operands.next().is_some_and(|it| it.text.ends_with("/activate")) => {}
            "source" | "." => self.state.forget_variables(),
            "" if !call.words.is_empty()
                && self
                    .wrappers
                    .last()
                    .is_some_and(|it| it == "eval" || it == "source" || it == ".") =>
            {
                self.state.forget_variables();
            }
            "echo"
                if !arguments.iter().any(|it| {
                    it.text.starts_with("-") && it.text.len() < 4 && it.text.contains('e')
                        || it.text.contains('\\')
                }) =>
            {
                let skipped = usize::from(arguments.first().is_some_and(|it| it.text == "-n"));
                self.printed = Word::new(joined(&arguments[skipped..]));
            }
            "cat" if arguments.is_empty() => {
                self.printed = self.input.clone().unwrap_or_else(|| Word::new(UNKNOWN));
            }
            _ => {}
        }
    }

    pub(crate) fn define(&mut self, name: &str, body: &Stmt) -> Result<()> {
        self.spend(8 * body.span.end.offset().saturating_sub(body.span.start.offset()))?;
        // Which of two definitions holds may depend on a condition, so neither goes unread.
        if self.functions.get(name).is_some_and(|old| !old.called) {
            self.subshell(|walker| walker.call_function(name, vec![Word::several()]))?;
        }
        let (source, body) = (self.source.clone(), Rc::new(body.clone()));
        let running = self.functions.get(name).map_or(0, |old| old.running);
        self.functions.insert(name.to_owned(), Function { source, body, called: false, running });
        Ok(())
    }

    pub(crate) fn call_function(&mut self, name: &str, mut arguments: Vec<Word>) -> Result<()> {
        let Some(function) = self.functions.get_mut(name) else { return Ok(()) };
        let running = function.running;
        if running > 0 {
            arguments = vec![Word::several()];
        }
        (function.called, function.running) = (true, running + 1);
        let body = function.body.clone();
        let outer = std::mem::replace(&mut self.source, function.source.clone());
        let before = self.state.clone();
        self.state.set("@", arguments, false);
        self.nested(|walker| walker.statement(&body))?;
        self.state.restore("@", &before);
        // It may have returned early, and its variables may have been local.
        self.state.merge(&before);
        self.source = outer;
        self.functions.entry(name.to_owned()).and_modify(|function| function.running = running);
        Ok(())
    }
}
