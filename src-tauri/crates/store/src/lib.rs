//! Reading files within limits, and replacing the context file whole or not at all.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

pub mod claude_home;
pub mod cli_config;
mod executable;
pub mod files;
pub mod git;
mod held;
pub mod opening;
mod private;
mod read;
mod replace;
mod settings;
mod temporary;
mod variables;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use claude_home::ClaudeHome;
pub use executable::copy_executable;
pub use files::{Evidence, Files, Warning};
pub use private::{PrivateFolder, write_private};
use read::size;
pub use read::{decode, read_bytes};
use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubbed;
use replace::write_error;
pub use replace::{export, replace};
pub use settings::{APP_FOLDER, Settings};
pub use temporary::{remove_leftovers, remove_leftovers_in, remove_noted_leftovers};
pub use variables::Variables;

pub const FOLDER: &str = ".ravenclaude";
pub const FILE: &str = "environment-context.md";
/// Where the Enforce switch writes.
pub const AGENT_SETTINGS: [&str; 2] = [".claude", "settings.local.json"];
/// Agents read no further than this.
pub const LARGEST_CONTEXT_FILE: usize = 256 * 1024;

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
        let target = self.real_context_file()?;
        let folder = target.parent().unwrap_or(&self.folder);
        let made_folder = !folder.exists();
        if made_folder {
            fs::create_dir(folder).map_err(|error| write_error(&self.folder, &error))?;
        }
        let outcome = replace(&target, folder, bytes, previous);
        if outcome.is_err() && made_folder {
            let _ = fs::remove_dir(folder);
        }
        outcome.map(|()| Stored(bytes.to_vec()))
    }

    /// Removes the temporary files of writes that were cut short in this project. After a power
    /// cut, [`remove_leftovers`] may no longer know of them.
    pub fn remove_leftovers(&self) {
        let settings = self.through_links(AGENT_SETTINGS).ok();
        let settings = settings.filter(|file| file.starts_with(&self.folder));
        for file in [self.real_context_file().ok(), settings].into_iter().flatten() {
            remove_leftovers_in(file.parent().unwrap_or(&self.folder));
        }
    }

    /// The same project, in which the links as they are now are followed wherever they lead.
    /// Call this only with the user's answer in hand.
    pub fn following_links(&self) -> Result<Self> {
        Ok(Self { followed: Some(self.through_links([FOLDER, FILE])?), ..self.clone() })
    }

    fn real_context_file(&self) -> Result<PathBuf> {
        let real = self.through_links([FOLDER, FILE])?;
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

    pub fn through_links(&self, parts: [&str; 2]) -> Result<PathBuf> {
        let mut path = self.folder.clone();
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
}

/// A file's bytes as they were last seen. Has no `Debug`: a typed file may hold a secret.
#[derive(Clone, PartialEq, Eq)]
pub struct Stored(pub Vec<u8>);

impl Stored {
    pub fn text(&self) -> Result<String> {
        decode(&self.0)
    }

    /// The UTF-8 byte-order mark, if the file starts with one.
    pub fn mark(&self) -> &'static str {
        const MARK: &str = "\u{feff}";
        if self.0.starts_with(MARK.as_bytes()) { MARK } else { "" }
    }
}

/// The local date, for "Last reviewed" and staleness.
pub fn today() -> jiff::civil::Date {
    jiff::ZonedDateTime::now().date()
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= LARGEST_CONTEXT_FILE {
        return Ok(());
    }
    let message = format!(
        "The file would be larger than {}, the most that agents read.",
        size(LARGEST_CONTEXT_FILE)
    );
    Err(Error::new(ErrorKind::TooLarge, message)
        .hint("Remove environments that this engagement does not need."))
}

pub(crate) fn io_error(verb: &str, path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::NotADirectory => "it is not a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            error.kind().to_string()
        }
        _ => error.to_string(),
    };
    Error::new(ErrorKind::Io, format!("Could not {verb} {}: {cause}.", path.display()))
}

#[cfg(test)]
mod tests;
