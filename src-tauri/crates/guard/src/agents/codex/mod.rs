//! OpenAI's Codex CLI.

mod protocol;
mod setup;

use super::{Agent, ProtectedFile};

const HOOKS: ProtectedFile = ProtectedFile {
    moved_by: Some("CODEX_HOME"),
    ..ProtectedFile::new(".codex", "hooks.json", "Codex’s hooks or settings")
};

pub(super) static AGENT: Agent = Agent {
    name: "codex",
    title: "Codex",
    protocol: protocol::PROTOCOL,
    setup: &setup::SETUP,
    protected_files: &[HOOKS, ProtectedFile { name: "config.toml", ..HOOKS }],
};
