//! Follows the syntax tree in the order of running.
//!
//! No condition is decided. Every branch is read, and where two branches leave a variable or the
//! folder different, it is unknown afterwards.

use std::collections::BTreeMap;
use std::rc::Rc;

use remit_model::{Error, Result};
use shuck_ast::{
    BinaryOp, Command, CompoundCommand, ForCommand, IfCommand, Span, Stmt, StmtSeq, StmtTerminator,
};

use super::parse::parse;
use crate::limits::{too_deep, too_many_steps};
use crate::state::State;
use crate::{Call, MAX_BYTES, MAX_DEPTH, Word};

/// Loops and variables can multiply a short text, so the work is limited. The unit is about a byte.
const BUDGET: usize = 32 * MAX_BYTES;
/// A longer `for` list is read once, with its variable unknown.
const MAX_UNROLLED: usize = 16;

pub(super) struct Function {
    pub source: Rc<str>,
    pub body: Rc<Stmt>,
    pub called: bool,
    /// How many of its calls are open. Recursion is followed twice.
    pub running: u8,
}

/// Gives the variables that the shell starts with.
pub(super) type Environment<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

#[derive(Default)]
pub(super) struct Interpreter<'a> {
    environment: Option<Environment<'a>>,
    /// The text that the tree being read points into.
    pub source: Rc<str>,
    pub state: State,
    pub functions: BTreeMap<String, Function>,
    pub wrappers: Vec<String>,
    pub repeats: bool,
    /// What the command being read gets on its standard input, if that is redirected.
    pub input: Option<Word>,
    /// What the last command printed.
    pub printed: Word,
    pub calls: Vec<Call>,
    depth: usize,
    spent: usize,
}

impl<'a> Interpreter<'a> {
    pub(super) fn run(text: &str, environment: Environment<'a>) -> Result<Vec<Call>> {
        let mut this = Self { environment: Some(environment), ..Self::default() };
        this.script(text)?;
        this.finish()
    }

    pub(super) fn inherited(&self, name: &str) -> Option<String> {
        self.environment.and_then(|variable| variable(name))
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
            self.start(call)?;
        }
        self.finish()
    }

    fn finish(mut self) -> Result<Vec<Call>> {
        // A function may be called in ways that cannot be seen.
        while let Some((name, _)) = self.functions.iter().find(|(_, function)| !function.called) {
            let name = name.clone();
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
        self.state = before;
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
        self.spend(64 + 16 * self.state.variables.len())?;
        let before = matches!(stmt.terminator, Some(StmtTerminator::Background(_)))
            .then(|| self.state.clone());
        let input = self.input.clone();
        let outputs = self.redirections(&stmt.redirects)?;
        if let Command::Simple(simple) = &stmt.command {
            self.simple_command(simple, outputs)?;
        } else {
            if !outputs.is_empty() {
                self.record(Call { outputs, state: self.state.clone(), ..Call::default() })?;
            }
            self.structured_command(stmt)?;
            self.printed = Word::unknown();
        }
        self.input = input;
        if let Some(before) = before {
            self.state = before;
        }
        Ok(())
    }

    fn structured_command(&mut self, stmt: &Stmt) -> Result<()> {
        match &stmt.command {
            Command::Simple(_) => Ok(()),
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

    /// `a && b || c` may stop after any link.
    fn chain(&mut self, stmt: &Stmt) -> Result<()> {
        // What holds if it stops after any of the links read so far.
        let mut ends: Option<State> = None;
        // Where the links begin of which each runs only after the one before.
        let mut run_start = None;
        for (operator, link) in links(stmt, [BinaryOp::And, BinaryOp::Or]) {
            if let (Some(BinaryOp::Or), Some(ends)) = (operator, &ends) {
                self.state = ends.clone();
            }
            let first = self.calls.len();
            self.statement(link)?;
            if operator == Some(BinaryOp::And) {
                self.mark_branch(first, *run_start.get_or_insert(first));
            } else if operator.is_some() {
                self.mark_branch(first, first);
                run_start = None;
            }
            ends.get_or_insert_with(|| self.state.clone()).merge(&self.state);
        }
        self.state = ends.unwrap_or_default();
        Ok(())
    }

    fn mark_branch(&mut self, first_call: usize, branch: usize) {
        self.calls.iter_mut().skip(first_call).for_each(|call| call.branches.push(branch));
    }

    /// Reads a part that may be skipped.
    fn branch(&mut self, body: &StmtSeq) -> Result<()> {
        let first = self.calls.len();
        self.sequence(body).map(|()| self.mark_branch(first, first))
    }

    fn pipeline(&mut self, stmt: &Stmt) -> Result<()> {
        let before = self.state.clone();
        for (operator, link) in links(stmt, [BinaryOp::Pipe, BinaryOp::PipeAll]) {
            if operator.is_some() {
                self.input = Some(self.printed.clone());
            }
            self.state = before.clone();
            self.statement(link)?;
        }
        // zsh runs the last command in the shell itself, and bash does not.
        self.state.merge(&before);
        Ok(())
    }

    fn compound(&mut self, compound: &CompoundCommand, span: Span) -> Result<()> {
        match compound {
            CompoundCommand::If(choice) => self.if_command(choice),
            CompoundCommand::For(each) => self.for_loop(each),
            CompoundCommand::While(it) => self.repeat(&[&it.condition, &it.body]),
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
            CompoundCommand::Case(case) => {
                self.words([&case.word])?;
                for item in &case.cases {
                    item.patterns.iter().try_for_each(|it| self.substitutions_at(it.span))?;
                    let before = self.state.clone();
                    self.branch(&item.body)?;
                    self.state.merge(&before);
                }
                Ok(())
            }
            CompoundCommand::Subshell(body) => self.subshell(|this| this.sequence(body)),
            CompoundCommand::BraceGroup(body) => self.sequence(body),
            CompoundCommand::Time(time) => {
                self.wrappers.push("time".into());
                self.nested(|this| time.command.iter().try_for_each(|it| this.statement(it)))?;
                self.wrappers.pop();
                Ok(())
            }
            CompoundCommand::Coproc(it) => self.subshell(|this| this.statement(&it.body)),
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

    fn if_command(&mut self, choice: &IfCommand) -> Result<()> {
        let mut ends = Vec::new();
        let more = choice.elif_branches.iter().map(|(condition, body)| (condition, body));
        for (condition, body) in [(&choice.condition, &choice.then_branch)].into_iter().chain(more)
        {
            self.sequence(condition)?;
            let skipped = self.state.clone();
            self.branch(body)?;
            ends.push(std::mem::replace(&mut self.state, skipped));
        }
        choice.else_branch.iter().try_for_each(|body| self.branch(body))?;
        ends.iter().for_each(|end| self.state.merge(end));
        Ok(())
    }

    fn for_loop(&mut self, each: &ForCommand) -> Result<()> {
        let name = each.targets.first().and_then(|target| target.name.as_ref());
        let name = name.map_or("_", |name| name.as_str());
        let items = match &each.words {
            Some(words) => self.words(words)?,
            None => vec![Word::several()],
        };
        if items.is_empty() || items.len() > MAX_UNROLLED || items.iter().any(|item| item.splits) {
            self.state.set(name, vec![Word::unknown()], false);
            return self.repeat(&[&each.body]);
        }
        for item in items {
            let before = self.state.clone();
            self.state.set(name, vec![item], false);
            self.sequence(&each.body)?;
            // `break` and `continue` may skip any part of the body.
            self.state.merge(&before);
        }
        Ok(())
    }

    /// Reads a loop again until one round changes nothing that the next could see.
    fn repeat(&mut self, parts: &[&StmtSeq]) -> Result<()> {
        let (first, outer) = (self.calls.len(), std::mem::replace(&mut self.repeats, true));
        loop {
            let before = self.state.clone();
            parts.iter().try_for_each(|part| self.sequence(part))?;
            self.state.merge(&before);
            if self.state == before {
                self.repeats = outer;
                return Ok(());
            }
            self.calls.truncate(first);
        }
    }
}

/// The parser leans a chain to the left, so a long one is flattened without recursion.
fn links(mut stmt: &Stmt, operators: [BinaryOp; 2]) -> Vec<(Option<BinaryOp>, &Stmt)> {
    let mut links = Vec::new();
    while let Command::Binary(binary) = &stmt.command
        && operators.contains(&binary.op)
        && (links.is_empty() || stmt.redirects.is_empty())
    {
        links.push((Some(binary.op), &*binary.right));
        stmt = &binary.left;
    }
    links.push((None, stmt));
    links.reverse();
    links
}
