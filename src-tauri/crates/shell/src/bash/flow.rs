//! Branches and loops.
//!
//! In a typed command no condition is decided: every branch is read, and where two leave a variable
//! or the folder different, it is unknown afterwards. A script serves many environments, so there a
//! condition whose values are known is decided, and `exit`, `return` and `break` are heeded.

use std::sync::atomic::{AtomicUsize, Ordering};

use remit_model::Result;
use shuck_ast::{
    BinaryOp, BuiltinCommand, CaseCommand, CaseTerminator, Command, ForCommand, IfCommand, Stmt,
    StmtSeq,
};

use super::interpreter::Interpreter;
use crate::Word;
use crate::state::State;

/// A longer loop is read once, with what it changes unknown.
const MAX_UNROLLED: usize = 16;

/// One way in which a piece of text may end, and whether it has succeeded then.
pub(super) type End = (State, Option<bool>);

/// The ends of the branches that have jumped out of the function or loop being read.
#[derive(Default)]
pub(super) struct Jumps {
    pub returns: Vec<End>,
    breaks: Vec<End>,
    continues: Vec<End>,
}

impl Interpreter<'_> {
    /// Where the branch being read stands, unless it has left.
    pub(super) fn end(&mut self) -> Option<End> {
        (!std::mem::take(&mut self.has_left)).then(|| (self.state.clone(), self.status))
    }

    /// Goes on from wherever these branches ended.
    pub(super) fn join(&mut self, ends: Vec<End>) {
        self.has_left = ends.is_empty();
        if let Some(end) = ends.into_iter().reduce(merged) {
            (self.state, self.status) = end;
        }
    }

    pub(super) fn jump(&mut self, jump: &BuiltinCommand) -> Result<()> {
        let code = match jump {
            BuiltinCommand::Return(it) => it.code.as_ref(),
            BuiltinCommand::Exit(it) => it.code.as_ref(),
            _ => None,
        };
        let code = code.map(|code| self.value(code)).transpose()?;
        let status = code.as_ref().and_then(Word::known).map(|code| code == "0");
        let end = (self.state.clone(), status);
        match jump {
            BuiltinCommand::Return(_) => self.jumps.returns.push(end),
            BuiltinCommand::Break(_) => self.jumps.breaks.push(end),
            BuiltinCommand::Continue(_) => self.jumps.continues.push(end),
            // In `[ -n "${TOKEN:-}" ] || exit 1`, the user's own shell may well have a token.
            BuiltinCommand::Exit(_) if self.has_assumed_empty && status != Some(true) => {
                return Ok(());
            }
            BuiltinCommand::Exit(_) => {}
        }
        self.has_left = true;
        Ok(())
    }

    /// `a && b || c` may stop after any link.
    pub(super) fn chain(&mut self, stmt: &Stmt) -> Result<()> {
        let (mut succeeded, mut failed) = (self.end(), None);
        // Of the links of which each runs only after the one before.
        let mut run = None;
        for (operator, link) in links(stmt, [BinaryOp::And, BinaryOp::Or]) {
            let from = if operator == Some(BinaryOp::Or) { &mut failed } else { &mut succeeded };
            let Some((state, _)) = from.take() else { continue };
            self.state = state;
            let first = self.calls.len();
            self.statement(link)?;
            if operator == Some(BinaryOp::And) {
                self.mark_branch(first, *run.get_or_insert_with(new_branch));
            } else if operator.is_some() {
                self.mark_branch(first, new_branch());
                run = None;
            }
            let Some((state, status)) = self.end() else { continue };
            for (ends, outcome) in [(&mut succeeded, true), (&mut failed, false)] {
                if status != Some(!outcome) {
                    let end = (state.clone(), self.decides().then_some(outcome));
                    *ends = ends.take().into_iter().chain([end]).reduce(merged);
                }
            }
        }
        self.join(succeeded.into_iter().chain(failed).collect());
        Ok(())
    }

    fn mark_branch(&mut self, first_call: usize, branch: usize) {
        self.calls.iter_mut().skip(first_call).for_each(|call| call.branches.push(branch));
    }

    /// Reads a part that may be skipped, unless it `is_sure` to run.
    fn branch(&mut self, body: &StmtSeq, is_sure: bool) -> Result<()> {
        let first = self.calls.len();
        self.sequence(body)?;
        if !is_sure {
            self.mark_branch(first, new_branch());
        }
        Ok(())
    }

    pub(super) fn pipeline(&mut self, stmt: &Stmt) -> Result<()> {
        let before = self.state.clone();
        let links = links(stmt, [BinaryOp::Pipe, BinaryOp::PipeAll]);
        let (last, taken, given) =
            (links.len() - 1, self.channels.taken.len(), self.channels.given.take());
        for (index, (operator, link)) in links.into_iter().enumerate() {
            let own = if index == last { given.clone() } else { Some(crate::Channel::new_pipe()) };
            self.channels.taken.truncate(taken);
            self.channels.taken.extend(std::mem::replace(&mut self.channels.given, own));
            if operator.is_some() {
                self.input = Some(self.printed.clone());
            }
            self.state = before.clone();
            self.statement(link)?;
            (self.has_left, self.status) = (false, None);
        }
        // zsh runs the last command in the shell itself, and bash does not.
        self.state.merge(&before);
        Ok(())
    }

    pub(super) fn if_command(&mut self, choice: &IfCommand) -> Result<()> {
        let mut ends = Vec::new();
        let more = choice.elif_branches.iter().map(|(condition, body)| (condition, body));
        for (condition, body) in [(&choice.condition, &choice.then_branch)].into_iter().chain(more)
        {
            self.sequence(condition)?;
            let Some((skipped, holds)) = self.end() else {
                self.join(ends);
                return Ok(());
            };
            if holds != Some(false) {
                self.branch(body, holds.is_some() && ends.is_empty())?;
                ends.extend(self.end());
            }
            if holds == Some(true) {
                self.join(ends);
                return Ok(());
            }
            (self.state, self.status) = (skipped, None);
        }
        let is_sure = self.decides() && ends.is_empty();
        choice.else_branch.iter().try_for_each(|body| self.branch(body, is_sure))?;
        ends.extend(self.end());
        self.join(ends);
        Ok(())
    }

    pub(super) fn case_command(&mut self, case: &CaseCommand) -> Result<()> {
        let subject = self.value(&case.word)?;
        let falls_through = case.cases.iter().any(|it| it.terminator != CaseTerminator::Break);
        let mut ends = Vec::new();
        for item in &case.cases {
            let mut fits = Vec::new();
            for pattern in &item.patterns {
                self.substitutions_at(pattern.span)?;
                fits.push(self.fits(&subject, pattern)?.filter(|_| !falls_through));
            }
            if fits.iter().all(|fits| *fits == Some(false)) {
                continue;
            }
            let before = self.state.clone();
            self.branch(&item.body, fits.contains(&Some(true)) && ends.is_empty())?;
            ends.extend(self.end());
            if fits.contains(&Some(true)) {
                self.join(ends);
                return Ok(());
            }
            if falls_through {
                self.state.merge(&before);
            } else {
                self.state = before;
            }
        }
        ends.push((self.state.clone(), None));
        self.join(ends);
        Ok(())
    }

    pub(super) fn for_loop(&mut self, each: &ForCommand) -> Result<()> {
        let name = each.targets.first().and_then(|target| target.name.as_ref());
        let name = name.map_or("_", |name| name.as_str());
        let items = match &each.words {
            Some(words) => self.words(words)?,
            None => self.lookup("@", true)?,
        };
        let is_unknown = items.iter().any(|it| it.splits) || (items.is_empty() && !self.decides());
        if is_unknown || items.len() > MAX_UNROLLED {
            self.state.set(name, vec![Word::unknown()], false);
            return self.repeat(&[&each.body]);
        }
        let mut ends = Vec::new();
        for item in items {
            let before = self.state.clone();
            self.state.set(name, vec![item], false);
            self.round(&[&each.body], &mut ends)?;
            if !self.decides() {
                // `break` and `continue` may skip any part of the body.
                self.state.merge(&before);
            }
        }
        ends.extend(self.end());
        self.join(ends);
        Ok(())
    }

    /// Goes round by round for as long as the condition is decided, as in `while [ $# -gt 0 ]`.
    pub(super) fn while_loop(&mut self, condition: &StmtSeq, body: &StmtSeq) -> Result<()> {
        let mut ends = Vec::new();
        for _ in 0..if self.decides() { MAX_UNROLLED } else { 0 } {
            let (first, before) = (self.calls.len(), self.state.clone());
            self.sequence(condition)?;
            match self.status {
                Some(true) => self.round(&[body], &mut ends)?,
                Some(false) => {
                    ends.extend(self.end());
                    self.has_left = true;
                }
                None => {
                    self.calls.truncate(first);
                    (self.state, self.has_left) = (before, false);
                    break;
                }
            }
            if self.has_left {
                self.join(ends);
                return Ok(());
            }
            if self.state == before {
                break;
            }
        }
        self.repeat(&[condition, body])?;
        ends.extend(self.end());
        self.join(ends);
        Ok(())
    }

    /// Reads a loop's body once. The branches that break out of it are added to `ends`.
    fn round(&mut self, parts: &[&StmtSeq], ends: &mut Vec<End>) -> Result<()> {
        let breaks = std::mem::take(&mut self.jumps.breaks);
        let continues = std::mem::take(&mut self.jumps.continues);
        parts.iter().try_for_each(|part| self.sequence(part))?;
        ends.extend(std::mem::replace(&mut self.jumps.breaks, breaks));
        let mut going_on = std::mem::replace(&mut self.jumps.continues, continues);
        going_on.extend(self.end());
        self.join(going_on);
        Ok(())
    }

    /// Reads a loop again until one round changes nothing that the next could see.
    pub(super) fn repeat(&mut self, parts: &[&StmtSeq]) -> Result<()> {
        let (first, outer) = (self.calls.len(), std::mem::replace(&mut self.repeats, true));
        loop {
            let before = self.state.clone();
            let mut ends = vec![(before.clone(), None)];
            self.round(parts, &mut ends)?;
            ends.extend(self.end());
            self.join(ends);
            if self.state == before {
                self.repeats = outer;
                return Ok(());
            }
            self.calls.truncate(first);
        }
    }
}

/// Counted across readers, since a command's calls are compared with those of its scripts.
fn new_branch() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn merged((mut state, status): End, other: End) -> End {
    state.merge(&other.0);
    (state, status.filter(|_| status == other.1))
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
