//! GitHub Copilot, in its CLI and in VS Code. Both load the same hook.

mod protocol;
mod setup;

use super::{Agent, ProtectedFile};

const HOOKS: ProtectedFile = ProtectedFile::new(".github", "hooks", "Copilot’s hooks or settings");
const USERS_HOOKS: ProtectedFile =
    ProtectedFile { folder: Some(".copilot"), moved_by: Some("COPILOT_HOME"), ..HOOKS };

pub(super) static AGENT: Agent = Agent {
    name: "copilot",
    title: "GitHub Copilot",
    protocol: protocol::PROTOCOL,
    setup: &setup::SETUP,
    protected_files: &[
        HOOKS,
        ProtectedFile { name: "copilot", ..HOOKS },
        USERS_HOOKS,
        ProtectedFile { name: "config.json", ..USERS_HOOKS },
        ProtectedFile { name: "settings.json", ..USERS_HOOKS },
    ],
};
