//! What an az command would do, and in which subscription.

pub(super) mod rest;
pub(super) mod subscriptions;

use remit_model::platforms::azure::PLATFORM;
use remit_model::{ActionId, is_guid, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};
use subscriptions::TENANT;

use super::table::{ActionTable, Lookup};
use super::target::{COMPUTED, Target, UnknownTarget};
use super::{Effects, Tool, ToolCall};

pub(super) static TOOL: Tool = Tool {
    other_names: &["azure.cli"],
    default_changed_by: "leapp|azctx|aztx|azsub|azswitch|az-switch*|az-ctx",
    default_kept_in: &[".azure/azureprofile", ".azure/config"],
    target_variables: &[
        "AZURE_CONFIG_DIR",
        "AZURE_STORAGE_CONNECTION_STRING",
        "AZURE_STORAGE_KEY",
        "AZURE_STORAGE_SAS_TOKEN",
    ],
    never_allowed: "--debug|get-credentials|login|browse",
    can_be_allowed: true,
    ..Tool::new("az", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--debug|--verbose|--only-show-errors|--yes|-y|--no-wait|--force|--all|--help|-h|--version",
    takes_lists: true,
    long_with_one_dash: false,
};
const SECRET_SHOWING_FLAGS: &str =
    "--show-val*|--show-secret*|--include-*secret*|--secret|--include-full-endpoint-url";
const ID_FLAGS: &str = "--id|--resource|--resource-id|--scopes|--*-subscription|--*subscription-id";
const TENANT_WIDE_GROUPS: &str = "ad|billing|devops|repos|pipelines|boards|artifacts|graph";

fn effects(call: &ToolCall) -> Effects {
    let mut arguments = Arguments::parse(call.arguments(), &SYNTAX);
    // az takes any unambiguous start of a flag.
    for (flag, shortest) in [("--subscription", 4), ("--scope", 4), ("--management-group", 8)] {
        arguments.spell_out(flag, shortest);
    }
    // az finds its command before the first flag; later words are operands.
    let before_flags = call.arguments().iter().take_while(|it| !it.text.starts_with('-')).count();
    let length = if before_flags == 0 { arguments.operands.len() } else { before_flags };
    let command: Vec<String> =
        arguments.operands.iter().take(length).map(|word| word.to_lowercase()).collect();
    let command: Vec<&str> = command.iter().map(String::as_str).collect();
    // With more values than one, an unfamiliar switch may have swallowed the command.
    let has_no_command = command.is_empty() && arguments.values("*").len() <= 1;
    if arguments.wants_help || has_no_command {
        return Effects::default();
    }
    if command == ["rest"] {
        return rest::effects(call, arguments);
    }
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up(&command);
    if command == ["account", "set"] {
        let name = arguments.values("--subscription|-s|--name|-n").pop();
        return Effects::switching_to(name.map(|name| subscriptions::named(call, name)));
    }
    if actions.is_empty() {
        return Effects::local(changes_default);
    }
    if is_dry_run(&command, &arguments) {
        actions = vec![ActionId::ReadConfiguration];
    }
    apply_flags(&command, &arguments, &mut actions);
    let account = call.variable("AZURE_STORAGE_ACCOUNT").ok().flatten();
    let mut resources = resources(&command, &arguments);
    if command.first() == Some(&"storage") {
        resources.extend(account.as_deref());
    }
    let effects = Effects::on(&PLATFORM, &actions, &targets(call, &command, &arguments));
    // A container's settings include its variables, which may be secrets.
    let may_do_more = matches!(command[..], ["container" | "containerapp", .., "show" | "list"]);
    Effects { may_do_more, ..effects.with_resources(resources) }
}

/// `--confirm-with-what-if` shows the changes, and then makes them.
fn is_dry_run(command: &[&str], arguments: &Arguments) -> bool {
    let flag = match command {
        ["deployment", _, "create"] if !arguments.has("-c|--confirm*") => "--what-if|-w",
        ["storage", _, verb] if verb.ends_with("-batch") => "--dryrun",
        ["webapp", "up"] => "--dryrun",
        ["vm" | "vmss", "create"] => "--validate",
        _ => return false,
    };
    arguments.has(flag) && arguments.values(flag).is_empty() && arguments.unknown == 0
}

/// These are reached by a worldwide name, whatever the subscription.
fn resources<'a>(command: &[&str], arguments: &Arguments<'a>) -> Vec<&'a str> {
    let has_plain_destination =
        !arguments.values("--destination|-d").iter().any(|it| it.contains("://"));
    let mut names = arguments.values(match command {
        // The destination is then a container or a folder.
        ["storage", ..] if arguments.has("--account-name") && has_plain_destination => {
            "--account-name|--*-url|--*-endpoint"
        }
        ["storage", ..] => "--account-name|--*-url|--*-endpoint|--destination|-d",
        ["keyvault", ..] => "--vault-name|--hsm-name|--id",
        ["acr", ..] => "--registry|-r|--name|-n",
        ["appconfig", ..] => "--endpoint",
        _ => return Vec::new(),
    });
    names.extend(arguments.values("--url|-u"));
    names
}

/// Where flags decide what a command does.
fn apply_flags(command: &[&str], arguments: &Arguments, actions: &mut Vec<ActionId>) {
    if actions == &[ActionId::ReadConfiguration] {
        if arguments.has(SECRET_SHOWING_FLAGS) {
            *actions = vec![ActionId::ReadSecrets];
        }
        return;
    }
    let may_be = |flags, values| {
        let fits = |it: &&str| is_one_of(values, &it.to_lowercase()) || it.contains(UNKNOWN);
        arguments.values(flags).iter().any(fits)
    };
    let deletes_what_is_not_deployed =
        may_be("--mode|--mod", "complete") || may_be("--action-on-unmanage|--aou", "delete*");
    let deletes_by_syncing =
        matches!(command, ["storage", .., "sync"]) && !may_be("--delete-destination", "false");
    if deletes_what_is_not_deployed || deletes_by_syncing {
        actions.push(ActionId::Delete);
    }
    let opens_existing_resource = command.last() != Some(&"create")
        && arguments.has("--public-access|--admin-password|--attach-acr");
    if arguments.has("--role") || opens_existing_resource {
        actions.push(ActionId::ManageAccess);
    }
    if command == ["containerapp", "update"] && arguments.has("--image|-i") {
        actions[0] = ActionId::DeployCode;
    }
}

fn targets(call: &ToolCall, command: &[&str], arguments: &Arguments) -> Vec<Target> {
    let mut targets = chosen_targets(call, command, arguments);
    if targets.is_empty() {
        targets.push(subscriptions::default(call));
    }
    // Any other subscription that is mentioned may be changed as well.
    for text in arguments.texts() {
        targets.extend(subscriptions::in_resource_id(call, text));
    }
    let other_ids = arguments.values("--*subscription*").into_iter().filter(|id| is_guid(id));
    targets.extend(other_ids.map(|id| subscriptions::named(call, id)));
    if arguments.unknown > 0 || arguments.values(ID_FLAGS).iter().any(|it| it.starts_with(UNKNOWN))
    {
        targets.push(Err(COMPUTED));
    }
    if matches!(command, ["storage" | "appconfig" | "iot", ..]) && has_own_key(call, arguments) {
        let cause = "it brings its own key, which may open any subscription’s data";
        targets.push(Err(UnknownTarget(cause)));
    }
    targets
}

/// Those that take the default subscription's place.
fn chosen_targets(call: &ToolCall, command: &[&str], arguments: &Arguments) -> Vec<Target> {
    let mut names = arguments.values("--subscription");
    if command.first() == Some(&"account") {
        names.extend(arguments.values("-s"));
    }
    let mut targets = Vec::from_iter(names.into_iter().map(|it| subscriptions::named(call, it)));
    for id in arguments.values("--ids|--scope") {
        if id.starts_with([UNKNOWN, '@']) {
            targets.push(Err(COMPUTED));
        } else if id.starts_with('/') || id.starts_with("subscriptions/") {
            let named = subscriptions::in_resource_id(call, id);
            targets.extend(if named.is_empty() { vec![TENANT] } else { named });
        }
    }
    let is_tenant_wide = match command {
        ["account", "management-group" | "alias" | "tenant" | "subscription", ..] => true,
        ["deployment" | "stack", "mg" | "tenant", ..] => true,
        [group, ..] => is_one_of(TENANT_WIDE_GROUPS, group),
        [] => false,
    };
    if is_tenant_wide || arguments.has("--management-group|--management-group-id") {
        targets.push(TENANT);
    }
    targets
}

fn has_own_key(call: &ToolCall, arguments: &Arguments) -> bool {
    let variables =
        ["AZURE_STORAGE_CONNECTION_STRING", "AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN"];
    let may_be_set = |name: &&str| call.variable(name) != Ok(None);
    arguments.has("--connection-string|--sas-token|--account-key")
        || variables.iter().any(may_be_set)
}
