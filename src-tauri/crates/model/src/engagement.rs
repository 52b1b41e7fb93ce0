use std::fmt;

use jiff::civil::Date;

use super::{Action, Reach, Stage};
use crate::wording;
use crate::wording::{Restrictions, marks};

/// What the context file holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Engagement {
    pub name: Option<String>,
    pub last_reviewed: Option<Date>,
    pub owner: Option<String>,
    pub entries: Vec<Entry>,
}

impl Engagement {
    const FRESH_FOR_DAYS: i32 = 90;

    pub fn age_in_days(&self, today: Date) -> Option<i32> {
        self.last_reviewed.map(|reviewed| (today - reviewed).get_days())
    }

    pub fn fresh_until(&self) -> Option<Date> {
        Some(self.last_reviewed?.saturating_add(jiff::Span::new().days(Self::FRESH_FOR_DAYS)))
    }

    pub fn is_stale(&self, today: Date) -> bool {
        // A mistyped year must not keep a file fresh. Tomorrow can be today in another time zone.
        self.age_in_days(today).is_none_or(|age| !(-1..=Self::FRESH_FOR_DAYS).contains(&age))
    }
}

/// One environment in the file.
#[derive(Debug, Clone, PartialEq, Eq)]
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
}

impl Entry {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            id: None,
            url: None,
            platform: None,
            login: None,
            stage: Stage::Unclassified,
            role: None,
            reach: Reach::default(),
            auth: None,
            token_acquisition: None,
            pre_authorized: Vec::new(),
            forbidden: Vec::new(),
        }
    }

    pub fn restrictions(&self) -> Restrictions<'_> {
        Restrictions::of(&self.forbidden, crate::platform(self.platform.as_deref()))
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

    /// The restrictions that make the guard ask.
    pub fn restrictions_enforced(&self) -> impl Iterator<Item = &Action> {
        self.restrictions_shown().filter(|rule| marks::advice(&rule.label).is_none())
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

    /// What the agent may really do without asking.
    pub fn allowed(&self) -> impl Iterator<Item = &Action> {
        let restrictions = self.restrictions();
        self.granted().into_iter().filter(move |action| !restrictions.stop(action))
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
        let mut known: Vec<&Action> = wording::granted_by(permission);
        if self.platform.is_some() {
            let platform = crate::platform(self.platform.as_deref());
            // "pac CLI" grants reads too, but not on Azure.
            if known.iter().any(|action| action.id.is_some_and(|id| platform.by_id(id).is_none())) {
                known.clear();
            }
        }
        if known.is_empty() { vec![permission] } else { known }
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

/// A kind of thing with an optional name: "service principal `fab-deploy`", or "user account".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Named {
    pub kind: String,
    pub name: Option<String>,
}

impl Named {
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.to_owned(), name: Some(super::plain(name)) }
    }

    pub fn unnamed(kind: &str) -> Self {
        Self { kind: kind.to_owned(), name: None }
    }

    /// However it was typed: ``tenant `ABC` `` and `Tenant abc` are the same.
    pub fn same_as(&self, other: &Self) -> bool {
        self.to_string().eq_ignore_ascii_case(&other.to_string())
    }
}

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(out, "{} {name}", self.kind),
            None => out.write_str(&self.kind),
        }
    }
}
