//! The draft. It lives here, not in the window: the window sends edits and gets back what to show.

use remit_model::Result;
use remit_session::draft::Edit;
use remit_session::{ClientEdit, Session};

use super::State;
use crate::state::Reply;

pub(super) fn change(state: &State<'_>, change: impl FnOnce(&mut Session) -> Result<()>) -> Reply {
    let update =
        |review: &mut Session| change(review).map(|()| state.updates.next(review.view(), false));
    state.reply(state.with_session(update))
}

pub(super) fn always(state: &State<'_>, step: impl FnOnce(&mut Session)) -> Reply {
    change(state, |review| {
        step(review);
        Ok(())
    })
}

#[tauri::command]
pub(crate) async fn review_findings(state: State<'_>) -> Reply {
    state.catch_up();
    always(&state, Session::take_up_findings)
}

#[tauri::command]
pub(crate) async fn edit(state: State<'_>, edit: Edit) -> Reply {
    change(&state, |review| review.edit(edit))
}

#[tauri::command]
pub(crate) async fn end_typing(state: State<'_>) -> Reply {
    let end = |review: &mut Session| {
        review.end_typing();
        Ok(())
    };
    state.reply(state.with_session(end))
}

#[tauri::command]
pub(crate) async fn undo(state: State<'_>) -> Reply {
    always(&state, Session::undo)
}

#[tauri::command]
pub(crate) async fn mark_not_secret(state: State<'_>, run: String) -> Reply {
    always(&state, |review| review.mark_not_secret(&run))
}

#[tauri::command]
pub(crate) async fn allow_redaction(state: State<'_>, run: String) -> Reply {
    always(&state, |review| review.allow_redaction(&run))
}

#[tauri::command]
pub(crate) async fn edit_clients(state: State<'_>, edit: ClientEdit) -> Reply {
    change(&state, |review| review.edit_clients(edit))
}

/// Takes no text: what is saved is the draft, through the scrubber.
#[tauri::command]
pub(crate) async fn save(state: State<'_>, seen: u32) -> Reply {
    state.catch_up();
    change(&state, |review| review.ensure_seen(seen).and_then(|()| review.save()))
}

#[tauri::command]
pub(crate) async fn discard(state: State<'_>) -> Reply {
    always(&state, Session::discard)
}

/// For a window that has missed an update.
#[tauri::command]
pub(crate) async fn whole_view(state: State<'_>) -> Reply {
    state.reply(state.with_session(|review| Ok(state.updates.next(review.view(), true))))
}

#[tauri::command]
pub(crate) async fn legend(state: State<'_>) -> Reply {
    state.reply(Ok(remit_session::map::legend()))
}
