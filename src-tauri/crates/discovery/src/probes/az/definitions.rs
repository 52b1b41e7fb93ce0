//! Role definitions, each read once per login.

use std::collections::HashMap;

use remit_model::Certainty;
use remit_process::Runner;
use serde::Deserialize;

use super::calls::{ArmResource, call};
use super::commands;
use super::permissions::Permission;
use crate::probes::cache::ReadOnce;

/// A few built-in roles by id, which is the same everywhere.
const WELL_KNOWN: &str = include_str!("well_known_roles.json");

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RoleDefinition {
    pub role_name: String,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub permissions: Vec<Permission>,
    /// How well the permissions are known; `None` if they are not.
    #[serde(skip)]
    pub certainty: Option<Certainty>,
}

#[derive(Default)]
pub(super) struct DefinitionCache(ReadOnce<String, RoleDefinition>);

impl DefinitionCache {
    /// A refusal is not remembered, since another subscription may allow the read.
    pub(super) async fn get(
        &self,
        runner: &Runner,
        subscription: &str,
        id: &str,
    ) -> RoleDefinition {
        let read = async {
            let ArmResource { properties } =
                call(runner, &commands::DEFINITION, &[subscription, id]).await?;
            Ok(RoleDefinition { certainty: Some(Certainty::Confirmed), ..properties })
        };
        self.0.try_get(id.to_owned(), read).await.unwrap_or_else(|_| unread(id))
    }
}

fn unread(id: &str) -> RoleDefinition {
    let mut well_known: HashMap<&str, _> = serde_json::from_str(WELL_KNOWN).expect("valid JSON");
    match well_known.remove(id) {
        Some(known) => RoleDefinition { certainty: Some(Certainty::Inferred), ..known },
        None => RoleDefinition { role_name: format!("Unreadable role {id}"), ..Default::default() },
    }
}
