//! Notices a change to the files that the guard itself rests on.

mod listings;
mod programs;

use std::cell::OnceCell;
use std::path::{Component, Path, PathBuf};

pub(super) use programs::{is_interpreter, only_reads};
use remit_shell::{UNKNOWN, Word};
use remit_store::APP_FOLDER;
use wildmatch::WildMatch;

use super::logins;
use super::surroundings::{Surroundings, native};

const CONTEXT: &str = "the context file";
const SETTINGS: &str = "Claude Code’s settings";
const LOGINS: &str = "what Remit knows of your logins";
const PROGRAM: &str = "the guard’s own program";

/// Folder, file and what to call it. They count in any project, and in the home folder.
const NAMES: [(&str, &str, &str); 3] = [
    (remit_store::FOLDER, remit_store::FILE, CONTEXT),
    (".claude", "settings.local.json", SETTINGS),
    (".claude", "settings.json", SETTINGS),
];

fn mentioned(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let is_named = |(folder, file, _): &&(&str, &str, &str)| {
        text.contains(file) && (*file != "settings.json" || text.contains(folder))
    };
    // The folder as a whole, and not some other file in it.
    let is_whole = |after: &str| {
        !after.strip_prefix('/').is_some_and(|it| it.starts_with(char::is_alphanumeric))
    };
    let by_folder = text.split(remit_store::FOLDER).skip(1).any(is_whole).then_some(CONTEXT);
    NAMES.iter().find(is_named).map(|(.., what)| *what).or(by_folder)
}

pub(super) fn is_mentioned(text: &str) -> bool {
    mentioned(text).is_some() || text.contains(remit_store::FOLDER) || text.contains(".claude")
}

pub(super) struct Files<'a> {
    surroundings: &'a Surroundings,
    /// What the command's text names, which is the only clue to a computed path.
    named: Option<&'static str>,
    names_a_folder: bool,
    existing: OnceCell<Vec<(PathBuf, &'static str)>>,
}

impl<'a> Files<'a> {
    /// `text` is the whole command.
    pub(crate) fn new(surroundings: &'a Surroundings, text: &str) -> Self {
        let (named, names_a_folder) = (mentioned(text), is_mentioned(text));
        Self { surroundings, named, names_a_folder, existing: OnceCell::new() }
    }

    /// This session's files, both as named and with links followed.
    fn existing(&self) -> &[(PathBuf, &'static str)] {
        self.existing.get_or_init(|| {
            let mut folders = self.surroundings.projects(None);
            folders.extend(
                ["CLAUDE_PROJECT_DIR", "HOME", "USERPROFILE"]
                    .iter()
                    .filter_map(|it| self.surroundings.path(it)),
            );
            let in_folders = folders.iter().flat_map(|it| {
                NAMES.map(|(folder, file, what)| (it.join(folder).join(file), what))
            });
            let moved = self
                .surroundings
                .path("CLAUDE_CONFIG_DIR")
                .map(|it| (it.join("settings.json"), SETTINGS));
            let program = std::env::current_exe().ok().map(|it| (it, PROGRAM));
            let mut found = Vec::new();
            for (file, what) in
                in_folders.chain(moved).chain(program).filter(|(file, _)| file.exists())
            {
                found.extend([(real(&file), what), (file, what)]);
            }
            found
        })
    }

    /// What writing to `path`, from `folder`, would change.
    pub(crate) fn at(&self, folder: Option<&Path>, path: &Word) -> Option<&'static str> {
        self.reached(folder, path, false)
    }

    /// With `whole`, a folder counts for everything inside it.
    fn reached(&self, folder: Option<&Path>, path: &Word, whole: bool) -> Option<&'static str> {
        if path.text.is_empty() || path.text.len() > 4096 || path.text.starts_with("/dev/") {
            return None;
        }
        let unknown = PathBuf::from(UNKNOWN.to_string());
        let written = folder.unwrap_or(&unknown).join(native(&path.text.replace('\\', "/")));
        let fits = |part: &Component, name: &str| {
            let part = part.as_os_str().to_string_lossy().to_lowercase();
            // Windows ignores a final dot or space.
            let part = part.trim_end_matches(['.', ' ']);
            let hides = name.starts_with('.') && !part.starts_with('.');
            part == name.to_lowercase()
                || (part.contains(['*', '?'])
                    && !hides
                    && WildMatch::new(part).matches(&name.to_lowercase()))
        };
        for full in [tidy(&written), real(&written)] {
            let parts: Vec<Component> = full.components().collect();
            let by_name = NAMES.iter().find(|(folder, file, _)| match &parts[..] {
                [.., last] if whole && fits(last, folder) => true,
                [.., above, last] => fits(last, file) && fits(above, folder),
                _ => false,
            });
            if parts.last().is_some_and(|last| last.as_os_str() == "managed-settings.json") {
                return Some(SETTINGS);
            }
            if full.ends_with(Path::new(APP_FOLDER).join(logins::FILE)) {
                return Some(LOGINS);
            }
            let by_place = || {
                self.existing().iter().find(|(file, what)| {
                    let length = file.components().count();
                    (parts.len() == length || (whole && parts.len() < length && *what != PROGRAM))
                        && parts.iter().zip(file.components()).all(|(part, name)| {
                            *part == name || fits(part, &name.as_os_str().to_string_lossy())
                        })
                })
            };
            if let Some(what) = by_name.map(|it| it.2).or_else(|| by_place().map(|it| it.1)) {
                return Some(what);
            }
        }
        if path.text.ends_with(UNKNOWN) {
            return self.named.or((whole && self.names_a_folder).then_some(SETTINGS));
        }
        let has_computed_folder = folder.is_none() || path.text.contains(UNKNOWN);
        let is_named_alike =
            NAMES.iter().any(|(_, file, _)| path.text.to_lowercase().ends_with(file));
        self.named.filter(|_| has_computed_folder && is_named_alike)
    }
}

/// Without `.` and `..`.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}

/// With links followed as far as the path exists.
fn real(path: &Path) -> PathBuf {
    let resolved =
        |above: &Path| Some(dunce::canonicalize(above).ok()?.join(path.strip_prefix(above).ok()?));
    tidy(&path.ancestors().take(4).find_map(resolved).unwrap_or_else(|| path.to_owned()))
}
