//! What a netlify command would do, and to which site.

use remit_model::is_one_of;

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::{NO_DEFAULT, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, files};

pub(crate) static TOOL: Tool = Tool {
    other_names: &["ntl", "netlify-cli"],
    default_kept_in: &[".netlify/state.json"],
    counts_with: "deploy|env|sites|api",
    target_variables: &["NETLIFY_SITE_ID"],
    ..Tool::new("netlify", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("netlify-actions.txt"));
const SWITCHES: &str = "--prod*|-p|--build|--no-*|--json|--plain|--open|-O|--force|--debug|--trigger|--secret|--skip-*|--replace-existing|--version";

fn effects(call: &ToolCall) -> Effects {
    let command = Command::read(call, &TABLE, SWITCHES);
    let is_preview = match command.words[..] {
        ["deploy", ..] => !command.arguments.has("--prod*|-p|--trigger"),
        // Without a context, a variable is read from `dev` and written to all.
        ["env", verb, ..] => match command.value("-c|--context") {
            Some(_) => !call.texts().iter().any(|it| is_one_of("*production|all|*\u{fffc}*", it)),
            None => matches!(verb, "get" | "list"),
        },
        _ => false,
    };
    let site = || site(call, &command);
    if is_preview { command.on_preview_of(site) } else { command.on(|| vec![site()]) }
}

fn site(call: &ToolCall, command: &Command) -> Target {
    match (&command.words[..], command.value("-s|--site|--site-id|--to|-t")) {
        (["api", ..], _) => return Err(UnknownTarget("its site is named in the request")),
        (&["sites", "delete", site], _) | (_, Some(site)) => return known_as([site]),
        _ => {}
    }
    if let Some(site) = call.variable("NETLIFY_SITE_ID")? {
        return known_as([&*site]);
    }
    call.ensure_default_unchanged("netlify")?;
    if command.arguments.has("--filter|--cwd") {
        return Err(NO_DEFAULT);
    }
    let state = call.nearest(&[".netlify/state.json"])?.ok_or(NO_DEFAULT)?;
    known_as(files::document(&state)?["siteId"].as_str())
}
