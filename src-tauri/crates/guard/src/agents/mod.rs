//! The coding agents that can run the guard as a hook. To add one, describe it as an [`Agent`] in a
//! folder here and name it in [`AGENTS`].

mod agent;
mod claude;
mod codex;
mod copilot;
mod cursor;
mod event;
mod gemini;
mod protocol;
pub(crate) mod setup;

pub use agent::Agent;
pub(crate) use agent::ProtectedFile;
pub(crate) use event::{Content, Event};
pub(crate) use protocol::{Asks, Mode, Protocol, ShellLife};

pub static CLAUDE_CODE: &Agent = &claude::AGENT;

pub static AGENTS: &[&Agent] =
    &[CLAUDE_CODE, &copilot::AGENT, &codex::AGENT, &gemini::AGENT, &cursor::AGENT];

/// Copilot and Cursor also run the hooks in Claude Code's settings, and treat the answers their own
/// way. `None` if the event is Claude Code's own.
pub(crate) fn borrower_of_claudes_hook(
    event: &Event,
    variables: &remit_store::Variables,
) -> Option<&'static Agent> {
    let is_copilot_cli =
        variables.get("COPILOT_CLI").is_some() && event.json["permission_mode"].is_null();
    if !event.json["cursor_version"].is_null() || event.tool() == "Shell" {
        Some(&cursor::AGENT)
    } else if is_copilot_cli || event.is_for_vs_codes_terminal() {
        Some(&copilot::AGENT)
    } else {
        None
    }
}

pub fn agent_named(name: &str) -> Option<&'static Agent> {
    AGENTS.iter().copied().find(|agent| agent.name == name)
}
