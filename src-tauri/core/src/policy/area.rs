//! The kinds of action that are the role map's columns.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::posture::{Action, Entry, common};
use crate::probes;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Area {
    Read,
    Deploy,
    Data,
    Delete,
    Access,
    Secrets,
    /// In the user's own words, which could be of any kind.
    Other,
}

impl Area {
    pub const ALL: [Self; 7] = [
        Self::Read,
        Self::Deploy,
        Self::Data,
        Self::Delete,
        Self::Access,
        Self::Secrets,
        Self::Other,
    ];

    /// `None` for "any write", which is no action of its own.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action.id {
            Some(id) if id == common::ANY_WRITE.id => return None,
            Some(id) if id == common::DELETE.id => Self::Delete,
            Some(id) if id == common::MANAGE_ACCESS.id => Self::Access,
            Some(id) if id == common::READ_SECRETS.id => Self::Secrets,
            Some("read-data" | "write-data" | "web-api-calls") => Self::Data,
            // It changes nothing, but is half of a deployment and takes a customizer's role.
            Some("export-solutions") => Self::Deploy,
            None => Self::Other,
            _ if action.writes => Self::Deploy,
            _ => Self::Read,
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Read => "Read",
            Self::Deploy => "Deploy",
            Self::Data => "Data",
            Self::Delete => "Delete",
            Self::Access => "Access",
            Self::Secrets => "Secrets",
            Self::Other => "Other",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Read => "Look at settings and code",
            Self::Deploy => "Ship code, or change resources and settings",
            Self::Data => "Read or write business data",
            Self::Delete => "Remove things for good",
            Self::Access => "Give or take away roles",
            Self::Secrets => "See keys and passwords",
            Self::Other => "Actions in your own words, which are advice only",
        }
    }

    pub(crate) fn actions(self, entry: &Entry) -> Vec<Action> {
        std::mem::take(&mut Self::actions_of_each(entry)[self as usize])
    }

    /// In the order of [`Self::ALL`]: the platform's actions of each kind, then the entry's own.
    pub(crate) fn actions_of_each(entry: &Entry) -> [Vec<Action>; 7] {
        let catalogue = probes::platform(entry.platform.as_deref()).catalogue;
        let own = entry.pre_authorized.iter().chain(&entry.forbidden).filter(|it| it.id.is_none());
        let mut each: [Vec<Action>; 7] = Default::default();
        for action in catalogue.iter().map(|known| known.action()).chain(own.cloned()) {
            let Some(area) = Self::of(&action) else { continue };
            let actions = &mut each[area as usize];
            if !actions.iter().any(|it| it.same_as(&action)) {
                actions.push(action);
            }
        }
        each
    }
}
