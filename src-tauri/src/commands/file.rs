//! The draft as text, and the file on disk.

use remit_session::{Resolution, Session};

use super::State;
use super::review::{always, change};
use crate::state::Reply;

#[tauri::command]
pub(crate) async fn draft_text(state: State<'_>) -> Reply {
    state.reply(state.with_session(|review| review.draft_text()))
}

#[tauri::command]
pub(crate) async fn check_text(state: State<'_>, text: String) -> Reply {
    state.reply(state.with_session(|review| Ok(review.check_text(&text))))
}

/// Changes the draft only. Saving it still takes the scrubber.
#[tauri::command]
pub(crate) async fn retype(state: State<'_>, text: String) -> Reply {
    change(&state, |review| review.retype(&text))
}

#[tauri::command]
pub(crate) async fn open_in_editor(state: State<'_>) -> Reply {
    let opened = async {
        let copy = state.with_session(Session::hand_over)?;
        state.machine.open_in_editor(&copy, state.project()?.folder()).await
    };
    let opened = opened.await;
    change(&state, |review| opened.inspect_err(|_| review.end_handover()))
}

#[tauri::command]
pub(crate) async fn take_back(state: State<'_>) -> Reply {
    change(&state, Session::take_back)
}

#[tauri::command]
pub(crate) async fn end_handover(state: State<'_>) -> Reply {
    always(&state, Session::end_handover)
}

/// Brings the draft up to date with the disk and with discovery.
#[tauri::command]
pub(crate) async fn look_again(state: State<'_>) -> Reply {
    state.catch_up();
    always(&state, Session::look_again)
}

/// Whether the file has changed since the last look. The draft stays as it is.
#[tauri::command]
pub(crate) async fn look_at_disk(state: State<'_>) -> Reply {
    state.reply(state.with_session(|review| Ok(review.look_at_disk())))
}

#[tauri::command]
pub(crate) async fn outside_change(state: State<'_>) -> Reply {
    state.reply(state.with_session(Session::outside_change))
}

#[tauri::command]
pub(crate) async fn resolve(state: State<'_>, resolution: Resolution) -> Reply {
    change(&state, |review| review.resolve(resolution))
}

#[tauri::command]
pub(crate) async fn follow_link(state: State<'_>) -> Reply {
    change(&state, Session::follow_link)
}
