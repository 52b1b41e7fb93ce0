//! A child and all that it starts, none of which outlives Remit.

use std::io;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap};

/// Gently first: az can corrupt its token cache if it is killed while writing it.
const GRACE: Duration = Duration::from_secs(2);
pub const WATCHDOG: &str = r#"read group || exit; read _; kill -s TERM -- "-$group" && { command -p sleep "$1"; kill -s KILL -- "-$group"; }"#;

pub(super) struct ProcessTree {
    pub child: Box<dyn ChildWrapper>,
    /// Kept apart because the child forgets its id on exit, while its group may live on.
    #[cfg(unix)]
    group: rustix::process::Pid,
    /// With its input, which must stay open.
    #[cfg(unix)]
    watchdog: Option<(Box<dyn ChildWrapper>, io::PipeWriter)>,
}

#[cfg(unix)]
impl ProcessTree {
    /// The watchdog starts first, to keep short the time in which the child runs unwatched. A
    /// kill between the child's start and the writing of its id still leaves it running.
    pub(super) fn start(mut command: CommandWrap) -> io::Result<Self> {
        let mut watchdog = Self::watch().inspect_err(|error| tracing::warn!(%error, "no watchdog"));
        let child = command.spawn()?;
        let group = child.id().and_then(|id| rustix::process::Pid::from_raw(id.cast_signed()));
        let group = group.ok_or_else(|| io::Error::other("it has no process id"))?;
        if let Ok((_, input)) = &mut watchdog {
            let _ = io::Write::write_all(input, format!("{}\n", group.as_raw_pid()).as_bytes());
        }
        Ok(Self { child, group, watchdog: watchdog.ok() })
    }

    pub(super) fn start_releasable(command: CommandWrap) -> io::Result<Self> {
        Self::start(command)
    }

    /// A shell that reads a group's id, and ends the group when its input closes, which it does
    /// however Remit dies. Linux's parent-death signal would miss grandchildren, and macOS has none.
    fn watch() -> io::Result<(Box<dyn ChildWrapper>, io::PipeWriter)> {
        use std::process::Stdio;

        let (reader, writer) = io::pipe()?;
        let mut wrapped = super::command::new("/bin/sh".as_ref());
        let command = wrapped.command_mut();
        command.args(["-c", WATCHDOG, "remit-watchdog", &GRACE.as_secs().to_string()]).env_clear();
        command.stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());
        Ok((wrapped.spawn()?, writer))
    }

    pub(super) async fn end(&mut self) {
        self.end_group().await;
        self.release().await;
    }

    /// Lets live whatever the child has left running.
    pub(super) async fn release(&mut self) {
        if let Some((mut watchdog, _input)) = self.watchdog.take() {
            let _ = watchdog.start_kill();
            let _ = watchdog.inner_mut().wait().await;
        }
    }

    async fn end_group(&mut self) {
        use rustix::process::{Signal, kill_process_group, test_kill_process_group};

        const POLL: Duration = Duration::from_millis(20);

        if kill_process_group(self.group, Signal::TERM).is_err() {
            return;
        }
        for _ in 0..GRACE.as_millis() / POLL.as_millis() {
            tokio::time::sleep(POLL).await;
            let _ = self.child.inner_mut().try_wait();
            if test_kill_process_group(self.group).is_err() {
                return;
            }
        }
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().wait().await;
    }
}

#[cfg(windows)]
impl ProcessTree {
    /// Windows ends the job when its handle closes, which it does however Remit dies.
    pub(super) fn start(mut command: CommandWrap) -> io::Result<Self> {
        use process_wrap::tokio::{JobObject, KillOnDrop};

        Ok(Self { child: command.wrap(KillOnDrop).wrap(JobObject).spawn()? })
    }

    /// A job that ends with its handle could not be released. So this one ends when Remit cancels
    /// or quits, and not when Remit is killed.
    pub(super) fn start_releasable(mut command: CommandWrap) -> io::Result<Self> {
        Ok(Self { child: command.wrap(process_wrap::tokio::JobObject).spawn()? })
    }

    /// Lets live whatever the child has left running.
    pub(super) async fn release(&mut self) {}

    /// A program without a console window cannot be asked to stop, so it gets a moment to finish.
    pub(super) async fn end(&mut self) {
        let _ = tokio::time::timeout(GRACE, self.child.inner_mut().wait()).await;
        let _ = self.child.start_kill();
        let _ = tokio::time::timeout(GRACE, self.child.wait()).await;
    }
}
