//! Cursor, as its documentation describes it.

mod protocol;
mod setup;

use super::{Agent, ProtectedFile};

pub(super) static AGENT: Agent = Agent {
    name: "cursor",
    title: "Cursor",
    protocol: protocol::PROTOCOL,
    setup: &setup::SETUP,
    protected_files: &[ProtectedFile::new(".cursor", "hooks.json", "Cursor’s hooks")],
};
