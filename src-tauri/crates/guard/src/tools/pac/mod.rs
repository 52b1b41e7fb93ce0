//! What a pac command would do, and in which environment.

use std::collections::BTreeMap;

use remit_model::platforms::power_platform::{HOSTS, parse_id};
use remit_model::{host_and_path, is_one_of};
use remit_shell::UNKNOWN;
use serde::Deserialize;

use crate::{Arguments, Invocation, Place, Reading, Rules, Syntax, Target, Tool, UNREADABLE};

pub(super) static TOOL: Tool = Tool {
    name: "pac",
    platform: &remit_model::platforms::power_platform::PLATFORM,
    read,
    also_called: &["pac.launcher", "microsoft.powerapps.cli.tool"],
    reads_are_free: false,
    follows_git: false,
    switched_by: "",
    default_kept_in: &["powerappscli/authprofiles"],
    request: web_api,
    describe_login: None,
};

const RULES: Rules = Rules(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--help|-h|--yes|-y|-pc|-ap|-ow|--json|--async|--force*|--publish-changes|--activate-plugins|--overwrite|--verbose",
    takes_lists: false,
    long_with_one_dash: true,
};
const TENANT: Target = Target::Untold("it reaches beyond any one environment");
fn named(text: &str) -> Target {
    match parse_id(text).map(|id| Target::id(&id)) {
        Some(Target::At(mut place)) => {
            // People call an environment by the start of its host.
            place.names.extend(place.ids[0].split_once('.').map(|(first, _)| first.to_owned()));
            Target::At(place)
        }
        other => other.unwrap_or_else(|| Target::name(text)),
    }
}

fn read(call: &Invocation) -> Reading {
    let arguments = Arguments::parse(call.words(), &SYNTAX);
    let words: Vec<String> = arguments.operands.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    // It then takes its commands from standard input.
    if arguments.has("--non-interactive") {
        return Reading::new(&["any-write"], &[Target::COMPUTED]);
    }
    let is_group = words.len() < 2 && words.iter().all(|word| !word.starts_with([UNKNOWN, '@']));
    if is_group || arguments.wants_help || (words.len() <= 3 && words.last() == Some(&"help")) {
        return Reading::default();
    }
    let (mut actions, _) = RULES.of_start(&words);
    if words.starts_with(&["solution", "online-version"]) && arguments.has("--solution-version|-sv")
    {
        actions = vec!["pac-operations"];
    }
    if let Some(local) = Reading::local(&actions) {
        return local;
    }
    let written = arguments.values("--environment|-env|--environment-id|--target-env|-te|--target-url|-tu|--target-id|-ti|--url");
    let mut targets: Vec<Target> = written.into_iter().map(named).collect();
    match words[..] {
        // Here --environment only filters the list.
        ["admin" | "env" | "org", "list", ..] => return Reading::new(&actions, &[TENANT]),
        ["admin", verb, ..]
            if is_one_of(
                "create|status|application|dlp-policy|*-tenant-settings|list-groups|list-app-templates|list-service-principal",
                verb,
            ) =>
        {
            targets.push(TENANT);
        }
        ["pipeline", "deploy", ..] => {
            targets.push(Target::Untold("the pipeline’s stage decides where it lands"))
        }
        ["admin", "copy" | "restore", ..] if targets.is_empty() => targets.push(Target::NO_DEFAULT),
        _ if targets.is_empty() => targets = default(call).unwrap_or_else(|untold| vec![untold]),
        _ => {}
    }
    if arguments.unknown > 0
        || arguments.has("--input-file|-if")
        || words.iter().any(|it| it.starts_with('@'))
    {
        targets.push(Target::COMPUTED);
    }
    let sources = arguments.values("--source-env|-se|--source-url|-su|--source-id|-si");
    let urls =
        arguments.texts().into_iter().filter(|text| is_one_of(HOSTS, &host_and_path(text).0));
    targets.extend(urls.filter(|url| !sources.contains(url)).map(named));
    let mut reading = Reading::new(&actions, &targets);
    reading.steps.extend(sources.into_iter().map(|source| ("read-data", named(source))));
    reading
}

/// authprofiles_v2.json describes the profiles. Tokens and secrets are in other files.
fn default(call: &Invocation) -> Result<Vec<Target>, Target> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Profiles {
        current: Option<BTreeMap<String, Option<Profile>>>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Profile {
        resource: Option<String>,
        environment_id: Option<String>,
        friendly_name: Option<String>,
    }
    call.ensure_not_switched()?;
    let folder = match call.path(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" })? {
        _ if cfg!(target_os = "macos") => call.home()?.join("Library/Application Support"),
        Some(folder) => folder,
        None => call.home()?.join(".local/share"),
    };
    let text = call.settings(&folder.join("Microsoft/PowerAppsCli/authprofiles_v2.json"))?;
    if text.is_empty() {
        return Err(Target::NO_DEFAULT);
    }
    let profiles: Profiles = serde_json::from_str(&text).map_err(|_| UNREADABLE)?;
    let target = |profile: Profile| {
        let url = profile.resource.filter(|url| is_one_of(HOSTS, &host_and_path(url).0))?;
        let Target::At(place) = named(&url) else { return None };
        Some(Target::At(Place {
            ids: place
                .ids
                .into_iter()
                .chain(profile.environment_id.as_deref().and_then(parse_id))
                .collect(),
            names: profile.friendly_name.into_iter().chain(place.names).collect(),
            ..place
        }))
    };
    let targets: Vec<_> =
        profiles.current.into_iter().flatten().filter_map(|it| target(it.1?)).collect();
    if targets.is_empty() { Err(Target::NO_DEFAULT) } else { Ok(targets) }
}

/// A request to the Dataverse Web API.
fn web_api(method: &str, url: &str) -> Option<Reading> {
    let (host, path) = host_and_path(url);
    if !is_one_of(HOSTS, &host) {
        return None;
    }
    let path = path.to_lowercase();
    let table = path.split(['/', '(', '?']).nth(4).unwrap_or_default();
    let metadata = "whoami|*metadata*|*definitions|solution*|publishers|workflows|roles|organizations|connectionreferences|retrieveversion";
    let action = match method {
        "get" if table.contains("secret") => "read-secrets",
        "get" if is_one_of(metadata, table) => "read-configuration",
        "get" => "read-data",
        "post" if table.contains("secret") => "read-secrets",
        _ if path.contains("roles")
            || is_one_of("systemusers|teams|*access|*privileges*", table) =>
        {
            "manage-access"
        }
        _ if method == "delete" || is_one_of("*delete*|uninstall*", table) => "delete",
        "post" | "patch" | "put" if table != "$batch" && !table.contains(UNKNOWN) => {
            "web-api-calls"
        }
        _ => "any-write",
    };
    Some(Reading { reaches: Some("pac"), ..Reading::new(&[action], &[named(url)]) })
}
