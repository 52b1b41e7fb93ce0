//! What a probe does, and what it gives back.

use async_trait::async_trait;
use remit_model::{Access, ActionId, Beyond, Named, Reach, Role, Sign};
use remit_process::Failure;

use super::Claims;

/// The three steps of discovery. Each narrows what the next may touch.
#[async_trait]
pub(crate) trait Probe: Send + Sync {
    /// From local state only: the user has not yet said which client this engagement is for.
    async fn logins(&self) -> Result<Vec<Login>, Failure>;

    /// Proves a picked login with a live call and lists what it reaches.
    async fn environments(&self, login: &Login) -> Result<Listing, Failure>;

    /// Cannot fail: what is unreadable becomes a note, and the access unknown.
    async fn roles(&self, login: &Login, environment: &ListedEnvironment) -> Grants;

    fn reading_roles_has_side_effects(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Login {
    /// Unique within its CLI.
    pub name: String,
    /// Further names that `--login` accepts.
    pub aliases: Vec<String>,
    pub label: String,
    pub detail: String,
    /// As the file records it.
    pub saved_as: Named,
    /// What the user would type to renew it. Built only from validated values.
    pub sign_in: String,
    /// Why it cannot be probed.
    pub unusable: Option<String>,
    /// What the user would type to make it usable. Built only from validated values.
    pub switch: Option<String>,
    /// Why it is probed only when picked by name, even if it is the only one.
    pub caution: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Listing {
    /// Names the user or principal. Shown, never saved.
    pub identity: String,
    /// The kind of identity, as the file records it.
    pub auth: Named,
    pub environments: Vec<ListedEnvironment>,
    pub claims: Option<Claims>,
    pub notes: Vec<String>,
    /// Set when environments are known although no live call succeeded.
    pub unproven: Option<Failure>,
    /// Nothing cut the list short, so the login does not reach what is missing from it.
    pub is_complete: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct ListedEnvironment {
    pub id: String,
    pub name: String,
    pub url: Option<String>,
    /// The CLI's default, or a remote of the project.
    pub active: bool,
    /// A word or two beside it in the list.
    pub remark: Option<String>,
    pub signs: Vec<Sign>,
}

#[derive(Debug, Default)]
pub(crate) struct Grants {
    pub reach: Reach,
    /// A role short of admin that is still meant for everything in the broad set.
    pub earns_broad_set: bool,
    pub roles: Vec<Role>,
    /// Ids in the catalogue that the roles do not cover, whatever the level. None is drafted.
    pub uncovered: Vec<ActionId>,
    pub eligible: Vec<Role>,
    /// Beyond those of the listing.
    pub signs: Vec<Sign>,
    pub notes: Vec<String>,
}

impl Grants {
    /// Unknown access, and why.
    pub(crate) fn unknown(note: impl Into<String>) -> Self {
        Self { notes: vec![note.into()], ..Self::default() }
    }

    /// Where `what` might have said that the environment is production.
    pub(crate) fn unsure_of(mut self, what: &'static str) -> Self {
        self.signs.push(Sign::Unread(what));
        self
    }

    /// For a frozen environment. `limit` says what is left to a login that could change it.
    pub(super) fn cap_at_reading(&mut self, note: impl Into<String>, limit: &str) {
        let Reach { access, certainty, beyond, .. } = std::mem::take(&mut self.reach);
        self.reach = Reach { access: access.min(Access::Read), certainty, ..Reach::default() };
        let changes = beyond.iter().filter(|more| more.may_write()).map(|more| more.access);
        let own = Some(access).filter(|access| *access >= Access::Write);
        if let Some(most) = changes.chain(own).max() {
            let (access, limit) = (most.min(Access::Write), limit.to_owned());
            self.reach.add_beyond(Beyond { access, can_read_secrets: false, limit });
        }
        self.notes.push(note.into());
    }
}
