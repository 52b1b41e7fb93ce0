//! Judges an agent's command against the context file, from local files only. It starts no program
//! and opens no credential file. What is particular to a CLI is in `probes/<cli>/guard/`.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod entries;
mod hook;
mod judge;
mod launchers;
mod logins;
mod protected;
mod reading;
mod rules;
mod ruling;
pub mod settings;
mod surroundings;
mod switches;
#[cfg(test)]
mod tests;
mod tools;

use std::path::Path;

pub use hook::{LARGEST_EVENT, reply};
use judge::{Dialect, Judge};
pub use logins::remember_logins;
pub(crate) use reading::{Invocation, Place, Reading, Target, Tool, UNREADABLE, ids_after};
use remit_model::{Engagement, is_one_of};
use remit_shell::{Arguments, Syntax, powershell};
use remit_store::{Project, Settings, Variables};
pub(crate) use rules::Rules;
use rules::has_one_of;
use serde::Serialize;
use surroundings::Surroundings;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "GuardAnswer")]
pub enum Answer {
    Ask,
    /// The user's own permissions apply.
    Silent,
}

/// Every text in it has passed the scrubber.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Verdict {
    pub answer: Answer,
    /// One sentence.
    pub reason: String,
    /// A call with several actions or targets has a row for each.
    pub calls: Vec<JudgedCall>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct JudgedCall {
    pub cli: Option<&'static str>,
    /// `None` if there is none, or it cannot be told.
    pub target: Option<String>,
    /// The catalogue's label. `None` for a call that reaches no cloud.
    pub action: Option<&'static str>,
    pub answer: Answer,
    /// Why, in one sentence.
    pub rule: String,
}

/// What the hook would answer to `text`, typed in the project's folder. It reads the disk as the
/// hook does, so a file that is missing, broken or newer gets the hook's answer too.
pub fn try_saved(
    variables: &Variables,
    project: &Project,
    settings: &Settings,
    text: &str,
) -> Verdict {
    let surroundings = Surroundings::on(variables, project.folder(), settings);
    judge_typed(Judge::from_disk(&surroundings), text)
}

/// The same if `engagement` were saved, on a computer that remembers no login. For measuring the
/// guard's rules.
pub fn try_command(
    variables: &Variables,
    project: &Project,
    engagement: &Engagement,
    text: &str,
) -> Verdict {
    let surroundings = Surroundings::on(variables, project.folder(), &Settings::default());
    judge_typed(Judge::given(&surroundings, engagement), text)
}

fn judge_typed(mut judge: Judge, text: &str) -> Verdict {
    let dialect = if powershell::looks_like(text) { Dialect::PowerShell } else { Dialect::Posix };
    ruling::judgement(&judge.command(text, dialect))
}

/// Why the hook would ask about `event`, in `folder` and with no variable but the home folder.
pub fn reason_in(event: &str, folder: &Path, home: &Path) -> Option<String> {
    hook::reason(event, |_| {
        let home = home.display().to_string();
        let lookup = move |name: &str| is_one_of("HOME|USERPROFILE", name).then(|| home.clone());
        Surroundings {
            folder: folder.to_owned(),
            variables: Box::new(lookup),
            settings: Settings::default(),
        }
    })
}
