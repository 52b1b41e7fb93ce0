//! The kinds of action that are the role map's columns.

use remit_model::wording::{Meaning, known_action};
use remit_model::{Action, ActionId, Entry, Platform};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};
use ts_rs::TS;

// A variant's name is its column's title.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, EnumIter, IntoStaticStr,
)]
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
    /// `None` for "any write", which is no action of its own.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action.id {
            Some(ActionId::AnyWrite) => return None,
            Some(ActionId::Delete) => Self::Delete,
            Some(ActionId::ManageAccess) => Self::Access,
            Some(ActionId::ReadSecrets) => Self::Secrets,
            Some(ActionId::ReadData | ActionId::WriteData | ActionId::WebApiCalls) => Self::Data,
            // It changes nothing, but is half of a deployment and takes a customizer's role.
            Some(ActionId::ExportSolutions) => Self::Deploy,
            None => Self::Other,
            _ if action.writes => Self::Deploy,
            _ => Self::Read,
        })
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Read => "Look at settings and code",
            Self::Deploy => "Ship code, or change resources and settings",
            Self::Data => "Read or write business data",
            Self::Delete => "Remove things for good",
            Self::Access => "Give or take away roles",
            Self::Secrets => "See keys and passwords",
            Self::Other => "Actions in your own words, which no command is matched to",
        }
    }

    pub(crate) fn actions(self, entry: &Entry) -> Vec<Action> {
        std::mem::take(&mut Self::actions_of_each(entry)[self as usize])
    }

    /// In the order of the variants: the platform's actions of each kind, then the entry's own.
    pub(crate) fn actions_of_each(entry: &Entry) -> [Vec<Action>; 7] {
        let granted = entry.granted();
        let mut catalogue = Vec::from_iter(entry.known_platform().catalogue);
        // Without a Platform field, its lists show which platforms it is meant for.
        let forbidden = entry.forbidden_and_never().filter_map(|rule| known_action(&rule.label));
        for id in granted.iter().copied().chain(forbidden).filter_map(|it| it.id) {
            if entry.platform.is_none() && Platform::OTHER.by_id(id).is_none() {
                let platform = remit_model::platforms().find(|it| it.by_id(id).is_some());
                catalogue.extend(platform.into_iter().flat_map(|it| it.catalogue));
            }
        }
        // A restriction that is understood shows in the columns of the actions that it forbids.
        let is_unclear = |rule: &&Action| !rule.is_outside_list && Meaning::of(rule).is_unclear;
        let own = granted.into_iter().chain(entry.forbidden_and_never().filter(is_unclear));
        let own = own.filter(|it| it.id.is_none());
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
