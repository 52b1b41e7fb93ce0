//! The Serverless Framework's stage and profile, from its flags and `serverless.yml`.

use remit_model::ActionId;
use remit_model::platforms::aws::PLATFORM;
use remit_shell::UNKNOWN;
use serde_json::Value;

use super::command::{Command, DECIDED_BY_CODE, Found};
use crate::tools::aws::profile;
use crate::tools::stage_names::sounds_like_dev_or_test;
use crate::tools::target::UnknownTarget;
use crate::tools::{Effects, Tool, ToolCall, files};

pub(crate) static SERVERLESS: Tool = Tool {
    other_names: &["osls"],
    counts_with: "deploy|remove|rollback|invoke",
    ..Tool::new("serverless", |call| effects(call, false))
};
/// In PowerShell this also searches text, for any word.
pub(crate) static SLS: Tool = Tool {
    counts_with: "deploy|remove|rollback|invoke",
    ..Tool::new("sls", |call| effects(call, true))
};

const FLAGS: &str = "--stage|-s|--region|-r|--aws-profile|--profile|--config|-c|--function|-f|--param|--data|-d|--path|-p|--package|--env";
const FILES: [&str; 3] = ["serverless.yml", "serverless.yaml", "serverless.json"];
/// In one setting. Variables can refer to each other in a circle.
const MOST_VARIABLES: usize = 32;

fn effects(call: &ToolCall, may_be_search: bool) -> Effects {
    let mut command = Command::new(call, "serverless", FLAGS);
    if command.actions == [ActionId::AnyWrite] {
        command.actions = match command.words[0] {
            "deploy" | "rollback" => vec![ActionId::ChangeResources],
            "invoke" => vec![ActionId::WriteData],
            _ if may_be_search && !command.arguments.has("--*|-s") => Vec::new(),
            _ => vec![ActionId::AnyWrite],
        };
    }
    command.effects(&PLATFORM, find)
}

fn find(command: &Command) -> Found {
    let call = command.call;
    let file = match command.value("--config|-c") {
        Some(path) => Some(call.path(path)?),
        None => command.project_file(&FILES).ok(),
    };
    // `serverless.ts` is code, and so no document.
    let service = file.and_then(|file| files::document(&file).ok()).unwrap_or_default();
    if service["provider"]["name"].as_str().is_some_and(|name| name != "aws") {
        return Err(UnknownTarget("its provider is not AWS"));
    }
    let setting = |key: &str, stage: &str| {
        let text = service["provider"][key].as_str()?;
        Some(fill_in(text, &|source| value_of(command, &service, stage, source)))
    };
    let stage = command.value("--stage|-s").map(str::to_owned);
    let stage = stage.or_else(|| setting("stage", &UNKNOWN.to_string()));
    let stage = stage.unwrap_or(if service.is_null() { UNKNOWN.into() } else { "dev".to_owned() });

    let for_stage = call.variable(&format!("AWS_{}_PROFILE", stage.to_uppercase()))?;
    let given = command.value("--aws-profile").map(str::to_owned).or(for_stage);
    let mut targets = Vec::new();
    match (given, setting("profile", &stage)) {
        (Some(profile), _) => targets.push(profile::account(call, Some(&profile))),
        (None, Some(profile)) => {
            targets.push(profile::account(call, Some(&profile)));
            // Versions differ in whether the file or the variables win.
            if call.variable("AWS_PROFILE")?.or(call.variable("AWS_ACCESS_KEY_ID")?).is_some() {
                targets.push(profile::account(call, None));
            }
        }
        (None, None) => {
            targets.push(profile::account(call, None));
            // Its dashboard, or a resolver, can hand each stage other credentials.
            let may_differ = service.is_null()
                || !service["app"].is_null()
                || !service["stages"][&stage]["resolvers"].is_null();
            targets.extend(
                (may_differ && !sounds_like_dev_or_test(&stage)).then_some(DECIDED_BY_CODE),
            );
        }
    }
    Ok((targets, vec![stage]))
}

/// Fills in `${self:custom.profiles.${opt:stage, 'dev'}}` from the inside out.
fn fill_in(text: &str, value_of: &dyn Fn(&str) -> Option<String>) -> String {
    let mut text = text.to_owned();
    for _ in 0..MOST_VARIABLES {
        let Some(start) = text.rfind("${") else { return text };
        let Some(length) = text[start..].find('}') else { break };
        let value = text[start + 2..start + length].split(',').find_map(|it| value_of(it.trim()));
        text.replace_range(start..=start + length, &value.unwrap_or(UNKNOWN.into()));
    }
    UNKNOWN.into()
}

/// `None` if it is not set, so that the next choice counts.
fn value_of(command: &Command, service: &Value, stage: &str, source: &str) -> Option<String> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    match source.split_once(':') {
        _ if source.starts_with(['\'', '"']) => Some(source.trim_matches(['\'', '"']).to_owned()),
        _ if source.contains(UNKNOWN) => Some(UNKNOWN.into()),
        Some(("sls", "stage")) => Some(stage.to_owned()),
        Some(("self", "provider.stage")) if service["provider"]["stage"].is_null() => {
            Some(stage.to_owned())
        }
        Some(("opt", "stage")) => command.value("--stage|-s").map(str::to_owned),
        Some(("opt", name)) if command.arguments.has(&format!("--{name}")) => {
            Some(command.value(&format!("--{name}")).map_or(UNKNOWN.into(), str::to_owned))
        }
        Some(("opt", _)) => None,
        // It also loads `.env` files, so a variable that seems unset may not be.
        Some(("env", name)) => match command.call.variable(name) {
            Ok(Some(value)) => Some(value),
            Ok(None) if command.project_file(&[".env", &format!(".env.{stage}")]).is_err() => None,
            _ => Some(UNKNOWN.into()),
        },
        Some(("self", path)) => {
            let mut keys = path.split('.');
            let value = keys.try_fold(service, |value, key| match value {
                // The rest of the path lies in another file.
                Value::String(_) => Err(()),
                _ => Ok(&value[key]),
            });
            value.map_or(Some(UNKNOWN.into()), text)
        }
        Some(("param", name)) if !command.arguments.has("--param") => {
            let of = |stage: &str| {
                text(&service["stages"][stage]["params"][name])
                    .or(text(&service["params"][stage][name]))
            };
            of(stage).or_else(|| of("default")).or(Some(UNKNOWN.into()))
        }
        // What an inner variable has left as a fallback.
        None if !source.contains('(') => Some(source.to_owned()),
        _ => Some(UNKNOWN.into()),
    }
}
