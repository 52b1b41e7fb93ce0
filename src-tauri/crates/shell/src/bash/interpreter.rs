//! Follows the syntax tree in the order of running.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use remit_model::{Error, Result};
use shuck_ast::{BinaryOp, Command, CompoundCommand, Span, Stmt, StmtSeq, StmtTerminator};

use super::flow::Jumps;
use super::parse::parse;
use crate::limits::{too_deep, too_many_steps};
use crate::state::State;
use crate::{Call, Computer, MAX_BYTES, MAX_DEPTH, Word};

/// Loops and variables can multiply a short text, so the work is limited. The unit is about a byte.
const BUDGET: usize = 32 * MAX_BYTES;

pub(super) struct Function {
    pub source: Rc<str>,
    pub body: Rc<Stmt>,
    /// The script that defines it.
    pub script: Option<Arc<str>>,
    pub called: bool,
    /// How many of its calls are open. Recursion is followed twice.
    pub running: u8,
}

#[derive(Default)]
pub(super) struct Interpreter<'a> {
    pub computer: Option<&'a dyn Computer>,
    /// The name of the script being read. `None` in a typed command.
    pub script: Option<Arc<str>>,
    /// The paths of the files that `source` has open.
    pub sourcing: Vec<String>,
    /// The text that the tree being read points into.
    pub source: Rc<str>,
    pub state: State,
    pub functions: BTreeMap<String, Function>,
    pub wrappers: Vec<String>,
    pub repeats: bool,
    /// What the command being read gets on its standard input, if that is redirected.
    pub input: Option<Word>,
    pub channels: crate::channel::Channels,
    /// What the last command printed.
    pub printed: Word,
    /// Whether the last command succeeded, if that is decided.
    pub status: Option<bool>,
    /// The branch being read has met `exit`, `return`, `break` or `continue`.
    pub has_left: bool,
    pub jumps: Jumps,
    /// The names that the function being read has made `local`.
    pub locals: Vec<String>,
    /// `${NAME:-}` was taken to be empty, because the computer does not show that variable.
    pub has_assumed_empty: bool,
    pub calls: Vec<Call>,
    depth: usize,
    spent: usize,
}

impl<'a> Interpreter<'a> {
    pub(super) fn on(computer: &'a dyn Computer) -> Self {
        Self { computer: Some(computer), ..Self::default() }
    }

    pub(super) fn run(mut self, text: &str) -> Result<Vec<Call>> {
        self.script(text)?;
        self.finish()
    }

    pub(super) fn inherited(&self, name: &str) -> Option<String> {
        self.computer?.variable(name)
    }

    /// Whether conditions are decided. See [`flow`](super::flow).
    pub(super) fn decides(&self) -> bool {
        self.script.is_some()
    }

    pub(super) fn run_calls(mut self, calls: Vec<Call>) -> Result<Vec<Call>> {
        let mut previous = State::default();
        for mut call in calls {
            let given = call.state.clone();
            // The last call did more than its own reader saw, as `eval 'cd a'` does.
            if self.state != previous && given == previous {
                call.state = self.state.clone();
            } else if self.state != previous {
                call.state.merge(&self.state);
            }
            previous = given;
            for word in call.words.iter_mut().chain(&mut call.input) {
                word.text = super::escapes::without_masks(&word.text);
            }
            (self.wrappers, self.repeats) = (call.wrappers.clone(), call.repeats);
            (self.state, self.input) = (call.state.clone(), call.input.clone());
            (self.channels.taken, self.channels.given) = (call.takes.clone(), call.gives.clone());
            self.script.clone_from(&call.script);
            self.start(call)?;
        }
        self.finish()
    }

    fn finish(mut self) -> Result<Vec<Call>> {
        // A function may be called in ways that cannot be seen. In a script, that takes a `"$name"`.
        let has_computed_call =
            self.calls.iter().any(|call| !call.words.is_empty() && call.program().is_none());
        let is_unread = |it: &Function| !it.called && (it.script.is_none() || has_computed_call);
        while let Some((name, _)) = self.functions.iter().find(|(_, function)| is_unread(function))
        {
            let name = name.clone();
            self.has_left = false;
            self.spend(self.functions.len())?;
            self.call_function(&name, vec![Word::several()])?;
        }
        Ok(self.calls)
    }

    pub(super) fn spend(&mut self, cost: usize) -> Result<()> {
        self.spent += cost;
        if self.spent > BUDGET { Err(too_many_steps()) } else { Ok(()) }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Changes to variables and the folder end with a subshell.
    pub(super) fn subshell(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.state.clone();
        read(self)?;
        (self.state, self.has_left, self.status) = (before, false, None);
        Ok(())
    }

    pub(super) fn script(&mut self, text: &str) -> Result<()> {
        self.spend(text.len())?;
        let text = &super::escapes::mask(text);
        let statements = parse(text)?;
        let outer = std::mem::replace(&mut self.source, text.as_str().into());
        self.sequence(&statements)?;
        self.source = outer;
        Ok(())
    }

    pub(super) fn sequence(&mut self, sequence: &StmtSeq) -> Result<()> {
        self.nested(|this| sequence.iter().try_for_each(|stmt| this.statement(stmt)))
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) -> Result<()> {
        if self.has_left {
            return Ok(());
        }
        self.spend(64 + 16 * self.state.variables.len())?;
        let before = matches!(stmt.terminator, Some(StmtTerminator::Background(_)))
            .then(|| self.state.clone());
        let input = self.input.clone();
        let taken = self.channels.taken.len();
        let outputs = self.redirections(&stmt.redirects)?;
        if let Command::Simple(simple) = &stmt.command {
            self.simple_command(simple, outputs)?;
        } else {
            if !outputs.is_empty() {
                self.record(Call { outputs, state: self.state.clone(), ..Call::default() })?;
            }
            self.status = None;
            self.structured_command(stmt)?;
            self.printed = Word::unknown();
        }
        self.channels.taken.truncate(taken);
        self.input = input;
        self.status = self.status.filter(|_| self.decides()).map(|it| it != stmt.negated);
        if let Some(before) = before {
            (self.state, self.has_left, self.status) = (before, false, None);
        }
        Ok(())
    }

    fn structured_command(&mut self, stmt: &Stmt) -> Result<()> {
        match &stmt.command {
            Command::Simple(_) => Ok(()),
            Command::Builtin(jump) if self.decides() => self.jump(jump),
            Command::Builtin(_) => self.substitutions_at(stmt.span),
            Command::Decl(declaration) => self.declaration(declaration),
            Command::Binary(binary) => match binary.op {
                BinaryOp::And | BinaryOp::Or => self.chain(stmt),
                BinaryOp::Pipe | BinaryOp::PipeAll => self.pipeline(stmt),
            },
            Command::Compound(compound) => self.compound(compound, stmt.span),
            Command::Function(definition) => {
                for name in definition.header.static_names() {
                    self.define(name.as_str(), &definition.body)?;
                }
                Ok(())
            }
            Command::AnonymousFunction(function) => self.statement(&function.body),
        }
    }

    fn compound(&mut self, compound: &CompoundCommand, span: Span) -> Result<()> {
        match compound {
            CompoundCommand::If(choice) => self.if_command(choice),
            CompoundCommand::For(each) => self.for_loop(each),
            CompoundCommand::While(it) => self.while_loop(&it.condition, &it.body),
            CompoundCommand::Until(it) => self.repeat(&[&it.condition, &it.body]),
            CompoundCommand::ArithmeticFor(it) => {
                self.substitutions_at(it.left_paren_span.merge(it.right_paren_span))?;
                self.repeat(&[&it.body])
            }
            CompoundCommand::Select(it) => {
                self.words(&it.words)?;
                self.state.set(it.variable.as_str(), vec![Word::unknown()], false);
                self.repeat(&[&it.body])
            }
            CompoundCommand::Case(case) => self.case_command(case),
            CompoundCommand::Subshell(body) => self.subshell(|this| this.sequence(body)),
            CompoundCommand::BraceGroup(body) => self.sequence(body),
            CompoundCommand::Time(time) => {
                self.wrappers.push("time".into());
                self.nested(|this| time.command.iter().try_for_each(|it| this.statement(it)))?;
                self.wrappers.pop();
                Ok(())
            }
            CompoundCommand::Coproc(it) => self.subshell(|this| this.statement(&it.body)),
            CompoundCommand::Conditional(test) if self.decides() => {
                self.substitutions_at(span)?;
                // Its words are expanded again, and their calls are known by now.
                let first = self.calls.len();
                self.status = self.conditional(&test.expression)?;
                self.calls.truncate(first);
                Ok(())
            }
            CompoundCommand::Arithmetic(_) if self.decides() => {
                self.substitutions_at(span)?;
                self.status = self.arithmetic(span.slice(&self.source.clone()))?;
                Ok(())
            }
            CompoundCommand::Arithmetic(_) | CompoundCommand::Conditional(_) => {
                self.substitutions_at(span)
            }
            CompoundCommand::Repeat(_)
            | CompoundCommand::Foreach(_)
            | CompoundCommand::Always(_) => {
                Err(Error::bad_input("The command uses syntax that only zsh has."))
            }
        }
    }
}
