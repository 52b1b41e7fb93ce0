//! Google's Gemini CLI.

mod protocol;
mod setup;

use super::{Agent, ProtectedFile};

const SETTINGS: ProtectedFile =
    ProtectedFile::new(".gemini", "settings.json", "Gemini CLI’s settings");

pub(super) static AGENT: Agent = Agent {
    name: "gemini",
    title: "Gemini CLI",
    protocol: protocol::PROTOCOL,
    setup: &setup::SETUP,
    protected_files: &[SETTINGS, ProtectedFile { name: "trustedFolders.json", ..SETTINGS }],
};
