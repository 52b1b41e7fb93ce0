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
}

impl Area {
    pub const ALL: [Self; 6] =
        [Self::Read, Self::Deploy, Self::Data, Self::Delete, Self::Access, Self::Secrets];

    /// An action in the user's own words counts too, so that the map never shows less than the
    /// agent may do. `None` for "any write", which is no action of its own.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action.id {
            Some(id) if id == common::ANY_WRITE.id => return None,
            Some(id) if id == common::DELETE.id => Self::Delete,
            Some(id) if id == common::MANAGE_ACCESS.id => Self::Access,
            Some(id) if id == common::READ_SECRETS.id => Self::Secrets,
            Some("read-data" | "write-data" | "web-api-calls") => Self::Data,
            // It changes nothing, but is half of a deployment and takes a customizer's role.
            Some("export-solutions") => Self::Deploy,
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
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Read => "Look at settings and code",
            Self::Deploy => "Ship code, or make any other change",
            Self::Data => "Read or write business data",
            Self::Delete => "Remove things for good",
            Self::Access => "Give or take away roles",
            Self::Secrets => "See keys and passwords",
        }
    }

    /// The platform's actions of this kind, then the entry's own.
    pub(crate) fn actions(self, entry: &Entry) -> Vec<Action> {
        let catalogue = probes::platform(entry.platform.as_deref()).catalogue;
        let mut actions: Vec<Action> = Vec::new();
        let own = entry.pre_authorized.iter().chain(&entry.forbidden).filter(|it| it.id.is_none());
        for action in catalogue.iter().map(|known| known.action()).chain(own.cloned()) {
            if Self::of(&action) == Some(self) && !actions.iter().any(|it| it.same_as(&action)) {
                actions.push(action);
            }
        }
        actions
    }
}
