//! What a pac command would do, and in which environment.

mod profiles;

use remit_model::platforms::power_platform::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};

use super::dataverse::TENANT;
use super::table::{ActionTable, Lookup};
use super::target::{COMPUTED, NO_DEFAULT, Target, UnknownTarget};
use super::{Effects, Tool, ToolCall, dataverse};

pub(super) static TOOL: Tool = Tool {
    other_names: &["pac.launcher", "microsoft.powerapps.cli.tool"],
    default_kept_in: &["powerappscli/authprofiles"],
    // Pushing a control builds it first.
    never_allowed: "pcf",
    can_be_allowed: true,
    ..Tool::new("pac", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--help|-h|--yes|-y|-pc|-ap|-ow|--json|--async|--force*|--publish-changes|--activate-plugins|--overwrite|--verbose",
    takes_lists: false,
    long_with_one_dash: true,
};
const TARGET_FLAGS: &str =
    "--environment|-env|--environment-id|--target-env|-te|--target-url|-tu|--target-id|-ti|--url";
/// The environment that a copy or a restore reads from.
const SOURCE_FLAGS: &str = "--source-env|-se|--source-url|-su|--source-id|-si";
const TENANT_WIDE_ADMIN_VERBS: &str = "create|status|application|dlp-policy|*-tenant-settings|list-groups|list-app-templates|list-service-principal";

fn effects(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse(call.arguments(), &SYNTAX);
    let words: Vec<String> = arguments.operands.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    // It then takes its commands from standard input.
    if arguments.has("--non-interactive") {
        return Effects::unknown(&PLATFORM, COMPUTED);
    }
    // `pac solution` prints help too. An `@file` may hold more words.
    let is_bare_group = words.len() < 2 && !words.iter().any(|it| it.starts_with([UNKNOWN, '@']));
    if arguments.wants_help || is_bare_group || call.ends_in_help(&words) {
        return Effects::default();
    }
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up_start(&words);
    let sets_version = words.starts_with(&["solution", "online-version"])
        && arguments.has("--solution-version|-sv");
    if sets_version {
        actions = vec![ActionId::PacOperations];
    }
    if matches!(words[..], ["env" | "org", "select"]) {
        return Effects::switching_to(
            arguments.values(TARGET_FLAGS).pop().map(dataverse::environment),
        );
    }
    if actions.is_empty() {
        return Effects::local(changes_default);
    }
    // Here --environment only filters the list.
    if matches!(words[..], ["admin" | "env" | "org", "list", ..]) {
        return Effects::on(&PLATFORM, &actions, &[TENANT]);
    }
    let mut effects = Effects::on(&PLATFORM, &actions, &targets(call, &words, &arguments));
    let sources =
        Vec::from_iter(arguments.values(SOURCE_FLAGS).into_iter().map(dataverse::environment));
    effects.steps.extend(Effects::on(&PLATFORM, &[ActionId::ReadData], &sources).steps);
    effects
}

fn targets(call: &ToolCall, words: &[&str], arguments: &Arguments) -> Vec<Target> {
    let mut targets: Vec<Target> =
        arguments.values(TARGET_FLAGS).into_iter().map(dataverse::environment).collect();
    match words {
        ["admin", verb, ..] if is_one_of(TENANT_WIDE_ADMIN_VERBS, verb) => targets.push(TENANT),
        ["pipeline", "deploy", ..] => {
            targets.push(Err(UnknownTarget("the pipeline’s stage decides where it lands")));
        }
        _ if !targets.is_empty() => {}
        ["admin", "copy" | "restore", ..] => targets.push(Err(NO_DEFAULT)),
        _ => targets = profiles::current_environments(call).unwrap_or_else(|it| vec![Err(it)]),
    }
    let reads_arguments_from_file =
        arguments.has("--input-file|-if") || words.iter().any(|word| word.starts_with('@'));
    if arguments.unknown > 0 || reads_arguments_from_file {
        targets.push(Err(COMPUTED));
    }
    let sources = arguments.values(SOURCE_FLAGS);
    let urls = arguments.texts().into_iter().filter(|text| dataverse::is_url(text));
    targets.extend(urls.filter(|url| !sources.contains(url)).map(dataverse::environment));
    targets
}
