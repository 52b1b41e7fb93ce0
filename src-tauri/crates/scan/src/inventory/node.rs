//! Finding one's way through folders as Claude Code does, which follows links.
//!
//! [`Files`] does the reading and keeps it in bounds. A node remembers that it is within them, so
//! only a link needs checking again on the way down.

use std::fs::{self, FileType};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use remit_store::files::LINK_LOOP;
use remit_store::{Evidence, Files};

use super::json::{self, JsonObject};

const LONGEST_LINK: usize = 1024;
/// Plugins can share folders, so a small repository could ask for endless reading.
const MOST_VISITS: usize = 200_000;
/// Reading this much counts as one more visit.
const BYTES_PER_VISIT: usize = 8 * 1024;

/// A file or folder that exists, and is within bounds.
#[derive(Clone)]
pub(super) struct FileNode {
    files: Arc<Files>,
    /// Shared by all the nodes below one root.
    visits: Arc<AtomicUsize>,
    /// As it was reached, from the root.
    path: PathBuf,
    pub real: PathBuf,
    kind: FileType,
    /// Reached through a link that git checked out as a text file, which Claude Code cannot follow.
    pub behind_text_link: bool,
}

impl FileNode {
    pub(super) fn root(files: Files) -> Option<Self> {
        let real = files.real(files.root())?;
        let kind = fs::metadata(&real).ok()?.file_type();
        let (files, visits, path) = (Arc::new(files), Arc::default(), PathBuf::new());
        Some(Self { files, visits, path, real, kind, behind_text_link: false })
    }

    pub(super) fn is_folder(&self) -> bool {
        self.kind.is_dir()
    }

    pub(super) fn name(&self) -> String {
        let name = self.path.file_name().or(self.real.file_name());
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `None` if it is absent, or with a warning if it is unreadable or not below this folder.
    pub(super) fn get(&self, path: impl AsRef<Path>) -> Option<Self> {
        let mut node = self.clone();
        for component in path.as_ref().components() {
            match component {
                Component::CurDir => {}
                Component::Normal(name) if node.is_folder() => {
                    node = node.child(name.as_ref(), None)?;
                }
                Component::Normal(name) => node = node.as_folder()?.get(name)?,
                _ => {
                    self.warn("It names a path that leads out of its folder, which was not read.");
                    return None;
                }
            }
        }
        Some(node)
    }

    pub(super) fn folder(&self, path: impl AsRef<Path>) -> Option<Self> {
        self.get(path)?.as_folder()
    }

    /// This folder, or the folder that this text link leads to.
    pub(super) fn as_folder(&self) -> Option<Self> {
        if self.is_folder() {
            return Some(self.clone());
        }
        let bytes = remit_store::read_bytes(&self.real, LONGEST_LINK).ok().flatten()?;
        self.link_in(str::from_utf8(&bytes).ok()?).filter(Self::is_folder)
    }

    /// In order of name.
    pub(super) fn entries(&self) -> Vec<Self> {
        let listing = self.files.list_at(&self.real, &self.path).into_iter();
        listing.filter_map(|(name, kind)| self.child(name.as_ref(), Some(kind))).collect()
    }

    /// Where links are switched off, as they often are on Windows, git checks one out as a file
    /// that holds a path, such as `../shared/agents`. This follows it, if `text` is such a path.
    pub(super) fn link_in(&self, text: &str) -> Option<Self> {
        let is_relative_path = text.len() <= LONGEST_LINK
            && !text.contains(char::is_whitespace)
            && (text.contains('/') || text.ends_with(".md"))
            && matches!(
                Path::new(text).components().next(),
                Some(Component::Normal(_) | Component::CurDir | Component::ParentDir)
            );
        if !is_relative_path {
            return None;
        }
        let linked = self.follow(self.path.clone(), &self.real.with_file_name(text))?;
        self.warn("It is a link that git checked out as a text file, so it is not followed.");
        Some(Self { behind_text_link: true, ..linked })
    }

    /// Claude Code loads a file with a stray byte of another encoding, so this does too.
    pub(super) fn text(&self) -> Option<String> {
        let bytes = self.files.bytes_at(&self.real, &self.path)?;
        self.visits.fetch_add(bytes.len() / BYTES_PER_VISIT, Ordering::Relaxed);
        Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub(super) fn json(&self) -> Option<JsonObject> {
        json::parse(&self.text()?).map_err(|complaint| self.warn(&complaint)).ok()
    }

    pub(super) fn show(&self) -> String {
        self.files.label(&self.path)
    }

    pub(super) fn evidence(&self, line: Option<usize>) -> Evidence {
        Evidence { path: self.show(), line }
    }

    pub(super) fn warn(&self, message: &str) {
        self.files.warn(&self.path, message);
    }

    /// `kind` is given if a listing has told it already.
    fn child(&self, name: &Path, kind: Option<FileType>) -> Option<Self> {
        if self.visits.fetch_add(1, Ordering::Relaxed) >= MOST_VISITS {
            let message = "Agents and skills were read only up to the limit of 200,000 files.";
            self.files.warn(".", message);
            return None;
        }
        let (path, real) = (self.path.join(name), self.real.join(name));
        let look = || fs::symlink_metadata(&real).map_err(|it| self.files.cannot_read(&path, &it));
        let kind = kind.or_else(|| Some(look().ok()?.file_type()))?;
        if !kind.is_symlink() {
            return Some(Self { path, real, kind, ..self.clone() });
        }
        if real.try_exists().is_ok_and(|exists| !exists) {
            self.files.warn(&path, "It is a link to something that does not exist.");
        }
        let linked = self.follow(path.clone(), &path)?;
        if linked.is_folder() && self.real.starts_with(&linked.real) {
            linked.warn(LINK_LOOP);
            return None;
        }
        Some(linked)
    }

    /// The node for the link at `path`, which leads to `destination`.
    fn follow(&self, path: PathBuf, destination: &Path) -> Option<Self> {
        let real = self.files.real(destination)?;
        let kind = fs::metadata(&real).ok()?.file_type();
        Some(Self { path, real, kind, ..self.clone() })
    }
}
