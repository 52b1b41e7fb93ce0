//! All that the window can ask for. Each command is also listed in `main.rs` and `capabilities/`.

pub mod capabilities;
pub mod discover;
pub mod export;
pub mod file;
pub mod folder;
pub mod guard;
pub mod locate;
mod picker;
pub mod review;
pub mod window;

type State<'a> = tauri::State<'a, crate::state::AppState>;
