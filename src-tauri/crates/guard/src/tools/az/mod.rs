//! What an az command would do, and in which subscription.

mod rest;

use remit_model::{is_guid, is_one_of};
use remit_shell::UNKNOWN;
use serde::Deserialize;

use crate::{
    Arguments, Invocation, Place, Reading, Rules, Syntax, Target, Tool, UNREADABLE, ids_after,
};

pub(super) static TOOL: Tool = Tool {
    name: "az",
    platform: &remit_model::platforms::azure::PLATFORM,
    read,
    also_called: &["azure.cli"],
    reads_are_free: false,
    follows_git: false,
    switched_by: "",
    default_kept_in: &[".azure/azureprofile", ".azure/config"],
    request: |_, _| None,
    describe_login: None,
};

const RULES: Rules = Rules(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--debug|--verbose|--only-show-errors|--yes|-y|--no-wait|--force|--all|--help|-h|--version",
    takes_lists: true,
    long_with_one_dash: false,
};
const TENANT: Target = Target::Untold("it reaches beyond any one subscription");

fn read(call: &Invocation) -> Reading {
    let mut arguments = Arguments::parse(call.words(), &SYNTAX);
    // az takes any unambiguous start of a flag.
    for (flag, shortest) in [("--subscription", 4), ("--scope", 4), ("--management-group", 8)] {
        arguments.spell_out(flag, shortest);
    }
    // az finds its command before the first flag; later words are operands.
    let words = call.words().iter().map(|word| word.text.as_str());
    let leading = words.take_while(|word| !word.starts_with('-')).count();
    let length = if leading == 0 { arguments.operands.len() } else { leading };
    let command: Vec<String> =
        arguments.operands.iter().take(length).map(|it| it.to_lowercase()).collect();
    let command: Vec<&str> = command.iter().map(String::as_str).collect();
    if arguments.wants_help || (command.is_empty() && arguments.values("*").len() <= 1) {
        return Reading::default();
    }
    if command == ["rest"] {
        return rest::read(call, arguments);
    }
    let mut actions = match command.iter().any(|word| word.contains(UNKNOWN)) {
        true => vec!["any-write"],
        false => RULES.of(&command),
    };
    if let Some(local) = Reading::local(&actions) {
        return local;
    }
    add_effects_of_flags(&command, &arguments, &mut actions);
    let account = call.variable("AZURE_STORAGE_ACCOUNT").ok().flatten();
    let mut resources = resources(&command, &arguments);
    resources.extend(account.as_deref().filter(|_| command.first() == Some(&"storage")));
    Reading::new(&actions, &targets(call, &command, &arguments)).naming(resources)
}

/// These are reached by a worldwide name, whatever the subscription.
fn resources<'a>(command: &[&str], arguments: &Arguments<'a>) -> Vec<&'a str> {
    let mut names = arguments.values(match command {
        ["storage", ..] => "--account-name|--*-url|--*-endpoint|--destination|-d",
        ["keyvault", ..] => "--vault-name|--hsm-name|--id",
        ["acr", ..] => "--registry|-r|--name|-n",
        ["appconfig", ..] => "--endpoint",
        _ => return Vec::new(),
    });
    names.extend(arguments.values("--url|-u"));
    names
}

fn add_effects_of_flags(command: &[&str], arguments: &Arguments, actions: &mut Vec<&'static str>) {
    if actions == &["read-configuration"] {
        if arguments.has(
            "--show-val*|--show-secret*|--include-*secret*|--secret|--include-full-endpoint-url",
        ) {
            *actions = vec!["read-secrets"];
        }
        return;
    }
    let says = |flags, words| {
        arguments
            .values(flags)
            .iter()
            .any(|it| is_one_of(words, &it.to_lowercase()) || it.contains(UNKNOWN))
    };
    if says("--mode|--mod", "complete")
        || says("--action-on-unmanage|--aou", "delete*")
        || (command.last() == Some(&"sync")
            && command[0] == "storage"
            && !says("--delete-destination", "false"))
    {
        actions.push("delete");
    }
    if arguments.has("--role|--public-access|--admin-password|--attach-acr")
        && command.last() != Some(&"create")
        || arguments.has("--role")
    {
        actions.push("manage-access");
    }
    if command == ["containerapp", "update"] && arguments.has("--image|-i") {
        actions[0] = "deploy-code";
    }
}

fn targets(call: &Invocation, command: &[&str], arguments: &Arguments) -> Vec<Target> {
    let mut written = arguments.values("--subscription");
    if command.first() == Some(&"account") {
        written.extend(arguments.values("-s"));
    }
    let mut targets: Vec<Target> = written.into_iter().map(|it| subscription(call, it)).collect();
    // A resource id takes the default's place.
    for id in arguments.values("--ids|--scope") {
        if id.starts_with([UNKNOWN, '@']) {
            targets.push(Target::COMPUTED);
        } else if id.starts_with('/') || id.starts_with("subscriptions/") {
            let inside = in_resource_id(call, id);
            targets.extend(if inside.is_empty() { vec![TENANT] } else { inside });
        }
    }
    let is_beyond = matches!(
        command,
        [
            "ad" | "billing" | "devops" | "repos" | "pipelines" | "boards" | "artifacts" | "graph",
            ..
        ] | ["account", "management-group" | "alias" | "tenant" | "subscription", ..]
            | ["deployment" | "stack", "mg" | "tenant", ..]
    );
    if is_beyond || arguments.has("--management-group|--management-group-id") {
        targets.push(TENANT);
    }
    if targets.is_empty() {
        targets.push(default(call));
    }
    targets.extend(arguments.texts().into_iter().flat_map(|text| in_resource_id(call, text)));
    let others = arguments.values("--*subscription*").into_iter().filter(|id| is_guid(id));
    targets.extend(others.map(|id| subscription(call, id)));
    let ids = arguments
        .values("--id|--resource|--resource-id|--scopes|--*-subscription|--*subscription-id");
    if arguments.unknown > 0 || ids.iter().any(|id| id.starts_with(UNKNOWN)) {
        targets.push(Target::COMPUTED);
    }
    let has_own_key = arguments.has("--connection-string|--sas-token|--account-key")
        || ["AZURE_STORAGE_CONNECTION_STRING", "AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN"]
            .iter()
            .any(|name| call.variable(name) != Ok(None));
    if has_own_key && command.first().is_some_and(|it| is_one_of("storage|appconfig|iot", it)) {
        targets
            .push(Target::Untold("it brings its own key, which may open any subscription’s data"));
    }
    targets
}

fn in_resource_id(call: &Invocation, text: &str) -> Vec<Target> {
    // A Service Bus topic has `subscriptions` too, but not by id.
    let ids = ids_after(text, "subscriptions/").into_iter();
    ids.filter(|id| is_guid(id) || id.contains(UNKNOWN))
        .take(64)
        .map(|id| subscription(call, id))
        .collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subscription {
    id: String,
    name: Option<String>,
    #[serde(default)]
    is_default: bool,
}

impl Subscription {
    fn target(&self) -> Target {
        let names = self.name.iter().cloned().collect();
        Target::At(Place { ids: vec![self.id.to_lowercase()], names, ..Place::default() })
    }
}

/// azureProfile.json lists subscriptions. Tokens are in other files.
fn subscriptions(call: &Invocation) -> Result<Vec<Subscription>, Target> {
    #[derive(Deserialize)]
    struct Profile {
        #[serde(default)]
        subscriptions: Vec<Subscription>,
    }
    let folder = match call.path("AZURE_CONFIG_DIR")? {
        Some(folder) => folder,
        None => call.home()?.join(".azure"),
    };
    match call.settings(&folder.join("azureProfile.json"))?.as_str() {
        "" => Ok(Vec::new()),
        text => Ok(serde_json::from_str::<Profile>(text).map_err(|_| UNREADABLE)?.subscriptions),
    }
}

fn subscription(call: &Invocation, written: &str) -> Target {
    let is_it = |it: &&Subscription| {
        it.id.eq_ignore_ascii_case(written)
            || it.name.as_ref().is_some_and(|name| name.to_lowercase() == written.to_lowercase())
    };
    let all = subscriptions(call).unwrap_or_default();
    match all.iter().filter(is_it).collect::<Vec<_>>()[..] {
        [] if is_guid(written) => Target::id(written),
        [] => Target::name(written),
        [first, ref rest @ ..] if rest.iter().all(|it| it.id == first.id) => first.target(),
        _ => Target::Untold("several subscriptions have that name"),
    }
}

fn default(call: &Invocation) -> Target {
    let all = match call.ensure_not_switched().and_then(|()| subscriptions(call)) {
        Ok(all) => all,
        Err(untold) => return untold,
    };
    match all.iter().filter(|it| it.is_default).collect::<Vec<_>>()[..] {
        [only] => only.target(),
        _ => Target::NO_DEFAULT,
    }
}
