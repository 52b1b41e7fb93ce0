//! A file or folder known to be within bounds. Only links need checking again on the way down,
//! which is what keeps thousands of items quick to read.

use std::fs::{self, File, FileType};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use remit_store::Evidence;
use remit_store::files::{Files, LARGEST_FILE, LINK_LOOP, NOT_A_FILE, TOO_LARGE, unreadable};
use serde_json::{Map, Value};

pub(super) type Object = Map<String, Value>;

pub(super) const DEEPEST: usize = 64;
const HEAD: usize = 4 * 1024;
const BYTES_PER_LOOK: u64 = 8 * 1024;
const LONGEST_LINK: usize = 1024;
/// Plugins can share folders, so a small repository could ask for endless reading.
const MOST_LOOKS: u64 = 200_000;

struct Tree {
    files: Files,
    /// For a repository that reaches above the project folder.
    bound: Option<PathBuf>,
    looks: AtomicU64,
}

#[derive(Clone)]
pub(super) struct Node {
    tree: Arc<Tree>,
    /// As it was reached, from the tree's root.
    path: PathBuf,
    pub real: PathBuf,
    kind: FileType,
    /// Reached through a link that git checked out as a text file, which Claude Code cannot follow.
    pub behind_text_link: bool,
}

impl Node {
    pub(super) fn root(files: Files, bound: Option<&Path>) -> Option<Self> {
        let real = files.real(files.root())?;
        let kind = fs::metadata(&real).ok()?.file_type();
        let tree = Arc::new(Tree { files, bound: bound.map(Path::to_owned), looks: 0.into() });
        Some(Self { tree, path: PathBuf::new(), real, kind, behind_text_link: false })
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
        let mut found: Option<Self> = None;
        for component in path.as_ref().components() {
            let parent = found.as_ref().unwrap_or(self);
            match component {
                Component::CurDir => {}
                Component::Normal(name) if parent.is_folder() => {
                    found = Some(parent.child(name.as_ref(), None)?);
                }
                Component::Normal(name) => found = Some(parent.as_folder()?.get(name)?),
                _ => {
                    self.warn("It names a path that leads out of its folder, which was not read.");
                    return None;
                }
            }
        }
        found.or_else(|| Some(self.clone()))
    }

    pub(super) fn folder(&self, path: impl AsRef<Path>) -> Option<Self> {
        self.get(path)?.as_folder()
    }

    pub(super) fn as_folder(&self) -> Option<Self> {
        if self.is_folder() {
            return Some(self.clone());
        }
        let is_small = self.kind.is_file()
            && fs::metadata(&self.real).is_ok_and(|file| file.len() <= LONGEST_LINK as u64);
        let text = is_small.then(|| fs::read_to_string(&self.real).ok())??;
        self.link_in(&text).filter(Self::is_folder)
    }

    /// In order of name.
    pub(super) fn entries(&self) -> Vec<Self> {
        let listing = fs::read_dir(&self.real)
            .map_err(|error| self.tree.files.cannot_read(&self.path, &error));
        let entries = listing.into_iter().flatten().flatten();
        let mut named: Vec<_> = entries.map(|it| (it.file_name(), it.file_type().ok())).collect();
        named.sort_by(|one, other| one.0.cmp(&other.0));
        named.into_iter().filter_map(|(name, kind)| self.child(name.as_ref(), kind)).collect()
    }

    /// What this file leads to, if `text` is all that it holds and is a link's target.
    pub(super) fn link_in(&self, text: &str) -> Option<Self> {
        let is_path = text.len() <= LONGEST_LINK
            && !text.contains(char::is_whitespace)
            && (text.contains('/') || text.ends_with(".md"))
            && matches!(
                Path::new(text).components().next(),
                Some(Component::Normal(_) | Component::CurDir | Component::ParentDir)
            );
        let target = is_path.then(|| self.real.with_file_name(text))?;
        let linked = self.follow(self.path.clone(), &target)?;
        self.warn("It is a link that git checked out as a text file, so it is not followed.");
        Some(Self { behind_text_link: true, ..linked })
    }

    /// The file's first lines if they are `enough`, or else all of it.
    pub(super) fn text(&self, enough: impl Fn(&str) -> bool) -> Option<String> {
        self.read(enough).map_err(|complaint| self.warn(&complaint)).ok()
    }

    pub(super) fn json(&self) -> Option<Object> {
        let complaint = match serde_json::from_str(&self.text(|_| false)?) {
            Ok(value) if depth(&value) > DEEPEST => "It nests deeper than the limit of 64.".into(),
            Ok(Value::Object(object)) => return Some(object),
            Ok(_) => "It is not a JSON object.".into(),
            Err(error) => format!("It is not valid JSON at line {}.", error.line()),
        };
        self.warn(&complaint);
        None
    }

    pub(super) fn show(&self) -> String {
        match self.tree.files.show(&self.path).trim_end_matches('/') {
            "" => ".".to_owned(),
            shown => shown.to_owned(),
        }
    }

    pub(super) fn evidence(&self, line: Option<usize>) -> Evidence {
        Evidence { path: self.show(), line }
    }

    pub(super) fn warn(&self, message: &str) {
        self.tree.files.warn_as(self.show(), message);
    }

    fn child(&self, name: &Path, kind: Option<FileType>) -> Option<Self> {
        if self.tree.looks.fetch_add(1, Ordering::Relaxed) >= MOST_LOOKS {
            let message = "Agents and skills were read only up to the limit of 200,000 files.";
            self.tree.files.warn(".", message);
            return None;
        }
        let (path, real) = (self.path.join(name), self.real.join(name));
        let look = || {
            fs::symlink_metadata(&real).map_err(|error| self.tree.files.cannot_read(&path, &error))
        };
        let kind = kind.or_else(|| Some(look().ok()?.file_type()))?;
        if !kind.is_symlink() {
            return Some(self.beside(path, real, kind));
        }
        if real.try_exists().is_ok_and(|exists| !exists) {
            self.tree.files.warn(&path, "It is a link to something that does not exist.");
        }
        let linked = self.follow(path.clone(), &path)?;
        if linked.is_folder() && self.real.starts_with(&linked.real) {
            linked.warn(LINK_LOOP);
            return None;
        }
        Some(linked)
    }

    fn follow(&self, path: PathBuf, target: &Path) -> Option<Self> {
        let Tree { files, bound, .. } = &*self.tree;
        let real = files.real(target)?;
        if bound.as_ref().is_some_and(|bound| !real.starts_with(bound)) {
            files.warn(&path, "It leads out of the repository, so it was not read.");
            return None;
        }
        let kind = fs::metadata(&real).ok()?.file_type();
        Some(self.beside(path, real, kind))
    }

    fn beside(&self, path: PathBuf, real: PathBuf, kind: FileType) -> Self {
        Self { tree: self.tree.clone(), path, real, kind, behind_text_link: self.behind_text_link }
    }

    fn read(&self, enough: impl Fn(&str) -> bool) -> Result<String, String> {
        // Opening a named pipe would block for ever.
        if !self.kind.is_file() {
            return Err(NOT_A_FILE.into());
        }
        let mut file = File::open(&self.real).map_err(|error| unreadable(&error))?;
        let size = file.metadata().map_err(|error| unreadable(&error))?.len();
        if size > LARGEST_FILE as u64 {
            return Err(TOO_LARGE.into());
        }
        let mut bytes = vec![0; HEAD.min(size as usize)];
        file.read_exact(&mut bytes).map_err(|error| unreadable(&error))?;
        if size > HEAD as u64 {
            let lines = &bytes[..memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1)];
            let head = decode(lines);
            if enough(&head) {
                return Ok(head);
            }
            self.tree.looks.fetch_add(size / BYTES_PER_LOOK, Ordering::Relaxed);
            file.take(LARGEST_FILE as u64)
                .read_to_end(&mut bytes)
                .map_err(|error| unreadable(&error))?;
        }
        Ok(decode(&bytes))
    }
}

/// Claude Code loads a file with a stray byte of another encoding, so one does not lose it here.
fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(values) => 1 + values.iter().map(depth).max().unwrap_or(0),
        Value::Object(object) => 1 + object.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

pub(super) fn string<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str().filter(|text| !text.trim().is_empty())
}

/// Manifests give most things either alone or in a list.
pub(super) fn one_or_many(value: Option<&Value>) -> &[Value] {
    match value {
        None | Some(Value::Null) => &[],
        Some(Value::Array(values)) => values,
        Some(value) => std::slice::from_ref(value),
    }
}
