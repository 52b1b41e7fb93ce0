//! Fake CLIs: generated shell programs that give a prepared reply to each command line.

mod aws;
mod az;
mod gcloud;
mod gh;
mod lsp;
pub mod pac;
mod unpinned;

use std::path::Path;

pub use aws::{Aws, aws, aws_cli};
pub use az::{Az, az, az_cli};
pub use gcloud::{Gcloud, gcloud, gcloud_cli};
pub use gh::{Gh, gh};
pub use lsp::LanguageServer;
pub use pac::{Pac, pac, pac_cli};
pub use unpinned::discover_unpinned;

use crate::loopback::secret::seconds_now;
pub use crate::loopback::secret::{jwt, random_secret};
use crate::sandbox::{Sandbox, quoted};

#[derive(Clone)]
pub struct Reply(String);

impl Reply {
    pub fn print(stdout: impl ToString) -> Self {
        Self(format!("printf '%s\\n' {}", quoted(stdout)))
    }

    pub fn fail(exit: u8, stderr: &str) -> Self {
        Self(format!("printf '%s\\n' {} >&2; exit {exit}", quoted(stderr)))
    }

    /// Never answers, and has a child of its own.
    pub fn hang() -> Self {
        Self::shell("sleep 600 & started $!; wait")
    }

    /// Exits 0 with bytes that are neither JSON nor UTF-8.
    pub fn garbage() -> Self {
        Self::shell(r"printf '<html>\377\376 Sign in to the guest network\033[0m\n'")
    }

    pub fn shell(commands: impl Into<String>) -> Self {
        Self(commands.into())
    }
}

/// A CLI that replies by its command line, once it is installed. A later rule beats an earlier one.
#[derive(Clone, Default)]
pub struct FakeCli(Vec<(String, Reply)>);

impl FakeCli {
    /// `pattern` must match all the arguments, joined by spaces. Only `*` is special in it.
    #[must_use]
    pub fn on(mut self, pattern: &str, reply: Reply) -> Self {
        let literals: Vec<String> = pattern.split('*').map(quoted).collect();
        self.0.push((literals.join("*"), reply));
        self
    }

    pub fn install(&self, sandbox: &Sandbox, program: &Path) {
        let rules = self.0.iter().rev();
        let arms: String =
            rules.map(|(pattern, Reply(reply))| format!("{pattern})\n{reply}\n;;\n")).collect();
        let unknown = "*) echo \"the fake has no reply to: $*\" >&2; exit 2;;";
        sandbox.install(program, &format!("case \"$*\" in\n{arms}{unknown}\nesac"));
    }
}
