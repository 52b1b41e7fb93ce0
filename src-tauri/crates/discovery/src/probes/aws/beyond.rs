//! What a login's policies let it change that the level's fixed list of actions does not show.
//!
//! Each pattern in an Allow gives examples of actions: `route53:*` gives `route53:Create` among
//! others. An example counts if it is no read, and no Deny or boundary rules it out.

use std::collections::{BTreeMap, BTreeSet};

use remit_model::{Access, Beyond, Reach};

use super::abilities::{Allowance, GRANTS, SECRETS, WRITES};
use super::operations::{effect, examples_of, service_name};
use super::permissions::{ANY_SERVICE, PolicyTexts, matches};
use crate::probes::limited;
use crate::probes::verbs::Effect;

const ASSUME_ROLE: &str = "sts:assumerole";

/// How far an action is allowed, the furthest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Limit {
    Unlimited,
    UnlessDenied,
    Condition,
    Resources,
}

impl Limit {
    fn words(self) -> &'static str {
        match self {
            Self::Unlimited => "",
            Self::UnlessDenied => "unless a policy denies it",
            Self::Condition => "if its condition is met",
            Self::Resources => "on some resources",
        }
    }
}

impl PolicyTexts<'_> {
    pub(super) fn strongest_effect(&self) -> Effect {
        let allowed = self.changes().into_iter().filter(|(action, _)| self.limit(action).is_some());
        allowed.map(|(_, effect)| effect).max().unwrap_or(Effect::Read)
    }

    /// Puts beside the level what the policies allow and the level does not count. A reader who
    /// also has `route53:*` gets "write, in Route 53".
    ///
    /// Call it once the level is set. `is_whole` says that no policy or boundary is missing.
    pub(super) fn add_beyond(&self, reach: &mut Reach, is_whole: bool) {
        // Where the text allows what the level does not count, something unseen may deny it.
        let is_overruled = self.furthest(WRITES.words()) == Some(Limit::Unlimited);
        let least = if is_overruled || !is_whole { Limit::UnlessDenied } else { Limit::Unlimited };
        let granting = self.furthest(GRANTS.words());

        let mut services_by_limit: BTreeMap<Limit, BTreeSet<String>> = BTreeMap::new();
        let mut unrated = BTreeSet::new();
        for (action, effect) in self.changes() {
            let service = action.split(':').next().unwrap_or_default().to_owned();
            // Granting access gets a clause of its own, below.
            if service == "iam" && granting.is_some() {
                continue;
            }
            let Some(limit) = self.limit(&action) else { continue };
            if effect == Effect::Change {
                services_by_limit.entry(limit.max(least)).or_default().insert(service);
            } else {
                unrated.insert(service);
            }
        }
        for (limit, services) in &services_by_limit {
            let words = format!("{} {}", place(services), limit.words());
            let words = if words.trim().is_empty() { "in other services" } else { &words };
            reach.add_beyond(limited(Access::Write, words));
        }
        unrated.retain(|it| !services_by_limit.values().any(|changed| changed.contains(it)));
        if !unrated.is_empty() && reach.access < Access::Write {
            reach.add_beyond(limited(Access::Unknown, &place(&unrated)));
        }
        if reach.can_grant_access && reach.access <= Access::Read {
            reach.add_beyond(limited(Access::Admin, "in IAM"));
        } else if let Some(limit) = granting.filter(|_| !reach.can_grant_access) {
            let words = limit.max(Limit::UnlessDenied).words();
            reach.add_beyond(limited(Access::Admin, &format!("in IAM {words}")));
        }
        if let Some(limit) = self.furthest(SECRETS.words()).filter(|_| !reach.can_read_secrets) {
            let reading = limited(Access::Read, limit.max(Limit::UnlessDenied).words());
            reach.add_beyond(Beyond { can_read_secrets: true, ..reading });
        }
        // A writer's `*` covers this too, but does not suggest that any role trusts it.
        let mut patterns = self.policies.iter().flat_map(|text| text.allowed_patterns());
        let is_meant = reach.access == Access::Read || patterns.any(|it| matches("sts:*", it));
        if is_meant && self.limit(ASSUME_ROLE).is_some() {
            reach.add_beyond(limited(Access::Unknown, "through roles that it can assume"));
        }
    }

    /// Examples, in lower case, of all that the texts mention beside reads.
    fn changes(&self) -> BTreeSet<(String, Effect)> {
        let mut examples: Vec<String> = WRITES.words().iter().map(|&it| it.to_owned()).collect();
        // Under a reader as its boundary, a login can do no more than that reader.
        let is_capped = self.boundary.is_some_and(|boundary| boundary.is_known_reader);
        for text in self.all().filter(|text| !is_capped && !text.is_known_reader) {
            for pattern in text.allowed_patterns() {
                examples.extend(examples_of(pattern));
            }
        }
        let rated = examples.iter().map(|action| (action.to_lowercase(), effect(action)));
        rated.filter(|(_, effect)| *effect != Effect::Read).collect()
    }

    fn furthest(&self, actions: &[&str]) -> Option<Limit> {
        actions.iter().filter_map(|action| self.limit(action)).min()
    }

    /// `None` if the action is denied.
    fn limit(&self, action: &str) -> Option<Limit> {
        match self.allowance(action) {
            Allowance::Likely | Allowance::Allowed => Some(Limit::Unlimited),
            Allowance::InDoubt => Some(Limit::UnlessDenied),
            Allowance::Limited if self.allow_under_a_condition(action) => Some(Limit::Condition),
            Allowance::Limited if self.allow_on_some_resources(action) => Some(Limit::Resources),
            Allowance::Denied if self.spare_some_resources(action) => Some(Limit::Resources),
            Allowance::Limited | Allowance::Denied => None,
        }
    }
}

/// As in `in S3`, `in Lambda and S3` or `in 5 services`. Empty if the policy names no service.
fn place(services: &BTreeSet<String>) -> String {
    if services.contains(ANY_SERVICE) {
        return String::new();
    }
    if services.len() > 2 {
        return format!("in {} services", services.len());
    }
    let names: Vec<String> = services.iter().map(|prefix| service_name(prefix)).collect();
    format!("in {}", names.join(" and "))
}
