//! Step two: the list of projects, and what each says about its stage.

use std::collections::{BTreeMap, HashMap};

use remit_model::{Sign, lock, plain};
use remit_process::Failure;
use remit_store::Variables;
use serde::Deserialize;

use super::GoogleCloud;
use super::commands::{self, is_number, is_project_id};
use super::policies::Resource;
use crate::probes::{ListedEnvironment, Listing, Login};

pub(super) async fn list(probe: &GoogleCloud, login: &Login) -> Result<Listing, Failure> {
    let state = probe.by_login.get(login)?;
    let response = {
        let _alone = probe.token_cache.lock().await;
        state.caller.call(&commands::PROJECTS, &[]).await
    };
    let (projects, unproven) = match response {
        Ok(projects) => (projects, None),
        Err(failure) if failure.is_refusal() && state.own_project.is_some() => {
            (Vec::new(), Some(failure))
        }
        Err(failure) => return Err(failure),
    };
    let offered = offer(projects, state.own_project.as_deref());
    *lock(&state.projects) = offered.projects;
    let mut notes = offered.notes;
    notes.extend(unproven.as_ref().map(|failure| failure.note("The list of projects")));
    notes.extend(note_on_overrides(probe.runner.variables()));
    Ok(Listing {
        identity: state.identity.describe(),
        auth: state.identity.auth(),
        environments: offered.environments,
        claims: None,
        notes,
        is_complete: unproven.is_none(),
        unproven,
    })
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

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    project_id: String,
    project_number: Option<String>,
    name: Option<String>,
    lifecycle_state: Option<String>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    pub parent: Option<Resource>,
}

impl Project {
    /// Apps Script makes one for every script. `sys-admin-prod` is somebody's real project.
    fn is_for_a_script(&self) -> bool {
        self.project_id.strip_prefix("sys-").is_some_and(is_number)
    }

    pub(super) fn is_being_deleted(&self) -> bool {
        self.lifecycle_state.as_deref().is_some_and(|state| state.starts_with("DELETE"))
    }

    pub(super) fn signs(&self) -> Vec<Sign> {
        let labels = self.labels.clone().into_iter().map(|(key, value)| Sign::Tag { key, value });
        labels.chain(self.name.iter().map(Sign::name)).chain([id_sign(&self.project_id)]).collect()
    }

    fn listed(&self, active: bool) -> ListedEnvironment {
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

fn id_sign(id: &str) -> Sign {
    Sign::Name { what: "The id", text: id.to_owned() }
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
