//! Google's Gemini CLI.

mod protocol;

use super::{Agent, ProtectedFile};

const SETTINGS: ProtectedFile =
    ProtectedFile::new(".gemini", "settings.json", "Gemini CLI’s settings");

pub(super) static AGENT: Agent = Agent {
    name: "gemini",
    title: "Gemini CLI",
    protocol: protocol::PROTOCOL,
    protected_files: &[SETTINGS, ProtectedFile { name: "trustedFolders.json", ..SETTINGS }],
};
