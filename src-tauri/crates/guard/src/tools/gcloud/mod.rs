//! What a gcloud command would do, and in which project.

use remit_model::platforms::google_cloud::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};
use remit_store::cli_config::ini;

use super::table::{ActionTable, Lookup};
use super::target::{self, COMPUTED, NO_DEFAULT, Target, UNREADABLE, UnknownTarget, ids_after};
use super::{Effects, Tool, ToolCall};

pub(super) static TOOL: Tool = Tool {
    default_changed_by: "gcloudctx|gcloud-ctx|gctx|gcpctx|gcloud-switch*|gcp-switch*",
    default_kept_in: &["gcloud/active_config", "gcloud/configurations"],
    target_variables: &["CLOUDSDK_CORE_PROJECT", "CLOUDSDK_CONFIG", "CLOUDSDK_ACTIVE_CONFIG_NAME"],
    plain_variables: "CLOUDSDK_CORE_PROJECT|CLOUDSDK_ACTIVE_CONFIG_NAME",
    never_allowed: "--log-http|get-credentials|ssh|scp|connect|proxy",
    can_be_allowed: true,
    ..Tool::new("gcloud", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
/// Every word that names a command group in gcloud 588. The first other word is the verb.
const GROUPS: &str = include_str!("groups.txt");
const SYNTAX: Syntax = Syntax {
    switches: "--quiet|-q|--no-*|--log-http|--user-output-enabled|--async|--help|-h|--version|-v|--recursive|-r|-R|-n|-c|--force|--all*|--delete-*|--dry-run|--validate-only|--global|--auto-ack",
    takes_lists: false,
    long_with_one_dash: false,
};
/// A project in one of these is not changed: they say where an image comes from, or who pays.
const MENTIONING_FLAGS: &str =
    "--billing-project|--*image*|--filter|--format|--member|--description";
/// A whole description of one of these has its variables or metadata, which may be secrets.
const HOLD_VARIABLES: &str = "run|functions|app|compute|composer|builds";
const ORGANIZATION: Target = Err(UnknownTarget("it reaches beyond any one project"));

fn effects(call: &ToolCall) -> Effects {
    let mut arguments = Arguments::parse(call.arguments(), &SYNTAX);
    arguments.spell_out("--project", 6);
    arguments.spell_out("--configuration", 9);
    let words = match &arguments.operands[..] {
        ["alpha" | "beta" | "preview", rest @ ..] => rest,
        all => all,
    };
    if words.is_empty() || arguments.wants_help {
        return Effects::default();
    }
    let is_group = |word: &str| remit_model::table::words(GROUPS).any(|(_, group)| group == word);
    let groups = words.iter().take(16).take_while(|word| is_group(word)).count();
    let groups_and_verb = &words[..words.len().min(groups + 1)];
    let Lookup { mut actions, changes_default, length } = TABLE.look_up_start(groups_and_verb);
    if let ["config", "set", "project" | "core/project", id] = words {
        return Effects::switching_to(Some(target::with_id(id)));
    }
    if actions.is_empty() {
        return Effects::local(changes_default);
    }
    let (command, operands) = words.split_at(length);
    match command {
        ["storage", verb @ ("cp" | "mv" | "rsync")] if !operands.is_empty() => {
            actions = copy_actions(verb, operands, &arguments);
        }
        ["pubsub", .., "pull"] if arguments.has("--auto-ack") => actions.push(ActionId::WriteData),
        ["run", "services" | "jobs", "update"] if arguments.has("--image") => {
            actions.push(ActionId::DeployCode);
        }
        _ => {}
    }
    let shares = arguments.has("--allow-unauthenticated|--no-invoker-iam-check|--*acl*");
    if shares && actions != [ActionId::ReadConfiguration] {
        actions.push(ActionId::ManageAccess);
    }
    if is_dry_run(command, &arguments) {
        actions = vec![ActionId::ReadConfiguration];
    }
    let mut buckets: Vec<&str> =
        arguments.texts().into_iter().flat_map(|text| ids_after(text, "gs://")).collect();
    if buckets.is_empty() && command.first() == Some(&"storage") {
        buckets.extend(operands.last().filter(|path| path.starts_with(UNKNOWN)));
    }
    let effects = Effects::on(&PLATFORM, &actions, &targets(call, command, operands, &arguments));
    let may_do_more = is_one_of(HOLD_VARIABLES, command[0])
        && (command.last() == Some(&"describe")
            || (actions == [ActionId::ReadConfiguration] && arguments.has("--format")));
    Effects { may_do_more, ..effects.with_resources(buckets) }
}

/// Elsewhere `--dry-run` may store a policy that is not enforced yet, as for `set-cleanup-policies`.
fn is_dry_run(command: &[&str], arguments: &Arguments) -> bool {
    let flags = match command {
        ["storage", "rsync"]
        | ["run", "services", "replace"]
        | ["compute", "ssh" | "scp" | "config-ssh"] => "--dry-run",
        _ => "--validate-only",
    };
    arguments.has(flags)
        && arguments.values(flags).is_empty()
        && !arguments.has("--no-dry-run|--no-validate-only|--flags-file")
        && arguments.unknown == 0
}

/// A copy counts as an upload unless it is plainly from a bucket to a local path.
pub(super) fn copy_actions(verb: &str, paths: &[&str], arguments: &Arguments) -> Vec<ActionId> {
    let may_be_remote = |path: &&str| path.contains("://") || path.starts_with(UNKNOWN);
    let (sources, destination) = paths.split_at(paths.len() - 1);
    let from_bucket = sources.iter().any(may_be_remote);
    // An unfamiliar flag may have swallowed the destination.
    let to_bucket = destination.iter().chain(&arguments.values("*")).any(may_be_remote);
    let uploads = to_bucket || !from_bucket;
    let mut actions = Vec::new();
    if from_bucket {
        actions.push(ActionId::ReadData);
    }
    if uploads {
        actions.push(ActionId::WriteData);
    }
    if (verb == "mv" && from_bucket) || (uploads && arguments.has("--delete-*")) {
        actions.push(ActionId::Delete);
    }
    actions
}

fn targets(
    call: &ToolCall,
    command: &[&str],
    operands: &[&str],
    arguments: &Arguments,
) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    for operand in operands {
        targets.extend(projects_in_path(operand).into_iter().chain(projects_in_name(operand)));
    }
    let operands_name_their_projects = !operands.is_empty() && targets.len() >= operands.len();
    match (command, operands) {
        (["projects", "list" | "create" | "search"], _) => targets.push(ORGANIZATION),
        (["projects", _] | ["billing", "projects", _], [project, ..]) => {
            targets.push(target::with_id(project));
        }
        (["organizations" | "billing" | "identity" | "access-context-manager", ..], _)
        | (["resource-manager", "folders" | "tags", ..], _) => targets.push(ORGANIZATION),
        _ if arguments.has("--organization|--folder|--billing-account") => {
            targets.push(ORGANIZATION);
        }
        _ if operands_name_their_projects || arguments.has("--project") => {}
        _ => targets.push(default_project(call, arguments.values("--configuration").pop())),
    }
    for flag in arguments.flags.iter().filter(|flag| !is_one_of(MENTIONING_FLAGS, &flag.name)) {
        for value in &flag.values {
            if is_one_of("--project|--*-project|--project-id|--projects", &flag.name) {
                targets.extend(value.split(',').map(target::with_id));
            }
            targets.extend(projects_in_path(value));
            // The image that a build pushes.
            if is_one_of("--tag|-t", &flag.name) {
                targets.extend(projects_in_name(value));
            }
        }
    }
    if arguments.unknown > 0 || arguments.has("--flags-file") {
        targets.push(Err(COMPUTED));
    }
    targets
}

/// In a resource name or a URL: `projects/PROJECT/topics/orders`.
fn projects_in_path(text: &str) -> Vec<Target> {
    let is_path =
        !text.starts_with("gs://") && is_one_of("projects/*|//*|https://*|*=projects/*", text);
    if is_path { projects(ids_after(text, "projects/")) } else { Vec::new() }
}

/// In an image or a service account: `gcr.io/PROJECT/api`, `ci@PROJECT.iam.gserviceaccount.com`.
fn projects_in_name(text: &str) -> Vec<Target> {
    let mut ids = [ids_after(text, "gcr.io/"), ids_after(text, ".pkg.dev/")].concat();
    let (name, domain) = text.split_once('@').unwrap_or_default();
    ids.extend(domain.strip_suffix(".iam.gserviceaccount.com"));
    if domain == "appspot.gserviceaccount.com" {
        ids.push(name);
    }
    projects(ids)
}

/// `-` leaves the project for Google to work out.
fn projects(ids: Vec<&str>) -> Vec<Target> {
    ids.into_iter().filter(|id| !matches!(*id, "" | "-")).map(target::with_id).collect()
}

pub(super) fn default_project(call: &ToolCall, configuration: Option<&str>) -> Target {
    if let Some(project) = call.variable("CLOUDSDK_CORE_PROJECT")? {
        return target::with_id(&project);
    }
    call.ensure_default_unchanged("gcloud")?;
    let folder = match call.path_in("CLOUDSDK_CONFIG")? {
        Some(folder) => folder,
        None if cfg!(windows) => call.path_in("APPDATA")?.ok_or(NO_DEFAULT)?.join("gcloud"),
        None => call.home()?.join(".config/gcloud"),
    };
    let name =
        match configuration.map(str::to_owned).or(call.variable("CLOUDSDK_ACTIVE_CONFIG_NAME")?) {
            Some(name) => name,
            None => call.read_settings(&folder.join("active_config"))?.trim().to_owned(),
        };
    if name.contains([UNKNOWN, '/', '\\']) {
        return Err(COMPUTED);
    }
    let name = if name.is_empty() { "default" } else { &name };
    let text = call.read_settings(&folder.join(format!("configurations/config_{name}")))?;
    let sections = ini::parse(&text, &["project"]).ok_or(UNREADABLE)?;
    let (_, core) = sections.iter().rfind(|(header, _)| header == "core").ok_or(NO_DEFAULT)?;
    target::with_id(core.get("project").ok_or(NO_DEFAULT)?)
}
