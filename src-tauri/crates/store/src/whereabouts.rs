//! Knowing a project again after its folder was renamed or moved, and never taking another for it.
//!
//! Nothing is written into the project for this. A mark there would travel with every copy, and a
//! copy is how the next client's project often starts.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use remit_model::Engagement;
use serde::{Deserialize, Serialize};

/// What a project looked like when its settings were last used.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Whereabouts {
    path: String,
    /// The folder's inode and creation time, as far as the file system has them.
    number: String,
    /// What a rename keeps and no copy does. Any one that is left proves the folder the same.
    #[serde(rename = "traces")]
    identity_marks: BTreeSet<String>,
    /// Fingerprints of the context file's engagement name and ids.
    engagement: String,
    environments: BTreeSet<String>,
}

/// What makes settings a project's, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Its old folder is gone, and this one has the same engagement: a move to another disk.
    File,
    /// Nothing says that it is another project: it may have been cloned afresh, or restored.
    Path,
    Folder,
}

impl Whereabouts {
    /// `file` is the context file of the project in `folder`.
    pub fn of(folder: &Path, file: &Engagement) -> Self {
        let ids = file.entries.iter().filter_map(|entry| entry.id.as_ref().or(entry.url.as_ref()));
        Self {
            path: folder.to_string_lossy().into_owned(),
            number: fs::metadata(folder).map(|it| number(&it)).unwrap_or_default(),
            identity_marks: identity_marks(folder),
            engagement: short_fingerprint(file.name.as_deref().unwrap_or_default()),
            environments: ids.map(|id| short_fingerprint(&id.to_lowercase())).collect(),
        }
    }

    /// Whether `folder` is the one recorded, and has not moved. It reads no file.
    pub fn is_at(&self, folder: &Path) -> bool {
        Path::new(&self.path) == folder && !self.identity_marks.is_disjoint(&identity_marks(folder))
    }

    pub fn has_same_path(&self, here: &Self) -> bool {
        self.path == here.path
    }

    /// Differs between folders that had the same path, as far as the file system tells.
    pub fn key(&self) -> String {
        short_fingerprint(&format!("{} {}", self.path, self.number))
    }

    /// `None` if `here` is another project than the one recorded.
    pub fn likeness(&self, here: &Self) -> Option<Likeness> {
        let shares_a_mark = !self.identity_marks.is_disjoint(&here.identity_marks);
        if self.path == here.path {
            if shares_a_mark {
                return Some(Likeness::Folder);
            }
            let is_same = if self.environments.is_empty() {
                self.number == here.number
            } else {
                !self.environments.is_disjoint(&here.environments)
            };
            return is_same.then_some(Likeness::Path);
        }
        // The old path is looked at last, since it may be on a network drive that is gone.
        let old_folder = Path::new(&self.path);
        if shares_a_mark && self.identity_marks.is_disjoint(&identity_marks(old_folder)) {
            return Some(Likeness::Folder);
        }
        let has_same_file = !self.environments.is_empty()
            && (&self.engagement, &self.environments) == (&here.engagement, &here.environments);
        (has_same_file && !old_folder.exists()).then_some(Likeness::File)
    }
}

/// Whether `folder` was deleted, renamed or moved. False if its drive may only be missing: the nearest
/// folder above it is then empty, as a mount point is, or is one in which drives appear.
pub fn is_gone(folder: &Path) -> bool {
    const HOLDERS_OF_DRIVES: [&str; 8] =
        ["Volumes", "mnt", "media", "net", "run", "user", "gvfs", "CloudStorage"];
    let is_missing = |path: &Path| {
        path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
    };
    let is_named = |path: &Path, names: &[&str]| names.iter().any(|name| path.ends_with(name));
    let Some(above) = folder.ancestors().find(|it| !is_missing(it)) else { return false };
    // Linux mounts a drive at `/media/USER/NAME`.
    let holds_drives = is_named(above, &HOLDERS_OF_DRIVES)
        || above.parent().is_none_or(|it| is_named(it, &["media", "user"]));
    above != folder && !holds_drives && fs::read_dir(above).is_ok_and(|mut it| it.next().is_some())
}

/// An inode alone proves nothing, since a new folder is soon given a deleted one's. Where the file
/// system has no creation times, the times at which the folder and its contents last changed serve.
fn identity_marks(folder: &Path) -> BTreeSet<String> {
    const MOST_CHILDREN: usize = 32;
    let Ok(metadata) = fs::metadata(folder) else { return BTreeSet::new() };
    let number = number(&metadata);
    if nanoseconds(metadata.created()) > 0 {
        return BTreeSet::from([number]);
    }
    let children = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_CHILDREN);
    let mut identity_marks = vec![nanoseconds(metadata.modified()).to_string()];
    identity_marks.extend(children.filter_map(|child| mark_of_child(&child.metadata().ok()?)));
    identity_marks.iter().map(|mark| short_fingerprint(&format!("{number} {mark}"))).collect()
}

fn number(folder: &Metadata) -> String {
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(folder);
    #[cfg(not(unix))]
    let inode = 0;
    format!("{inode} {}", nanoseconds(folder.created()))
}

#[cfg(unix)]
fn mark_of_child(child: &Metadata) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    Some(format!("{} {} {}", child.ino(), child.ctime(), child.ctime_nsec()))
}

#[cfg(not(unix))]
fn mark_of_child(_: &Metadata) -> Option<String> {
    None
}

/// 0 where the file system does not keep that time.
fn nanoseconds(time: std::io::Result<SystemTime>) -> u128 {
    time.ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok()).map_or(0, |it| it.as_nanos())
}

fn short_fingerprint(text: &str) -> String {
    remit_scrub::fingerprint(text).chars().take(16).collect()
}
