//! The CLI for Microsoft 365. Its Power Platform commands name an environment, and the rest reach
//! the whole tenant.

use remit_model::platforms::power_platform::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax};

use super::table::ActionTable;
use super::target::{COMPUTED, NO_DEFAULT};
use super::{Effects, Tool, ToolCall, dataverse};

pub(super) static TOOL: Tool =
    Tool { other_names: &["microsoft365", "cli-microsoft365"], ..Tool::new("m365", effects) };

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--debug|--verbose|--force|-f|--confirm|--asadmin|--wait|--help|-h",
    takes_lists: false,
    long_with_one_dash: false,
};

fn effects(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    let words: Vec<String> = arguments.operands.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if arguments.wants_help || words.is_empty() {
        return Effects::default();
    }
    let mut actions = TABLE.look_up(&words).actions;
    if words == ["request"] {
        let method = arguments.values("--method|-m").pop().unwrap_or("get").to_lowercase();
        let url = arguments.values("--url|-u").pop().unwrap_or_default();
        if arguments.unknown == 0 && dataverse::is_url(url) {
            return dataverse::request_effects(&method, url);
        } else if arguments.unknown == 0 && method == "get" {
            actions = vec![ActionId::ReadData];
        }
    }
    // Elsewhere, `-e` is another option.
    let is_in_environment = is_one_of("pp|flow|pa", words[0]);
    let names = arguments.values("--environmentname|--environment|-e");
    let mut targets = Vec::from_iter(names.into_iter().map(dataverse::environment));
    if !is_in_environment || matches!(words[..], ["pp", "tenant" | "managementapp", ..]) {
        targets = vec![dataverse::TENANT];
    } else if arguments.unknown > 0 {
        targets.push(Err(COMPUTED));
    } else if targets.is_empty() {
        targets.push(Err(NO_DEFAULT));
    }
    Effects::on(&PLATFORM, &actions, &targets)
}
