//! The repository in which a call of git runs.

use std::path::PathBuf;

use remit_shell::{Arguments, ListedSyntax, UNKNOWN};
use remit_store::cli_config::git::GitSettings;
use remit_store::git::Repository;

use crate::tools::ToolCall;
use crate::tools::target::{COMPUTED, NO_DEFAULT, UnknownTarget};

const OWN_FLAGS: ListedSyntax = ListedSyntax {
    valued_flags: "-C|-c|--git-dir|--work-tree|--namespace|--config-env",
    long_with_one_dash: false,
    stops_at_operand: true,
};

/// `git -C app push origin`, as git's own flags, the verb and its arguments.
pub(super) struct Invocation<'a> {
    pub flags: Arguments<'a>,
    pub verb: &'a str,
    pub arguments: Vec<&'a str>,
}

impl<'a> Invocation<'a> {
    pub(super) fn of(call: &ToolCall<'a>) -> Self {
        let flags = Arguments::parse_listed(&call.texts(), &OWN_FLAGS);
        let verb = flags.operands.first().copied().unwrap_or_default();
        Self { verb, arguments: flags.rest.clone(), flags }
    }

    pub(super) fn repository(&self, call: &ToolCall) -> Result<Repository, UnknownTarget> {
        if self.flags.has("--git-dir|--config-env") || call.rare_variable("GIT_DIR")?.is_some() {
            return Err(COMPUTED);
        }
        let folder = match self.flags.values("-C")[..] {
            [] => call.folder()?,
            [folder] => call.path(folder)?,
            _ => return Err(COMPUTED),
        };
        let folder = dunce::canonicalize(folder).map_err(|_| NO_DEFAULT)?;
        Repository::around(&folder).ok_or(NO_DEFAULT)
    }
}

pub(super) struct Checkout {
    pub repository: Repository,
    pub settings: GitSettings,
    pub home: Option<PathBuf>,
}

impl Checkout {
    pub(super) fn find(call: &ToolCall, git: &Invocation) -> Result<Self, UnknownTarget> {
        let (repository, home) = (git.repository(call)?, call.usual_home());
        let mut settings = repository.settings(home.as_deref());
        for setting in git.flags.values("-c") {
            if setting.starts_with(UNKNOWN) {
                return Err(COMPUTED);
            }
            settings.set(setting);
        }
        Ok(Self { repository, settings, home })
    }

    /// A hook is the project's code, tags and submodules may go along, and where the default branch
    /// is not known, any branch may be it.
    pub(super) fn may_push_more(&self, remote: &str) -> bool {
        let has = |branch| self.repository.has_ref(&format!("refs/remotes/{remote}/{branch}"));
        self.repository.has_hook("pre-push", &self.settings)
            || self.settings.is_on("push.followtags")
            || self.settings.is_on("push.recursesubmodules")
            || self.settings.last(&format!("remote.{remote}.receivepack")).is_some()
            || !["HEAD", "main", "master"].into_iter().any(has)
    }
}
