//! What a login's policies let it change that the level's fixed list of actions does not show.
//!
//! Each pattern in an Allow gives examples of actions: `route53:*` gives `route53:Create` among
//! others. An example counts if it is no read, and no Deny or boundary rules it out.

use std::collections::{BTreeMap, BTreeSet};

use remit_model::{Access, Beyond, Reach};

use super::abilities::{GRANTS, SECRETS, Verdict, WRITES};
use super::permissions::{ANY_SERVICE, Document, evaluate, matches};
use crate::probes::verbs;
use crate::probes::verbs::Effect;

/// How the names of reads begin. AWS puts the verb first, and ignores letter case.
const READ_VERBS: &str = "get list describe search lookup query scan select read view retrieve \
    download check validate detect simulate estimate calculate count preview filter \
    batchget batchdescribe batchlist batchread batchcheck batchdetect adminget adminlist \
    eshttpget eshttphead partiqlselect conditioncheck";
/// Named like reads, but each changes something or hands out a login that can.
const UNRATED: &[&str] = &[
    "codepipeline:GetJobDetails",
    "cognito-identity:GetOpenIdTokenForDeveloperIdentity",
    "connect:GetFederationToken",
    "datazone:GetEnvironmentCredentials",
    "elasticmapreduce:GetClusterSessionCredentials",
    "emr-containers:GetManagedEndpointSessionCredentials",
    "gamelift:GetComputeAccess",
    "gamelift:GetInstanceAccess",
    "lakeformation:GetDataAccess",
    "lambda:CheckpointDurableExecution",
    "license-manager:CheckInLicense",
    "license-manager:CheckoutBorrowLicense",
    "license-manager:CheckoutLicense",
    "lightsail:DownloadDefaultKeyPair",
    "lightsail:GetInstanceAccessDetails",
    "lightsail:GetRelationalDatabaseMasterUserPassword",
    "redshift-serverless:GetCredentials",
    "redshift:GetClusterCredentials",
    "redshift:GetClusterCredentialsWithIAM",
    "states:GetActivityTask",
];
const OTHER_READS: &str = include_str!("reads.txt");
/// For the examples of `service:*`. A Deny of the first four leaves the last, as in Route 53.
const CHANGE_VERBS: &[&str] = &["Create", "Update", "Delete", "Put", "Change"];
const ASSUME_ROLE: &str = "sts:assumerole";
/// Any other service is shown by its prefix.
const SERVICE_NAMES: &[(&str, &str)] = &[
    ("apigateway", "API Gateway"),
    ("cloudformation", "CloudFormation"),
    ("cloudfront", "CloudFront"),
    ("cloudwatch", "CloudWatch"),
    ("dynamodb", "DynamoDB"),
    ("lambda", "Lambda"),
    ("logs", "CloudWatch Logs"),
    ("route53", "Route 53"),
    ("secretsmanager", "Secrets Manager"),
];

pub(super) struct Texts<'a> {
    pub policies: Vec<&'a Document>,
    pub boundary: Option<&'a Document>,
}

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

impl Texts<'_> {
    pub(super) fn strongest_effect(&self) -> Effect {
        let allowed = self.changes().into_iter().filter(|(action, _)| self.limit(action).is_some());
        allowed.map(|(_, effect)| effect).max().unwrap_or(Effect::Read)
    }

    /// Call it once the level is set. `is_whole` says that no policy or boundary is missing.
    pub(super) fn add_beyond(&self, reach: &mut Reach, is_whole: bool) {
        // Where the text allows what the level does not count, something unseen may deny it.
        let is_overruled = self.furthest(WRITES) == Some(Limit::Unlimited);
        let least = if is_overruled || !is_whole { Limit::UnlessDenied } else { Limit::Unlimited };
        let granting = self.furthest(GRANTS);

        let mut services_by_limit: BTreeMap<Limit, BTreeSet<String>> = BTreeMap::new();
        let mut unrated = BTreeSet::new();
        for (action, effect) in self.changes() {
            let service = action.split(':').next().unwrap_or_default().to_owned();
            match self.limit(&action).filter(|_| service != "iam" || granting.is_none()) {
                Some(limit) if effect == Effect::Change => {
                    services_by_limit.entry(limit.max(least)).or_default().insert(service);
                }
                Some(_) => {
                    unrated.insert(service);
                }
                None => {}
            }
        }
        for (limit, services) in &services_by_limit {
            let words = format!("{} {}", place(services), limit.words());
            add(
                reach,
                Access::Write,
                false,
                if words == " " { "in other services" } else { &words },
            );
        }
        unrated.retain(|it| !services_by_limit.values().any(|changed| changed.contains(it)));
        if !unrated.is_empty() && reach.access < Access::Write {
            add(reach, Access::Unknown, false, &place(&unrated));
        }
        if reach.can_grant_access && reach.access <= Access::Read {
            add(reach, Access::Admin, false, "in IAM");
        } else if let Some(limit) = granting.filter(|_| !reach.can_grant_access) {
            let words = limit.max(Limit::UnlessDenied).words();
            add(reach, Access::Admin, false, &format!("in IAM {words}"));
        }
        if let Some(limit) = self.furthest(SECRETS).filter(|_| !reach.can_read_secrets) {
            add(reach, Access::Read, true, limit.max(Limit::UnlessDenied).words());
        }
        // A writer's `*` covers this too, but does not suggest that any role trusts it.
        let mut patterns = self.policies.iter().flat_map(|text| text.allowed_patterns());
        let is_meant = reach.access == Access::Read || patterns.any(|it| matches("sts:*", it));
        if is_meant && self.limit(ASSUME_ROLE).is_some() {
            add(reach, Access::Unknown, false, "through roles that it can assume");
        }
    }

    /// Examples, in lower case, of all that the texts mention beside reads.
    fn changes(&self) -> BTreeSet<(String, Effect)> {
        let mut examples: Vec<String> = WRITES.iter().map(|&it| it.to_owned()).collect();
        let texts = self.policies.iter().copied().chain(self.boundary);
        // Under a reader as its boundary, a login can do no more than that reader.
        let is_capped = self.boundary.is_some_and(|boundary| boundary.is_known_reader);
        for text in texts.filter(|text| !is_capped && !text.is_known_reader) {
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
        let texts = || self.policies.iter().copied().chain(self.boundary);
        match evaluate(&self.policies, self.boundary, action) {
            Verdict::Likely | Verdict::Allowed => Some(Limit::Unlimited),
            Verdict::InDoubt => Some(Limit::UnlessDenied),
            Verdict::Limited if texts().any(|text| text.allows_under_a_condition(action)) => {
                Some(Limit::Condition)
            }
            Verdict::Limited if texts().any(|text| text.allows_on_some_resources(action)) => {
                Some(Limit::Resources)
            }
            Verdict::Denied if self.is_spared_somewhere(action) => Some(Limit::Resources),
            Verdict::Limited | Verdict::Denied => None,
        }
    }

    fn is_spared_somewhere(&self, action: &str) -> bool {
        if !self.policies.iter().copied().chain(self.boundary).any(Document::spares_resources) {
            return false;
        }
        let policies = Vec::from_iter(self.policies.iter().map(|it| it.for_spared_resources()));
        let boundary = self.boundary.map(Document::for_spared_resources);
        evaluate(&Vec::from_iter(&policies), boundary.as_ref(), action) != Verdict::Denied
    }
}

fn add(reach: &mut Reach, access: Access, can_read_secrets: bool, limit: &str) {
    reach.add_beyond(Beyond { access, can_read_secrets, limit: limit.trim().to_owned() });
}

/// Actions that the pattern matches. They need not exist.
fn examples_of(pattern: &str) -> Vec<String> {
    let (service, name) = pattern.split_once(':').unwrap_or((pattern, "*"));
    let service = if service == "*" { ANY_SERVICE } else { service };
    let rest = name.replace('*', "");
    let mut examples = if name.starts_with('*') {
        CHANGE_VERBS.iter().map(|verb| format!("{service}:{verb}{rest}")).collect()
    } else {
        vec![format!("{service}:{rest}")]
    };
    examples.extend(UNRATED.iter().filter(|it| matches(pattern, it)).map(|&it| it.to_owned()));
    examples
}

/// Only a word such as "delete" makes a change. `InvokeFunction` is unrated.
fn effect(action: &str) -> Effect {
    if UNRATED.iter().any(|it| it.eq_ignore_ascii_case(action)) {
        return Effect::Unrated;
    }
    let lower = action.to_lowercase();
    let (service, name) = lower.split_once(':').unwrap_or_default();
    let mut other_reads = OTHER_READS.lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let is_read = READ_VERBS.split(' ').any(|verb| name.starts_with(verb))
        || other_reads.any(|start| lower.starts_with(start));
    // STS only hands out sessions.
    if is_read || service == "sts" {
        return Effect::Read;
    }
    let (_, name) = action.split_once(':').unwrap_or_default();
    verbs::effect(name).max(Effect::Unrated)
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

fn service_name(prefix: &str) -> String {
    const LONGEST_ACRONYM: usize = 3;
    if let Some((_, name)) = SERVICE_NAMES.iter().find(|(known, _)| *known == prefix) {
        (*name).to_owned()
    } else if !prefix.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        "some services".to_owned()
    } else if prefix.len() <= LONGEST_ACRONYM {
        prefix.to_uppercase()
    } else {
        prefix.to_owned()
    }
}
