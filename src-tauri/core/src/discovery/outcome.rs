//! What a discovery proves about a saved entry that is not among its findings.

use super::memory::cli_of;
use super::{Environment, Status};
use crate::posture::{Entry, Named};
use crate::probes::Listing;

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Environment>,
    /// Those that the user agreed to.
    pub(crate) clis: Vec<&'static str>,
    pub(crate) logins: Vec<LoginSeen>,
}

pub(crate) struct LoginSeen {
    pub cli: &'static str,
    pub saved_as: Named,
    /// `None` if it was not picked.
    pub status: Option<Status>,
    pub reached: Option<Reached>,
}

#[derive(Clone)]
pub(crate) struct Reached {
    pub auth: Named,
    /// The ids and URLs of its environments.
    pub addresses: Vec<String>,
    pub is_complete: bool,
}

impl Reached {
    pub(super) fn of(listing: &Listing) -> Self {
        let listed = listing.environments.iter();
        Self {
            auth: listing.auth.clone(),
            addresses: listed.flat_map(|it| it.url.iter().chain([&it.id])).cloned().collect(),
            is_complete: listing.is_complete,
        }
    }
}

impl Outcome {
    /// The login that this was once found through is on offer, and was not picked this time.
    pub(crate) fn is_unpicked(&self, found: &Environment) -> bool {
        let own = || {
            self.logins.iter().filter(|it| it.cli == found.cli && it.saved_as == found.saved_login)
        };
        own().next().is_some() && own().all(|login| login.status.is_none())
    }

    /// `None` means that it is gone: its own login answered in full, and did not list it.
    pub(crate) fn why_not_checked(&self, entry: &Entry) -> Option<String> {
        let own_cli = cli_of(entry);
        let of_cli =
            || self.logins.iter().filter(|login| own_cli.is_none_or(|cli| cli == login.cli));
        let lists_it = |reached: &Reached| reached.addresses.iter().any(|it| entry.answers_to(it));
        let reason = |text: &str| Some(text.to_owned());
        if of_cli().filter_map(|login| login.reached.as_ref()).any(lists_it) {
            return reason("Its roles were not read.");
        }
        let (Some(cli), Some(saved)) = (own_cli, &entry.login) else {
            return reason(
                "Nothing that was found has its id. Give it one with the pencil on its row.",
            );
        };
        if !self.clis.contains(&cli) {
            return Some(format!("{cli} was not run."));
        }
        let own: Vec<&LoginSeen> = of_cli().filter(|login| login.saved_as.same_as(saved)).collect();
        let picked: Vec<&LoginSeen> =
            own.iter().copied().filter(|it| it.status.is_some()).collect();
        let answered = picked.iter().filter(|login| login.status == Some(Status::Ready));
        let answers: Vec<&Reached> = answered.filter_map(|login| login.reached.as_ref()).collect();
        let is_same_kind =
            |reached: &&Reached| entry.auth.as_ref().is_none_or(|auth| auth.same_as(&reached.auth));
        if own.is_empty() {
            Some(format!("Its login, {saved}, was not found on this computer."))
        } else if picked.is_empty() {
            reason("Its login was not picked.")
        } else if answers.len() < picked.len() {
            reason("Its login did not answer.")
        } else if !answers.iter().any(is_same_kind) {
            reason("Its login is another identity than the one in the file.")
        } else if saved.name.as_deref() == Some("default") {
            reason("Its login is called “default”, which may be another one on this computer.")
        } else if !answers.iter().all(|reached| reached.is_complete) {
            reason("Its login’s list of environments was incomplete.")
        } else if entry.id.is_none() && entry.url.is_none() {
            reason("The file gives no id or URL to know it by.")
        } else {
            None
        }
    }
}
