//! What a flyctl command would do, and to which app.

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::Target;
use crate::tools::{Effects, Tool, ToolCall, files, remote_command};

pub(crate) static TOOL: Tool = Tool {
    other_names: &["flyctl"],
    default_kept_in: &["fly.toml"],
    counts_with: "flyctl|deploy|secrets|scale|destroy|machine*|--app",
    target_variables: &["FLY_APP"],
    never_allowed: "ssh|console|launch|--local-only|--build-only|--access-token|-t",
    can_be_allowed: true,
    ..Tool::new("fly", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("fly-actions.txt"));
const SWITCHES: &str = "--*-only|--no-*|-n|--yes|-y|--json|-j|--verbose|--debug|--detach|--now|--force*|-f|--stage|--all|--pty|--select|-s|--skip-*|--ha|--push|--version|--watch";

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TABLE, SWITCHES);
    match command.words[..] {
        _ if command.actions.is_empty() => {}
        ["ssh", "console", ..] | ["console", ..] => {
            let text = command.value("-C|--command").unwrap_or_default();
            command.actions = remote_command::of_text(text, call.input());
        }
        ["machine" | "machines" | "m", "exec", .., text] => {
            command.actions = remote_command::of_text(text, None);
        }
        ["deploy", ..] if command.arguments.has("--build-only") => command.actions.clear(),
        _ => {}
    }
    command.on(|| match command.words[..] {
        ["apps" | "app", "destroy" | "delete" | "rm" | "restart" | "move" | "create", name, ..]
        | ["destroy", name, ..] => vec![known_as([name])],
        ["postgres" | "pg", "attach" | "detach", database, ..] => {
            vec![known_as([database]), app(call, &command)]
        }
        _ => vec![app(call, &command)],
    })
}

fn app(call: &ToolCall, command: &Command) -> Target {
    if let Some(name) = command.value("-a|--app") {
        return known_as([name]);
    }
    if let Some(name) = call.variable("FLY_APP")? {
        return known_as([&*name]);
    }
    call.ensure_default_unchanged("fly")?;
    let folder = match command.words[..] {
        ["deploy", folder] => call.path(folder)?,
        _ => call.folder()?,
    };
    let file = match command.value("-c|--config") {
        Some(file) if folder.join(file).exists() => folder.join(file),
        Some(file) => call.path(file)?,
        None => folder,
    };
    let file = if file.is_dir() { file.join("fly.toml") } else { file };
    known_as(files::document(&file)?["app"].as_str())
}
