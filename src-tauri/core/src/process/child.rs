//! Running one child to its end, and leaving nothing of it behind.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio_util::sync::CancellationToken;

use super::Failure;

pub(super) const MIB: usize = 1024 * 1024;

pub(super) struct Job {
    /// A full path.
    pub file: PathBuf,
    pub args: Vec<String>,
    /// Changes to the inherited environment; `None` removes a variable.
    pub env: Vec<(&'static str, Option<OsString>)>,
    pub deadline: Duration,
    pub output_cap_mib: usize,
}

/// Has no `Debug`: stdout may hold a token.
pub(crate) struct Output {
    /// `None` if a signal ended it.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub(crate) fn succeeded(&self) -> bool {
        self.exit == Some(0)
    }

    /// The shape of the first lines, with every letter an `x` and every digit a `9`. It shows
    /// columns and punctuation, and no name or token.
    pub(super) fn layout(&self) -> String {
        let blank = |c: char| match c {
            _ if c.is_numeric() => '9',
            _ if c.is_ascii_punctuation() || c == ' ' => c,
            _ => 'x',
        };
        let lines = [("out", &self.stdout), ("err", &self.stderr)].into_iter().flat_map(
            |(stream, text)| {
                text.lines().take(12).map(move |line| {
                    format!(
                        "  {stream}| {}\n",
                        line.chars().take(160).map(blank).collect::<String>()
                    )
                })
            },
        );
        lines.collect()
    }

    /// The parser's message is dropped because it can quote the input.
    pub(crate) fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(&self.stdout).map_err(|_| Failure::Garbled)
    }
}

/// A child and all that it starts.
pub(super) struct Tree {
    pub child: Box<dyn ChildWrapper>,
    /// Kept apart because the child forgets its id on exit, while its group may live on.
    #[cfg(unix)]
    leader: Option<u32>,
}

impl Tree {
    /// Given a `scratch` folder, the child works there, inherits no variable and has an input.
    pub(super) fn start(
        job: &Job,
        scratch: Option<&Path>,
        cancel: &CancellationToken,
    ) -> Result<Self, Failure> {
        if cancel.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let child = spawn(job, scratch)
            .map_err(|error| Failure::Other(format!("Could not start: {error}")))?;
        Ok(Self {
            #[cfg(unix)]
            leader: child.id(),
            child,
        })
    }

    pub(super) async fn end(&mut self) {
        end_tree(self).await;
    }
}

pub(super) async fn run(job: Job, cancel: CancellationToken) -> Result<Output, Failure> {
    let mut tree = Tree::start(&job, None, &cancel)?;
    let outcome = within(job.deadline, &cancel, collect(&mut tree, job.output_cap_mib)).await;
    if outcome.is_err() {
        tree.end().await;
    }
    outcome
}

pub(super) async fn within<T>(
    deadline: Duration,
    cancel: &CancellationToken,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    tokio::select! {
        outcome = work => outcome,
        () = tokio::time::sleep(deadline) => Err(Failure::TimedOut(deadline.as_secs())),
        () = cancel.cancelled() => Err(Failure::Cancelled),
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the one place")]
fn spawn(job: &Job, scratch: Option<&Path>) -> std::io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::with_new(&job.file, |command| {
        command.args(&job.args).stdout(Stdio::piped()).stderr(Stdio::piped());
        match scratch {
            Some(folder) => command.current_dir(folder).stdin(Stdio::piped()).env_clear(),
            None => command.current_dir(neutral_folder()).stdin(Stdio::null()),
        };
        for (name, value) in &job.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
    });
    spawn_detached(&mut command)
}

/// A session of its own: no terminal to prompt on, and one process group to end.
#[cfg(unix)]
fn spawn_detached(command: &mut CommandWrap) -> std::io::Result<Box<dyn ChildWrapper>> {
    command.wrap(process_wrap::tokio::ProcessSession).spawn()
}

#[cfg(windows)]
fn spawn_detached(command: &mut CommandWrap) -> std::io::Result<Box<dyn ChildWrapper>> {
    const CREATE_SUSPENDED: u32 = 0x0000_0004;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    // The job object replaces flags set before it, and resumes the child once it holds it.
    command
        .wrap(process_wrap::tokio::JobObject)
        .spawn_with(|command| command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn())
}

/// CLIs read settings from their working directory and its parents. Only an administrator can
/// plant any here, unlike in the temporary folder.
pub(super) fn neutral_folder() -> PathBuf {
    let system = std::env::var_os("SystemRoot").filter(|_| cfg!(windows));
    system.map_or_else(|| PathBuf::from("/"), PathBuf::from)
}

async fn collect(tree: &mut Tree, cap_mib: usize) -> Result<Output, Failure> {
    let (stdout, stderr) = (tree.child.stdout().take(), tree.child.stderr().take());
    let exited = async {
        let status = tree.child.inner_mut().wait().await.map_err(io_failure)?;
        // Something that it left running would hold the pipes open.
        tree.end().await;
        Ok(status)
    };
    let (status, stdout, stderr) =
        tokio::try_join!(exited, read_capped(stdout, cap_mib), read_capped(stderr, cap_mib))?;
    Ok(Output { exit: status.code(), stdout, stderr })
}

async fn read_capped(
    pipe: Option<impl AsyncRead + Unpin>,
    cap_mib: usize,
) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        let one_too_many = (cap_mib * MIB + 1) as u64;
        pipe.take(one_too_many).read_to_end(&mut bytes).await.map_err(io_failure)?;
    }
    if bytes.len() > cap_mib * MIB {
        return Err(Failure::TooLarge(cap_mib));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn io_failure(error: std::io::Error) -> Failure {
    Failure::Other(error.to_string())
}

/// Gently first: az can corrupt its token cache if it is killed while writing it.
#[cfg(unix)]
async fn end_tree(Tree { child, leader }: &mut Tree) {
    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

    const POLL: Duration = Duration::from_millis(20);
    const POLLS_OF_GRACE: u32 = 100;

    let Some(group) = leader.and_then(|id| Pid::from_raw(id.cast_signed())) else { return };
    if kill_process_group(group, Signal::TERM).is_err() {
        return;
    }
    for _ in 0..POLLS_OF_GRACE {
        tokio::time::sleep(POLL).await;
        let _ = child.inner_mut().try_wait();
        if test_kill_process_group(group).is_err() {
            return;
        }
    }
    let _ = child.start_kill();
    let _ = child.inner_mut().wait().await;
}

/// A program without a console cannot be asked to stop, so it gets a moment to finish.
#[cfg(windows)]
async fn end_tree(Tree { child, .. }: &mut Tree) {
    let _ = tokio::time::timeout(Duration::from_secs(2), child.inner_mut().wait()).await;
    let _ = child.start_kill();
    let _ = child.inner_mut().wait().await;
}

#[cfg(all(test, unix))]
#[path = "child_tests.rs"]
mod tests;
