//! Simple commands, and those among them that change the shell or run more shell text.

use std::rc::Rc;
use std::sync::Arc;

use remit_model::{Result, is_one_of};
use shuck_ast::{
    ArrayElem, Assignment, AssignmentValue, DeclClause, DeclOperand, SimpleCommand, Stmt,
};

use super::builtins::PATH_SCRIPTS;
use super::interpreter::{Function, Interpreter};
use super::parse::parse;
use super::wrappers::{self, Wrapped};
use crate::word::joined;
use crate::{Call, Script, Word};

impl Interpreter<'_> {
    pub(super) fn simple_command(
        &mut self,
        simple: &SimpleCommand,
        outputs: Vec<Word>,
    ) -> Result<()> {
        let first = self.calls.len();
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
        self.status = (call.words.is_empty() && self.calls.len() == first).then_some(true);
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
        let export = export || self.state.exports_all || self.inherited(name).is_some();
        self.state.set(name, items, export);
        Ok((name.to_owned(), value))
    }

    /// `export`, `declare`, `local` and their kin.
    pub(super) fn declaration(&mut self, declaration: &DeclClause) -> Result<()> {
        let mut export = declaration.variant.as_str() == "export";
        let is_local = self.decides() && is_one_of("local|declare", declaration.variant.as_str());
        // Some flags make a name stand for another, or change the value that it is given.
        let mut is_value_unknown = false;
        let mut call =
            Call { words: vec![Word::new(declaration.variant.as_str())], ..Call::default() };
        for operand in &declaration.operands {
            let mut named = Vec::new();
            match operand {
                DeclOperand::Flag(flag) => {
                    let flag = self.value(flag)?.text;
                    export |= flag.contains('x');
                    is_value_unknown |= flag.contains(['n', 'u', 'l', 'i', '+']);
                }
                DeclOperand::Name(name) if is_local && !export => {
                    self.state.set(name.name.as_str(), Vec::new(), false);
                    named.push(name.name.as_str().to_owned());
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
                if is_local {
                    self.locals.push(name.clone());
                }
                match self.state.variables.get(name.as_str()) {
                    _ if is_value_unknown => self.state.set(&name, vec![Word::unknown()], export),
                    Some(variable) => self.state.set(&name, variable.items.to_vec(), export),
                    None => {}
                }
            }
        }
        call.state = self.state.clone();
        self.record(call)
    }

    pub(super) fn record(&mut self, mut call: Call) -> Result<()> {
        if call.words.is_empty() && call.outputs.is_empty() && call.assignments.is_empty() {
            return Ok(());
        }
        self.spend(256 + call.words.iter().map(|word| 32 + word.text.len()).sum::<usize>())?;
        call.wrappers.clone_from(&self.wrappers);
        self.spend(self.input.as_ref().map_or(0, |input| input.text.len()))?;
        call.input.clone_from(&self.input);
        self.spend(32 * self.channels.taken.len())?;
        (call.takes, call.gives) = (self.channels.taken.clone(), self.channels.given.clone());
        call.repeats = self.repeats;
        call.script.clone_from(&self.script);
        self.computer.inspect(|computer| computer.note(&call));
        self.calls.push(call);
        Ok(())
    }

    pub(super) fn is_started_by(&self, wrappers: &str) -> bool {
        self.wrappers.last().is_some_and(|wrapper| is_one_of(wrappers, wrapper))
    }

    /// Follows a call into a function or a wrapper, or else records it. Of a function's or a
    /// script's call, only the redirections are recorded, as a call without words.
    pub(super) fn start(&mut self, mut call: Call) -> Result<()> {
        let program = call.program().unwrap_or_default();
        if let Some(name) = call.words.first().map(|word| word.text.clone())
            && self.functions.get(&name).is_some_and(|function| function.running < 2)
            && !self.is_started_by("command")
        {
            self.record(Call { words: Vec::new(), ..call.clone() })?;
            let before = std::mem::replace(&mut self.state, call.state.clone());
            self.call_function(&name, call.arguments().to_vec())?;
            call.assignments.iter().for_each(|(name, _)| self.state.restore(name, &before));
            return Ok(());
        }
        if let Some(script) = self.sourced_by(&program, &call) {
            return self.source_file(&script, call);
        }
        let wrapped = wrappers::open(&program, &mut call, self.input.as_ref());
        if wrapped.is_empty() || program == "find" {
            self.builtin(&program, &call);
            self.record(call.clone())?;
        } else if !matches!(wrapped[0], Wrapped::Command(_)) {
            self.record(Call { words: Vec::new(), assignments: Vec::new(), ..call.clone() })?;
        }
        let replaces_shell = self.decides() && program == "exec" && !wrapped.is_empty();
        let repeats = self.repeats;
        self.repeats |= matches!(&*program, "xargs" | "find" | "watch" | "parallel");
        self.wrappers.push(program);
        for wrapped in wrapped {
            self.nested(|this| this.start_wrapped(wrapped, &call))?;
        }
        self.wrappers.pop();
        self.repeats = repeats;
        self.has_left |= replaces_shell;
        Ok(())
    }

    fn sourced_by(&self, program: &str, call: &Call) -> Option<Script> {
        let file = call.arguments().first().filter(|_| matches!(program, "source" | "."))?;
        if is_one_of(PATH_SCRIPTS, &file.program()?) {
            return None;
        }
        let script = self.computer?.sourced(call, file.known()?)?;
        let text = super::cleaned(&script.text);
        if self.sourcing.contains(&script.path) || parse(&super::escapes::mask(&text)).is_err() {
            self.computer?.note_unread(&script);
            return None;
        }
        Some(Script { text, ..script })
    }

    fn source_file(&mut self, script: &Script, call: Call) -> Result<()> {
        let before = self.state.clone();
        let has_arguments = call.arguments().len() > 1;
        self.state = call.state.clone();
        if has_arguments {
            self.state.set("@", call.arguments()[1..].to_vec(), false);
        }
        self.record(call)?;
        self.state.set("BASH_SOURCE", vec![Word::new(&script.path)], false);
        self.sourcing.push(script.path.clone());
        self.until_return(Some(script.name.as_str().into()), |this| this.script(&script.text))?;
        self.sourcing.pop();
        self.state.restore("BASH_SOURCE", &before);
        if has_arguments {
            self.state.restore("@", &before);
        }
        Ok(())
    }

    /// Reads a function's body or a sourced file, which stands in `script`.
    fn until_return(
        &mut self,
        script: Option<Arc<str>>,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outer_script = std::mem::replace(&mut self.script, script);
        let outer_returns = std::mem::take(&mut self.jumps.returns);
        self.nested(read)?;
        let mut ends = std::mem::replace(&mut self.jumps.returns, outer_returns);
        ends.extend(self.end());
        self.join(ends);
        self.script = outer_script;
        // The rest of a typed command is always read.
        self.has_left &= self.decides();
        Ok(())
    }

    fn start_wrapped(&mut self, wrapped: Wrapped, outer: &Call) -> Result<()> {
        self.spend(outer.words.iter().map(|word| 32 + word.text.len()).sum())?;
        match wrapped {
            Wrapped::Command(words) => self.start(Call { words, ..outer.clone() }),
            Wrapped::Eval(text) => {
                self.state = outer.state.clone();
                self.script(&text)
            }
            Wrapped::Script(text, arguments) => self.subshell(|this| {
                this.state = outer.state.for_child();
                this.state.set("@", arguments, false);
                let input = this.input.take();
                this.input = input.as_ref().map(|_| Word::unknown());
                this.script(&text)?;
                this.input = input;
                Ok(())
            }),
        }
    }

    pub(super) fn define(&mut self, name: &str, body: &Stmt) -> Result<()> {
        self.spend(8 * body.span.end.offset().saturating_sub(body.span.start.offset()))?;
        // Which of two definitions holds may depend on a condition, so neither goes unread.
        if self.functions.get(name).is_some_and(|old| !old.called) {
            self.subshell(|this| this.call_function(name, vec![Word::several()]))?;
        }
        let (source, body) = (self.source.clone(), Rc::new(body.clone()));
        let running = self.functions.get(name).map_or(0, |old| old.running);
        let function =
            Function { source, body, script: self.script.clone(), called: false, running };
        self.functions.insert(name.to_owned(), function);
        Ok(())
    }

    pub(super) fn call_function(&mut self, name: &str, mut arguments: Vec<Word>) -> Result<()> {
        let Some(function) = self.functions.get_mut(name) else { return Ok(()) };
        let running = function.running;
        if running > 0 {
            arguments = vec![Word::several()];
        }
        (function.called, function.running) = (true, running + 1);
        let (body, script) = (function.body.clone(), function.script.clone());
        let outer = std::mem::replace(&mut self.source, function.source.clone());
        let before = self.state.clone();
        self.state.set("@", arguments, false);
        let (outer_locals, is_in_script) = (std::mem::take(&mut self.locals), script.is_some());
        self.until_return(script, |this| this.statement(&body))?;
        self.state.restore("@", &before);
        for name in std::mem::replace(&mut self.locals, outer_locals) {
            self.state.restore(&name, &before);
        }
        if !is_in_script {
            // It may have returned early, and its variables may have been local.
            self.state.merge(&before);
        }
        self.source = outer;
        self.functions.entry(name.to_owned()).and_modify(|function| function.running = running);
        Ok(())
    }
}
