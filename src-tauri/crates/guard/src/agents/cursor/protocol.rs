use serde_json::json;

use crate::agents::{Asks, Mode, Protocol, ShellLife};

pub(super) const PROTOCOL: Protocol = Protocol {
    project_variable: Some("CURSOR_PROJECT_DIR"),
    // Commands come by an event of their own, `beforeShellExecution`.
    guarded_tool_names: &["Write", "StrReplace", "Edit", "Delete", "ApplyPatch", "EditNotebook"],
    mcp_files: &[".cursor/mcp.json", "~/.cursor/mcp.json"],
    // `preToolUse` does not enforce an ask, and some builds skip it before a command too.
    mode: |_| Mode { asks: Asks::Never, allows: true, dialect: None, shell: ShellLife::Kept },
    answer: |_, answer, reason| {
        Some(json!({ "permission": answer, "user_message": reason, "agent_message": reason }))
    },
    briefing: |_, text| json!({ "additional_context": text }),
};
