//! The databases, servers and clusters that the project's own files name.

use remit_guard::{named_contexts, named_databases, named_hosts};
use remit_model::platforms::undiscovered::{DATABASE, KUBERNETES, SERVER};
use remit_session::Suggestion;

use crate::reply::Reply;
use crate::state::State;
use crate::updates::ViewUpdate;

#[tauri::command]
pub(super) async fn find_suggestions(state: State<'_>) -> Reply<ViewUpdate> {
    state.change(|session| {
        let folder = session.project().folder();
        let mut suggestions = Vec::new();
        for (platform, named) in [
            (&DATABASE, named_databases(folder)),
            (&SERVER, named_hosts(folder)),
            (&KUBERNETES, named_contexts(folder)),
        ] {
            suggestions
                .extend(named.into_iter().map(|(id, file)| Suggestion::new(platform, id, file)));
        }
        session.suggest(suggestions);
    })
}

#[tauri::command]
pub(super) async fn dismiss_suggestion(
    state: State<'_>,
    platform: String,
    id: String,
) -> Reply<ViewUpdate> {
    state.change(|session| session.dismiss_suggestion(&platform, &id))
}
