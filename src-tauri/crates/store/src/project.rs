//! A project's folder, and the context file in it.

use std::fs;
use std::path::{Path, PathBuf};

use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubbed;

use crate::errors::{io_error, save_error, size_in_words};
use crate::layout::{FILE, FOLDER, LARGEST_CONTEXT_FILE};
use crate::leftovers::remove_leftovers_in;
use crate::read::{Stored, read_bytes};
use crate::write::replace;

/// An existing folder, by its real path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project {
    folder: PathBuf,
    /// Where the user agreed that a link may lead, outside the folder.
    followed: Option<PathBuf>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let real = dunce::canonicalize(folder).map_err(|error| io_error("open", folder, &error))?;
        if !real.is_dir() {
            return Err(Error::bad_input(format!("{} is not a folder.", real.display()))
                .hint("Choose the folder that holds the project."));
        }
        Ok(Self { folder: real, followed: None })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn name(&self) -> String {
        remit_model::plain(
            &self.folder.file_name().unwrap_or(self.folder.as_os_str()).to_string_lossy(),
        )
    }

    pub fn context_file(&self) -> PathBuf {
        self.folder.join(FOLDER).join(FILE)
    }

    /// `None` if there is no context file.
    pub fn read(&self) -> Result<Option<Stored>> {
        Ok(read_bytes(&self.real_context_file()?, LARGEST_CONTEXT_FILE)?.map(Stored))
    }

    /// `previous` is what [`read`](Self::read) last gave. If the disk holds anything else now,
    /// nothing is written.
    pub fn save(&self, text: &Scrubbed, previous: Option<&Stored>) -> Result<Stored> {
        let bytes = text.as_str().as_bytes();
        check_size(bytes.len())?;
        let file = self.real_context_file()?;
        let folder = file.parent().unwrap_or(&self.folder);
        let made_folder = !folder.exists();
        if made_folder {
            fs::create_dir(folder).map_err(|error| save_error(&self.folder, &error))?;
        }
        let outcome = replace(&file, bytes, previous);
        if outcome.is_err() && made_folder {
            let _ = fs::remove_dir(folder);
        }
        outcome.map(|()| Stored(bytes.to_vec()))
    }

    /// Removes the temporary files of saves that were cut short. After a power cut,
    /// [`crate::remove_leftovers`] may no longer know of them.
    pub fn remove_leftovers(&self) {
        if let Ok(file) = self.real_context_file() {
            remove_leftovers_in(file.parent().unwrap_or(&self.folder));
        }
    }

    /// The same project, in which the links as they are now are followed wherever they lead.
    /// Call this only with the user's agreement in hand.
    pub fn following_links(&self) -> Result<Self> {
        Ok(Self { followed: Some(through_links(&self.folder, [FOLDER, FILE])?), ..self.clone() })
    }

    fn real_context_file(&self) -> Result<PathBuf> {
        let real = through_links(&self.folder, [FOLDER, FILE])?;
        if real.starts_with(&self.folder) || Some(&real) == self.followed.as_ref() {
            return Ok(real);
        }
        let message = format!(
            "The context file is behind a link that leads out of the project, to {}.",
            real.display()
        );
        Err(Error::new(ErrorKind::OutsideLink, message).hint(
            "Remit reads and saves there only if you choose “Follow the link” in its window.",
        ))
    }
}

/// The real path of a file below `folder`, where each of `parts` may be a link or not exist yet. It
/// may lie outside `folder`.
pub fn through_links(
    folder: &Path,
    parts: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in parts {
        path.push(part);
        if path.is_symlink() {
            path = dunce::canonicalize(&path).map_err(|_| {
                Error::bad_input(format!("{} is a link that leads nowhere.", path.display()))
                    .hint("Remove the link, then try again.")
            })?;
        }
    }
    Ok(path)
}

/// Refuses a context file of this many bytes if agents would not read all of it.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= LARGEST_CONTEXT_FILE {
        return Ok(());
    }
    let message = format!(
        "The file would be larger than {}, the most that agents read.",
        size_in_words(LARGEST_CONTEXT_FILE)
    );
    Err(Error::new(ErrorKind::TooLarge, message)
        .hint("Remove environments that this engagement does not need."))
}
