//! Finding a CLI from an app that was started without the user's shell.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Failure, Program, appimage};

/// Refolders the whole search, for people who want to pin which programs Remit may start.
const ONLY_HERE: &str = "REMIT_CLI_PATH";
/// What Windows can start, in its own order. PATHEXT may add scripts that need a host, or lack some.
const ENDINGS: &[&str] = if cfg!(windows) { &[".com", ".exe", ".bat", ".cmd"] } else { &[""] };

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
pub(super) struct SearchPath {
    folders: Vec<PathBuf>,
    pinned: Option<Vec<PathBuf>>,
}

impl SearchPath {
    pub(super) fn new(login_shell_path: Option<OsString>) -> Self {
        #[cfg(windows)]
        let newer = login_shell_path.into_iter().chain(super::registry::paths());
        #[cfg(unix)]
        let newer = login_shell_path;

        let split = |list: OsString| env::split_paths(&list).collect::<Vec<_>>();
        let mut folders: Vec<PathBuf> =
            appimage::users_own("PATH").into_iter().chain(newer).flat_map(split).collect();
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
            .flat_map(|folder| ENDINGS.iter().map(move |end| folder.join(format!("{name}{end}"))))
            .filter_map(|file| which::which(file).ok())
            .partition(|file| !is_in_project(file, project));
        let failure =
            if inside.is_empty() { Failure::NotInstalled } else { Failure::InsideProject };
        outside.into_iter().next().ok_or(failure)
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

fn below_variables(folders: &[(&str, &str)]) -> impl Iterator<Item = PathBuf> {
    folders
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

/// Whether `path` is in the project, as it is written or once its links are followed.
pub fn is_inside(path: &Path, project: &Path) -> bool {
    path.starts_with(project)
        || dunce::canonicalize(path).is_ok_and(|real| real.starts_with(project))
}
