//! Simple commands, and those among them that change the shell or run more shell text.

use std::rc::Rc;

use remit_model::{Result, is_one_of};
use shuck_ast::{
    ArrayElem, Assignment, AssignmentValue, DeclClause, DeclOperand, SimpleCommand, Stmt,
};

use super::interpreter::{Function, Interpreter};
use super::wrappers::{self, Wrapped};
use crate::word::joined;
use crate::{Call, Word};

impl Interpreter<'_> {
    pub(super) fn simple_command(
        &mut self,
        simple: &SimpleCommand,
        outputs: Vec<Word>,
    ) -> Result<()> {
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
        self.state.set(name, items, export || self.inherited(name).is_some());
        Ok((name.to_owned(), value))
    }

    /// `export`, `declare`, `local` and their kin.
    pub(super) fn declaration(&mut self, declaration: &DeclClause) -> Result<()> {
        let mut export = declaration.variant.as_str() == "export";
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
        call.repeats = self.repeats;
        self.calls.push(call);
        Ok(())
    }

    fn is_started_by(&self, wrappers: &str) -> bool {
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
        let wrapped = wrappers::open(&program, &mut call, self.input.as_ref());
        if wrapped.is_empty() || program == "find" {
            self.builtin(&program, &call);
            self.record(call.clone())?;
        } else if !matches!(wrapped[0], Wrapped::Command(_)) {
            self.record(Call { words: Vec::new(), assignments: Vec::new(), ..call.clone() })?;
        }
        let repeats = self.repeats;
        self.repeats |= matches!(&*program, "xargs" | "find" | "watch" | "parallel");
        self.wrappers.push(program);
        for wrapped in wrapped {
            self.nested(|this| this.start_wrapped(wrapped, &call))?;
        }
        self.wrappers.pop();
        self.repeats = repeats;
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

    /// Notes what a builtin does to the variables and the folder, or what it prints into a pipe.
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
            "set" if arguments.first().is_some_and(starts_parameters) => {
                self.state.set("@", vec![Word::several()], false);
            }
            // A Python environment's script changes only the search path.
            "source" | "." if operands.next().is_some_and(|it| it.text.ends_with("/activate")) => {}
            "source" | "." => self.state.forget_variables(),
            // Unknown text that runs in this shell may set anything.
            "" if !call.words.is_empty() && self.is_started_by("eval|source|.") => {
                self.state.forget_variables();
            }
            "echo" if !arguments.iter().any(may_bring_escapes) => {
                let skipped = usize::from(arguments.first().is_some_and(|it| it.text == "-n"));
                self.printed = Word::new(joined(&arguments[skipped..]));
            }
            "cat" if arguments.len() == 1 && !arguments[0].text.starts_with('-') => {
                self.printed = Word::contents_of(&arguments[0]);
            }
            "cat" if arguments.is_empty() => {
                self.printed = self.input.clone().unwrap_or_else(Word::unknown);
            }
            _ => {}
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
        self.functions.insert(name.to_owned(), Function { source, body, called: false, running });
        Ok(())
    }

    pub(super) fn call_function(&mut self, name: &str, mut arguments: Vec<Word>) -> Result<()> {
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
        self.nested(|this| this.statement(&body))?;
        self.state.restore("@", &before);
        // It may have returned early, and its variables may have been local.
        self.state.merge(&before);
        self.source = outer;
        self.functions.entry(name.to_owned()).and_modify(|function| function.running = running);
        Ok(())
    }
}

/// For `set`, which otherwise only changes the shell's options.
fn starts_parameters(first: &Word) -> bool {
    first.text == "--" || !first.text.starts_with(['-', '+'])
}

/// With `-e` or a backslash, what `echo` prints depends on the shell.
fn may_bring_escapes(word: &Word) -> bool {
    let is_short_flag = word.text.starts_with('-') && word.text.len() < 4;
    (is_short_flag && word.text.contains('e')) || word.text.contains('\\')
}
