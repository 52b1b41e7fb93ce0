use serde::Serialize;
use ts_rs::TS;

use super::Certainty;

/// How a role is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Via {
    Direct,
    Group,
    Team,
    Inherited,
    /// The platform does not say.
    Unknown,
}

/// One grant, with its evidence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Role {
    pub name: String,
    /// In words: `subscription`, `resource group rg-app`.
    pub scope: String,
    /// The platform's own name for the scope.
    pub scope_id: Option<String>,
    /// False for a grant on only a part of the environment.
    pub environment_wide: bool,
    pub via: Via,
    /// `via` in words, with any further detail: `inherited, through a group`.
    pub route: String,
    pub certainty: Certainty,
    pub condition: Option<String>,
    /// What the role permits, as a sentence.
    pub permits: String,
    /// The command that showed it.
    pub evidence: String,
}

impl Role {
    /// As the file records it: `Owner (through a group, on resource group rg-app)`.
    pub fn summary(&self) -> String {
        self.with_remarks(Vec::new())
    }

    /// The same for a role that could be activated.
    pub fn eligible_summary(&self) -> String {
        self.with_remarks(vec!["eligible, not active".to_owned()])
    }

    fn with_remarks(&self, mut remarks: Vec<String>) -> String {
        if self.via != Via::Unknown && self.route != "direct" {
            remarks.push(self.route.clone());
        }
        if !self.environment_wide {
            remarks.push(format!("on {}", self.scope));
        }
        if self.condition.is_some() {
            remarks.push("conditional".to_owned());
        }
        if self.certainty != Certainty::Confirmed {
            remarks.push(self.certainty.word().to_owned());
        }
        if remarks.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, remarks.join(", "))
        }
    }
}
