//! What a survey has found so far, as the window and the command line get it.

use std::collections::HashSet;

use remit_model::Environment;
use remit_process::CommandRun;
use serde::Serialize;
use ts_rs::TS;

use super::{SignInOffer, Status, Trouble};
use crate::probes::Claims;

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Report {
    pub cli: &'static str,
    pub status: Status,
    pub step: Step,
    pub progress: Progress,
    /// Trouble with the CLI as a whole. Each login has its own.
    pub trouble: Option<Trouble>,
    pub logins: Vec<LoginReport>,
    /// For a client that none of the logins belongs to.
    pub another_sign_in: Option<SignInOffer>,
    pub choices: Vec<OfferedEnvironment>,
    /// Reading roles has side effects, so an environment can be listed without that.
    pub can_skip_connecting: bool,
    pub environments: Vec<Environment>,
    /// The keys of those among them that are only listed.
    pub unconnected: Vec<String>,
    pub notes: Vec<String>,
    pub commands: Vec<CommandRun>,
}

impl Report {
    /// The logins that these names mean. No name means all but those that need a tick of their own.
    pub fn logins_called(&self, names: &[String]) -> Vec<String> {
        let is_meant = |login: &&LoginReport| match names {
            [] => login.caution.is_none(),
            _ => names.iter().any(|name| login.answers_to(name)),
        };
        self.logins.iter().filter(is_meant).map(|login| login.name.clone()).collect()
    }

    /// Whether the logins that were picked by these names may be different clients': several of
    /// which none was named, several that answer to one name, or two that reach one environment.
    pub fn leaves_a_choice_of_login(&self, names: &[String]) -> bool {
        let picked = || self.logins.iter().filter(|login| login.picked);
        let is_ambiguous = |name: &String| picked().filter(|it| it.answers_to(name)).count() > 1;
        let picked_blindly = names.is_empty() && self.logins.len() > 1 && picked().next().is_some();
        let has_rivals = self.choices.iter().any(|choice| !choice.rivals.is_empty());
        picked_blindly || names.iter().any(is_ambiguous) || has_rivals
    }

    /// The keys of the environments that start ticked, and whose roles have been read.
    pub fn drafted(&self) -> HashSet<&str> {
        let read: HashSet<&str> = self.environments.iter().map(|it| it.key.as_str()).collect();
        let ticked = self.choices.iter().filter(|choice| choice.starts_ticked);
        ticked.map(|choice| choice.key.as_str()).filter(|key| read.contains(key)).collect()
    }
}

/// A [`Status`] says that a login answered. This says whether the work is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum Progress {
    Working,
    NeedsChoice,
    Cancelled,
    /// No login answered, and the status says why.
    Stopped,
    NothingFound,
    /// Environments are listed for the file, and none was connected to.
    RolesNotRead,
    /// Roles are read, but a picked login is in trouble.
    PartlyReady,
    Ready,
}

impl Progress {
    pub(super) fn of(report: &Report) -> Self {
        let is_cancelled = report.trouble.as_ref().is_some_and(|it| it.status == Status::Skipped);
        let has_trouble = report.logins.iter().any(|it| it.picked && it.status != Status::Ready);
        match report.step {
            Step::Working { .. } => Self::Working,
            Step::ChooseLogins | Step::ChooseEnvironments => Self::NeedsChoice,
            Step::Done if is_cancelled => Self::Cancelled,
            Step::Done if report.status != Status::Ready => Self::Stopped,
            Step::Done if report.choices.is_empty() => Self::NothingFound,
            Step::Done if report.environments.len() == report.unconnected.len() => {
                Self::RolesNotRead
            }
            Step::Done if has_trouble => Self::PartlyReady,
            Step::Done => Self::Ready,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub enum Step {
    /// `total` is 0 while it is not known.
    Working {
        doing: String,
        done: usize,
        total: usize,
    },
    ChooseLogins,
    ChooseEnvironments,
    Done,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct LoginReport {
    pub name: String,
    #[serde(skip)]
    pub aliases: Vec<String>,
    pub label: String,
    pub identity: String,
    /// Its domain and tenant, if another login has the same identity.
    pub told_apart_by: Vec<String>,
    /// `skipped` until it is picked and answers.
    pub status: Status,
    pub can_pick: bool,
    /// What picking it would set off. Such a login is never picked for the user.
    pub caution: Option<String>,
    /// The saved file names it.
    pub starts_picked: bool,
    /// Another project's file names it, and this one's does not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub is_used_elsewhere: bool,
    pub picked: bool,
    pub trouble: Option<Trouble>,
    pub claims: Option<Claims>,
    pub notes: Vec<String>,
}

impl LoginReport {
    pub fn answers_to(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// An environment on offer, before its roles are read.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct OfferedEnvironment {
    /// Names the environment and login together.
    pub key: String,
    pub id: String,
    pub name: String,
    pub login: String,
    pub remark: Option<String>,
    pub starts_ticked: bool,
    /// The file lists it with no roles, so reading them may be what the user chose not to do.
    pub starts_unconnected: bool,
    /// The user unticked, declined or removed it before.
    pub was_left_out: bool,
    /// Another project's file has it, and this one's does not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub is_used_elsewhere: bool,
    /// The keys of the same environment through other logins. Only one can be the agent's.
    pub rivals: Vec<String>,
}
