//! Step two: the list of projects.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use remit_process::Failure;
use remit_store::Variables;

use super::calls::LoginCaller;
use super::commands::{self, is_project_id};
use super::projects::{Project, id_sign};
use super::roles::GoogleRoleReader;
use crate::probes::{EnvironmentLister, ListedEnvironment, Listing};

pub(super) struct GoogleLogin {
    pub caller: LoginCaller,
    pub own_project: Option<String>,
    pub installation_unread: Option<Failure>,
    /// Held during a login's first call, which may write a fresh token to gcloud's database.
    pub token_cache: Arc<tokio::sync::Mutex<()>>,
}

#[async_trait]
impl EnvironmentLister for GoogleLogin {
    async fn list(&self) -> Result<Listing, Failure> {
        let response = {
            let _alone = self.token_cache.lock().await;
            self.caller.call(&commands::PROJECTS, &[]).await
        };
        let (projects, unproven) = match response {
            Ok(projects) => (projects, None),
            Err(failure) if failure.is_refusal() && self.own_project.is_some() => {
                (Vec::new(), Some(failure))
            }
            Err(failure) => return Err(failure),
        };
        let ProjectList { environments, mut notes, projects } =
            offer(projects, self.own_project.as_deref());
        notes.extend(unproven.as_ref().map(|failure| failure.note("The list of projects")));
        notes.extend(note_on_overrides(self.caller.runner.variables()));
        Ok(Listing {
            identity: self.caller.identity.describe(),
            auth: self.caller.identity.auth(),
            environments,
            claims: None,
            notes,
            is_complete: unproven.is_none(),
            unproven,
            role_reader: Arc::new(GoogleRoleReader {
                caller: self.caller.clone(),
                projects,
                installation_unread: self.installation_unread.clone(),
                policies: Default::default(),
                definitions: Default::default(),
            }),
        })
    }
}

/// gcloud did not get the variables that would override a configuration, but an agent's would.
fn note_on_overrides(variables: &Variables) -> Option<String> {
    let is_set = |name: &&str| variables.non_empty(name).is_some();
    let withheld = Vec::from_iter(commands::OVERRIDES.iter().copied().filter(is_set)).join(", ");
    (!withheld.is_empty()).then(|| {
        format!(
            "Remit checked this login without {withheld}. An agent that inherits your variables \
             may act as another identity or in another project."
        )
    })
}

#[derive(Default)]
struct ProjectList {
    environments: Vec<ListedEnvironment>,
    notes: Vec<String>,
    /// Those that Google listed, by id.
    projects: HashMap<String, Project>,
}

/// `own` is the configuration's project, by id or number. Google's list can leave it out.
fn offer(projects: Vec<Project>, own: Option<&str>) -> ProjectList {
    let mut offered = ProjectList::default();
    let (mut scripts, mut malformed) = (0, 0);
    for project in projects {
        let is_own = own.is_some_and(|own| {
            own == project.project_id || Some(own) == project.project_number.as_deref()
        });
        if !is_project_id(&project.project_id) {
            malformed += 1;
        } else if project.is_for_a_script() && !is_own {
            scripts += 1;
        } else if !offered.projects.contains_key(&project.project_id) {
            offered.environments.push(project.listed(is_own));
            offered.projects.insert(project.project_id.clone(), project);
        }
    }
    match own.filter(|_| !offered.environments.iter().any(|listed| listed.active)) {
        Some(id) if is_project_id(id) => offered.environments.push(ListedEnvironment {
            id: id.to_owned(),
            name: id.to_owned(),
            url: None,
            active: true,
            remark: Some("from the configuration".to_owned()),
            signs: vec![id_sign(id)],
        }),
        Some(_) => malformed += 1,
        None => {}
    }
    for (count, what) in
        [(scripts, "Apps Script projects (sys-…)"), (malformed, "Projects without a usable id")]
    {
        if count > 0 {
            offered.notes.push(format!("{what} left out of the list: {count}."));
        }
    }
    offered
}
