//! What a discovery has found so far, and what that proves about a saved entry.

use std::collections::BTreeMap;

use remit_model::{Entry, Environment, Named};

use super::Status;
use super::remembered::cli_of;
use crate::probes::Listing;

#[derive(Default, PartialEq)]
pub struct DiscoveryResult {
    pub findings: Vec<Environment>,
    /// One for each CLI that the user agreed to.
    pub surveys: Vec<SurveyResult>,
}

#[derive(Default, PartialEq)]
pub struct SurveyResult {
    pub cli: &'static str,
    /// What stopped the CLI as a whole, as a sentence.
    pub trouble: Option<String>,
    pub logins: Vec<LoginResult>,
    /// Every environment on offer, the active ones first. These and `ticks` go by the keys of
    /// [`RememberedChoices`](super::RememberedChoices).
    pub listed: Vec<String>,
    pub ticks: BTreeMap<String, bool>,
}

#[derive(PartialEq)]
pub struct LoginResult {
    pub name: String,
    pub label: String,
    pub saved_as: Named,
    /// Why it cannot be picked.
    pub unusable: Option<String>,
    /// `None` if it was not picked.
    pub status: Option<Status>,
    pub reached: Option<ListingSummary>,
}

/// What a login that answered said of itself and its environments.
#[derive(Clone, PartialEq)]
pub struct ListingSummary {
    pub auth: Named,
    /// The ids and URLs of its environments.
    pub addresses: Vec<String>,
    pub is_complete: bool,
}

impl ListingSummary {
    pub(super) fn of(listing: &Listing) -> Self {
        let listed = listing.environments.iter();
        Self {
            auth: listing.auth.clone(),
            addresses: listed.flat_map(|it| it.url.iter().chain([&it.id])).cloned().collect(),
            is_complete: listing.is_complete,
        }
    }
}

impl DiscoveryResult {
    /// The CLIs that ran. One may come more than once.
    pub fn clis(&self) -> impl Iterator<Item = &'static str> {
        self.surveys.iter().map(|survey| survey.cli).chain(self.findings.iter().map(|it| it.cli))
    }

    /// Whether both results have exactly the same from this CLI.
    pub fn agrees_on(&self, cli: &str, other: &Self) -> bool {
        let is_its = |found: &&Environment| found.cli == cli;
        self.survey(cli) == other.survey(cli)
            && self.findings.iter().filter(is_its).eq(other.findings.iter().filter(is_its))
    }

    /// What Discover calls the login that found this.
    pub fn label_of<'a>(&'a self, found: &'a Environment) -> &'a str {
        let mut logins = self.survey(found.cli).into_iter().flat_map(|survey| &survey.logins);
        logins.find(|login| login.name == found.login).map_or(&found.login, |login| &login.label)
    }

    fn survey(&self, cli: &str) -> Option<&SurveyResult> {
        self.surveys.iter().find(|survey| survey.cli == cli)
    }

    /// For an entry that is not among the findings: why that proves nothing, as a sentence such as
    /// "Its login was not picked."
    ///
    /// `None` means that the environment is gone: its own login answered in full, and did not list
    /// it.
    pub fn why_not_checked(&self, entry: &Entry) -> Option<String> {
        let own_cli = cli_of(entry);
        let surveys = self.surveys.iter().filter(|it| own_cli.is_none_or(|cli| cli == it.cli));
        let mut listings = surveys.flat_map(|it| &it.logins).flat_map(|login| &login.reached);
        if listings.any(|reached| reached.addresses.iter().any(|it| entry.answers_to(it))) {
            return Some("Its roles were not read.".to_owned());
        }
        let no_match = "Nothing that was found has its id. Give it one with the pencil on its row.";
        let Some(cli) = own_cli else { return Some(no_match.to_owned()) };
        let Some(survey) = self.survey(cli) else { return Some(format!("{cli} was not run.")) };
        if survey.trouble.is_some() {
            return survey.trouble.clone();
        }
        match &entry.login {
            Some(saved) => survey.why_not_checked(entry, saved),
            None if survey.logins.iter().any(LoginResult::has_expired) => Some(EXPIRED.to_owned()),
            None => Some(no_match.to_owned()),
        }
    }
}

const EXPIRED: &str = "Its login did not answer: the sign-in has expired.";

impl LoginResult {
    fn has_expired(&self) -> bool {
        self.status == Some(Status::Expired)
    }
}

impl SurveyResult {
    fn why_not_checked(&self, entry: &Entry, saved: &Named) -> Option<String> {
        let reason = |text: &str| Some(text.to_owned());
        let own = || self.logins.iter().filter(|login| login.saved_as.same_as(saved));
        let picked = || own().filter(|login| login.status.is_some());
        let answered = picked().filter(|login| login.status == Some(Status::Ready));
        let listings: Vec<&ListingSummary> =
            answered.filter_map(|login| login.reached.as_ref()).collect();
        let is_same_kind = |reached: &&ListingSummary| {
            entry.auth.as_ref().is_none_or(|auth| auth.same_as(&reached.auth))
        };
        // A dead login may be unable to say whose it is.
        let is_nameless = |login: &LoginResult| login.saved_as.name.is_none();

        if own().next().is_none() && self.logins.iter().any(is_nameless) {
            Some(format!(
                "{} did not say whether a login here is its own, {saved}. The sign-in may have expired.",
                self.cli
            ))
        } else if own().next().is_none() {
            Some(format!("Its login, {saved}, was not found on this computer."))
        } else if picked().next().is_none() {
            own().find_map(|login| login.unusable.clone()).or(reason("Its login was not picked."))
        } else if picked().any(LoginResult::has_expired) {
            reason(EXPIRED)
        } else if listings.len() < picked().count() {
            reason("Its login did not answer.")
        } else if !listings.iter().any(is_same_kind) {
            reason("Its login is another identity than the one in the file.")
        } else if saved.name.as_deref() == Some("default") {
            reason("Its login is called “default”, which may be another one on this computer.")
        } else if !listings.iter().all(|reached| reached.is_complete) {
            reason("Its login’s list of environments was incomplete.")
        } else if entry.id.is_none() && entry.url.is_none() {
            reason("The file gives no id or URL to know it by.")
        } else {
            None
        }
    }
}
