//! A CLI that the search missed, and that the user pointed out.

use std::path::{Path, PathBuf};

use remit_model::{Error, Result};
use serde::{Deserialize, Serialize};

use super::search::{self, is_in_project};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Located {
    /// As it was picked: where a link leads changes with each update of the CLI.
    file: String,
    /// The value of `REMIT_CLI_PATH`, which pins the search, when the file was picked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    under_pin: Option<String>,
}

impl Located {
    /// Checks the file without starting it.
    pub fn checked(name: &str, file: &Path, project: &Path) -> Result<Self> {
        let file = runnable(name, file, project)?.into_os_string().into_string().map_err(|_| {
            Error::bad_input("That file’s path holds bytes that are not text.")
                .hint("Move it to a folder with an ordinary name.")
        })?;
        Ok(Self { file, under_pin: search::pin() })
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// Checked at every use: the file may have gone, or lie in the project that is open now.
    pub(super) fn usable(&self, name: &str, project: &Path) -> Option<PathBuf> {
        // Whoever pins the search must not be surprised by a choice that was made without the pin.
        let has_same_pin = search::pin().is_none_or(|pin| Some(pin) == self.under_pin);
        runnable(name, Path::new(&self.file), project).ok().filter(|_| has_same_pin)
    }
}

fn runnable(name: &str, file: &Path, project: &Path) -> Result<PathBuf> {
    let shown = file.file_name().unwrap_or_default().to_string_lossy();
    if !is_named(name, &shown) {
        let usual = if cfg!(windows) { format!("{name}.exe or {name}.cmd") } else { name.into() };
        return Err(Error::bad_input(format!("“{shown}” does not look like {name}."))
            .hint(format!("Choose the file that is named {usual}, often in a folder named bin.")));
    }
    let program = which::which(file).ok().filter(|_| file.is_absolute()).ok_or_else(|| {
        Error::bad_input(format!("{} is not a program that can be started.", file.display()))
            .hint("Choose the installed program, not a download or a shortcut to it.")
    })?;
    if is_in_project(&program, project) {
        return Err(Error::bad_input(format!(
            "That {name} is inside the project folder, and Remit starts nothing from there."
        ))
        .hint("Choose a copy that is installed outside the project."));
    }
    Ok(program)
}

/// The name, and at most a version: `aws-vault` and `gh-dash` are other programs.
fn is_named(name: &str, file_name: &str) -> bool {
    let lower = file_name.to_lowercase();
    let stem = [".exe", ".cmd", ".bat"].iter().find_map(|ending| lower.strip_suffix(ending));
    let version = stem.unwrap_or(&lower).strip_prefix(name);
    version.is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || "-_.v".contains(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_carry_a_version_and_nothing_else() {
        for file in ["aws", "AWS.EXE", "aws.cmd", "aws2", "aws-v2.15.exe"] {
            assert!(is_named("aws", file), "{file}");
        }
        for file in ["", "aws-vault", "aws_completer", "awscliv2.zip", "aws.msi", "laws", "sh"] {
            assert!(!is_named("aws", file), "{file}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn only_a_program_outside_the_project_is_taken() {
        use std::fs;
        use std::os::unix::fs::{PermissionsExt, symlink};

        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let place = |folder: &str| {
            fs::create_dir_all(root.join(folder)).unwrap();
            root.join(folder).join("az")
        };
        for (folder, mode) in [("tools", 0o755), ("text", 0o644), ("project/bin", 0o755)] {
            fs::write(place(folder), "").unwrap();
            fs::set_permissions(place(folder), fs::Permissions::from_mode(mode)).unwrap();
        }
        symlink(place("project/bin"), place("link-in")).unwrap();
        symlink(place("tools"), place("project/link-out")).unwrap();
        fs::create_dir(place("folder")).unwrap();

        let project = root.join("project");
        for (folder, why) in [
            ("text", "not a program"),
            ("folder", "not a program"),
            ("missing", "not a program"),
            ("project/bin", "inside the project"),
            ("link-in", "inside the project"),
            ("project/link-out", "inside the project"),
        ] {
            let refusal = Located::checked("az", &place(folder), &project).unwrap_err();
            assert!(refusal.message.contains(why), "{folder}: {refusal}");
        }
        let located = Located::checked("az", &place("tools"), &project).unwrap();
        assert_eq!(located.usable("az", &project), Some(place("tools")));
        assert_eq!(located.usable("az", &root.join("tools")), None);
        assert_eq!(located.usable("gh", &project), None);
    }
}
