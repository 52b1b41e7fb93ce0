//! Step three: the security roles of one environment, and the level that they prove.
//!
//! Two queries give the roles and their privileges. Where those fail, `templates.rs` asks less.

use std::cmp::Reverse;
use std::sync::Arc;

use async_trait::async_trait;
use remit_model::{Access, Via};
use remit_process::Failure;

use super::abilities::DataverseAbilities;
use super::active::ActiveProfile;
use super::built_in::ENGLISH_NAMES;
use super::inspection::{Inspection, unread};
use super::query_output::{self, PrivilegeRow, RoleRow};
use super::{built_in, calls, commands, templates};
use crate::probes::{Grants, ListedEnvironment, RoleReader, limited};

pub(super) struct PacRoleReader {
    pub active: Arc<ActiveProfile>,
    /// `env`, or `org` for an older pac.
    pub group: &'static str,
    /// Its token shows a directory role that can make itself System Administrator.
    pub is_tenant_admin: bool,
}

#[async_trait]
impl RoleReader for PacRoleReader {
    async fn grants(&self, environment: &ListedEnvironment) -> Grants {
        // pac prints the name above every result, where one with line breaks could pose as a table.
        if environment.name.contains("roleid") {
            return Grants::unknown(
                "Its name could be taken for pac’s answer, so its roles were not read.",
            );
        }
        let url = environment.url.as_deref().unwrap_or_default();
        let inspection = Inspection { active: &self.active, group: self.group, url };
        let mut grants = match by_privileges(&inspection).await {
            Ok(Some(grants)) => grants,
            Ok(None) => templates::grants(&inspection).await,
            // A simpler query may be quicker.
            Err(failure)
                if calls::is_final(&failure) && !matches!(failure, Failure::TimedOut(_)) =>
            {
                unread(&failure)
            }
            Err(failure) => {
                let mut grants = templates::grants(&inspection).await;
                if !grants.roles.is_empty() && grants.reach.access < Access::Admin {
                    grants.notes.insert(0, failure.note_with_detail("The roles’ privileges"));
                }
                grants
            }
        };
        if self.is_tenant_admin {
            grants
                .reach
                .add_beyond(limited(Access::Admin, "if it elevates itself as a tenant admin"));
        }
        grants
    }
}

/// `None` if the queries found nothing, which the simpler ones should confirm.
async fn by_privileges(inspection: &Inspection<'_>) -> Result<Option<Grants>, Failure> {
    let privileges = inspection.fetch(&commands::PRIVILEGES, query_output::privileges).await?;
    if privileges.is_empty() {
        return Ok(None);
    }
    let rows = inspection.fetch(&commands::ROLES, query_output::roles).await?;
    let is_listed = |it: &PrivilegeRow| rows.iter().any(|row| it.ids.contains(&row.id));
    if !privileges.iter().all(is_listed) {
        return Err(Failure::Garbled);
    }

    let mut held: Vec<_> = rows.iter().map(|row| (row, abilities(row, &privileges))).collect();
    held.sort_by_key(|(_, own)| Reverse((own.level(), own.customizes())));
    let mut all = DataverseAbilities::default();
    let mut roles = Vec::new();
    for (row, own) in held {
        let name = built_in::full_name(&row.name, own.built_in.first().copied());
        let via = if row.is_direct { Via::Direct } else { Via::Team };
        roles.push(inspection.role(&name, via, &own.permits(), &commands::ROLES));
        all.add(own);
    }
    Ok(Some(Grants {
        reach: all.reach(),
        earns_broad_set: all.customizes(),
        uncovered: all.uncovered(),
        roles,
        ..Grants::default()
    }))
}

fn abilities(role: &RoleRow, privileges: &[PrivilegeRow]) -> DataverseAbilities {
    let own: Vec<&PrivilegeRow> =
        privileges.iter().filter(|it| it.ids.contains(&role.id)).collect();
    let english = own.iter().flat_map(|it| &it.ids).find_map(|id| ENGLISH_NAMES.value_of(id));
    DataverseAbilities {
        built_in: Vec::from_iter(english),
        privileges: own.iter().map(|it| it.privilege.clone()).collect(),
    }
}
