//! `gh api`, which sends any request with the user's token.

use remit_model::platforms::github::PLATFORM;
use remit_model::{ActionId, host_and_path, is_one_of};
use remit_shell::{Arguments, UNKNOWN};

use super::TABLE;
use super::repository::{self, ACCOUNT};
use crate::tools::target::{COMPUTED, UnknownTarget};
use crate::tools::{Effects, ToolCall};

const FIELD_FLAGS: &str = "-f|-F|--field|--raw-field";

pub(super) fn effects(call: &ToolCall, arguments: &Arguments) -> Effects {
    let Some(&endpoint) = arguments.operands.get(1) else { return Effects::default() };
    let (host, path) = match arguments.values("--hostname").pop() {
        _ if endpoint.contains("://") => host_and_path(endpoint),
        Some(host) => (host.to_owned(), endpoint),
        None => (repository::default_host(call), endpoint),
    };
    // One unknown word may be the endpoint itself. Any other could be `-X DELETE`.
    let may_hide_flags = arguments.unknown > usize::from(endpoint.starts_with(UNKNOWN));
    // As by `X-HTTP-Method-Override`.
    let is_overridden =
        arguments.values("-H|--header").iter().any(|it| it.to_lowercase().contains("-method"));
    if may_hide_flags || is_overridden {
        return Effects::unknown(&PLATFORM, COMPUTED);
    }
    let has_body = arguments.has(FIELD_FLAGS) || arguments.has("--input");
    let usual_method = if has_body { "post" } else { "get" };
    let method = arguments.values("-X|--method").pop().unwrap_or(usual_method).to_lowercase();
    let mut effects = request_effects(call, &method, &host, path, || only_queries(call, arguments));
    let has_field = |pattern| arguments.values(FIELD_FLAGS).iter().any(|it| is_one_of(pattern, it));
    for step in &mut effects.steps {
        match step.action {
            ActionId::PushBranches if has_field("ref=refs/tags/*") => {
                step.action = ActionId::PublishReleases;
            }
            ActionId::OpenPullRequests if has_field("event=APPROVE") => {
                step.action = ActionId::MergePullRequests;
            }
            _ => {}
        }
    }
    // Its body may ask for more than its path says.
    Effects { may_do_more: has_body, ..effects }
}

/// For a request to GitHub by any program. `method` is in lower case.
pub(crate) fn request_effects(
    call: &ToolCall,
    method: &str,
    host: &str,
    path: &str,
    only_queries: impl Fn() -> bool,
) -> Effects {
    let host = host.trim_start_matches("api.").trim_start_matches("uploads.");
    let path = path.split(['?', '#']).next().unwrap_or(path).trim_matches('/').to_lowercase();
    let parts: Vec<&str> =
        path.trim_start_matches("api/").trim_start_matches("v3/").split('/').collect();

    if parts == ["graphql"] {
        let action = if only_queries() { ActionId::ReadConfiguration } else { ActionId::AnyWrite };
        let target = Err(UnknownTarget("GraphQL names what it changes by id"));
        return Effects::on(&PLATFORM, &[action], &[target]);
    }
    if matches!(method, "get" | "head") {
        return Effects::on(&PLATFORM, &[ActionId::ReadConfiguration], &[ACCOUNT]);
    }
    let (targets, below_repository) = match &parts[..] {
        _ if parts.contains(&"..") || path.starts_with(UNKNOWN) => (vec![Err(COMPUTED)], &[][..]),
        ["repos", "{owner}" | ":owner", "{repo}" | ":repo", below @ ..] => {
            (repository::default(call), below)
        }
        ["repos", owner, name, below @ ..] => {
            (vec![repository::on_host(&format!("{owner}/{name}"), host)], below)
        }
        all => (vec![ACCOUNT], all),
    };
    let actions = if method.contains(UNKNOWN) {
        vec![ActionId::AnyWrite]
    } else {
        TABLE.look_up_path(&[&["api", method], below_repository].concat()).actions
    };
    Effects::on(&PLATFORM, &actions, &targets)
}

/// Whether every GraphQL document of the call can be seen, and none holds a mutation. One in a
/// file cannot be seen; one on standard input (`@-` or `--input -`) can, if the command spells it.
fn only_queries(call: &ToolCall, arguments: &Arguments) -> bool {
    let input = call.input().and_then(|input| input.known());
    let mut documents: Vec<Option<&str>> = Vec::new();
    for field in arguments.values(FIELD_FLAGS) {
        match field.strip_prefix("query=") {
            Some("@-") => documents.push(input),
            Some(file) if file.starts_with('@') => documents.push(None),
            Some(query) => documents.push(Some(query)),
            None => {}
        }
    }
    for file in arguments.values("--input") {
        documents.push(if file == "-" { input } else { None });
    }
    let is_query = |text: &str| {
        !text.trim_start().starts_with(UNKNOWN)
            && !text.trim_end().ends_with(UNKNOWN)
            && !text.split(|c: char| !c.is_alphanumeric()).any(|word| word.ends_with("mutation"))
    };
    !documents.is_empty() && documents.into_iter().all(|document| document.is_some_and(is_query))
}
