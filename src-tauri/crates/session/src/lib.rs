//! An open project: its draft, refresh, undo, anonymizing, role map and export.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

pub mod anonymizing;
pub mod diff;
pub mod draft;
pub mod export;
pub mod map;
mod session;
pub mod settings;

pub use session::{
    ActionView, Addable, ChangeView, ClientEdit, ClientView, ClientsView, DraftText, FindingView,
    GitFate, OutsideChange, Presentation, RefreshView, RemovedView, Resolution, RowView, SavedView,
    Session, SessionView, SharedReport, TraceView, UncheckedView, Version,
};
