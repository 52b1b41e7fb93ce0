//! What a pulumi command would do, and where its stack's settings lead. The program is not read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};
use serde_json::Value;

use super::expressions::{Reader, text_of};
use super::module::is_named;
use super::providers::{self, Destinations, Provider};
use crate::tools::table::ActionTable;
use crate::tools::target::{COMPUTED, NO_DEFAULT, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, files};

pub(crate) static PULUMI: Tool = Tool {
    default_kept_in: &[".pulumi/workspaces"],
    counts_with: "up|update|destroy|down|refresh|import|state|stack",
    target_variables: providers::VARIABLES,
    ..Tool::new("pulumi", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("pulumi-actions.txt"));
const SYNTAX: ListedSyntax = ListedSyntax {
    valued_flags: "-C|--cwd|-s|--stack|-c|--config|--config-file|-m|--message|-t|--target|--replace|--exclude|-p|--parallel|--color|-v|--verbose|--secrets-provider|--plan|--save-plan|--file|--policy-pack*",
    long_with_one_dash: false,
    stops_at_operand: false,
};
/// The settings that choose a provider's target.
const TARGET_SETTINGS: &str =
    "*:profile|*:assumeRole*|*:accessKey|*:subscriptionId|*:project|*:context";

fn arguments_of<'a>(call: &'a ToolCall) -> Arguments<'a> {
    let texts = call.texts();
    Arguments::parse_listed(&texts, &SYNTAX)
}

fn effects(call: &ToolCall) -> Effects {
    let arguments = arguments_of(call);
    let words = &arguments.operands[..];
    let mut actions = match words {
        _ if words.is_empty() || arguments.has("--help|-h") => Vec::new(),
        ["stack" | "config"] => vec![ActionId::ReadConfiguration],
        _ if arguments.has("--preview-only") => vec![ActionId::ReadConfiguration],
        _ => TABLE.look_up_start(words).actions,
    };
    if actions.is_empty() {
        let sets_target = arguments
            .texts()
            .iter()
            .any(|it| is_one_of(TARGET_SETTINGS, it.split('=').next().unwrap_or(it)));
        let switches_in_loop = call.repeats() && TABLE.look_up_start(words).changes_default;
        return Effects::local(
            sets_target || switches_in_loop || matches!(words, ["config", "cp" | "env", ..]),
        );
    }
    let is_secret =
        |name: &str| is_one_of("*password*|*secret*|*token*|*key", &name.to_lowercase());
    if arguments.has("--show-secrets") || matches!(words, ["config", "get", it] if is_secret(it)) {
        actions.push(ActionId::ReadSecrets);
    }
    let mut destinations = Destinations::default();
    if let Err(cause) = find(call, &arguments, &mut destinations) {
        destinations.add_unknown(cause);
    }
    destinations.effects(&actions)
}

fn project_file(call: &ToolCall, arguments: &Arguments) -> Result<PathBuf, UnknownTarget> {
    let folder = call.path(arguments.values("-C|--cwd").pop().unwrap_or("."))?;
    files::nearest(&folder, &["Pulumi.yaml", "Pulumi.yml"])
        .ok_or(UnknownTarget("its folder has no Pulumi.yaml"))
}

fn find(
    call: &ToolCall,
    arguments: &Arguments,
    to: &mut Destinations,
) -> Result<(), UnknownTarget> {
    call.ensure_default_unchanged("pulumi")?;
    let file = project_file(call, arguments)?;
    let project = files::document(&file)?;
    let folder = file.with_file_name(project["stackConfigDir"].as_str().unwrap_or("."));
    for stack in stacks(call, arguments, &file, &project)? {
        // `organization/project/stack`
        let stack = stack.rsplit('/').next().unwrap_or_default();
        if stack.contains(UNKNOWN) || arguments.operands.iter().any(|it| it.starts_with(UNKNOWN)) {
            return Err(COMPUTED);
        }
        to.names.push(stack.to_owned());
        let own = match arguments.values("--config-file").pop() {
            Some(path) => file.with_file_name(path),
            None => folder
                .join(format!("Pulumi.{stack}"))
                .with_added_extension(file.extension().unwrap_or_default()),
        };
        let own = files::document(&own)?;
        if !own["environment"].is_null() {
            to.add_unknown(UnknownTarget("its stack takes settings from Pulumi’s service"));
        }
        let saved =
            [&project, &own].into_iter().filter_map(|it| it["config"].as_object()).flatten();
        let saved = saved.map(|(key, it)| (key.as_str(), it.get("value").unwrap_or(it).clone()));
        let given = arguments.values("-c|--config").into_iter().filter_map(|it| it.split_once('='));
        let settings = saved.chain(given.map(|(key, value)| (key, value.into())));
        to.add_providers(call, &providers_in(settings));
    }
    Ok(())
}

/// `aws:assumeRole: {roleArn: …}` is the provider `aws` with `assume_role: {role_arn: …}`.
fn providers_in<'a>(settings: impl Iterator<Item = (&'a str, Value)>) -> Vec<Provider> {
    let mut providers: BTreeMap<String, serde_json::Map<String, Value>> = BTreeMap::new();
    for (key, value) in settings {
        if let Some((provider, name)) = key.split_once(':') {
            providers.entry(provider.to_owned()).or_default().insert(name.to_owned(), value);
        }
    }
    providers.into_iter().map(|(name, it)| (name, in_snake_case(&Value::Object(it)))).collect()
}

fn in_snake_case(value: &Value) -> Value {
    let key = |key: &str| {
        let letter =
            |c: char| [c.is_ascii_uppercase().then_some('_'), Some(c.to_ascii_lowercase())];
        key.chars().flat_map(letter).flatten().collect::<String>()
    };
    match value {
        Value::Object(map) if map.contains_key("secure") => UNKNOWN.to_string().into(),
        Value::Object(map) => map.iter().map(|(name, it)| (key(name), in_snake_case(it))).collect(),
        Value::Array(items) => items.iter().map(in_snake_case).collect(),
        other => other.clone(),
    }
}

/// The stack that a `stack` command is about.
fn stack_named<'a>(arguments: &Arguments<'a>) -> Option<&'a str> {
    match arguments.operands[..] {
        ["stack", "select" | "init" | "rm" | "remove", name, ..] => Some(name),
        _ => arguments.values("-s|--stack").pop(),
    }
}

fn stacks(
    call: &ToolCall,
    arguments: &Arguments,
    file: &Path,
    project: &Value,
) -> Result<Vec<String>, UnknownTarget> {
    let given = stack_named(arguments).map(str::to_owned);
    if let Some(stack) = given.or(call.variable("PULUMI_STACK")?) {
        return Ok(vec![stack]);
    }
    let selected = call.selected("pulumi", |earlier| {
        let arguments = arguments_of(earlier);
        let is_elsewhere = project_file(earlier, &arguments).is_ok_and(|other| other != file);
        let is_switch = TABLE.look_up_start(&arguments.operands).changes_default && !is_elsewhere;
        is_switch.then(|| stack_named(&arguments).map_or(UNKNOWN.into(), str::to_owned))
    })?;
    if let Some(stack) = selected {
        return Ok(vec![stack]);
    }
    // There is one for each copy of the project on this computer, and any may be this one's.
    let name = project["name"].as_str().filter(|name| !name.contains('*')).ok_or(NO_DEFAULT)?;
    let pattern = format!("{name}-*-workspace.json");
    let folder = call.path_or_usual("PULUMI_HOME", ".pulumi")?.join("workspaces");
    let mut stacks = Vec::new();
    for file in Reader::new(call).list(&folder)?.iter().filter(|it| is_named(it, &pattern)) {
        stacks.extend(text_of(&files::document(file)?["stack"]));
    }
    if stacks.is_empty() { Err(NO_DEFAULT) } else { Ok(stacks) }
}
