//! The Azure Developer CLI keeps each of its environments in `.azure/<name>/.env`. Only ids and
//! names are taken from those files.

use std::path::Path;

use remit_model::platforms::azure::PLATFORM;
use remit_shell::UNKNOWN;

use super::command::{Command, Found};
use crate::tools::az::subscriptions;
use crate::tools::stage_names::sounds_like_dev_or_test;
use crate::tools::target::{COMPUTED, NO_DEFAULT, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, dotenv, files};

pub(crate) static AZD: Tool = Tool {
    default_kept_in: &[".azure/config.json"],
    counts_with: "up|deploy|provision|down",
    target_variables: &["AZURE_ENV_NAME", SUBSCRIPTION],
    ..Tool::new("azd", effects)
};

const SUBSCRIPTION: &str = "AZURE_SUBSCRIPTION_ID";
const MOST_ENVIRONMENTS: usize = 64;

fn read<'a>(call: &'a ToolCall<'a>) -> Command<'a> {
    Command::new(call, "azd", "-e|--environment|-C|--cwd|--subscription|-l|--location|-o|--output")
}

fn effects(call: &ToolCall) -> Effects {
    let command = read(call);
    if let ["env", "set", settings @ ..] = &command.words[..] {
        let key_is_unseen = settings.first().is_none_or(|key| key.starts_with(UNKNOWN));
        return Effects::local(
            key_is_unseen || settings.iter().any(|it| it.starts_with(SUBSCRIPTION)),
        );
    }
    command.effects(&PLATFORM, find)
}

fn find(command: &Command) -> Found {
    let call = command.call;
    call.ensure_default_unchanged("azd")?;
    let folder = command.project_file(&["azure.yaml", "azure.yml"])?.with_file_name(".azure");
    let name = environment(command, &folder)?;
    if name.contains([UNKNOWN, '/', '\\']) {
        return Err(COMPUTED);
    }
    let saved = dotenv::value(&folder.join(&name).join(".env"), SUBSCRIPTION)?;
    let overrides = saved.is_none() || call.sets_variable(SUBSCRIPTION);
    let mut ids = Vec::from_iter(saved);
    ids.extend(if overrides { call.variable(SUBSCRIPTION)? } else { None });
    ids.extend(command.value("--subscription").map(str::to_owned));
    if ids.is_empty() {
        return Err(UnknownTarget("its environment names no subscription yet"));
    }
    Ok((ids.iter().map(|id| subscriptions::named(call, id)).collect(), vec![name]))
}

fn environment(command: &Command, folder: &Path) -> Result<String, UnknownTarget> {
    if let Some(name) = command.value("-e|--environment") {
        return Ok(name.to_owned());
    }
    if let Some(name) = command.call.variable("AZURE_ENV_NAME")? {
        return Ok(name);
    }
    let selected = command.call.selected("azd", |earlier| {
        let earlier = read(earlier);
        let own = earlier.project_file(&["azure.yaml", "azure.yml"]);
        let name = earlier
            .operands()
            .first()
            .filter(|_| own.is_ok_and(|it| it.parent() == folder.parent()));
        earlier.is_switch.then(|| name.map_or(UNKNOWN.into(), |name| (*name).to_owned()))
    })?;
    if let Some(name) = selected {
        return Ok(name);
    }
    let config = files::document(&folder.join("config.json"))?;
    config["defaultEnvironment"].as_str().map(str::to_owned).ok_or(NO_DEFAULT)
}

/// Of an app or a storage account, which is found by its name in any subscription: those of the
/// project's environments that name it. Otherwise az's default counts only with a dev or test name.
pub(super) fn subscriptions_of(call: &ToolCall, resource: &str) -> Vec<Target> {
    let folder = call.nearest(&["azure.yaml", "azure.yml"]).ok().flatten();
    let environments = folder.and_then(|file| file.with_file_name(".azure").read_dir().ok());
    let host = format!("//{}.", resource.to_lowercase());
    let mut targets = Vec::new();
    for environment in environments.into_iter().flatten().flatten().take(MOST_ENVIRONMENTS) {
        let values = dotenv::read(&environment.path().join(".env")).unwrap_or_default();
        if values.values().any(|it| it.eq_ignore_ascii_case(resource) || it.contains(&host)) {
            targets.extend(values.get(SUBSCRIPTION).map(|id| subscriptions::named(call, id)));
        }
    }
    if targets.is_empty() {
        targets.push(subscriptions::default(call));
        let cause = UnknownTarget("it finds its app or account by name, in any subscription");
        targets.extend((!sounds_like_dev_or_test(resource)).then_some(Err(cause)));
    }
    targets
}
