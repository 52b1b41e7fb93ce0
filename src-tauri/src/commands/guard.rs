//! Enforcing the file in Claude Code, and trying a command against it.

use remit_guard::{
    CLAUDE_CODE, Enforcement, HookProgram, Request, SettingsChange, Surroundings, Verdict, judge,
};

use crate::folder::Workspace;
use crate::reply::{Masked, Reply, reply};
use crate::state::State;

pub(super) fn status(workspace: &Workspace) -> Enforcement {
    let program = HookProgram::find().ok();
    let path = program.as_ref().map(HookProgram::path);
    CLAUDE_CODE.status(&workspace.project, path, &workspace.machine.variables())
}

#[tauri::command]
pub(super) async fn enforcement(state: State<'_>) -> Reply<Enforcement> {
    Ok(Masked(status(&state.workspace()?)))
}

#[tauri::command]
pub(super) async fn preview_enforcement(state: State<'_>, on: bool) -> Reply<SettingsChange> {
    let project = state.workspace()?.project;
    let preview = if on {
        CLAUDE_CODE.preview_install(&project, HookProgram::find()?.path())
    } else {
        CLAUDE_CODE.preview_uninstall(&project)
    };
    reply(preview)
}

/// Takes no program: the page cannot choose what the hook runs.
#[tauri::command]
pub(super) async fn set_enforcement(state: State<'_>, on: bool) -> Reply<Enforcement> {
    let workspace = state.workspace()?;
    if on {
        CLAUDE_CODE.install(&workspace.project, HookProgram::find()?.put_in_place()?)?;
    } else {
        CLAUDE_CODE.uninstall(&workspace.project)?;
    }
    Ok(Masked(status(&workspace)))
}

/// Judges the text, and runs none of it.
#[tauri::command]
pub(super) async fn try_command(state: State<'_>, text: String) -> Reply<Verdict> {
    let Workspace { machine, project, settings, .. } = state.workspace()?;
    let surroundings = Surroundings::in_project(project.folder(), machine.variables(), settings);
    Ok(Masked(judge(&Request::typed(&text), &surroundings)))
}
