use crate::wording::{self, Restrictions, marks};
use crate::{Action, Named, Platform, Reach, Stage};

/// An environment's record in the context file or the draft.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub id: Option<String>,
    pub url: Option<String>,
    pub platform: Option<String>,
    pub login: Option<Named>,
    pub stage: Stage,
    pub role: Option<String>,
    pub reach: Reach,
    pub auth: Option<Named>,
    pub token_acquisition: Option<String>,
    pub pre_authorized: Vec<Action>,
    pub forbidden: Vec<Action>,
    /// Refused outright, where a forbidden action is put to the user.
    pub never: Vec<Action>,
}

impl Entry {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// What its Platform field names, or else [`Platform::OTHER`].
    pub fn known_platform(&self) -> &'static Platform {
        crate::platform(self.platform.as_deref())
    }

    pub fn restrictions(&self) -> Restrictions<'_> {
        Restrictions::of(self.forbidden_and_never(), self.known_platform())
    }

    /// The Forbidden list, and then whatever stands only under Never. That forbids too.
    pub fn forbidden_and_never(&self) -> impl Iterator<Item = &Action> {
        self.forbidden.iter().chain(self.never.iter().filter(|it| !self.forbidden.contains(it)))
    }

    /// Each restriction once, and none that the user has settled in other words.
    pub fn restrictions_shown(&self) -> impl Iterator<Item = &Action> {
        let mut shown: Vec<&Action> = Vec::new();
        for rule in self.restrictions().all() {
            if !shown.iter().any(|it| it.same_as(rule)) {
                shown.push(rule);
            }
        }
        shown.into_iter()
    }

    /// The restrictions that make the guard ask or refuse.
    pub fn restrictions_enforced(&self) -> impl Iterator<Item = &Action> {
        self.restrictions_shown().filter(|rule| marks::advice(&rule.label).is_none())
    }

    /// The items of the Never list that make the guard refuse.
    pub fn refusals(&self) -> Vec<&Action> {
        Restrictions::of(&self.never, self.known_platform()).clear().collect()
    }

    /// The restrictions that only make the guard ask.
    pub fn restrictions_that_ask(&self) -> impl Iterator<Item = &Action> {
        let refusals = self.refusals();
        self.restrictions_enforced().filter(move |rule| !refusals.iter().any(|it| it.same_as(rule)))
    }

    /// The words of those that are marked as advice.
    pub fn advice(&self) -> Vec<&str> {
        self.restrictions_shown().filter_map(|rule| marks::advice(&rule.label)).collect()
    }

    /// Forbidden wins where the lists overlap, and an unclear restriction holds back every write.
    pub fn forbids(&self, action: &Action) -> bool {
        let restrictions = self.restrictions();
        self.granted_by(action).into_iter().any(|action| restrictions.stop(action))
    }

    /// Whether the Never list is known to cover the action. Unclear words there only make it ask.
    pub fn refuses(&self, action: &Action) -> bool {
        let never = Restrictions::of(&self.never, self.known_platform());
        never.clearly_covering(action).next().is_some()
    }

    /// What the agent may really do without asking.
    pub fn allowed(&self) -> impl Iterator<Item = &Action> {
        let restrictions = self.restrictions();
        self.granted().into_iter().filter(move |action| !restrictions.stop(action))
    }

    /// All that the guard lets through: that, and the reads that its platform needs no entry for.
    pub fn goes_ahead_with(&self) -> Vec<Action> {
        let platform = self.known_platform();
        let mut actions = Vec::from_iter(platform.catalogue.iter().map(|known| known.action()));
        actions.retain(|action| platform.is_free_read(action) && !self.forbids(action));
        actions.extend(self.allowed().filter(|action| !platform.is_free_read(action)).cloned());
        actions
    }

    /// The pre-authorized list in the catalogue's terms, as far as it can be put in them.
    pub fn granted(&self) -> Vec<&Action> {
        let mut granted: Vec<&Action> = Vec::new();
        for action in self.pre_authorized.iter().flat_map(|it| self.granted_by(it)) {
            if action.id.is_none() || !granted.contains(&action) {
                granted.push(action);
            }
        }
        granted
    }

    /// The catalogue actions that a permission's words stand for here, or else itself.
    pub fn granted_by<'a>(&self, permission: &'a Action) -> Vec<&'a Action> {
        if permission.id.is_some() {
            return vec![permission];
        }
        let known: Vec<&Action> = wording::granted_by(permission);
        // "pac CLI" grants reads too, but not on Azure.
        let platform = self.known_platform();
        let is_foreign =
            |action: &&Action| action.id.is_some_and(|id| platform.by_id(id).is_none());
        let is_for_another_platform = self.platform.is_some() && known.iter().any(is_foreign);
        if known.is_empty() || is_for_another_platform { vec![permission] } else { known }
    }

    pub fn is_same_environment(&self, other: &Self) -> bool {
        other.addresses().any(|address| self.answers_to(address))
    }

    /// Whether this is its id or its URL. People type a URL with or without its scheme and slash.
    pub fn answers_to(&self, address: &str) -> bool {
        fn bare(address: &str) -> &str {
            address.split_once("://").map_or(address, |(_, rest)| rest).trim_end_matches('/')
        }
        self.addresses().any(|own| bare(own).eq_ignore_ascii_case(bare(address)))
    }

    fn addresses(&self) -> impl Iterator<Item = &str> {
        self.id.iter().chain(&self.url).map(String::as_str)
    }
}
