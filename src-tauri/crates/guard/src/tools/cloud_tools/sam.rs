//! The SAM CLI takes each flag that a call lacks from `samconfig.toml`.

use remit_model::is_one_of;
use remit_model::platforms::aws::PLATFORM;
use remit_shell::UNKNOWN;

use super::command::{Command, Found, owned};
use crate::tools::aws::profile;
use crate::tools::stage_names::STAGE_SETTINGS;
use crate::tools::target::COMPUTED;
use crate::tools::{Tool, files};

pub(crate) static SAM: Tool = Tool {
    counts_with: "deploy|sync|--stack-name|--config-env",
    ..Tool::new("sam", |call| Command::new(call, "sam", FLAGS).effects(&PLATFORM, find))
};

const FLAGS: &str = "--profile|--config-env|--config-file|--stack-name|-t|--template*|--region|--s3-*|--parameter-overrides|--capabilities|--image-repository|--role-arn|--tags|--event*|-e";
const FILES: [&str; 3] = ["samconfig.toml", "samconfig.yaml", "samconfig.yml"];

fn find(command: &Command) -> Found {
    let call = command.call;
    let environment = command.value("--config-env").unwrap_or("default");
    if environment.contains(UNKNOWN) {
        return Err(COMPUTED);
    }
    let given = command.value("--config-file");
    let template = command.value("-t|--template*").and_then(|path| call.path(path).ok());
    let mut paths = Vec::new();
    for name in given.as_ref().map_or(&FILES[..], std::slice::from_ref) {
        paths.extend(template.iter().map(|template| template.with_file_name(name)));
        paths.push(call.path(name)?);
    }
    let settings = paths.iter().find(|path| path.exists()).map(|path| files::document(path));
    let settings = settings.transpose()?.unwrap_or_default();
    let verb = command.words.iter().take(if command.words[0] == "remote" { 2 } else { 1 });
    let verb = verb.copied().collect::<Vec<_>>().join("_");
    let saved = |key: &str| {
        let values =
            [&verb, "global"].map(|section| &settings[environment][section]["parameters"][key]);
        values.into_iter().find(|value| !value.is_null())
    };
    let setting = |flag, key| command.value(flag).or_else(|| saved(key)?.as_str());

    let mut names = owned(setting("--stack-name", "stack_name").into_iter().chain(given));
    names.push(environment.to_owned());
    let overrides = match command.value("--parameter-overrides") {
        Some(first) => [&[first], command.operands()].concat().join(" "),
        None => saved("parameter_overrides").map(ToString::to_string).unwrap_or_default(),
    };
    for (name, value) in overrides.split([' ', ',']).filter_map(|it| it.split_once('=')) {
        let name = name.trim_start_matches(['[', '"']).to_lowercase();
        let is_stage = is_one_of(STAGE_SETTINGS, &name) || is_one_of("stagename|env*name", &name);
        names.extend(is_stage.then(|| value.to_owned()));
    }
    Ok((vec![profile::account(call, setting("--profile", "profile"))], names))
}
