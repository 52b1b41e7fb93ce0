//! What a gcloud command would do, and in which project.

use remit_model::is_one_of;
use remit_shell::UNKNOWN;
use remit_store::cli_config::ini;

use crate::{Arguments, Invocation, Reading, Rules, Syntax, Target, Tool, UNREADABLE, ids_after};

pub(super) static TOOL: Tool = Tool {
    name: "gcloud",
    platform: &remit_model::platforms::google_cloud::PLATFORM,
    read,
    also_called: &[],
    reads_are_free: false,
    follows_git: false,
    switched_by: "",
    default_kept_in: &["gcloud/active_config", "gcloud/configurations"],
    request: |_, _| None,
    describe_login: None,
};

const RULES: Rules = Rules(include_str!("actions.txt"));
/// Every word that names a command group in gcloud 588. The first other word is the verb.
const GROUPS: &str = include_str!("groups.txt");
const SYNTAX: Syntax = Syntax {
    switches: "--quiet|-q|--no-*|--log-http|--user-output-enabled|--async|--help|-h|--version|-v|--recursive|-r|-R|-n|-c|--force|--all*|--delete-*|--dry-run|--global|--auto-ack",
    takes_lists: false,
    long_with_one_dash: false,
};
const ORGANIZATION: Target = Target::Untold("it reaches beyond any one project");

fn read(call: &Invocation) -> Reading {
    let mut arguments = Arguments::parse(call.words(), &SYNTAX);
    arguments.spell_out("--project", 6);
    arguments.spell_out("--configuration", 9);
    let words = match &arguments.operands[..] {
        ["alpha" | "beta" | "preview", rest @ ..] => rest,
        all => all,
    };
    if words.is_empty() || arguments.wants_help {
        return Reading::default();
    }
    let is_group = |word: &&&str| GROUPS.split_ascii_whitespace().any(|group| group == **word);
    let groups = words.iter().take(16).take_while(is_group).count();
    let (mut actions, length) = RULES.of_start(&words[..words.len().min(groups + 1)]);
    if let Some(local) = Reading::local(&actions) {
        return local;
    }
    let (command, operands) = words.split_at(length);
    refine(command, operands, &arguments, &mut actions);
    let buckets = arguments.texts().into_iter().flat_map(|text| ids_after(text, "gs://"));
    Reading::new(&actions, &targets(call, command, operands, &arguments)).naming(buckets)
}

/// Where operands or flags decide what a command does.
fn refine(
    command: &[&str],
    operands: &[&str],
    arguments: &Arguments,
    actions: &mut Vec<&'static str>,
) {
    match command {
        ["storage", verb @ ("cp" | "mv" | "rsync")] => {
            let is_remote = |path: &&str| path.contains("://") || path.starts_with(UNKNOWN);
            let Some((to, from)) = operands.split_last() else { return };
            let from_bucket = from.iter().any(is_remote);
            // An unfamiliar flag may have swallowed the destination.
            let uploads =
                !from_bucket || is_remote(to) || arguments.values("*").iter().any(is_remote);
            let deletes =
                (*verb == "mv" && from_bucket) || (uploads && arguments.has("--delete-*"));
            *actions = [(from_bucket, "read-data"), (uploads, "write-data"), (deletes, "delete")]
                .into_iter()
                .filter_map(|(applies, action)| applies.then_some(action))
                .collect();
        }
        ["pubsub", .., "pull"] if arguments.has("--auto-ack") => actions.push("write-data"),
        ["run", "services" | "jobs", "update"] if arguments.has("--image") => {
            actions.push("deploy-code")
        }
        _ => {}
    }
    if arguments.has("--allow-unauthenticated|--no-invoker-iam-check|--*acl*")
        && actions != &["read-configuration"]
    {
        actions.push("manage-access");
    }
}

fn targets(
    call: &Invocation,
    command: &[&str],
    operands: &[&str],
    arguments: &Arguments,
) -> Vec<Target> {
    // An operand that names its own project takes the default's place.
    let mut targets: Vec<Target> =
        operands.iter().flat_map(|text| projects_in(text, true)).collect();
    let names_all = !operands.is_empty() && targets.len() >= operands.len();
    match (command, operands) {
        (["projects", "list" | "create" | "search"], _) => targets.push(ORGANIZATION),
        (["projects", _] | ["billing", "projects", _], [project, ..]) => {
            targets.push(Target::id(project))
        }
        (["organizations" | "billing" | "identity" | "access-context-manager", ..], _)
        | (["resource-manager", "folders" | "tags", ..], _) => targets.push(ORGANIZATION),
        _ if arguments.has("--organization|--folder|--billing-account") => {
            targets.push(ORGANIZATION)
        }
        _ if names_all || arguments.has("--project") => {}
        _ => targets.push(default(call, arguments).unwrap_or_else(|untold| untold)),
    }
    for flag in &arguments.flags {
        // These only say where an image comes from, or who pays.
        if is_one_of(
            "--billing-project|--*image*|--filter|--format|--member|--description",
            &flag.name,
        ) {
            continue;
        }
        for value in &flag.values {
            if is_one_of("--project|--*-project|--project-id|--projects", &flag.name) {
                targets.extend(value.split(',').map(Target::id));
            }
            targets.extend(projects_in(value, is_one_of("--tag|-t", &flag.name)));
        }
    }
    if arguments.unknown > 0 || arguments.has("--flags-file") {
        targets.push(Target::COMPUTED);
    }
    targets
}

/// In resource names and URLs and, for what the command changes, in image names and service accounts.
fn projects_in(text: &str, is_changed: bool) -> Vec<Target> {
    let mut ids = Vec::new();
    if !text.starts_with("gs://") && is_one_of("projects/*|//*|https://*|*=projects/*", text) {
        ids = ids_after(text, "projects/");
    }
    if is_changed {
        ids.extend(ids_after(text, "gcr.io/").into_iter().chain(ids_after(text, ".pkg.dev/")));
        let (name, domain) = text.split_once('@').unwrap_or_default();
        ids.extend(domain.strip_suffix(".iam.gserviceaccount.com"));
        ids.extend((domain == "appspot.gserviceaccount.com").then_some(name));
    }
    ids.into_iter().filter(|id| !matches!(*id, "" | "-")).map(Target::id).collect()
}

fn default(call: &Invocation, arguments: &Arguments) -> Result<Target, Target> {
    if let Some(project) = call.variable("CLOUDSDK_CORE_PROJECT")? {
        return Ok(Target::id(&project));
    }
    call.ensure_not_switched()?;
    let folder = match call.path("CLOUDSDK_CONFIG")? {
        Some(folder) => folder,
        None if cfg!(windows) => call.path("APPDATA")?.ok_or(Target::NO_DEFAULT)?.join("gcloud"),
        None => call.home()?.join(".config/gcloud"),
    };
    let name = match (
        arguments.values("--configuration").pop(),
        call.variable("CLOUDSDK_ACTIVE_CONFIG_NAME")?,
    ) {
        (Some(name), _) => name.to_owned(),
        (None, Some(name)) => name,
        (None, None) => call.settings(&folder.join("active_config"))?.trim().to_owned(),
    };
    if name.contains([UNKNOWN, '/', '\\']) {
        return Err(Target::COMPUTED);
    }
    let name = if name.is_empty() { "default" } else { &name };
    let text = call.settings(&folder.join(format!("configurations/config_{name}")))?;
    let sections = ini::parse(&text, &["project"]).ok_or(UNREADABLE)?;
    let project =
        sections.iter().rfind(|(header, _)| header == "core").and_then(|it| it.1.get("project"));
    project.map(|project| Target::id(project)).ok_or(Target::NO_DEFAULT)
}
