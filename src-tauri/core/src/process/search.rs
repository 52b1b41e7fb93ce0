//! Finding a CLI from an app that was started without the user's shell.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::child::{Job, Output};
use super::{Failure, Program};

/// Replaces the whole search, for people who want to pin which programs Remit may start.
const ONLY_HERE: &str = "REMIT_CLI_PATH";
const MARKER: &str = "REMIT-PATH";

const UNIX_FOLDERS: &[&str] = &[
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/snap/bin",
    "/run/current-system/sw/bin",
    "/usr/bin",
    "/bin",
];
const HOME_FOLDERS: &[&str] =
    &[".local/bin", "bin", ".nix-profile/bin", ".local/share/mise/shims", ".asdf/shims"];
const TOOL_FOLDERS: &[&str] = &[".cargo/bin", "go/bin", ".dotnet/tools"];
const GO_FOLDER: &str = "/usr/local/go/bin";
const WINDOWS_FOLDERS: &[(&str, &str)] = &[
    ("LOCALAPPDATA", r"Microsoft\WinGet\Links"),
    ("USERPROFILE", r"scoop\shims"),
    ("ProgramData", r"chocolatey\bin"),
];

/// The folders to search, in order.
#[cfg_attr(test, derive(Default))]
pub(super) struct SearchPath {
    folders: Vec<PathBuf>,
    pinned: Option<Vec<PathBuf>>,
}

/// Asks the login shell for its PATH. `None` where there is no shell to ask, or no need.
pub(super) fn login_shell_job() -> Option<Job> {
    let shell = PathBuf::from(env::var_os("SHELL")?);
    (cfg!(unix) && shell.is_absolute() && env::var_os(ONLY_HERE).is_none()).then(|| Job {
        file: shell,
        args: login_shell_args(),
        env: Vec::new(),
        deadline: Duration::from_secs(5),
        output_cap_mib: 1,
    })
}

pub(crate) fn login_shell_args() -> Vec<String> {
    // Through sh, because fish expands `$PATH` to a list, and by its full path, because the PATH
    // may lead into a project. The markers fence off whatever the user's start-up files print.
    let script = format!(r#"/bin/sh -c 'printf "{MARKER}%s{MARKER}" "$PATH"'"#);
    vec!["-i".into(), "-l".into(), "-c".into(), script]
}

impl SearchPath {
    pub(super) fn new(login_shell: Option<Output>) -> Self {
        let split = |list: OsString| env::split_paths(&list).collect::<Vec<_>>();
        let shell_path = login_shell.and_then(|output| {
            output.stdout.split(MARKER).nth(1).map(|path| OsString::from(path.trim()))
        });
        let mut folders: Vec<PathBuf> =
            env::var_os("PATH").into_iter().chain(shell_path).flat_map(split).collect();
        if cfg!(windows) {
            folders.extend(below_variables(WINDOWS_FOLDERS));
        } else {
            if let Some(home) = env::home_dir() {
                folders.extend(HOME_FOLDERS.iter().map(|folder| home.join(folder)));
            }
            folders.extend(UNIX_FOLDERS.iter().map(PathBuf::from));
        }
        Self { folders, pinned: env::var_os(ONLY_HERE).map(split) }
    }

    /// The first match outside the project, whose files are not to be trusted.
    pub(super) fn find(&self, program: &Program, project: &Path) -> Result<PathBuf, Failure> {
        self.find_also_in(below_variables(program.install_folders), program.name, project)
    }

    /// The same for a developer's tool, which a language's own installer may have put in place.
    pub(super) fn find_tool(&self, name: &str, project: &Path) -> Result<PathBuf, Failure> {
        let home = env::home_dir();
        let in_home = TOOL_FOLDERS.iter().filter_map(|folder| Some(home.as_ref()?.join(folder)));
        self.find_also_in(in_home.chain([GO_FOLDER.into()]), name, project)
    }

    fn find_also_in(
        &self,
        own: impl Iterator<Item = PathBuf>,
        name: &str,
        project: &Path,
    ) -> Result<PathBuf, Failure> {
        let folders = self
            .pinned
            .clone()
            .unwrap_or_else(|| self.folders.iter().cloned().chain(own).collect());
        let (outside, inside): (Vec<_>, Vec<_>) = folders
            .iter()
            .filter(|folder| folder.is_absolute())
            // `which` applies PATHEXT, and so finds `az.cmd`.
            .filter_map(|folder| which::which(folder.join(name)).ok())
            .partition(|file| !is_in_project(file, project));
        outside.into_iter().next().ok_or(match inside.is_empty() {
            true => Failure::NotInstalled,
            false => Failure::InsideProject,
        })
    }

    /// Finds nothing.
    pub(super) fn nowhere() -> Self {
        Self { folders: Vec::new(), pinned: Some(Vec::new()) }
    }

    /// A CLI needs the wider PATH too, to find its own interpreter.
    pub(super) fn for_child(&self, project: &Path) -> OsString {
        let mut folders: Vec<&PathBuf> = Vec::new();
        for folder in self.pinned.iter().flatten().chain(&self.folders) {
            let usable = folder.is_absolute() && env::join_paths([folder]).is_ok();
            if usable && !folders.contains(&folder) && !is_inside(folder, project) {
                folders.push(folder);
            }
        }
        env::join_paths(folders).unwrap_or_default()
    }
}

fn below_variables(places: &[(&str, &str)]) -> impl Iterator<Item = PathBuf> {
    places
        .iter()
        .filter_map(|(variable, below)| Some(PathBuf::from(env::var_os(variable)?).join(below)))
}

/// What the search is pinned to, if it is.
pub(super) fn pin() -> Option<String> {
    env::var_os(ONLY_HERE).map(|folders| folders.to_string_lossy().into_owned())
}

/// A link that the project holds counts too, wherever it leads.
pub(super) fn is_in_project(file: &Path, project: &Path) -> bool {
    is_inside(file, project) || file.parent().is_some_and(|folder| is_inside(folder, project))
}

/// By its own path or by where it leads.
pub(crate) fn is_inside(path: &Path, project: &Path) -> bool {
    path.starts_with(project)
        || dunce::canonicalize(path).is_ok_and(|real| real.starts_with(project))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    /// <https://github.com/djc/gcp_auth/pull/113>
    #[test]
    fn finds_a_cmd_launcher_by_its_bare_name() {
        let [folder, project] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("gcloud.cmd"), "@echo off").unwrap();
        let search = SearchPath { folders: Vec::new(), pinned: Some(vec![folder.path().into()]) };
        let gcloud = crate::probes::CLIS.iter().find(|cli| cli.program.name == "gcloud").unwrap();
        let found = search.find(gcloud.program, project.path()).unwrap();
        assert!(found.file_name().unwrap().eq_ignore_ascii_case("gcloud.cmd"));
    }
}
