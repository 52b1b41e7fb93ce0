//! The Power Apps modules for makers and administrators, whose cmdlets name their environment.

use remit_model::is_one_of;
use remit_model::platforms::power_platform::PLATFORM;
use remit_shell::powershell::verb_and_noun;

use super::parameters::Cmdlet;
use crate::tools::table::ActionTable;
use crate::tools::target::{COMPUTED, NO_DEFAULT};
use crate::tools::{Effects, Tool, ToolCall, dataverse};

pub(crate) static TOOL: Tool = Tool {
    has_cmdlet: Some(|name| {
        let is_own = verb_and_noun(name).is_some_and(|(_, noun)| is_one_of(NOUNS, noun));
        is_own || is_one_of("get-flow|enable-flow|disable-flow|remove-flow", name)
    }),
    ..Tool::new("Power Apps PowerShell", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("power-apps-actions.txt"));
const NOUNS: &str = "admin*powerapp*|adminflow*|powerapp*|flowrun|flowownerrole|flowapproval*|flowenvironment|admindlppolicy|dlppolicy|tenantsettings|appas*quarantined|connector*businessdatagroup|customconnector*policy|legacycdsdatabase";
const TENANT_WIDE_NOUNS: &str = "*policy*|*businessdatagroup|tenantsettings|*tenant*|powerappmanagementapp|powerappsettings|*userdetails";

fn effects(call: &ToolCall) -> Effects {
    let cmdlet = Cmdlet::of(call);
    let actions = TABLE.look_up(&[&cmdlet.verb, &cmdlet.noun]).actions;
    if actions.is_empty() || cmdlet.has("?") {
        return Effects::default();
    }
    let names = cmdlet.values("e.nvironmentname|environmentid|targetenvironmentname");
    let mut targets = Vec::from_iter(names.into_iter().map(dataverse::environment));
    if is_one_of(TENANT_WIDE_NOUNS, &cmdlet.noun) {
        targets.push(dataverse::TENANT);
    } else if cmdlet.has_unknown_parameters {
        targets.push(Err(COMPUTED));
    } else if targets.is_empty() {
        targets.push(Err(NO_DEFAULT));
    }
    Effects::on(&PLATFORM, &actions, &targets)
}
