//! Enforcing the file in Claude Code, and trying a command against it.

use remit_guard::{CLAUDE_CODE, Enforcement, HookProgram, Request, Surroundings, judge};
use remit_model::Result;

use super::State;
use crate::state::Reply;

pub(super) fn status(state: &State<'_>) -> Result<Enforcement> {
    let program = HookProgram::find().ok();
    let path = program.as_ref().map(HookProgram::path);
    Ok(CLAUDE_CODE.status(&state.project()?, path, &state.project_machine().variables()))
}

#[tauri::command]
pub(crate) async fn enforcement(state: State<'_>) -> Reply {
    state.reply(status(&state))
}

#[tauri::command]
pub(crate) async fn preview_enforcement(state: State<'_>, on: bool) -> Reply {
    state.reply(state.project().and_then(|project| match on {
        true => CLAUDE_CODE.preview_install(&project, HookProgram::find()?.path()),
        false => CLAUDE_CODE.preview_uninstall(&project),
    }))
}

/// Takes no program: the page cannot choose what the hook runs.
#[tauri::command]
pub(crate) async fn set_enforcement(state: State<'_>, on: bool) -> Reply {
    let switched = state.project().and_then(|project| match on {
        true => CLAUDE_CODE.install(&project, HookProgram::find()?.put_in_place()?),
        false => CLAUDE_CODE.uninstall(&project),
    });
    state.reply(switched.and_then(|()| status(&state)))
}

/// Judges the text, and runs none of it.
#[tauri::command]
pub(crate) async fn try_command(state: State<'_>, text: String) -> Reply {
    let (machine, settings) = (state.project_machine(), state.project_settings());
    state.reply(state.project().map(|project| {
        let surroundings =
            Surroundings::in_project(project.folder(), machine.variables(), settings);
        judge(&Request::typed(&text), &surroundings)
    }))
}
