//! Allow policies: a project's own, and those of the folders and the organisation above it.

use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use regex::Regex;
use remit_model::plain;
use remit_process::{Failure, Shape};
use serde::Deserialize;

use super::calls::LoginCaller;
use super::commands;
use crate::probes::cache::ReadOnce;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ResourceKind {
    Project,
    Folder,
    Organization,
    #[serde(other)]
    Other,
}

/// Something that has a policy.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
pub(super) struct Resource {
    #[serde(rename = "type")]
    pub kind: ResourceKind,
    pub id: String,
}

impl Resource {
    pub(super) fn in_words(&self) -> String {
        match self.kind {
            ResourceKind::Project => "project".to_owned(),
            ResourceKind::Folder => format!("folder {}", plain(&self.id)),
            ResourceKind::Organization => format!("organisation {}", plain(&self.id)),
            ResourceKind::Other => format!("parent {}", plain(&self.id)),
        }
    }

    /// Its collection in Google's paths, and the command that reads its policy.
    fn address(&self) -> Option<(&'static str, &'static Shape)> {
        match self.kind {
            ResourceKind::Project => Some(("projects", &commands::PROJECT_POLICY)),
            ResourceKind::Folder => Some(("folders", &commands::FOLDER_POLICY)),
            ResourceKind::Organization => Some(("organizations", &commands::ORGANIZATION_POLICY)),
            ResourceKind::Other => None,
        }
    }
}

pub(super) struct AllowPolicy {
    pub resource: Resource,
    pub path: String,
    pub evidence: String,
    pub bindings: Vec<Binding>,
}

#[derive(Deserialize)]
pub(super) struct Binding {
    role: String,
    #[serde(default)]
    pub members: Vec<String>,
    condition: Option<Condition>,
}

#[derive(Deserialize)]
struct Condition {
    title: Option<String>,
    #[serde(default)]
    expression: String,
}

/// An old gcloud gets a conditional binding as `ROLE_withcond_HASH`, without the condition.
const HIDDEN_CONDITION: &str = "_withcond_";

static DEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^[\s(]*request\.time\s*<=?\s*timestamp\(\s*["']([^"']+)["']\s*\)[\s)]*$"#)
        .expect("valid pattern")
});

impl Binding {
    pub(super) fn role(&self) -> &str {
        self.role.split(HIDDEN_CONDITION).next().unwrap_or(&self.role)
    }

    pub(super) fn condition(&self) -> Option<String> {
        let Some(Condition { title, expression }) = &self.condition else {
            let unseen = "A condition that this gcloud is too old to show.";
            return self.role.contains(HIDDEN_CONDITION).then(|| unseen.to_owned());
        };
        let title = title.as_ref().map(|title| format!("{title}: ")).unwrap_or_default();
        Some(plain(&format!("{title}{expression}")))
    }

    /// Only a past deadline that nothing can outweigh. Remit evaluates no other condition.
    pub(super) fn has_expired(&self) -> bool {
        let Some(Condition { expression, .. }) = &self.condition else { return false };
        let has_another_way = ["||", "?", "!("].iter().any(|sign| expression.contains(sign));
        let mut deadlines = expression
            .split("&&")
            .filter_map(|term| DEADLINE.captures(term)?[1].parse::<Timestamp>().ok());
        !has_another_way && deadlines.any(|deadline| deadline < Timestamp::now())
    }
}

/// One login's view. `get-ancestors-iam-policy` is no use: one closed folder fails all of it.
#[derive(Default)]
pub(super) struct PolicyCache {
    policies: ReadOnce<Resource, Result<Arc<AllowPolicy>, Failure>>,
    ancestors_by_parent: ReadOnce<Resource, Vec<Resource>>,
}

impl PolicyCache {
    pub(super) async fn of(
        &self,
        caller: &LoginCaller,
        resource: &Resource,
    ) -> Result<Arc<AllowPolicy>, Failure> {
        #[derive(Deserialize)]
        struct AllowPolicyResponse {
            #[serde(default)]
            bindings: Vec<Binding>,
            /// Every policy has one, so it tells an empty policy from some other object.
            #[serde(rename = "etag")]
            _etag: String,
        }
        let read = async {
            let (collection, shape) = resource.address().ok_or(Failure::Garbled)?;
            let AllowPolicyResponse { bindings, .. } = caller.call(shape, &[&resource.id]).await?;
            Ok(Arc::new(AllowPolicy {
                resource: resource.clone(),
                path: format!("{collection}/{}", resource.id),
                evidence: caller.evidence(shape, &[&resource.id]),
                bindings,
            }))
        };
        self.policies.get(resource.clone(), read).await
    }

    /// Nearest first. A refusal is not remembered, since a sibling may be allowed to ask.
    pub(super) async fn ancestors(
        &self,
        caller: &LoginCaller,
        project: &str,
        parent: &Resource,
    ) -> Result<Vec<Resource>, Failure> {
        if parent.kind == ResourceKind::Organization {
            return Ok(vec![parent.clone()]);
        }
        let read = async {
            let mut line: Vec<Resource> = caller.call(&commands::ANCESTORS, &[project]).await?;
            line.retain(|resource| resource.kind != ResourceKind::Project);
            // If the project has moved since it was listed, this line is not its siblings'.
            if line.first() == Some(parent) { Ok(line) } else { Err(Failure::Garbled) }
        };
        self.ancestors_by_parent.try_get(parent.clone(), read).await
    }
}
