//! What a heroku command would do, and to which app.

use std::path::Path;

use remit_model::{ActionId, is_one_of};
use remit_store::git::Repository;

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::{NO_DEFAULT, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, remote_command, sql};

pub(crate) static TOOL: Tool = Tool {
    default_kept_in: &[".git/config"],
    follows_git_remotes: true,
    counts_with: "-a|--app|-r|--remote|run|config|pg|ps|restart|rollback",
    target_variables: &["HEROKU_APP"],
    can_be_allowed: true,
    ..Tool::new("heroku", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("heroku-actions.txt"));
const SWITCHES: &str =
    "--json|-j|--shell|--tail|-t|-x|--exit-code|--no-*|--force|--all|-A|--wait|--verbose|--version";
const RUN_FLAGS: &str = "-a|--app|-r|--remote|-s|--size|-e|--env|--type|--dyno";

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TABLE, SWITCHES);
    let runs = matches!(command.words[..], ["run", ..] | ["ps", "exec", ..]);
    match command.words[..] {
        _ if command.actions.is_empty() => {}
        _ if runs => command.actions = of_inner_command(call),
        ["pg", "psql", ..] | ["psql", ..] => {
            if let Some(sql) = command.value("-c|--command") {
                command.actions = sql::actions(sql);
            }
        }
        _ => {}
    }
    let mut effects = command.on(|| targets(call, &command).unwrap_or_else(|it| vec![Err(it)]));
    effects.may_do_more |= runs || matches!(command.words[..], ["container" | "pg" | "psql", ..]);
    effects
}

/// heroku takes its own flags from anywhere before `--`, and joins the rest.
fn of_inner_command(call: &ToolCall) -> Vec<ActionId> {
    let mut words = Vec::new();
    let mut texts = call.texts().into_iter();
    while let Some(word) = texts.next().filter(|word| *word != "--") {
        if is_one_of(RUN_FLAGS, word) {
            texts.next();
        } else if !is_one_of(SWITCHES, word)
            && !is_one_of(RUN_FLAGS, word.split('=').next().unwrap_or(word))
        {
            words.push(word);
        }
    }
    words.extend(texts);
    match words.get(1..).unwrap_or_default() {
        [text] => remote_command::of_text(text, call.input()),
        words => remote_command::of_words(words, call.input()),
    }
}

fn targets(call: &ToolCall, command: &Command) -> Result<Vec<Target>, UnknownTarget> {
    // `other-app::DATABASE_URL` is another app's database.
    let others = command.arguments.operands.iter().filter_map(|it| Some(it.split_once("::")?.0));
    let others = others.filter(|_| matches!(command.words[0], "pg" | "psql" | "redis" | "addons"));
    let mut apps = Vec::from_iter(others.map(str::to_owned));
    match (&command.words[..], command.value("-a|--app")) {
        (["pipelines", "promote", ..], _) => {
            let unknown = UnknownTarget("it promotes to the pipeline’s next stage");
            apps.extend(command.value("--to").ok_or(unknown)?.split(',').map(str::to_owned));
        }
        (["apps", "destroy" | "create", name] | ["destroy" | "create", name], _) => {
            apps.push((*name).to_owned());
        }
        (_, Some(name)) => apps.push(name.to_owned()),
        (_, None) => apps.extend(default_apps(call, command.value("-r|--remote"))?),
    }
    Ok(apps.iter().map(|app| known_as([app.as_str()])).collect())
}

fn default_apps(call: &ToolCall, remote: Option<&str>) -> Result<Vec<String>, UnknownTarget> {
    let mut apps = Vec::from_iter(call.variable("HEROKU_APP")?);
    if remote.is_some() || apps.is_empty() {
        call.ensure_default_unchanged("heroku")?;
        let folder = dunce::canonicalize(call.folder()?).map_err(|_| NO_DEFAULT)?;
        let settings = Repository::around(&folder).ok_or(NO_DEFAULT)?.settings(None);
        let chosen = remote.or(settings.last("heroku.remote"));
        let is_chosen = |(name, _): &(String, String)| chosen.is_none_or(|it| it == name);
        apps.extend(remotes(&folder).into_iter().filter(is_chosen).map(|(_, app)| app));
    }
    if apps.is_empty() { Err(NO_DEFAULT) } else { Ok(apps) }
}

/// The name of each git remote that leads to Heroku, with its app.
pub(crate) fn remotes(folder: &Path) -> Vec<(String, String)> {
    let all = Repository::around(folder).map(|it| it.named_remotes(None, "url"));
    let at_heroku = all.into_iter().flatten().filter(|it| it.1.host.ends_with("heroku.com"));
    at_heroku.map(|(name, remote, _)| (name, remote.path)).collect()
}
