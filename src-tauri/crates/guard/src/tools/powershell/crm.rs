//! The Xrm modules, whose cmdlets work through a connection that an earlier cmdlet has made.

use remit_model::platforms::power_platform::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::UNKNOWN;
use remit_shell::powershell::verb_and_noun;

use super::parameters::Cmdlet;
use crate::tools::effects::NewDefault;
use crate::tools::table::{ActionTable, Lookup};
use crate::tools::target::{COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, dataverse};

pub(crate) static TOOL: Tool = Tool {
    has_cmdlet: Some(|name| verb_and_noun(name).is_some_and(|(_, noun)| noun.starts_with("crm"))),
    ..Tool::new("Xrm PowerShell", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("crm-actions.txt"));
const CONNECTION: &str = "conn|crmc.onnection|connections.tring";
const NO_CONNECTION: Target = Err(UnknownTarget("its connection is known only when it runs"));

fn effects(call: &ToolCall) -> Effects {
    let cmdlet = Cmdlet::of(call);
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up(&[&cmdlet.verb, &cmdlet.noun]);
    if changes_default {
        // Each connection lives on in its variable.
        let new_default = address(&cmdlet, "serveru.rl|connections.tring")
            .map(|target| NewDefault { target, replaces_others: false });
        return Effects { new_default, ..Effects::local(true) };
    }
    if actions.is_empty() || cmdlet.has("?") {
        return Effects::default();
    }
    let tables = cmdlet.values("entityl.ogicalname|entityname");
    let is_about_access = |it: &&str| is_one_of("systemuser*|role*|team*", &it.to_lowercase());
    if actions == [ActionId::WebApiCalls] && tables.iter().any(is_about_access) {
        actions.push(ActionId::ManageAccess);
    }
    // A variable holds one of the connections that the command has made.
    let is_variable = cmdlet.values(CONNECTION).iter().all(|it| it.chars().eq([UNKNOWN]));
    let target =
        if is_variable { call.chosen_default.clone() } else { address(&cmdlet, CONNECTION) };
    Effects::on(&PLATFORM, &actions, &[target.unwrap_or(NO_CONNECTION)])
}

/// From a URL or a connection string. Nothing else of that is kept, since it may hold a password.
fn address(cmdlet: &Cmdlet, parameters: &str) -> Option<Target> {
    let text = cmdlet.values(parameters).pop()?;
    let settings = text.split(';').filter_map(|setting| setting.split_once('='));
    let is_address = |key: &str| is_one_of("url|server|service*uri", &key.trim().to_lowercase());
    let mut addresses = settings.filter(|(key, _)| is_address(key));
    let url = addresses.next_back().map_or(text, |it| it.1).trim().trim_matches(['"', '\'']);
    let is_plain_url = dataverse::is_url(url) && !url.contains([';', '=']);
    Some(if is_plain_url { dataverse::environment(url) } else { Err(COMPUTED) })
}
