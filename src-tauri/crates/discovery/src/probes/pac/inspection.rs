//! Sending queries to one environment, while its roles are read.

use remit_model::{Role, Via};
use remit_process::{Failure, Output, Shape};

use super::active::ActiveProfile;
use crate::probes::{Grants, direct_role};

pub(super) struct Inspection<'a> {
    pub active: &'a ActiveProfile,
    /// `env`, or `org` for an older pac.
    pub group: &'a str,
    pub url: &'a str,
}

impl Inspection<'_> {
    pub(super) async fn fetch<T>(
        &self,
        query: &'static Shape,
        read: fn(&Output, user: &str) -> Option<T>,
    ) -> Result<T, Failure> {
        let read = |output: &Output| read(output, &self.active.profile.user);
        self.active.call(query, &[self.group, self.url], read).await
    }

    pub(super) fn role(&self, name: &str, via: Via, permits: &str, query: &Shape) -> Role {
        let evidence = self.active.runner.evidence(query, &[self.group, self.url]);
        Role {
            scope_id: Some(self.url.to_owned()),
            via,
            route: if via == Via::Team { "through a team" } else { "direct" }.to_owned(),
            ..direct_role(name, "environment", permits, evidence)
        }
    }
}

pub(super) fn unread(failure: &Failure) -> Grants {
    Grants::unknown(failure.note_with_detail("Its roles"))
}
