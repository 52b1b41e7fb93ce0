//! Enforcing the file in Claude Code, and trying a command against it.

use remit_guard::connection::{self, Computer, ConnectionState, FileChange};
use remit_guard::{CLAUDE_CODE, Request, Surroundings, Verdict, judge};
use serde::Serialize;
use ts_rs::TS;

use crate::folder::Workspace;
use crate::reply::{Masked, Reply, reply};
use crate::state::State;

/// Whether the hook is in force in a project.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "state", rename_all = "kebab-case")]
#[ts(export)]
#[expect(dead_code)]
pub(super) enum Enforcement {
    Off,
    On,
    /// The hook names a program that is gone, so nothing is checked. Installing repairs it if
    /// `can_repair`.
    Moved {
        from: String,
        can_repair: bool,
    },
    /// The hook was edited so that it misses some tools. Installing repairs it.
    Altered,
    /// The hook is there, but `setting` in `file` keeps the agent from running it.
    Disabled {
        setting: &'static str,
        file: String,
    },
    Unreadable {
        cause: String,
        hint: Option<String>,
    },
}

/// The exact text that goes and comes. Everything else in the file stays as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub(super) struct SettingsChange {
    /// From the project's folder.
    pub file: &'static str,
    pub creates_file: bool,
    pub deletes_file: bool,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

fn computer(workspace: &Workspace) -> Computer {
    let mut computer = Computer::this(workspace.settings.clone());
    computer.variables = workspace.machine.variables();
    computer
}

pub(super) fn status(workspace: &Workspace) -> Enforcement {
    let status = connection::status(CLAUDE_CODE, &workspace.project, &computer(workspace));
    match (status.state, status.problem) {
        (ConnectionState::Connected, _) => Enforcement::On,
        (ConnectionState::Outdated | ConnectionState::NeedsRepair, _) => Enforcement::Altered,
        (_, Some(problem)) => {
            Enforcement::Unreadable { cause: problem.message, hint: problem.hint }
        }
        (_, None) => Enforcement::Off,
    }
}

#[tauri::command]
pub(super) async fn enforcement(state: State<'_>) -> Reply<Enforcement> {
    Ok(Masked(status(&state.workspace()?)))
}

#[tauri::command]
pub(super) async fn preview_enforcement(state: State<'_>, on: bool) -> Reply<SettingsChange> {
    let workspace = state.workspace()?;
    let preview = if on { connection::preview_connect } else { connection::preview_disconnect };
    let changes = preview(CLAUDE_CODE, &workspace.project, &computer(&workspace))?;
    let hooks = changes.into_iter().find(|change| change.file.ends_with(".json"));
    let FileChange { creates_file, deletes_file, removed, added, .. } =
        hooks.ok_or_else(|| remit_model::Error::bad_input("There is nothing to change."))?;
    let file = ".claude/settings.local.json";
    reply(Ok(SettingsChange { file, creates_file, deletes_file, removed, added }))
}

/// Takes no program: the page cannot choose what the hook runs.
#[tauri::command]
pub(super) async fn set_enforcement(state: State<'_>, on: bool) -> Reply<Enforcement> {
    let workspace = state.workspace()?;
    let change = if on { connection::connect } else { connection::disconnect };
    change(CLAUDE_CODE, &workspace.project, &computer(&workspace))?;
    Ok(Masked(status(&workspace)))
}

/// Judges the text, and runs none of it.
#[tauri::command]
pub(super) async fn try_command(state: State<'_>, text: String) -> Reply<Verdict> {
    let Workspace { machine, project, settings, .. } = state.workspace()?;
    let surroundings = Surroundings::in_project(project.folder(), machine.variables(), settings);
    Ok(Masked(judge(&Request::typed(&text), &surroundings)))
}
