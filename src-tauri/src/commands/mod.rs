//! All that the window can ask for. Each command is also listed in `build.rs` and `capabilities/`.

pub mod discover;
pub mod review;
pub mod window;

type State<'a> = tauri::State<'a, crate::state::AppState>;
