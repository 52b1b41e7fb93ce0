//! What an agent is about to do, in the same form for every agent.

use remit_shell::{Dialect, powershell};
use serde_json::Value;

#[derive(Debug)]
pub enum Request {
    Command {
        text: String,
        dialect: Dialect,
    },
    Mcp(Box<McpCall>),
    WriteFiles {
        /// As the agent gave them, so they may be relative.
        paths: Vec<String>,
        /// Where there is no such file, the agent takes one whose path ends that way.
        may_be_endings: bool,
    },
}

/// A call of an MCP server's tool.
#[derive(Debug)]
pub struct McpCall {
    /// As the agent spells it, with the server's name first: `mcp__db__query`, `db-query`.
    pub name: String,
    pub input: Value,
    /// The files that its input names.
    pub paths: Vec<String>,
    /// The server's definition, if the event has it.
    pub server: Value,
    /// Where the agent defines its servers, from the project or from `~/`.
    pub settings_files: &'static [&'static str],
}

impl Request {
    /// For a command where nothing says which shell it is for, such as one that a person tries.
    pub fn typed(text: &str) -> Self {
        let dialect =
            if powershell::looks_like(text) { Dialect::PowerShell } else { Dialect::Bash };
        Self::Command { text: text.to_owned(), dialect }
    }
}
