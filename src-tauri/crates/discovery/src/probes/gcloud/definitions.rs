//! What a predefined or custom role permits.

use remit_process::Failure;
use serde::Deserialize;

use super::abilities::GoogleAbilities;
use super::calls::LoginCaller;
use super::commands;

#[derive(Debug, Clone)]
pub(super) enum RoleContents {
    Permits(GoogleAbilities),
    /// Its bindings stay in the policy, and give nothing.
    Disabled,
    Unread(Failure),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RoleResponse {
    name: String,
    #[serde(default)]
    included_permissions: Vec<String>,
    stage: Option<String>,
    #[serde(default)]
    deleted: bool,
}

pub(super) async fn describe(caller: &LoginCaller, role: &str) -> Result<RoleContents, Failure> {
    let (shape, values) = match role.split('/').collect::<Vec<_>>()[..] {
        ["roles", id] => (&commands::PREDEFINED_ROLE, vec![id]),
        ["projects", project, "roles", id] => (&commands::PROJECT_ROLE, vec![id, project]),
        ["organizations", number, "roles", id] => (&commands::ORGANIZATION_ROLE, vec![id, number]),
        _ => return Err(Failure::UnsafeValue("role")),
    };
    let described: RoleResponse = caller.call(shape, &values).await?;
    if described.name != role {
        Err(Failure::Garbled)
    } else if described.deleted || described.stage.as_deref() == Some("DISABLED") {
        Ok(RoleContents::Disabled)
    } else {
        Ok(RoleContents::Permits(GoogleAbilities::of(described.included_permissions)))
    }
}
