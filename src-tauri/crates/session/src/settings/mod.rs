//! What Remit remembers of the app and of each project.

mod app;
mod folder;

pub use app::{AppSettings, RecentFolder, WindowSize};
pub use folder::FolderSettings;
