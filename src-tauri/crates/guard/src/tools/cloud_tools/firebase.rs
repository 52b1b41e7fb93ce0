//! The Firebase CLI's project, by its flag, a `firebase use` in the same command or `.firebaserc`.

use remit_model::platforms::google_cloud::PLATFORM;
use remit_shell::UNKNOWN;
use serde_json::Value;

use super::command::{Command, Found};
use crate::tools::target::{self, NO_DEFAULT, UnknownTarget};
use crate::tools::{Tool, ToolCall, files};

pub(crate) static FIREBASE: Tool = Tool {
    other_names: &["firebase-tools"],
    default_kept_in: &[".firebaserc"],
    counts_with: "deploy|--project",
    ..Tool::new("firebase", |call| read(call).effects(&PLATFORM, find))
};

fn read<'a>(call: &'a ToolCall<'a>) -> Command<'a> {
    let flags =
        "--project|-P|--config|-c|--account|--token|--only|--except|--message|-m|--instance";
    Command::new(call, "firebase", flags)
}

fn find(command: &Command) -> Found {
    let call = command.call;
    call.ensure_default_unchanged("firebase")?;
    let settings = match command.value("--config|-c") {
        Some(path) => Ok(call.path(path)?),
        None => command.project_file(&["firebase.json", ".firebaserc"]),
    };
    let saved = settings
        .map_or(Ok(Value::Null), |it| files::document(&it.with_file_name(".firebaserc")))?;
    let aliases = &saved["projects"];
    let name = match command.value("--project|-P") {
        Some(name) => name.to_owned(),
        None => chosen(command, aliases)?,
    };
    let mut targets = vec![target::with_id(aliases[&name].as_str().unwrap_or(&name))];
    // `hosting:clone SITE:CHANNEL SITE:CHANNEL` takes a site of any project.
    if command.words.starts_with(&["hosting", "clone"]) {
        targets.push(Err(UnknownTarget("it finds its site by name, in any project")));
    }
    let mut names = vec![name];
    names.extend(command.value("--instance").map(str::to_owned));
    Ok((targets, names))
}

fn chosen(command: &Command, aliases: &Value) -> Result<String, UnknownTarget> {
    let call = command.call;
    let selected = call.selected("firebase|firebase-tools", |earlier| {
        let earlier = read(earlier);
        let folder = |it: &Command| it.project_file(&["firebase.json", ".firebaserc"]);
        let name = earlier.operands().first().filter(|_| folder(&earlier) == folder(command));
        let only_lists = earlier.operands().is_empty() && earlier.arguments.flags.is_empty();
        (earlier.is_switch && !only_lists)
            .then(|| name.map_or(UNKNOWN.into(), |it| (*it).to_owned()))
    })?;
    if let Some(name) = selected {
        return Ok(name);
    }
    // What an earlier `firebase use` chose is kept beside the login's tokens, so it is not read.
    if call
        .path_or_usual("XDG_CONFIG_HOME", ".config")?
        .join("configstore/firebase-tools.json")
        .exists()
    {
        return Err(UnknownTarget(
            "firebase keeps its active project with its login. Name it with --project",
        ));
    }
    let aliases = aliases.as_object().ok_or(NO_DEFAULT)?;
    aliases.keys().find(|name| aliases.len() == 1 || *name == "default").cloned().ok_or(NO_DEFAULT)
}
