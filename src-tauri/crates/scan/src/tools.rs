//! The licence and duplication tools. They are looked for, and never started or installed.

use remit_process::Machine;
use serde::Serialize;
use ts_rs::TS;

use super::repository::Repository;

const LICENCES: &str = "licence checking";

/// Name, use and install command.
const TOOLS: [(&str, &str, &str); 5] = [
    ("license-checker", LICENCES, "npm install -g license-checker"),
    ("pip-licenses", LICENCES, "pip install pip-licenses"),
    ("cargo-license", LICENCES, "cargo install cargo-license"),
    ("go-licenses", LICENCES, "go install github.com/google/go-licenses/v2@latest"),
    ("jscpd", "duplication checking", "npm install -g jscpd"),
];
const PROJECT_FOLDERS: &[&str] =
    &["node_modules/.bin", ".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum ToolStatus {
    Available,
    NotInstalled,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScanTool {
    pub name: &'static str,
    pub purpose: &'static str,
    pub status: ToolStatus,
    pub install: &'static str,
    /// `PATH`, or the project's folder that has it.
    pub source: Option<&'static str>,
    /// What the user goes without, as a sentence.
    pub note: Option<&'static str>,
}

pub(super) async fn find(repository: &Repository, machine: &Machine) -> Vec<ScanTool> {
    let root = repository.files.root();
    let folders: Vec<&str> =
        PROJECT_FOLDERS.iter().copied().filter(|it| repository.has(it)).collect();
    let mut tools = Vec::new();
    for (name, purpose, install) in TOOLS {
        let mut source =
            folders.iter().copied().find(|it| which::which(root.join(it).join(name)).is_ok());
        if source.is_none() {
            source = machine.find(name, root).await.map(|_| "PATH");
        }
        let status =
            if source.is_some() { ToolStatus::Available } else { ToolStatus::NotInstalled };
        let note = (source.is_none() && purpose != LICENCES)
            .then_some("Duplication checking is unavailable.");
        tools.push(ScanTool { name, purpose, status, install, source, note });
    }
    tools
}
