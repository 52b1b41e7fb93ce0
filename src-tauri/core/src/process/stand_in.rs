//! Something made up in this computer's place, and the one way to a computer's variables.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use async_trait::async_trait;

use super::{Output, Program, Shape};

/// Shown where the path of a program would be.
pub(super) const NO_PROGRAM: &str = "Made-up answers; no program is started";

#[async_trait]
pub(crate) trait StandIn: Send + Sync {
    /// Holds the CLIs' own settings files.
    fn home(&self) -> PathBuf;

    /// The arguments have passed the runner's checks.
    async fn answer(&self, program: &Program, shape: &Shape, args: &[String]) -> Output;
}

/// A probe finds every local file through these, so they decide whose files it reads.
#[derive(Clone)]
pub(crate) enum Variables {
    Inherited,
    OnlyHome(PathBuf),
    #[cfg(test)]
    Given(std::collections::HashMap<&'static str, OsString>),
}

impl Variables {
    /// The variable that names the home folder.
    pub(crate) const HOME: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };

    pub(crate) fn get(&self, name: &str) -> Option<OsString> {
        match self {
            Self::Inherited => env::var_os(name),
            Self::OnlyHome(home) => (name == Self::HOME).then(|| home.into()),
            #[cfg(test)]
            Self::Given(given) => given.get(name).cloned(),
        }
    }

    /// An empty variable counts as unset.
    pub(crate) fn non_empty(&self, name: &str) -> Option<OsString> {
        self.get(name).filter(|value| !value.is_empty())
    }

    /// Known to the system even where no variable names it.
    pub(crate) fn home(&self) -> Option<PathBuf> {
        match self {
            Self::Inherited => env::home_dir(),
            Self::OnlyHome(home) => Some(home.clone()),
            #[cfg(test)]
            Self::Given(_) => self.get(Self::HOME).map(PathBuf::from),
        }
    }
}
