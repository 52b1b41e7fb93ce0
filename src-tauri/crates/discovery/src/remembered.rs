//! What a refresh knows before it starts.

use std::collections::BTreeMap;

use remit_model::{Entry, Named};

use crate::probes::{ListedEnvironment, Login};

/// The file's entries, and what the user has said of other environments and logins.
#[derive(Default)]
pub struct RememberedChoices {
    pub has_file: bool,
    /// The draft's entries, including those that were added by hand.
    pub entries: Vec<Entry>,
    /// Whether the user ticked an environment or a login, by [`Self::environment_key`] or by the
    /// login's key.
    pub ticks: BTreeMap<String, bool>,
    /// The entries of this computer's other projects, which may be other clients'.
    pub elsewhere: Vec<Entry>,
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

    /// Whether a CLI starts ticked in the consent dialog. All do, until the file says which
    /// platforms the engagement has.
    pub(super) fn wants(&self, cli: &str) -> bool {
        let in_file = Vec::from_iter(self.entries.iter().filter_map(cli_of));
        !self.has_file || in_file.is_empty() || in_file.contains(&cli)
    }

    pub(super) fn entry_for(&self, cli: &str, listed: &ListedEnvironment) -> Option<&Entry> {
        self.entries.iter().find(|entry| is_known_as(entry, cli, &listed.id, listed.url.as_deref()))
    }

    /// Whether another project has this environment, and this one does not.
    pub(super) fn has_only_elsewhere(&self, cli: &str, listed: &ListedEnvironment) -> bool {
        let is_it = |entry| is_known_as(entry, cli, &listed.id, listed.url.as_deref());
        self.elsewhere.iter().any(is_it) && self.entry_for(cli, listed).is_none()
    }

    /// The same for a login.
    pub(super) fn uses_only_elsewhere(&self, cli: &str, login: &Login) -> bool {
        mentions(&self.elsewhere, cli, login) && !mentions(&self.entries, cli, login)
    }

    /// Whether the file names this login beyond doubt: no other of `all` goes by that name.
    pub(super) fn starts_picked(&self, cli: &str, login: &Login, all: &[Login]) -> bool {
        let namesakes = all.iter().filter(|other| other.saved_as == login.saved_as);
        login.unusable.is_none()
            && login.caution.is_none()
            && mentions(&self.entries, cli, login)
            && namesakes.filter(|other| other.unusable.is_none()).count() == 1
    }

    /// The logins to go straight on with. Empty where the user must choose.
    ///
    /// A CLI's only login is picked, unless the user left it out before or the file names
    /// another. Of several, those that the file names are picked, but none if any is in doubt.
    pub(super) fn pick_without_asking(&self, cli: &str, logins: &[Login]) -> Vec<String> {
        if let [only] = logins {
            let was_left_out = self.ticks.get(&Self::login_key(cli, &only.name)) == Some(&false);
            let file_names_another = saved_logins(&self.entries, cli).next().is_some()
                && !mentions(&self.entries, cli, only);
            let must_ask = was_left_out || file_names_another || only.caution.is_some();
            return if must_ask { Vec::new() } else { vec![only.name.clone()] };
        }
        let saved =
            || logins.iter().filter(|it| it.unusable.is_none() && mentions(&self.entries, cli, it));
        // On a teammate's computer, "default" can be any client's.
        let is_generic =
            |it: &Login| it.saved_as.name.as_deref().is_none_or(|name| name == "default");
        if saved().any(|login| is_generic(login) || !self.starts_picked(cli, login, logins)) {
            return Vec::new();
        }
        saved().map(|login| login.name.clone()).collect()
    }
}

fn mentions(entries: &[Entry], cli: &str, login: &Login) -> bool {
    saved_logins(entries, cli).any(|saved| saved.same_as(&login.saved_as))
}

fn saved_logins<'a>(entries: &'a [Entry], cli: &str) -> impl Iterator<Item = &'a Named> {
    let of_cli = entries.iter().filter(move |entry| cli_of(entry) == Some(cli));
    of_cli.filter_map(|entry| entry.login.as_ref())
}

pub(super) fn cli_of(entry: &Entry) -> Option<&'static str> {
    entry.known_platform().cli
}

/// An entry that names no platform may be any CLI's.
pub fn may_be_on(entry: &Entry, cli: &str) -> bool {
    entry.known_platform().may_be(remit_model::platform(Some(cli)))
}

/// Whether two entries describe one environment. The same id is not enough: two platforms may each
/// have a `fab-prod`.
pub fn are_one_environment(entry: &Entry, other: &Entry) -> bool {
    entry.known_platform().may_be(other.known_platform()) && entry.is_same_environment(other)
}

/// Whether the entry describes this environment. A refresh both ticks and compares by this rule.
pub fn is_known_as(entry: &Entry, cli: &str, id: &str, url: Option<&str>) -> bool {
    may_be_on(entry, cli) && url.into_iter().chain([id]).any(|address| entry.answers_to(address))
}
