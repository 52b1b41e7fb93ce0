//! The Dataverse CLI, of the npm package `@microsoft/dataverse`.

use remit_model::platforms::power_platform::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};

use super::table::ActionTable;
use super::target::{COMPUTED, UnknownTarget};
use super::{Effects, Tool, ToolCall, dataverse};

pub(super) static TOOL: Tool =
    Tool { counts_with: "--environment|-env|--table|--target", ..Tool::new("dataverse", effects) };

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--help|-h|--json|--no-confirm|--return|-r|--log-file|--cross-company|--all|--version",
    takes_lists: false,
    long_with_one_dash: true,
};
const ANY_HOST: &str = "https://any.crm.dynamics.com";

fn effects(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    let words: Vec<String> = arguments.operands.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_bare_group = words.len() < 2 && !words.iter().any(|it| it.starts_with(UNKNOWN));
    if arguments.wants_help || is_bare_group {
        return Effects::default();
    }
    let mut actions = TABLE.look_up_start(&words).actions;
    let action_of = |method: &str, path: &str| {
        let url = format!("{ANY_HOST}/{}", path.trim_start_matches('/'));
        Vec::from_iter(dataverse::request_effects(method, &url).steps.iter().map(|it| it.action))
    };
    let of_table = |method, name| action_of(method, &format!("api/data/v9.2/{name}"));
    let path = arguments.values("--path").pop().unwrap_or_default();
    // The Web API's rules tell a table of configuration or of access from one of data.
    match (&words[..], arguments.values("--table|-t").pop()) {
        (["api", "request", ..], _) => {
            let usual = if arguments.has("--body|--body-file") { "post" } else { "get" };
            let method = arguments.values("--method|-x").pop().unwrap_or(usual).to_lowercase();
            let is_overridden = arguments
                .values("--header|-h")
                .iter()
                .any(|it| it.to_lowercase().contains("-method"));
            actions = action_of(if is_overridden { "" } else { &method }, path);
        }
        (["api", "invoke", name, ..], _) => actions = of_table("post", *name),
        (["data", ..], Some(table)) if actions == [ActionId::ReadData] => {
            actions = of_table("get", table);
        }
        (["data", ..], Some(table)) if actions == [ActionId::WebApiCalls] => {
            actions = of_table("patch", table);
        }
        _ => {}
    }
    let names = arguments.values("--environment|-env");
    let mut targets = Vec::from_iter(names.into_iter().map(dataverse::environment));
    if words[0] == "erp"
        || arguments.values("--target").iter().any(|it| !is_one_of("dataverse", it))
    {
        targets.push(Err(UnknownTarget("it reaches a linked Finance and Operations environment")));
    } else if targets.is_empty() {
        // Its active profile is its own, and is not read.
        targets.push(Err(UnknownTarget("it names none with --environment")));
    }
    if dataverse::is_url(path) {
        targets.push(dataverse::environment(path));
    }
    if arguments.unknown > 0 {
        targets.push(Err(COMPUTED));
    }
    Effects::on(&PLATFORM, &actions, &targets)
}
