//! Role definitions, each read once per login.

use remit_process::Failure;
use serde::Deserialize;

use super::abilities::Abilities;
use super::calls::Caller;
use super::commands;
use crate::probes::cache::ReadOnce;

#[derive(Debug, Clone)]
pub(super) enum Definition {
    Permits(Abilities),
    /// Its bindings stay in the policy, and give nothing.
    Disabled,
    Unread(Failure),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Described {
    name: String,
    #[serde(default)]
    included_permissions: Vec<String>,
    stage: Option<String>,
    #[serde(default)]
    deleted: bool,
}

#[derive(Default)]
pub(super) struct Definitions(ReadOnce<String, Definition>);

impl Definitions {
    pub(super) async fn get(&self, caller: &Caller, role: &str) -> Definition {
        if let Some(abilities) = Abilities::of_basic_role(role) {
            return Definition::Permits(abilities);
        }
        let read = async { describe(caller, role).await.unwrap_or_else(Definition::Unread) };
        self.0.get(role.to_owned(), read).await
    }
}

async fn describe(caller: &Caller, role: &str) -> Result<Definition, Failure> {
    let (shape, values) = match role.split('/').collect::<Vec<_>>()[..] {
        ["roles", id] => (&commands::PREDEFINED_ROLE, vec![id]),
        ["projects", project, "roles", id] => (&commands::PROJECT_ROLE, vec![id, project]),
        ["organizations", number, "roles", id] => (&commands::ORGANIZATION_ROLE, vec![id, number]),
        _ => return Err(Failure::UnsafeValue("role")),
    };
    let described: Described = caller.call(shape, &values).await?;
    if described.name != role {
        Err(Failure::Garbled)
    } else if described.deleted || described.stage.as_deref() == Some("DISABLED") {
        Ok(Definition::Disabled)
    } else {
        Ok(Definition::Permits(Abilities::of(described.included_permissions)))
    }
}
