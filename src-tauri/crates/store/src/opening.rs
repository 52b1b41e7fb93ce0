//! Which project a person means by what they picked, dropped or typed.

use std::path::{Component, Path, PathBuf};

use remit_model::{Error, Result};

use crate::{FOLDER, Project};

/// A folder means itself. A file, or any part of `.ravenclaude`, means the project around it.
pub fn project_meant_by(path: &Path) -> Result<Project> {
    // Links are kept where they can be: `.ravenclaude` may be one that leads out of its project.
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let full = if goes_up { dunce::canonicalize(path) } else { std::path::absolute(path) };
    let Some(full) = full.ok().filter(|full| full.exists()) else { return Project::open(path) };
    let is_in_own_folder = full.ancestors().any(is_own_folder);
    if full.is_dir() && !is_in_own_folder {
        return Project::open(&full);
    }
    // A home that is kept in git does not make every download part of a project.
    let home = std::env::home_dir().filter(|_| !is_in_own_folder);
    let mut around = full.ancestors().take_while(|folder| Some(*folder) != home.as_deref());
    Project::open(around.find(|folder| is_project(folder)).unwrap_or(&full))
}

/// Several things that were dropped together, which must all mean one project.
pub fn project_meant_by_all(paths: &[PathBuf]) -> Result<Project> {
    let (first, others) =
        paths.split_first().ok_or_else(|| Error::bad_input("Nothing was dropped."))?;
    let first = project_meant_by(first)?;
    if others.iter().all(|other| project_meant_by(other).as_ref() == Ok(&first)) {
        return Ok(first);
    }
    Err(Error::bad_input("Remit opens one project at a time.").hint("Drop a single folder."))
}

fn is_own_folder(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FOLDER))
}

fn is_project(folder: &Path) -> bool {
    !is_own_folder(folder) && (folder.join(FOLDER).is_dir() || folder.join(".git").exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree() -> (tempfile::TempDir, PathBuf) {
        let files = [
            "repo/.git/config",
            "repo/src/main.rs",
            "repo/app/.ravenclaude/environment-context.md",
            "repo/app/.ravenclaude/runs/1.log",
            "repo/app/README.md",
            "loose/notes.txt",
        ];
        let scratch = remit_test_support::folder_with(&files.map(|file| (file, "")));
        let root = dunce::canonicalize(scratch.path()).unwrap();
        (scratch, root)
    }

    #[test]
    fn a_folder_means_itself_and_a_part_means_its_project() {
        let (_scratch, root) = tree();
        for (given, meant) in [
            ("repo", "repo"),
            ("repo/src", "repo/src"),
            ("loose", "loose"),
            ("repo/src/main.rs", "repo"),
            ("repo/app/README.md", "repo/app"),
            ("repo/app/.ravenclaude", "repo/app"),
            ("repo/app/.ravenclaude/", "repo/app"),
            ("repo/app/.ravenclaude/runs", "repo/app"),
            ("repo/app/.ravenclaude/environment-context.md", "repo/app"),
            ("repo/app/.ravenclaude/../../src", "repo/src"),
        ] {
            let project = project_meant_by(&root.join(given)).unwrap();
            assert_eq!(project.folder(), root.join(meant), "{given}");
        }
    }

    #[test]
    fn what_means_no_single_project_is_explained() {
        let (_scratch, root) = tree();
        let outcome = |given: &[&str]| {
            project_meant_by_all(&Vec::from_iter(given.iter().map(|path| root.join(path))))
        };
        let cases: [(&[&str], &str); 3] = [
            (&["loose/notes.txt"], "is not a folder"),
            (&["repo/gone"], "does not exist"),
            (&["repo", "loose"], "one project at a time"),
        ];
        for (given, why) in cases {
            assert!(outcome(given).unwrap_err().message.contains(why), "{given:?}");
        }
        assert_eq!(outcome(&["repo/src/main.rs", "repo"]).unwrap().folder(), root.join("repo"));
    }
}
