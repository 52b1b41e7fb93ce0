//! From a request to a verdict. It knows no one agent and no one tool.

mod changed_defaults;
mod command;
mod context_files;
mod entries;
mod lists;
mod mentions;
mod nested;

pub(crate) use mentions::names_anything_guarded;
use remit_shell::Word;

use crate::decision::{Decision, Reason, verdict_of};
use crate::protected::ProtectedPaths;
use crate::request::Request;
use crate::surroundings::Surroundings;
use crate::tools::{TOOLS, Tools};
use crate::verdict::Verdict;

/// The hook and "Try a command" both end here. It reads the context file afresh, and cannot fail.
pub fn judge(request: &Request, surroundings: &Surroundings) -> Verdict {
    judge_with(TOOLS, request, surroundings)
}

pub(crate) fn judge_with(tools: Tools, request: &Request, surroundings: &Surroundings) -> Verdict {
    let decisions: Vec<Decision> = match request {
        Request::Command { text, dialect } => command::decide(tools, text, *dialect, surroundings),
        Request::WriteFiles(paths) => {
            let protected = ProtectedPaths::new(surroundings, "");
            let changed = |path| protected.at_file(Some(&surroundings.folder), &Word::new(path));
            paths.iter().filter_map(changed).map(|it| Reason::ProtectedFile(it).into()).collect()
        }
    };
    verdict_of(&decisions)
}
