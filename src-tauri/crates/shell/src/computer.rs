//! What the Bash reader asks its caller, since it does no I/O itself.

use crate::Call;

/// A path counts from the folder in which `call` runs. `None` means that it cannot be told.
pub trait Computer: Sync {
    /// One that the shell starts with.
    fn variable(&self, name: &str) -> Option<String>;

    /// Hears of each call in turn, since one may write a file that a later one reads.
    fn note(&self, call: &Call);

    /// Absolute, and with `/` between its parts.
    fn real_path(&self, call: &Call, path: &str) -> Option<String>;

    /// What `git rev-parse --show-toplevel` prints.
    fn repository_root(&self, call: &Call) -> Option<String>;

    fn is_file(&self, call: &Call, path: &str) -> Option<bool>;

    /// The variables in a `.env` file.
    fn variables_in(&self, call: &Call, path: &str) -> Option<Vec<(String, String)>>;

    /// The file that `source` would read.
    fn sourced(&self, call: &Call, path: &str) -> Option<Script>;

    /// Hears of a sourced file that is not valid shell text.
    fn note_unread(&self, script: &Script);
}

/// Shell text from one of the project's files.
#[derive(Debug, Clone, Default)]
pub struct Script {
    /// For the user, as in `scripts/deploy.sh`.
    pub name: String,
    /// Its `$0`.
    pub path: String,
    pub text: String,
}
