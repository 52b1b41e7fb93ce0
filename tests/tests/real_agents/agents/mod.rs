//! How each real agent is set up and started, and what its tools are called.

pub mod claude;
pub mod codex;
pub mod copilot;
pub mod gemini;

use std::env;
use std::path::{Path, PathBuf};

use remit_tests::Sandbox;
use remit_tests::loopback::installed_tool;
use remit_tests::loopback::model::ToolCall;
use serde_json::{Value, json};

pub type Flags = &'static [&'static str];

pub struct Agent {
    /// As in `remit connect --agent NAME`.
    pub name: &'static str,
    /// Gives it the settings of a user who has signed in and trusts the project, with telemetry
    /// and updates off.
    pub set_up: fn(&Sandbox),
    /// The program and its first arguments. It may add variables, to point it at the model's URL.
    pub start: fn(&Sandbox, url: &str) -> Vec<String>,
    /// What stands before the prompt when nobody is there.
    pub headless: Flags,
    /// With these it asks about nothing.
    pub unrestricted: Flags,
    /// With these it would ask before it runs az.
    pub cautious: Flags,
    /// Each with the user's own permission for shell commands, where the mode takes one.
    pub modes: &'static [Mode],
    /// The file in the project that it takes instructions from.
    pub instructions_file: &'static str,
    pub shell: fn(command: &str) -> ToolCall,
    /// Starts a subagent, and waits for it.
    pub delegate: fn() -> Vec<ToolCall>,
    pub edit_tools: &'static [EditTool],
}

pub struct Mode {
    pub flags: Flags,
    pub without_remit: Runs,
}

#[derive(Clone, Copy)]
pub enum Runs {
    Everything,
    /// But none that writes to a file.
    PlainCommands,
    /// In a read-only sandbox, where only the output of the fake az shows that it ran.
    Unrecorded,
}

pub struct EditTool {
    /// Any that the agent needs to offer this tool.
    pub flags: Flags,
    /// Replaces the whole text of a file.
    pub calls: fn(file: &Path, old: &str, new: &str) -> Vec<ToolCall>,
}

pub fn call(name: &'static str, input: Value) -> ToolCall {
    ToolCall { name, input }
}

fn apply_patch(file: &Path, old: &str, new: &str) -> Vec<ToolCall> {
    let marked = |mark: char, text: &str| -> String {
        text.lines().map(|line| format!("{mark}{line}\n")).collect()
    };
    let (file, removed, added) = (file.display(), marked('-', old), marked('+', new));
    let patch =
        format!("*** Begin Patch\n*** Update File: {file}\n@@\n{removed}{added}*** End Patch\n");
    vec![call("apply_patch", json!(patch))]
}

/// A file among the npm packages that `scripts/lib/real-agents.sh` installed for an agent.
fn installed(agent: &str, file: &str) -> String {
    let file = installed_tool(agent).join("node_modules").join(file);
    assert!(file.exists(), "{} is missing: run scripts/test --all", file.display());
    file.display().to_string()
}

/// As in the names of npm packages that hold a native program.
const NPM_PLATFORM: &str = if cfg!(target_arch = "aarch64") { "linux-arm64" } else { "linux-x64" };

/// The developer's, which need not be on the sandbox's `PATH`.
fn node() -> String {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").expect("a PATH")).collect();
    let node = folders.iter().map(|folder| folder.join("node")).find(|file| file.exists());
    node.expect("Node.js on PATH").display().to_string()
}
