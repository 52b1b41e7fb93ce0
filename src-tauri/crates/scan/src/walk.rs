//! The scan's one walk over a project. It looks at names only and follows no link.

use std::collections::BTreeMap;
use std::fs::{self, FileType};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::{iter, mem};

use ignore::gitignore::Gitignore;
use rayon::Scope;
use remit_model::lock;
use remit_store::files::{Files, LARGEST_FILE, LINK_LOOP, NOT_A_FILE, TOO_DEEP};
use remit_store::{git, read_bytes};

use super::names::{self, FileKind, Marker};
use super::paths;

const MOST_FILES: usize = 1_000_000;
/// Each path is matched against every `.gitignore` above it.
const DEEPEST: usize = 64;

/// The files that the scan cares about. Paths are sorted shallowest first.
#[derive(Default)]
pub(super) struct Tree {
    pub markers: Vec<MarkerFile>,
    /// Source files by language, without fixtures and hidden folders.
    pub sources: BTreeMap<&'static str, Vec<String>>,
    /// Scripts that are no sources: batch files, and shell files in hidden folders.
    pub other_scripts: Vec<String>,
    /// True also if the only code is in examples.
    pub has_code: bool,
    /// By the folder of each `.gitignore`.
    ignore_rules: BTreeMap<String, Arc<IgnoreRules>>,
}

pub(super) struct MarkerFile {
    pub path: String,
    pub marker: Marker,
    pub is_fixture: bool,
}

impl Tree {
    /// The project's own, without fixtures.
    pub(crate) fn own(&self, marker: Marker) -> impl Iterator<Item = &str> {
        let own = self.markers.iter().filter(move |it| it.marker == marker && !it.is_fixture);
        own.map(|it| it.path.as_str())
    }

    pub(crate) fn sources_of(&self, language: &str) -> &[String] {
        self.sources.get(language).map_or(&[], Vec::as_slice)
    }

    /// Whether the project's `.gitignore` files name this folder, which need not exist.
    pub(crate) fn ignores(&self, folder: &str) -> bool {
        let nearest = paths::upward(folder).skip(1).find_map(|above| self.ignore_rules.get(above));
        nearest.is_some_and(|rules| rules.ignore(folder, true))
    }

    fn absorb(&mut self, other: Self) {
        self.ignore_rules.extend(other.ignore_rules);
        self.markers.extend(other.markers);
        self.other_scripts.extend(other.other_scripts);
        self.has_code |= other.has_code;
        for (language, paths) in other.sources {
            self.sources.entry(language).or_default().extend(paths);
        }
    }
}

pub(super) fn walk(files: &Files) -> Tree {
    walk_at_most(files, MOST_FILES)
}

pub(super) fn walk_at_most(files: &Files, limit: usize) -> Tree {
    let walk = Walk { files, limit, seen: AtomicUsize::new(0), tree: Mutex::default() };
    rayon::scope(|scope| walk.folder(scope, "", None));
    if walk.seen.into_inner() > limit {
        files.warn(".", "It holds more than the limit of 1,000,000 files, so some were left out.");
    }
    let mut tree = mem::take(&mut *lock(&walk.tree));
    tree.markers.sort_by_cached_key(|it| (paths::depth(&it.path), it.path.clone()));
    for paths in tree.sources.values_mut() {
        paths.sort_unstable();
        paths.sort_by_cached_key(|path| paths::depth(path));
    }
    tree
}

/// The `ignore` crate's own walker would open a `.gitignore` that is a pipe, and wait for ever.
struct Walk<'a> {
    files: &'a Files,
    limit: usize,
    seen: AtomicUsize,
    tree: Mutex<Tree>,
}

/// A folder's `.gitignore` and those above it. Only the project's own count, so every computer
/// sees the same project.
struct IgnoreRules {
    own: Gitignore,
    /// Where, in a path, the part below that folder starts.
    start: usize,
    above: Option<Arc<IgnoreRules>>,
}

impl IgnoreRules {
    fn ignore(&self, path: &str, is_folder: bool) -> bool {
        let nearest_first = iter::successors(Some(self), |rules| rules.above.as_deref());
        let mut matches = nearest_first.map(|it| it.own.matched(&path[it.start..], is_folder));
        matches.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }
}

impl Walk<'_> {
    fn folder<'s>(&'s self, scope: &Scope<'s>, folder: &str, above: Option<Arc<IgnoreRules>>) {
        if paths::depth(folder) >= DEEPEST {
            return self.files.warn(folder, TOO_DEEP);
        }
        let entries = self.entries(folder);
        let gitignore = entries.iter().find(|(name, _)| name == ".gitignore");
        let mut found = Tree::default();
        let rules = match gitignore.and_then(|(_, kind)| self.gitignore(folder, *kind)) {
            Some(own) => {
                let start = paths::below(folder, "").len();
                let rules = Arc::new(IgnoreRules { own, start, above });
                found.ignore_rules.insert(folder.to_owned(), Arc::clone(&rules));
                Some(rules)
            }
            None => above,
        };
        let is_hidden = names::is_hidden(folder);
        let is_fixture = is_hidden || names::is_fixture(folder);
        for (name, kind) in &entries {
            // Matching ignore rules is the costly part, so names that tell nothing go first. Of a
            // fixture's sources, one is enough to show that there is code.
            let wants_sources = !(is_hidden || (is_fixture && found.has_code));
            let file = if kind.is_dir() { FileKind::default() } else { names::of_file(name) };
            let is_hidden_script =
                is_hidden && matches!(file.language, Some("shell" | "powershell"));
            let is_other_script = (is_hidden_script || names::is_batch(name))
                && !names::is_fixture(folder)
                && !names::is_worktree(folder);
            let is_telling = !kind.is_file()
                || is_other_script
                || file.marker.is_some()
                || (wants_sources && file.language.is_some());
            if !is_telling || (kind.is_dir() && names::is_installed(name)) {
                continue;
            }
            let path = paths::below(folder, name);
            if rules.as_ref().is_some_and(|rules| rules.ignore(&path, kind.is_dir())) {
                continue;
            }
            let Some(is_folder) = self.is_folder(&path, *kind) else { continue };
            if let Some(marker) = if is_folder { names::of_folder(name) } else { file.marker } {
                let is_fixture = is_fixture || (marker.is_manifest() && names::is_tests(folder));
                found.markers.push(MarkerFile { path: path.clone(), marker, is_fixture });
            }
            if is_other_script && !is_folder {
                found.other_scripts.push(path.clone());
            }
            if kind.is_dir() {
                let rules = rules.clone();
                scope.spawn(move |scope| self.folder(scope, &path, rules));
            } else if let Some(language) = file.language.filter(|_| !is_folder) {
                found.has_code |= !is_hidden;
                if !is_fixture {
                    found.sources.entry(language).or_default().push(path);
                }
            }
        }
        lock(&self.tree).absorb(found);
    }

    /// As many as the limit still allows.
    fn entries(&self, folder: &str) -> Vec<(String, FileType)> {
        let listing = fs::read_dir(self.files.root().join(folder))
            .map_err(|error| self.files.cannot_read(folder.as_ref(), &error));
        let entries = listing.into_iter().flatten().map_while(Result::ok);
        let named = entries
            .filter_map(|it| Some((it.file_name().into_string().ok()?, it.file_type().ok()?)));
        let has_room = || self.seen.fetch_add(1, Ordering::Relaxed) < self.limit;
        named.take_while(|(_, kind)| kind.is_dir() || has_room()).collect()
    }

    fn gitignore(&self, folder: &str, kind: FileType) -> Option<Gitignore> {
        let path = self.files.root().join(folder).join(".gitignore");
        // Git does not follow a link here either.
        let read = if kind.is_file() { read_bytes(&path, LARGEST_FILE) } else { Ok(None) };
        let Ok(Some(bytes)) = read else {
            let message = "It is not an ordinary file of up to 2 MiB, so it was not obeyed.";
            self.files.warn(&path, message);
            return None;
        };
        Some(git::ignore_rules(".".as_ref(), &encoding_rs::UTF_8.decode(&bytes).0))
    }

    /// `None`, with a warning, for what is neither a file nor a folder of the project's.
    fn is_folder(&self, path: &str, kind: FileType) -> Option<bool> {
        if kind.is_symlink() {
            return self.link_destination(path).map(|real| real.is_dir());
        }
        if !kind.is_dir() && !kind.is_file() {
            self.files.warn(path, NOT_A_FILE);
            return None;
        }
        Some(kind.is_dir())
    }

    /// `None` if it is broken, a loop or leads outside.
    fn link_destination(&self, link: &str) -> Option<PathBuf> {
        let real = self.files.real(link)?;
        if self.files.root().join(link).starts_with(&real) {
            self.files.warn(link, LINK_LOOP);
            return None;
        }
        Some(real)
    }
}
