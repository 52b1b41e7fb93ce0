mod git;
mod pointer;
mod round_trip;
#[cfg(unix)]
mod shells;
mod status;
#[cfg(unix)]
mod windows_form;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use remit_store::{Settings, Variables};
use serde_json::Value;
use tempfile::TempDir;

use super::*;
use crate::agent_named;

/// What a shell, an agent or git could take for more than text.
const ODD: &str = if cfg!(windows) {
    "Ann's ‘a’ $HOME %PATH% [x]"
} else {
    "Ann's \"a\" ‘b’ $HOME ${A:-b} `id` %PATH% \\\\ [x]*!"
};

/// A home, a project and a `remit`, all under odd names.
struct Scratch {
    root: PathBuf,
    project: Project,
    computer: Computer,
    _folder: TempDir,
}

impl Scratch {
    fn new() -> Self {
        Self::named(ODD)
    }

    fn named(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap().join(name);
        for name in ["home", "project"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        let project = Project::open(&root.join("project")).unwrap();
        let computer =
            Computer::simulated(Variables::only_home(root.join("home")), Settings::default());
        let mut scratch = Self { root, project, computer, _folder: folder };
        scratch.install_remit("apps");
        scratch
    }

    /// It prints its arguments.
    fn install_remit(&mut self, folder: &str) -> PathBuf {
        let program = self.root.join(folder).join(format!("remit{}", std::env::consts::EXE_SUFFIX));
        fs::create_dir_all(self.root.join(folder)).unwrap();
        // A link, since a script that was just written can be busy in another test's fork.
        #[cfg(unix)]
        std::os::unix::fs::symlink(
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/connection/tests/print-arguments"),
            &program,
        )
        .unwrap();
        #[cfg(windows)]
        fs::write(&program, "").unwrap();
        self.computer.program = Some(HookProgram::at(&program));
        program
    }

    fn open(&mut self, folder: &str) {
        fs::create_dir_all(self.root.join(folder)).unwrap();
        self.project = Project::open(&self.root.join(folder)).unwrap();
    }

    fn put(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.text(file)).unwrap()
    }

    /// Every folder, and every file with its bytes.
    fn everything(&self) -> BTreeMap<PathBuf, Option<String>> {
        let (mut all, mut folders) = (BTreeMap::new(), vec![self.root.clone()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap().flatten() {
                let bytes = fs::read(entry.path()).ok().map(|it| it.escape_ascii().to_string());
                all.insert(entry.path().strip_prefix(&self.root).unwrap().to_owned(), bytes);
                folders.extend(entry.file_type().unwrap().is_dir().then(|| entry.path()));
            }
        }
        all
    }

    #[track_caller]
    fn git(&self, folder: &str, line: &str) -> String {
        let mut git = Command::new(which::which("git").unwrap());
        git.env_clear().env("HOME", self.root.join("home")).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args([
            "-c",
            "user.name=Ann",
            "-c",
            "user.email=ann@example.com",
            "-c",
            "maintenance.auto=false",
        ]);
        let output =
            git.args(line.split(' ')).current_dir(self.root.join(folder)).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Sends the agent's hook to the user's own file.
    fn track_file_of(&self, agent: &Agent) {
        let folder = self.project.folder().strip_prefix(&self.root).unwrap().to_str().unwrap();
        self.put(&format!("{folder}/{}", agent.setup.project_file), "{\"version\": 1}");
        self.git(folder, "init -q");
        self.git(folder, "add -f .");
    }

    #[track_caller]
    fn connect(&self, agent: &'static Agent) {
        connect(agent, &self.project, &self.computer).unwrap();
    }

    #[track_caller]
    fn disconnect(&self, agent: &'static Agent) {
        disconnect(agent, &self.project, &self.computer).unwrap();
    }

    fn status(&self, agent: &'static Agent) -> AgentStatus {
        super::status(agent, &self.project, &self.computer)
    }

    #[track_caller]
    fn expect(&self, agent: &'static Agent, state: ConnectionState, cause: &str) {
        let status = self.status(agent);
        let message = status.problem.as_ref().map_or("", |problem| &problem.message);
        assert!(status.state == state && message.contains(cause), "{status:#?}");
    }

    /// Connected, or waiting only for the user's trust.
    #[track_caller]
    fn expect_in_place(&self, agent: &'static Agent) {
        match agent.name {
            "codex" | "gemini" => self.expect(agent, ConnectionState::Blocked, "trust"),
            _ => self.expect(agent, ConnectionState::Connected, ""),
        }
    }
}

fn agent(name: &str) -> &'static Agent {
    agent_named(name).unwrap()
}

fn file_of(agent: &Agent) -> String {
    format!("project/{}", agent.setup.project_file)
}

fn users_file_of(agent: &Agent) -> String {
    format!("home/.{}/{}", agent.name, agent.setup.user_file)
}

fn as_json(path: &Path) -> String {
    Value::from(path.to_str().unwrap()).to_string()
}
