//! What an agent is about to do, in the same form for every agent.

use remit_shell::powershell;

#[derive(Debug)]
pub enum Request {
    Command {
        text: String,
        dialect: Dialect,
    },
    /// The paths are as the agent gave them, so they may be relative.
    WriteFiles(Vec<String>),
}

#[derive(Debug, Clone, Copy)]
pub enum Dialect {
    Bash,
    PowerShell,
}

impl Request {
    /// For a command that a person typed to try it, where nothing says which shell it is for.
    pub fn typed(text: &str) -> Self {
        let dialect =
            if powershell::looks_like(text) { Dialect::PowerShell } else { Dialect::Bash };
        Self::Command { text: text.to_owned(), dialect }
    }
}
