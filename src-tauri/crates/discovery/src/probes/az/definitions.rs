//! Role definitions, each read once per login.

use remit_model::{Certainty, plain};
use remit_process::Runner;
use serde::Deserialize;

use super::calls::{ArmResource, call};
use super::commands;
use super::permissions::Permission;
use crate::probes::cache::ReadOnce;

/// Built-in roles have the same id everywhere: id, name, actions and the actions taken back.
const WELL_KNOWN: &[(&str, &str, &[&str], &[&str])] = &[
    ("8e3af657-a8ff-443c-a75c-2fe8c4bcb635", "Owner", &["*"], &[]),
    (
        "b24988ac-6180-42a0-ab88-20f7382dd24c",
        "Contributor",
        &["*"],
        &["Microsoft.Authorization/*/Write", "Microsoft.Authorization/*/Delete"],
    ),
    ("acdd72a7-3385-48ef-bd42-f606fba81ae7", "Reader", &["*/read"], &[]),
    (
        "18d7d88d-d35e-4fb5-a5c3-7773c20a72d9",
        "User Access Administrator",
        &["*/read", "Microsoft.Authorization/*"],
        &[],
    ),
];

#[derive(Debug, Clone)]
pub(super) struct RoleDefinition {
    pub name: String,
    pub is_custom: bool,
    pub permissions: Vec<Permission>,
    /// How well the permissions are known; `None` if they are not.
    pub certainty: Option<Certainty>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DefinitionProperties {
    role_name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    permissions: Vec<Permission>,
}

#[derive(Default)]
pub(super) struct DefinitionCache(ReadOnce<String, RoleDefinition>);

impl DefinitionCache {
    /// A refusal is not remembered, since another subscription may allow the read.
    pub(super) async fn get(
        &self,
        runner: &Runner,
        subscription: &str,
        path: &str,
    ) -> RoleDefinition {
        let id = role_id(path);
        let read = async {
            let ArmResource::<DefinitionProperties> { properties } =
                call(runner, &commands::DEFINITION, &[subscription, &id]).await?;
            Ok(RoleDefinition {
                name: plain(&properties.role_name),
                is_custom: properties.kind.as_deref() == Some("CustomRole"),
                permissions: properties.permissions,
                certainty: Some(Certainty::Confirmed),
            })
        };
        self.0.try_get(id.clone(), read).await.unwrap_or_else(|_| unread(&id))
    }
}

pub(super) fn role_id(path: &str) -> String {
    path.rsplit('/').next().unwrap_or_default().to_lowercase()
}

fn unread(id: &str) -> RoleDefinition {
    let Some((_, name, actions, not_actions)) = WELL_KNOWN.iter().find(|(known, ..)| *known == id)
    else {
        let name = format!("Unreadable role {}", plain(id));
        return RoleDefinition { name, is_custom: false, permissions: Vec::new(), certainty: None };
    };
    RoleDefinition {
        name: (*name).to_owned(),
        is_custom: false,
        permissions: vec![Permission::new(actions, not_actions)],
        certainty: Some(Certainty::Inferred),
    }
}
