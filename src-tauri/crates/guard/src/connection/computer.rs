//! All that connecting knows of the computer, and which agents are on it. Nothing is started.

use std::env;
use std::path::{Path, PathBuf};

use remit_model::{Error, ErrorKind, Result};
use remit_store::{Settings, Variables};

use super::hook_program::HookProgram;
use crate::agents::setup::{Setup, System};

/// Where installers put an agent. A window that was started from the desktop has few on its PATH.
const HOME_FOLDERS: &[&str] =
    &[".local/bin", ".npm-global/bin", ".volta/bin", ".bun/bin", "AppData/Roaming/npm"];
const SYSTEM_FOLDERS: &[&str] =
    &["/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/snap/bin"];
/// Replaces the whole search, as it does for the cloud CLIs.
const ONLY_HERE: &str = "REMIT_CLI_PATH";

pub struct Computer {
    pub variables: Variables,
    pub settings: Settings,
    /// `None` if no `remit` was found.
    pub program: Option<HookProgram>,
    pub(super) system: System,
}

impl Computer {
    pub fn this(settings: Settings) -> Self {
        let program = HookProgram::find();
        Self { variables: Variables::Inherited, settings, program, system: System::THIS }
    }

    /// Sees only what `variables` lead to. Its `remit` is made up, and cannot be started.
    pub fn simulated(variables: Variables, settings: Settings) -> Self {
        Self { variables, settings, program: Some(HookProgram::made_up()), system: System::THIS }
    }

    pub(super) fn program(&self) -> Result<&HookProgram> {
        self.program.as_ref().ok_or_else(|| {
            let message = "The “remit” program was not found beside this app or on PATH.";
            Error::new(ErrorKind::Io, message)
                .hint("Put it in the same folder as this app, then try again.")
        })
    }

    pub(super) fn has(&self, setup: &Setup) -> bool {
        (setup.user_folder)(&self.variables).is_some_and(|folder| folder.is_dir())
            || self.has_program(setup)
    }

    pub(super) fn has_program(&self, setup: &Setup) -> bool {
        let holds_one = |folder: &PathBuf| {
            setup.programs.iter().any(|name| which::which(folder.join(name)).is_ok())
        };
        self.program_folders().iter().filter(|folder| folder.is_absolute()).any(holds_one)
    }

    fn program_folders(&self) -> Vec<PathBuf> {
        let listed_in = |name| Some(env::split_paths(&self.variables.get(name)?).collect());
        if let Some(pinned) = listed_in(ONLY_HERE) {
            return pinned;
        }
        let mut folders: Vec<PathBuf> = listed_in("PATH").unwrap_or_default();
        let home = self.variables.home();
        folders.extend(HOME_FOLDERS.iter().filter_map(|it| Some(home.as_ref()?.join(it))));
        if matches!(self.variables, Variables::Inherited) {
            folders.extend(SYSTEM_FOLDERS.iter().map(Path::new).map(Path::to_owned));
        }
        folders
    }
}
