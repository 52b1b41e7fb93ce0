//! How one agent treats its hook's answers, and the shape that they take.

use remit_shell::Dialect;
use serde_json::{Value, json};

use super::Event;
use crate::verdict::Answer;

pub(crate) struct Protocol {
    /// The variable in which the agent tells its hook where it was started.
    pub project_variable: Option<&'static str>,
    /// The agent's names for the tools that the hook is installed for.
    pub guarded_tool_names: &'static [&'static str],
    /// Where its MCP servers are defined, from the project or from `~/`.
    pub mcp_files: &'static [&'static str],
    pub mode: fn(&Event) -> Mode,
    /// What the hook prints for an answer and its reason. It is not called for silence.
    pub answer: fn(&Event, Answer, &str) -> Option<Value>,
    /// What the hook prints to hand the briefing to the model.
    pub briefing: fn(&Event, &str) -> Value,
}

/// How the agent is running when it sends an event.
#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub asks: Asks,
    /// Whether the hook may approve a command.
    pub allows: bool,
    /// What its shell tool runs. `None` where that is the user's own terminal.
    pub dialect: Option<Dialect>,
    pub shell: ShellLife,
}

/// Whether a hook's question reaches a person, or else stops the call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asks {
    Always,
    /// The question is dropped if the call also writes to a file that the agent protects.
    OnlyIfPlain,
    Never,
}

/// What becomes of the shell after a command.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShellLife {
    /// Each command has a new one.
    OneCommand,
    /// The same, but the agent can go on typing into it without a word to the hook.
    TypedInto,
    /// One terminal runs them all, so it keeps variables that the hook does not get.
    Kept,
}

/// What an agent without a Bash of its own runs.
pub(super) const SYSTEM_DIALECT: Dialect =
    if cfg!(windows) { Dialect::PowerShell } else { Dialect::Bash };

/// Claude Code's shape, which Copilot and Codex have taken over.
pub(super) fn permission_decision(_: &Event, answer: Answer, reason: &str) -> Option<Value> {
    let output = json!({
        "hookEventName": "PreToolUse",
        "permissionDecision": answer,
        "permissionDecisionReason": reason,
    });
    Some(json!({ "hookSpecificOutput": output }))
}

/// Claude Code's shape, which the others but Cursor have taken over.
pub(super) fn additional_context(event: &Event, text: &str) -> Value {
    json!({ "hookSpecificOutput": { "hookEventName": event.name(), "additionalContext": text } })
}
