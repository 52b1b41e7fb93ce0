use remit_shell::Dialect;

use crate::agents::protocol::{additional_context, permission_decision};
use crate::agents::{Asks, Event, Mode, Protocol, ShellLife};

pub(super) const GUARDED_TOOL_NAMES: [&str; 8] =
    ["Bash", "PowerShell", "Monitor", "Edit", "Write", "MultiEdit", "NotebookEdit", "mcp__.*"];

pub(super) const PROTOCOL: Protocol = Protocol {
    project_variable: Some("CLAUDE_PROJECT_DIR"),
    guarded_tool_names: &GUARDED_TOOL_NAMES,
    mcp_files: &[".mcp.json", "~/.claude.json"],
    mode,
    answer: permission_decision,
    briefing: additional_context,
};

fn mode(event: &Event) -> Mode {
    let name = event.json["permission_mode"].as_str().unwrap_or("default");
    // If a call writes to a path such as `.claude/`, Claude Code puts its own question in the place
    // of the hook's. `bypassPermissions` and `auto` then answer that one themselves.
    let leaves_questions_to_user = matches!(name, "default" | "acceptEdits" | "plan" | "dontAsk");
    Mode {
        asks: if leaves_questions_to_user { Asks::Always } else { Asks::OnlyIfPlain },
        allows: name != "plan" && event.input()["dangerouslyDisableSandbox"] != true,
        dialect: Some(Dialect::Bash),
        shell: ShellLife::OneCommand,
    }
}
