//! All that the window can ask for. Each command is also listed in `main.rs` and `capabilities/`.

pub(crate) mod capabilities;
pub(crate) mod discover;
pub(crate) mod export;
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod guard;
pub(crate) mod locate;
mod picker;
pub(crate) mod review;
pub(crate) mod window;

type State<'a> = tauri::State<'a, crate::state::AppState>;
