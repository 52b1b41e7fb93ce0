//! From a provider's settings to the environment that it changes. Pulumi's providers are mostly
//! Terraform's, and share their settings and variables.

use remit_model::platforms::undiscovered::KUBERNETES;
use remit_model::platforms::{aws, azure, github, google_cloud};
use remit_model::{ActionId, Platform, is_one_of};
use serde_json::Value;

use super::expressions::text_of;
use crate::tools::aws::profile;
use crate::tools::az::subscriptions;
use crate::tools::target::{self, COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, ToolCall, gcloud};

const AWS: &str = "aws|awscc|aws-native";
const AZURE: &str = "azurerm|azapi|azure|azure-native";
pub(super) const GOOGLE: &str = "google|google-beta|gcp|google-native";
/// These change nothing beyond this computer.
const LOCAL: &str = "random|null|local|tls|time|archive|template|cloudinit|terraform|http";
const PROJECT_VARIABLES: [&str; 3] = ["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT"];
pub(super) const VARIABLES: &[&str] = &[
    "ARM_SUBSCRIPTION_ID",
    "GOOGLE_PROJECT",
    "GOOGLE_CLOUD_PROJECT",
    "TF_WORKSPACE",
    "TF_DATA_DIR",
    "PULUMI_STACK",
];
const OWN_LOGIN: UnknownTarget = UnknownTarget("its provider has credentials of its own");

/// A provider's name, and its settings as Terraform spells them. Those are `Null` if it has none.
pub(super) type Provider = (String, Value);

/// All that a call's files say of where it lands.
#[derive(Default)]
pub(super) struct Destinations {
    pub targets: Vec<(&'static Platform, Target)>,
    /// Of its workspace, stack, folders and variable files. One may say production.
    pub names: Vec<String>,
}

impl Destinations {
    pub(super) fn add_unknown(&mut self, cause: UnknownTarget) {
        self.targets.push((&Platform::OTHER, Err(cause)));
    }

    /// A provider that Remit does not know, such as a DNS service, is taken to belong to the
    /// environment of those beside it. Alone, it leaves the target unknown.
    pub(super) fn add_providers(&mut self, call: &ToolCall, providers: &[Provider]) {
        let found: Vec<_> = providers.iter().filter_map(|it| targets_of(call, it)).collect();
        let is_local = |(name, _): &Provider| is_one_of(LOCAL, name);
        if found.is_empty() && (providers.is_empty() || !providers.iter().all(is_local)) {
            self.add_unknown(UnknownTarget("its files name no provider that Remit knows"));
        }
        for (platform, targets) in found {
            self.targets.extend(targets.into_iter().map(|target| (platform, target)));
        }
    }

    pub(super) fn effects(self, actions: &[ActionId]) -> Effects {
        let mut effects = Effects::default();
        for (platform, target) in self.targets {
            let in_catalogue = |action: &ActionId| {
                let choices = [*action, ActionId::DeployCode, ActionId::ChangeSettings];
                choices.into_iter().find(|it| platform.by_id(*it).is_some())
            };
            // Of an unknown platform the verdict shows only the action, which any cloud has.
            let (platform, actions) = if platform.is_other() {
                (&aws::PLATFORM, actions.to_vec())
            } else {
                (platform, actions.iter().filter_map(in_catalogue).collect())
            };
            effects.steps.extend(Effects::on(platform, &actions, &[target]).steps);
        }
        effects.with_resources(self.names.iter().map(String::as_str))
    }
}

fn targets_of(call: &ToolCall, provider: &Provider) -> Option<(&'static Platform, Vec<Target>)> {
    let (name, settings) = provider;
    Some(match name.as_str() {
        _ if is_one_of(AWS, name) => (&aws::PLATFORM, accounts(call, settings)),
        _ if is_one_of(AZURE, name) => (&azure::PLATFORM, vec![subscription(call, settings)]),
        _ if is_one_of(GOOGLE, name) => (&google_cloud::PLATFORM, vec![project(call, settings)]),
        "kubernetes" | "helm" | "kubectl" => (&KUBERNETES, vec![context(settings)?]),
        "github" => {
            let cause = UnknownTarget("its provider may change any of the owner’s repositories");
            (&github::PLATFORM, vec![Err(cause)])
        }
        _ => return None,
    })
}

/// A block that may be repeated, or a list, is an array. One that is not is its only item.
pub(super) fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

fn accounts(call: &ToolCall, settings: &Value) -> Vec<Target> {
    // LocalStack and the like.
    let endpoints = items(&settings["endpoints"]).iter().filter_map(Value::as_object);
    let mut endpoints = endpoints.flat_map(|it| it.values()).filter_map(text_of).peekable();
    if endpoints.peek().is_some() && endpoints.all(|url| target::with_host(&url).is_none()) {
        return Vec::new();
    }
    let roles = ["assume_role", "assume_roles", "assume_role_with_web_identity"];
    let role = roles.iter().find_map(|key| items(&settings[key]).last());
    let role = role.and_then(|it| text_of(if it.is_object() { &it["role_arn"] } else { it }));
    let own_login = ["access_key", "shared_credentials_file", "shared_credentials_files"];
    let account = match role {
        Some(arn) => arn.split(':').nth(4).map_or(Err(COMPUTED), target::with_id),
        None if own_login.iter().any(|key| text_of(&settings[key]).is_some()) => Err(OWN_LOGIN),
        None if !settings["shared_config_files"].is_null() => Err(OWN_LOGIN),
        None => profile::account(call, text_of(&settings["profile"]).as_deref()),
    };
    // The provider refuses to work in any other account.
    let allowed = items(&settings["allowed_account_ids"]).iter().filter_map(text_of);
    let mut allowed: Vec<Target> = allowed.map(|id| target::with_id(&id)).collect();
    let id = account.as_ref().ok().and_then(|known| known.ids.first());
    match id {
        Some(id) if allowed.iter().flatten().any(|it| it.ids.contains(id)) => vec![account],
        None if !allowed.is_empty() => allowed,
        _ => {
            allowed.retain(Result::is_ok);
            allowed.push(account);
            allowed
        }
    }
}

fn subscription(call: &ToolCall, settings: &Value) -> Target {
    if let Some(id) = text_of(&settings["subscription_id"]) {
        return subscriptions::named(call, &id);
    }
    if let Some(id) = call.variable("ARM_SUBSCRIPTION_ID")? {
        return subscriptions::named(call, &id);
    }
    if text_of(&settings["client_id"]).or(call.variable("ARM_CLIENT_ID")?).is_some() {
        return Err(OWN_LOGIN);
    }
    subscriptions::default(call)
}

fn project(call: &ToolCall, settings: &Value) -> Target {
    if let Some(id) = text_of(&settings["project"]) {
        return target::with_id(&id);
    }
    for name in PROJECT_VARIABLES {
        if let Some(id) = call.variable(name)? {
            return target::with_id(&id);
        }
    }
    gcloud::default_project(call, None)
}

/// `None` where it is given a host instead, which is usually that of a cluster in the same files.
fn context(settings: &Value) -> Option<Target> {
    let settings = items(&settings["kubernetes"]).first().unwrap_or(settings);
    match text_of(&settings["config_context"]).or(text_of(&settings["context"])) {
        Some(context) => Some(target::with_id(&context)),
        None if settings["config_path"].is_null() => None,
        None => Some(Err(UnknownTarget("its Kubernetes provider names no context"))),
    }
}
