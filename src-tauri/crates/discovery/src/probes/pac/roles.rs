//! Step three: the security roles of one environment, and the level that they prove.
//!
//! Two queries give the roles and their privileges. Where those fail, `templates.rs` asks less.

use std::cmp::Reverse;
use std::sync::atomic::Ordering;

use remit_model::{Access, Beyond, Certainty, Role, Via};
use remit_process::{Failure, Output, Runner, Shape};

use super::abilities::Abilities;
use super::answers::{self, PrivilegeRow, RoleRow};
use super::calls::{self, call_as};
use super::{Known, PowerPlatform, built_in, commands, templates};
use crate::probes::{Grants, ListedEnvironment, Login};

pub(super) async fn grants(
    probe: &PowerPlatform,
    _: &Login,
    environment: &ListedEnvironment,
) -> Grants {
    let Some(known) = probe.known.get() else { return unread(&Failure::SignedOut) };
    // pac prints the name above every answer, where one with line breaks could pose as a table.
    if environment.name.contains("roleid") {
        return Grants::unknown(
            "Its name could be taken for pac’s answer, so its roles were not read.",
        );
    }
    let url = environment.url.as_deref().unwrap_or_default();
    let inspection = Inspection { runner: &probe.runner, known, url };
    let mut grants = match inspection.by_privileges().await {
        Ok(Some(grants)) => grants,
        Ok(None) => templates::grants(&inspection).await,
        // A simpler query may be quicker.
        Err(failure) if calls::is_final(&failure) && !matches!(failure, Failure::TimedOut(_)) => {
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
    if known.is_tenant_admin.load(Ordering::Relaxed) {
        let limit = "if it elevates itself as a tenant admin".to_owned();
        grants.reach.add_beyond(Beyond { access: Access::Admin, can_read_secrets: false, limit });
    }
    grants
}

pub(super) fn unread(failure: &Failure) -> Grants {
    Grants::unknown(failure.note_with_detail("Its roles"))
}

/// One environment, while its roles are read.
pub(super) struct Inspection<'a> {
    runner: &'a Runner,
    known: &'a Known,
    url: &'a str,
}

impl Inspection<'_> {
    /// `None` if the queries found nothing, which the simpler ones should confirm.
    async fn by_privileges(&self) -> Result<Option<Grants>, Failure> {
        let privileges = self.fetch(&commands::PRIVILEGES, answers::privileges).await?;
        if privileges.is_empty() {
            return Ok(None);
        }
        let rows = self.fetch(&commands::ROLES, answers::roles).await?;
        let is_listed = |it: &PrivilegeRow| rows.iter().any(|row| it.ids.contains(&row.id));
        if !privileges.iter().all(is_listed) {
            return Err(Failure::Garbled);
        }

        let mut held: Vec<_> = rows.iter().map(|row| (row, abilities(row, &privileges))).collect();
        held.sort_by_key(|(_, own)| Reverse((own.level(), own.customizes())));
        let mut all = Abilities::default();
        let mut roles = Vec::new();
        for (row, own) in held {
            let name = built_in::full_name(&row.name, own.built_in.first().copied());
            let via = if row.is_direct { Via::Direct } else { Via::Team };
            roles.push(self.role(name, via, own.permits(), &commands::ROLES));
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

    pub(super) async fn fetch<T>(
        &self,
        query: &'static Shape,
        read: fn(&Output, user: &str) -> Option<T>,
    ) -> Result<T, Failure> {
        let active = &self.known.active;
        let read = |output: &Output| read(output, &active.profile.user);
        call_as(active, self.runner, query, &self.values(), read).await
    }

    pub(super) fn role(&self, name: String, via: Via, permits: String, query: &Shape) -> Role {
        Role {
            name,
            scope: "environment".to_owned(),
            scope_id: Some(self.url.to_owned()),
            environment_wide: true,
            via,
            route: if via == Via::Team { "through a team" } else { "direct" }.to_owned(),
            certainty: Certainty::Confirmed,
            condition: None,
            permits,
            evidence: self.runner.evidence(query, &self.values()),
        }
    }

    fn values(&self) -> [&str; 2] {
        [self.known.older_group.get().copied().unwrap_or("env"), self.url]
    }
}

fn abilities(role: &RoleRow, privileges: &[PrivilegeRow]) -> Abilities {
    let own: Vec<&PrivilegeRow> =
        privileges.iter().filter(|it| it.ids.contains(&role.id)).collect();
    let english = own.iter().flat_map(|it| &it.ids).find_map(|id| built_in::english_name(id));
    Abilities {
        built_in: Vec::from_iter(english),
        privileges: own.iter().map(|it| it.privilege.clone()).collect(),
    }
}
