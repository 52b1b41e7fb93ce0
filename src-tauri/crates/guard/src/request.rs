//! What an agent is about to do, in the same form for every agent.

use remit_shell::{Dialect, powershell};

#[derive(Debug)]
pub enum Request {
    Command {
        text: String,
        dialect: Dialect,
    },
    WriteFiles {
        /// As the agent gave them, so they may be relative.
        paths: Vec<String>,
        /// Where there is no such file, the agent takes one whose path ends that way.
        may_be_endings: bool,
    },
}

impl Request {
    /// For a command where nothing says which shell it is for, such as one that a person tries.
    pub fn typed(text: &str) -> Self {
        let dialect =
            if powershell::looks_like(text) { Dialect::PowerShell } else { Dialect::Bash };
        Self::Command { text: text.to_owned(), dialect }
    }
}
