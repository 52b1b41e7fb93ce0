//! The scan's one walk over a project. It looks at names only and follows no link.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::{fs, mem};

use ignore::{DirEntry, ParallelVisitor, ParallelVisitorBuilder, WalkBuilder, WalkState};

use super::files::{Files, LARGEST_FILE};
use super::names::{self, Marker};
use crate::lock;

const MOST_FILES: usize = 1_000_000;

/// Paths count from the root, are written with `/`, and are sorted shallowest first.
#[derive(Default)]
pub(super) struct Tree {
    pub markers: Vec<Marked>,
    /// Source files by language, without fixtures and hidden folders.
    pub sources: BTreeMap<&'static str, Vec<String>>,
    /// True also if the only code is in examples.
    pub has_code: bool,
}

pub(super) struct Marked {
    pub path: String,
    pub marker: Marker,
    pub is_fixture: bool,
}

impl Tree {
    /// The project's own, without fixtures.
    pub fn own(&self, marker: Marker) -> impl Iterator<Item = &str> {
        let own = self.markers.iter().filter(move |it| it.marker == marker && !it.is_fixture);
        own.map(|it| it.path.as_str())
    }

    pub fn sources_of(&self, language: &str) -> &[String] {
        self.sources.get(language).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, path: &Path, is_folder: bool) {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else { return };
        let marker = names::marker(name, is_folder);
        let language = names::language(name).filter(|_| !is_folder);
        let Some(path) = path.to_str().filter(|_| marker.is_some() || language.is_some()) else {
            return;
        };
        let path = path.replace(std::path::MAIN_SEPARATOR, "/");
        let folder = names::folder_of(&path);
        let is_hidden = names::is_hidden(folder);
        let is_fixture = is_hidden || names::is_fixture(folder);
        if let Some(marker) = marker {
            let is_fixture = is_fixture || (marker.is_manifest() && names::is_tests(folder));
            self.markers.push(Marked { path: path.clone(), marker, is_fixture });
        }
        if let Some(language) = language {
            self.has_code |= !is_hidden;
            if !is_fixture {
                self.sources.entry(language).or_default().push(path);
            }
        }
    }
}

pub(super) fn walk(files: &Files) -> Tree {
    walk_at_most(files, MOST_FILES)
}

pub(super) fn walk_at_most(files: &Files, limit: usize) -> Tree {
    let shared = Shared { files, limit, seen: AtomicUsize::new(0), tree: Mutex::default() };
    let root = files.root().to_owned();
    let without_gitignore = Arc::new(Mutex::new(Vec::new()));
    if has_harmless_gitignore(files, &root) {
        let (files, put_off) = (files.clone(), without_gitignore.clone());
        walk_from(&root, &shared, true, move |folder| {
            let is_harmless = has_harmless_gitignore(&files, folder);
            lock(&put_off).extend((!is_harmless).then(|| folder.to_owned()));
            is_harmless
        });
    } else {
        lock(&without_gitignore).push(root.clone());
    }
    for folder in lock(&without_gitignore).iter() {
        walk_from(folder, &shared, false, |_| true);
    }
    if shared.seen.into_inner() > limit {
        files.warn(".", "It holds more than the limit of 1,000,000 files, so some were left out.");
    }
    let mut tree = mem::take(&mut *lock(&shared.tree));
    tree.markers.sort_by_cached_key(|it| (names::depth(&it.path), it.path.clone()));
    for paths in tree.sources.values_mut() {
        paths.sort_unstable();
        paths.sort_by_cached_key(|path| names::depth(path));
    }
    tree
}

fn walk_from(
    start: &Path,
    shared: &Shared,
    obeys_gitignore: bool,
    enters: impl Fn(&Path) -> bool + Send + Sync + 'static,
) {
    let is_wanted = move |entry: &DirEntry| {
        !entry.file_type().is_some_and(|kind| kind.is_dir())
            || (!entry.file_name().to_str().is_some_and(names::is_installed)
                && enters(entry.path()))
    };
    // Only the project's own ignore files count, so every computer sees the same project.
    WalkBuilder::new(start)
        .standard_filters(false)
        .git_ignore(obeys_gitignore)
        .require_git(false)
        .filter_entry(is_wanted)
        .build_parallel()
        .visit(&mut Visitors(shared));
}

/// The walker opens each `.gitignore` unseen, and would wait for ever on a pipe.
fn has_harmless_gitignore(files: &Files, folder: &Path) -> bool {
    let path = folder.join(".gitignore");
    let is_harmless = fs::symlink_metadata(&path)
        .map_or(true, |it| it.is_file() && it.len() <= LARGEST_FILE as u64);
    if !is_harmless {
        files.warn(&path, "It is not an ordinary file of up to 2 MiB, so it was not obeyed.");
    }
    is_harmless
}

struct Shared<'a> {
    files: &'a Files,
    limit: usize,
    seen: AtomicUsize,
    tree: Mutex<Tree>,
}

struct Visitors<'a>(&'a Shared<'a>);

impl<'a> ParallelVisitorBuilder<'a> for Visitors<'a> {
    fn build(&mut self) -> Box<dyn ParallelVisitor + 'a> {
        Box::new(Visitor { shared: self.0, found: Tree::default() })
    }
}

/// One thread's share of the walk.
struct Visitor<'a> {
    shared: &'a Shared<'a>,
    found: Tree,
}

impl ParallelVisitor for Visitor<'_> {
    fn visit(&mut self, entry: Result<DirEntry, ignore::Error>) -> WalkState {
        let Shared { files, limit, seen, .. } = self.shared;
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                if let (Some(path), Some(cause)) = (path_of(&error), error.io_error()) {
                    files.warn(path, &format!("It could not be read: {}.", cause.kind()));
                }
                return WalkState::Continue;
            }
        };
        let Some(kind) = entry.file_type() else { return WalkState::Continue };
        if !kind.is_dir() && seen.fetch_add(1, Ordering::Relaxed) >= *limit {
            return WalkState::Quit;
        }
        let path = entry.path();
        let is_folder = if kind.is_symlink() {
            match link_target(files, path) {
                Some(real) => real.is_dir(),
                None => return WalkState::Continue,
            }
        } else if kind.is_dir() || kind.is_file() {
            kind.is_dir()
        } else {
            files.warn(path, "It is not an ordinary file.");
            return WalkState::Continue;
        };
        self.found.add(path.strip_prefix(files.root()).unwrap_or(path), is_folder);
        WalkState::Continue
    }
}

impl Drop for Visitor<'_> {
    fn drop(&mut self) {
        let mut tree = lock(&self.shared.tree);
        tree.markers.append(&mut self.found.markers);
        tree.has_code |= self.found.has_code;
        for (language, paths) in &mut self.found.sources {
            tree.sources.entry(language).or_default().append(paths);
        }
    }
}

/// `None` if it is broken, a loop or leads outside.
fn link_target(files: &Files, link: &Path) -> Option<PathBuf> {
    let real = files.real(link)?;
    if link.starts_with(&real) {
        files.warn(link, "It is a link to a folder that holds it, so it was not followed.");
        return None;
    }
    Some(real)
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}
