//! The PATH of the user's terminal, which an app started from Finder or a launcher lacks.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use remit_model::lock;
use tokio::sync::OnceCell;

use super::child::ChildSpec;
use super::supervisor::Supervisor;
use super::{Failure, search};

/// Every search waits for the shell's first run. Only the search for a missing CLI waits for more.
const FIRST_DEADLINE: Duration = Duration::from_secs(5);
const LATER_DEADLINE: Duration = Duration::from_secs(20);

/// Fences off whatever the user's start-up files print.
const MARKER: &str = "REMIT-PATH";
/// Through sh, because fish expands `$PATH` to a list, and by its full path, because the PATH may
/// lead into a project. The marker is in halves, because some prompts echo each command.
const PRINT_PATH: &str = r#"/bin/sh -c 'printf "%s-PATH%s%s-PATH" REMIT "$PATH" REMIT'"#;

pub(super) struct LoginShell {
    /// `None` where there is no shell to ask, or no need.
    file: Option<PathBuf>,
    asked: OnceCell<()>,
    path: Mutex<Option<OsString>>,
    missing: Mutex<BTreeSet<&'static str>>,
}

impl Default for LoginShell {
    fn default() -> Self {
        let file = env::var_os("SHELL").map(PathBuf::from);
        Self::new(file.filter(|file| cfg!(unix) && file.is_absolute() && search::pin().is_none()))
    }
}

impl LoginShell {
    pub(super) fn new(file: Option<PathBuf>) -> Self {
        Self { file, asked: OnceCell::new(), path: Mutex::default(), missing: Mutex::default() }
    }

    pub(super) async fn path(&self, supervisor: &Supervisor) -> Option<OsString> {
        self.asked.get_or_init(|| self.ask(supervisor, FIRST_DEADLINE)).await;
        lock(&self.path).clone()
    }

    /// Asks again if the CLI was missed before: the user may have installed it since, or the shell
    /// may have been too slow.
    pub(super) async fn report_missing(&self, cli: &'static str, supervisor: &Supervisor) {
        let was_missed_before = !lock(&self.missing).insert(cli);
        if was_missed_before {
            self.ask(supervisor, LATER_DEADLINE).await;
        }
    }

    async fn ask(&self, supervisor: &Supervisor, deadline: Duration) {
        let Some(file) = &self.file else { return };
        for args in ways_to_ask(file) {
            let spec = ChildSpec {
                file: file.clone(),
                args,
                env: Vec::new(),
                deadline,
                output_cap_mib: 1,
            };
            let output = match supervisor.run(spec, supervisor.cancellation()).await {
                Ok(output) => output,
                Err(Failure::TimedOut(_)) => continue,
                Err(failure) => return tracing::warn!(%failure, "the login shell gave no PATH"),
            };
            let parts: Vec<&str> = output.stdout.split(MARKER).collect();
            if let [.., _before, path, _after] = parts[..] {
                *lock(&self.path) = Some(path.into());
                return;
            }
        }
        tracing::warn!("the login shell did not give its PATH");
    }
}

/// As a terminal starts it and then, since some start-up files hand a terminal over to tmux or
/// another shell, as a script does.
pub fn ways_to_ask(shell: &Path) -> [Vec<String>; 2] {
    // These take `-l` only as their sole argument.
    let is_c_shell = shell.ends_with("csh") || shell.ends_with("tcsh");
    let (login, script) = if is_c_shell {
        (None, format!("if (-r ~/.login) source ~/.login; {PRINT_PATH}"))
    } else {
        (Some("-l"), PRINT_PATH.to_owned())
    };
    [Some("-i"), None].map(|interactive| {
        login.into_iter().chain(interactive).chain(["-c", &script]).map(str::to_owned).collect()
    })
}
