//! What a refresh knows before it starts.

use std::collections::BTreeMap;

use remit_model::Entry;

use crate::probes::{ListedEnvironment, Login};

/// The file's entries, and what the user has said of other environments and logins.
#[derive(Default)]
pub struct RememberedChoices {
    pub has_file: bool,
    /// With those that were added by hand.
    pub entries: Vec<Entry>,
    /// Whether each belongs to this engagement, by the keys below.
    pub ticks: BTreeMap<String, bool>,
}

impl RememberedChoices {
    /// The folder's settings store these keys.
    pub fn environment_key(cli: &str, id: &str) -> String {
        format!("{cli} {}", id.to_lowercase())
    }

    pub(crate) fn login_key(cli: &str, name: &str) -> String {
        format!("{cli} login {name}")
    }

    pub fn is_login_key(key: &str) -> bool {
        key.split_once(' ').is_some_and(|(_, rest)| rest.starts_with("login "))
    }

    pub(super) fn tick_of(&self, cli: &str, id: &str) -> Option<bool> {
        self.ticks.get(&Self::environment_key(cli, id)).copied()
    }

    /// Every CLI, until the file says which platforms the engagement has.
    pub(super) fn wants(&self, cli: &str) -> bool {
        let mut own = self.entries.iter().filter_map(cli_of).peekable();
        !self.has_file || own.peek().is_none() || own.any(|own| own == cli)
    }

    pub(super) fn entry_for(&self, cli: &str, listed: &ListedEnvironment) -> Option<&Entry> {
        self.entries.iter().find(|entry| is_known_as(entry, cli, &listed.id, listed.url.as_deref()))
    }

    /// The file names this login, and no other of `all` goes by that name.
    pub(super) fn names(&self, cli: &str, login: &Login, all: &[Login]) -> bool {
        let namesakes = all.iter().filter(|other| other.saved_as == login.saved_as);
        login.unusable.is_none()
            && login.caution.is_none()
            && self.mentions(cli, login)
            && namesakes.filter(|other| other.unusable.is_none()).count() == 1
    }

    /// Empty where the user must choose.
    pub(super) fn pick_without_asking(&self, cli: &str, logins: &[Login]) -> Vec<String> {
        let has_saved_login =
            self.entries.iter().any(|entry| cli_of(entry) == Some(cli) && entry.login.is_some());
        let is_left_out =
            |login: &Login| self.ticks.get(&Self::login_key(cli, &login.name)) == Some(&false);
        let picked: Vec<&Login> = match logins {
            [only] if is_left_out(only) => Vec::new(),
            [only] if !has_saved_login || self.mentions(cli, only) => vec![only],
            _ => {
                logins.iter().filter(|it| it.unusable.is_none() && self.mentions(cli, it)).collect()
            }
        };
        let is_plain = |login: &&Login| {
            // On a teammate's computer, "default" can be any client's.
            let is_generic = login.saved_as.name.as_deref().is_none_or(|name| name == "default");
            login.caution.is_none()
                && (logins.len() == 1 || (!is_generic && self.names(cli, login, logins)))
        };
        let names = picked.iter().map(|login| login.name.clone());
        if picked.iter().all(is_plain) { names.collect() } else { Vec::new() }
    }

    fn mentions(&self, cli: &str, login: &Login) -> bool {
        let of_cli = self.entries.iter().filter(|entry| cli_of(entry) == Some(cli));
        of_cli.filter_map(|entry| entry.login.as_ref()).any(|saved| saved.same_as(&login.saved_as))
    }
}

pub(super) fn cli_of(entry: &Entry) -> Option<&'static str> {
    remit_model::platform(entry.platform.as_deref()).cli
}

/// An entry that names no platform may be any CLI's.
pub fn may_be_on(entry: &Entry, cli: &str) -> bool {
    cli_of(entry).is_none_or(|own| own == cli)
}

/// Two platforms may each have a `fab-prod`.
pub fn are_one_environment(entry: &Entry, other: &Entry) -> bool {
    cli_of(other).is_none_or(|cli| may_be_on(entry, cli)) && entry.is_same_environment(other)
}

/// One rule for what a refresh ticks and what it then compares.
pub fn is_known_as(entry: &Entry, cli: &str, id: &str, url: Option<&str>) -> bool {
    may_be_on(entry, cli) && url.into_iter().chain([id]).any(|address| entry.answers_to(address))
}
