//! `gh api`, which sends any request with the user's token.

use remit_model::host_and_path;
use remit_model::platforms::github::repository_id;
use remit_shell::UNKNOWN;

use super::{ACCOUNT, RULES, repository};
use crate::{Arguments, Invocation, Reading, Target};

const FIELDS: &str = "-f|-F|--field|--raw-field";

pub(super) fn read(call: &Invocation, arguments: &Arguments) -> Reading {
    let Some(endpoint) = arguments.operands.get(1) else { return Reading::default() };
    let (host, path) = match (endpoint.contains("://"), arguments.values("--hostname").pop()) {
        (true, _) => host_and_path(endpoint),
        (false, host) => (host.map_or_else(|| repository::host(call), str::to_owned), *endpoint),
    };
    let host = host.trim_start_matches("api.").trim_start_matches("uploads.");
    let path = path.split(['?', '#']).next().unwrap_or(path).trim_matches('/').to_lowercase();
    let parts: Vec<&str> =
        path.trim_start_matches("api/").trim_start_matches("v3/").split('/').collect();

    let hides_flags = arguments.unknown > usize::from(endpoint.starts_with(UNKNOWN));
    let overridden =
        arguments.values("-H|--header").iter().any(|it| it.to_lowercase().contains("-method"));
    if hides_flags || overridden {
        return Reading::new(&["any-write"], &[Target::COMPUTED]);
    }
    if parts == ["graphql"] {
        let action = if only_queries(call, arguments) { "read-configuration" } else { "any-write" };
        return Reading::new(&[action], &[Target::Untold("GraphQL names what it changes by id")]);
    }
    let method = match arguments.values("-X|--method").pop() {
        Some(method) => method.to_lowercase(),
        // Fields alone make it a POST.
        None if arguments.has(FIELDS) || arguments.has("--input") => "post".to_owned(),
        None => "get".to_owned(),
    };
    if matches!(&*method, "get" | "head") {
        return Reading::new(&["read-configuration"], &[ACCOUNT]);
    }
    let (targets, below) = match &parts[..] {
        _ if parts.contains(&"..") || endpoint.starts_with(UNKNOWN) => {
            (vec![Target::COMPUTED], &[][..])
        }
        ["repos", "{owner}" | ":owner", "{repo}" | ":repo", below @ ..] => {
            (repository::default(call).unwrap_or_else(|untold| vec![untold]), below)
        }
        ["repos", owner, name, below @ ..] => {
            (vec![repository::at(repository_id(&format!("{owner}/{name}"), host))], below)
        }
        all => (vec![ACCOUNT], all),
    };
    let actions = match method.contains(UNKNOWN) {
        true => vec!["any-write"],
        false => RULES.of(&[&["api", &method], below].concat()),
    };
    Reading::new(&actions, &targets)
}

fn only_queries(call: &Invocation, arguments: &Arguments) -> bool {
    let input = call.input().and_then(|input| input.known());
    let fields = arguments.values(FIELDS);
    let mut documents: Vec<Option<&str>> = Vec::new();
    for query in fields.iter().filter_map(|field| field.strip_prefix("query=")) {
        documents.push(if query == "@-" {
            input
        } else {
            Some(query).filter(|it| !it.starts_with('@'))
        });
    }
    documents
        .extend(arguments.values("--input").into_iter().map(|file| input.filter(|_| file == "-")));
    let is_query = |text: &str| {
        !text.trim_start().starts_with(UNKNOWN)
            && !text.trim_end().ends_with(UNKNOWN)
            && !text.split(|c: char| !c.is_alphanumeric()).any(|word| word.ends_with("mutation"))
    };
    !documents.is_empty() && documents.into_iter().all(|document| document.is_some_and(is_query))
}
