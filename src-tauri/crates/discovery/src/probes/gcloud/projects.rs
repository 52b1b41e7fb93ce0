//! What a project says about itself and its stage.

use std::collections::BTreeMap;

use remit_model::{Sign, plain};
use serde::Deserialize;

use super::commands::is_number;
use super::policies::Resource;
use crate::probes::ListedEnvironment;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub project_id: String,
    pub project_number: Option<String>,
    name: Option<String>,
    lifecycle_state: Option<String>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    pub parent: Option<Resource>,
}

impl Project {
    /// Apps Script makes one for every script. `sys-admin-prod` is somebody's real project.
    pub(super) fn is_for_a_script(&self) -> bool {
        self.project_id.strip_prefix("sys-").is_some_and(is_number)
    }

    pub(super) fn is_being_deleted(&self) -> bool {
        self.lifecycle_state.as_deref().is_some_and(|state| state.starts_with("DELETE"))
    }

    pub(super) fn signs(&self) -> Vec<Sign> {
        let labels = self.labels.clone().into_iter().map(|(key, value)| Sign::Tag { key, value });
        labels.chain(self.name.iter().map(Sign::name)).chain([id_sign(&self.project_id)]).collect()
    }

    pub(super) fn listed(&self, active: bool) -> ListedEnvironment {
        let name = self.name.as_deref().map(plain).filter(|name| !name.is_empty());
        ListedEnvironment {
            id: self.project_id.clone(),
            name: name.unwrap_or_else(|| self.project_id.clone()),
            url: None,
            active,
            remark: None,
            signs: self.signs(),
        }
    }
}

pub(super) fn id_sign(id: &str) -> Sign {
    Sign::Name { what: "The id", text: id.to_owned() }
}

/// A tag on the project, or one that it inherits.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tag {
    namespaced_tag_key: String,
    namespaced_tag_value: String,
}

impl Tag {
    /// Without the namespace, which is the name of whatever defined the tag.
    pub(super) fn sign(&self) -> Sign {
        let short = |name: &str| name.rsplit('/').next().unwrap_or(name).to_owned();
        Sign::Tag { key: short(&self.namespaced_tag_key), value: short(&self.namespaced_tag_value) }
    }
}
