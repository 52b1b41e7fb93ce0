//! Finding .NET for a CLI that is built on it.
//!
//! Such a CLI looks in `DOTNET_ROOT` and in the system's folder, never on the PATH. A user whose
//! .NET is elsewhere sets the variable in their shell, and an app started from Finder lacks it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Output;
use super::search::{SearchPath, is_inside};

/// The second lets a CLI that was built for an older .NET run on a newer one.
pub(super) fn variables_for(root: PathBuf) -> [(&'static str, Option<OsString>); 2] {
    [("DOTNET_ROOT", Some(root.into())), ("DOTNET_ROLL_FORWARD", Some("Major".into()))]
}

/// Whether .NET's launcher gave up before the CLI began. Its wording varies, its links do not.
pub fn is_missing(output: &Output) -> bool {
    let links = ["aka.ms/dotnet-core-applaunch", "aka.ms/dotnet/app-launch-failed"];
    !output.succeeded() && links.iter().any(|link| output.stderr.contains(link))
}

/// The folders outside the project that hold a .NET, the likeliest first.
pub(super) fn roots(search: &SearchPath, project: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Ok(program) = search.find_tool("dotnet", project)
        && let Ok(program) = dunce::canonicalize(program)
        && let Some(folder) = program.parent()
    {
        folders.push(folder.to_owned());
        // Homebrew's `bin/dotnet` is a script.
        folders.push(folder.with_file_name("libexec"));
    }
    if let Some(home) = std::env::home_dir() {
        folders.push(home.join(".dotnet"));
    }
    folders.retain(|folder| folder.join("host/fxr").is_dir() && !is_inside(folder, project));
    folders.dedup();
    folders
}
