//! `az rest`, which sends any request with the user's token.

use remit_model::{host_and_path, is_one_of};
use remit_shell::UNKNOWN;

use super::{TENANT, default, in_resource_id, subscription};
use crate::tools::TOOLS;
use crate::{Arguments, Invocation, Reading, Target};

pub(super) fn read(call: &Invocation, mut arguments: Arguments) -> Reading {
    arguments.spell_out("--method", 3);
    arguments.spell_out("--headers", 5);
    let overridden =
        arguments.values("--headers").iter().any(|it| it.to_lowercase().contains("-method"));
    let method = match arguments.values("--method|-m").last() {
        _ if overridden || arguments.unknown > 0 => UNKNOWN.to_string(),
        Some(method) => method.to_lowercase(),
        None => "get".to_owned(),
    };
    let url = arguments.values("--url|--uri|-u").pop().unwrap_or_default();
    if let Some(elsewhere) = TOOLS.iter().find_map(|cli| (cli.request)(&method, url)) {
        return elsewhere;
    }
    let (host, path) = host_and_path(url);
    let path = path.split('?').next().unwrap_or(path).to_lowercase();
    let is_manager = host.is_empty() || host.starts_with("management.");
    let mut targets = in_resource_id(call, &path);
    if path.contains("{subscriptionid}") {
        let written = arguments.values("--subscription").pop();
        targets.push(written.map_or_else(|| default(call), |it| subscription(call, it)));
    }
    if url.starts_with(UNKNOWN) || path.contains("..") {
        targets.push(Target::COMPUTED);
    } else if targets.is_empty() || !is_manager {
        targets.push(TENANT);
    }
    let bodies = arguments.values("--body|-b").into_iter();
    targets.extend(bodies.flat_map(|body| in_resource_id(call, body)));
    Reading::new(&actions(&method, &host, &path, is_manager), &targets)
}

fn actions(method: &str, host: &str, path: &str, is_manager: bool) -> Vec<&'static str> {
    let last = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let is_directory = host.starts_with("graph.")
        && !path.split('/').any(|it| {
            is_one_of("*messages|drive*|mail*|chats|calendar*|events|sites|contacts", it)
        });
    let action = match method {
        "get" | "head" | "options" => {
            return vec![match host {
                _ if is_manager || is_directory => "read-configuration",
                _ if host.contains("vault.") => "read-secrets",
                _ => "read-data",
            }];
        }
        "post" if is_manager && path.ends_with("/microsoft.resourcegraph/resources") => {
            "read-configuration"
        }
        "post"
            if is_manager
                && is_one_of(
                    "list|list*keys|list*secrets|list*credential*|list*strings|list*sas|publishxml",
                    last,
                ) =>
        {
            "read-secrets"
        }
        "post" if is_one_of("start|stop|restart|deallocate|poweroff", last) => "start-stop",
        "put" | "patch" if path.contains("/config/") => "change-app-settings",
        "put" | "patch" => "change-resources",
        "delete" => "delete",
        _ => "any-write",
    };
    let is_access = path.contains("/microsoft.authorization/") || path.contains("/accesspolicies");
    [action].into_iter().chain(is_access.then_some("manage-access")).collect()
}
