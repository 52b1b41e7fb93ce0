//! `az rest`, which sends any request with the user's token.

use remit_model::platforms::azure::PLATFORM;
use remit_model::{ActionId, host_and_path, is_one_of};
use remit_shell::{Arguments, UNKNOWN};

use super::subscriptions::{self, TENANT};
use crate::tools::target::COMPUTED;
use crate::tools::{Effects, ToolCall, dataverse};

/// The parts of Microsoft Graph that hold people's content. The rest is the directory.
const GRAPH_CONTENT: &str = "*messages|drive*|mail*|chats|calendar*|events|sites|contacts";
const SECRET_LISTINGS: &str =
    "list|list*keys|list*secrets|list*credential*|list*strings|list*sas|publishxml";

pub(crate) fn effects(call: &ToolCall, mut arguments: Arguments) -> Effects {
    arguments.spell_out("--method", 3);
    arguments.spell_out("--headers", 5);
    // As by `X-HTTP-Method-Override`.
    let is_overridden =
        arguments.values("--headers").iter().any(|it| it.to_lowercase().contains("-method"));
    let method = if is_overridden || arguments.unknown > 0 {
        UNKNOWN.to_string()
    } else {
        arguments.values("--method|-m").pop().unwrap_or("get").to_lowercase()
    };
    let url = arguments.values("--url|--uri|-u").pop().unwrap_or_default();
    if dataverse::is_url(url) {
        return dataverse::request_effects(&method, url);
    }
    let subscription = arguments.values("--subscription").pop();
    request_effects(call, &method, url, &arguments.values("--body|-b"), subscription)
}

/// For a request to Azure by any program. `method` is in lower case.
pub(crate) fn request_effects(
    call: &ToolCall,
    method: &str,
    url: &str,
    bodies: &[&str],
    subscription: Option<&str>,
) -> Effects {
    let (host, path) = host_and_path(url);
    let path = path.split('?').next().unwrap_or(path).to_lowercase();
    let mut targets = subscriptions::in_resource_id(call, &path);
    // az fills this in.
    if path.contains("{subscriptionid}") {
        targets.push(match subscription {
            Some(name) => subscriptions::named(call, name),
            None => subscriptions::default(call),
        });
    }
    if url.starts_with(UNKNOWN) || path.contains("..") {
        targets.push(Err(COMPUTED));
    } else if targets.is_empty() || !is_resource_manager(&host) {
        targets.push(TENANT);
    }
    for body in bodies {
        targets.extend(subscriptions::in_resource_id(call, body));
    }
    Effects::on(&PLATFORM, &actions(method, &host, &path), &targets)
}

/// az sends a URL without a host to Resource Manager.
fn is_resource_manager(host: &str) -> bool {
    host.is_empty() || host.starts_with("management.")
}

fn actions(method: &str, host: &str, path: &str) -> Vec<ActionId> {
    if matches!(method, "get" | "head" | "options") {
        return vec![read_action(host, path)];
    }
    let last = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let is_query = path.ends_with("/microsoft.resourcegraph/resources")
        || path.ends_with("/microsoft.costmanagement/query")
        || is_one_of("whatif|validate|checknameavailability", last);
    let mut actions = vec![match method {
        "post" if is_resource_manager(host) && is_query => ActionId::ReadConfiguration,
        "post" if is_resource_manager(host) && is_one_of(SECRET_LISTINGS, last) => {
            ActionId::ReadSecrets
        }
        "post" if is_one_of("start|stop|restart|deallocate|poweroff", last) => ActionId::StartStop,
        "put" | "patch" if path.contains("/config/") => ActionId::ChangeAppSettings,
        "put" | "patch" => ActionId::ChangeResources,
        "delete" => ActionId::Delete,
        _ => ActionId::AnyWrite,
    }];
    if path.contains("/microsoft.authorization/") || path.contains("/accesspolicies") {
        actions.push(ActionId::ManageAccess);
    }
    actions
}

fn read_action(host: &str, path: &str) -> ActionId {
    let is_directory =
        host.starts_with("graph.") && !path.split('/').any(|part| is_one_of(GRAPH_CONTENT, part));
    if is_resource_manager(host) || is_directory {
        ActionId::ReadConfiguration
    } else if host.contains("vault.") {
        ActionId::ReadSecrets
    } else {
        ActionId::ReadData
    }
}
