//! Claude Code.

mod mistakes;
mod protocol;
mod setup;

use super::{Agent, ProtectedFile};

const LOCAL_SETTINGS: ProtectedFile = ProtectedFile {
    folder: Some(".claude"),
    name: "settings.local.json",
    is_common_name: false,
    moved_by: None,
    description: "Claude Code’s settings",
};
const PROTECTED_FILES: &[ProtectedFile] = &[
    LOCAL_SETTINGS,
    ProtectedFile {
        name: "settings.json",
        is_common_name: true,
        moved_by: Some("CLAUDE_CONFIG_DIR"),
        ..LOCAL_SETTINGS
    },
    ProtectedFile { folder: None, name: "managed-settings.json", ..LOCAL_SETTINGS },
];

pub(super) static AGENT: Agent = Agent {
    name: "claude",
    title: "Claude Code",
    protocol: protocol::PROTOCOL,
    setup: &setup::SETUP,
    protected_files: PROTECTED_FILES,
};
