//! The coding agents that can run the guard as a hook. To add one, implement [`Agent`] in a folder
//! here and name it in [`AGENTS`].

mod agent;
mod claude;

pub use agent::{Agent, Enforcement, ParsedEvent, ProtectedFile, SettingsChange};

pub static CLAUDE_CODE: &dyn Agent = &claude::ClaudeCode;

pub static AGENTS: &[&dyn Agent] = &[CLAUDE_CODE];
