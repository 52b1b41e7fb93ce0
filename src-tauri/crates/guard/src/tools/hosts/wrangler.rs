//! What a wrangler command would do, and to which Worker or Pages project. A database, bucket or
//! namespace belongs to every Worker of the project that is bound to it.

use std::path::Path;

use remit_model::ActionId::{AnyWrite, ReadConfiguration, WriteData};
use remit_model::is_one_of;
use serde_json::Value;

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::{Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, dotenv, files, git, sql};

pub(crate) static TOOL: Tool = Tool {
    default_kept_in: &["wrangler.toml", "wrangler.json"],
    counts_with: "deploy|publish|delete|secret|rollback|--remote",
    target_variables: &[ENVIRONMENT],
    ..Tool::new("wrangler", effects)
};

pub(crate) const CONFIG_FILES: [&str; 3] = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];
const ENVIRONMENT: &str = "CLOUDFLARE_ENV";
const TABLE: ActionTable = ActionTable(include_str!("wrangler-actions.txt"));
const SWITCHES: &str = "--remote|--local|--preview|--dry-run|--json|--yes|-y|--force|--minify|--no-*|--keep-vars|--skip-*|--latest|--commit-dirty|--version|-v";

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TABLE, SWITCHES);
    let is_remote = command.arguments.has("--remote");
    let is_local = match command.words[..] {
        ["d1", "execute" | "migrations" | "export", ..] => {
            !is_remote && !command.arguments.has("--preview")
        }
        ["kv", "key" | "bulk", ..] | ["r2", "object", ..] => !is_remote && is_version_4(call),
        _ => false,
    };
    match command.words[..] {
        _ if is_local || command.arguments.has("--local") => command.actions.clear(),
        _ if command.arguments.wants_help => {}
        _ if command.arguments.has("--dry-run") => command.actions = vec![ReadConfiguration],
        ["dev", ..] if is_remote => command.actions = vec![WriteData],
        ["d1", "execute", ..] => command.actions = of_sql(call, &command),
        _ => {}
    }
    let targets = || targets(call, &command).unwrap_or_else(|cause| vec![Err(cause)]);
    let is_preview = match command.words[..] {
        ["pages", "deploy" | "publish", ..] | ["pages", "deployment", "create", ..] => {
            !git::branch::may_be_production(call, command.value("--branch"))
        }
        ["pages", "secret", ..] => command.value("-e|--env") == Some("preview"),
        ["versions", "upload", ..] => true,
        _ => false,
    };
    if is_preview { command.on_preview_of(|| targets().remove(0)) } else { command.on(targets) }
}

fn of_sql(call: &ToolCall, command: &Command) -> Vec<remit_model::ActionId> {
    let in_file = || files::text(&call.path(command.value("--file")?).ok()?).ok()?;
    match command.value("--command").map(str::to_owned).or_else(in_file) {
        Some(sql) => sql::actions(&sql),
        None => vec![AnyWrite],
    }
}

/// Before that version, KV and R2 were remote unless told otherwise.
fn is_version_4(call: &ToolCall) -> bool {
    let Ok(Some(file)) = call.nearest(&["package.json"]) else { return false };
    let package = files::document(&file).unwrap_or_default();
    let wanted = ["devDependencies", "dependencies"].map(|key| package[key]["wrangler"].as_str());
    wanted.iter().flatten().any(|it| is_one_of("4|4.*", it.trim_start_matches(['^', '~'])))
}

/// Never empty.
fn targets(call: &ToolCall, command: &Command) -> Result<Vec<Target>, UnknownTarget> {
    let named = match command.words[..] {
        ["delete", name] | ["pages", "project", "delete" | "create", name] => Some(name),
        _ => command.value("--name|--project-name"),
    };
    if named.is_some() {
        return Ok(vec![known_as(named)]);
    }
    call.ensure_default_unchanged("wrangler")?;
    let file = match (command.value("-c|--config"), command.value("--cwd")) {
        (Some(file), folder) => Some(call.path(&format!("{}/", folder.unwrap_or(".")))?.join(file)),
        (None, Some(folder)) => {
            let folder = call.path(folder)?;
            CONFIG_FILES.iter().map(|name| folder.join(name)).find(|file| file.exists())
        }
        (None, None) => call.nearest(&CONFIG_FILES)?,
    };
    let config = file.map(|file| files::document(&file)).transpose()?.unwrap_or_default();
    let environment = match command.value("-e|--env") {
        _ if command.words[0] == "pages" => None,
        Some(name) => Some(name.to_owned()),
        None => match call.variable(ENVIRONMENT)? {
            None => dotenv::value(&call.path(".env")?, ENVIRONMENT)?,
            given => given,
        },
    };
    let environment = environment.unwrap_or_default();
    let chosen = known_as(worker_name(&config, &environment).as_deref());
    let resource = match command.words[..] {
        ["d1", "migrations" | "time-travel", _, name, ..] | ["d1", _, name, ..] => Some(name),
        ["r2", "object" | "bucket", _, path, ..] => path.split('/').next(),
        ["queues" | "vectorize" | "hyperdrive", _, name, ..] => Some(name),
        _ => command.value("--namespace-id|--binding"),
    };
    let Some(resource) = resource else {
        let is_built =
            command.words[0] == "deploy" && !command.arguments.has("-c|--config|-e|--env");
        return Ok(
            [vec![chosen], if is_built { built_for(call, &config)? } else { Vec::new() }].concat()
        );
    };

    let binding = bindings(&config, &environment).find(|it| it["binding"] == resource);
    let ids = ["database_id", "id", "bucket_name"];
    let id = binding.and_then(|it| ids.iter().find_map(|key| it[key].as_str()));
    let is_bound = |environment: &&str| {
        let fields = bindings(&config, environment).filter_map(Value::as_object).flatten();
        fields.into_iter().any(|(key, value)| key != "binding" && value == id.unwrap_or(resource))
    };
    let users = environments(&config).filter(is_bound).filter_map(|it| worker_name(&config, it));
    let users = Vec::from_iter(users.map(|worker| known_as([&*worker])));
    Ok(match binding {
        _ if !users.is_empty() => users,
        Some(_) => vec![chosen],
        None => vec![known_as([resource])],
    })
}

/// With Vite, the build chooses the environment, and leaves a note that `wrangler deploy` follows.
fn built_for(call: &ToolCall, config: &Value) -> Result<Vec<Target>, UnknownTarget> {
    let mut workers = Vec::new();
    for (_, build) in call.earlier_calls("npm|pnpm|yarn|bun|npx|vite") {
        workers.extend(build.rare_variable(ENVIRONMENT)?.map(|name| worker_name(config, &name)));
    }
    let note = call.path(".wrangler/deploy/config.json")?;
    if let Some(built) = files::document(&note)?["configPath"].as_str() {
        workers.push(worker_name(&files::document(&note.with_file_name(built))?, ""));
    }
    Ok(workers.iter().map(|name| known_as(name.as_deref())).collect())
}

/// The top level is the environment without a name.
fn environments(config: &Value) -> impl Iterator<Item = &str> {
    let named = config["env"].as_object().into_iter().flat_map(|all| all.keys());
    std::iter::once("").chain(named.map(String::as_str))
}

fn bindings<'a>(config: &'a Value, environment: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let section = if environment.is_empty() { config } else { &config["env"][environment] };
    let lists = ["d1_databases", "kv_namespaces", "r2_buckets", "vectorize", "hyperdrive"];
    lists.into_iter().filter_map(|list| section[list].as_array()).flatten()
}

fn worker_name(config: &Value, environment: &str) -> Option<String> {
    let (name, own) = (config["name"].as_str(), config["env"][environment]["name"].as_str());
    match environment {
        "" => name.map(str::to_owned),
        _ => own.map(str::to_owned).or_else(|| Some(format!("{}-{environment}", name?))),
    }
}

pub(crate) fn worker_names(file: &Path) -> Vec<String> {
    let config = files::document(file).unwrap_or_default();
    environments(&config).filter_map(|environment| worker_name(&config, environment)).collect()
}
