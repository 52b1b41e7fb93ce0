//! A child that stays running and is talked to over its standard streams.

use std::env::{join_paths, split_paths};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use remit_store::PrivateFolder;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio_util::sync::CancellationToken;

use super::child::{self, ChildSpec, MIB};
use super::process_tree::ProcessTree;
use super::{Consent, Failure, Machine, appimage, is_inside};

/// The consent that a service needs.
pub const LANGUAGE_SERVERS: &str = "language-servers";

/// All that a service inherits: where its own installation is, and no credential or proxy.
#[rustfmt::skip]
pub const INHERITED: &[&str] = &[
    "HOME", "USER", "LANG", "LC_ALL", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
    // Version managers and languages.
    "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR", "CONDA_PREFIX", "VOLTA_HOME", "PYENV_ROOT",
    "RBENV_ROOT", "RUSTUP_HOME", "GOPATH", "GOMODCACHE", "GEM_HOME", "GEM_PATH", "JAVA_HOME",
    "DOTNET_ROOT",
    // Windows.
    "SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
    "ProgramData", "ProgramFiles", "ProgramFiles(x86)",
];
const STDERR_KEPT: u64 = 16 * 1024;
/// After the talk. It runs out only if a process that outlived the child holds the pipe open.
const STDERR_WAIT: Duration = Duration::from_secs(1);

pub struct Service {
    /// As [`Machine::find`] gave it.
    pub file: PathBuf,
    pub args: Vec<String>,
    pub env: Vec<(&'static str, OsString)>,
    /// Put first on its PATH.
    pub tools: Option<PathBuf>,
    /// Its working directory, inside `scratch`.
    pub folder: PathBuf,
    /// Removed once the last process is gone.
    pub scratch: PrivateFolder,
    pub deadline: Duration,
    /// For each stream, over its whole life.
    pub output_cap_mib: usize,
}

pub struct Pipes {
    pub input: Box<dyn AsyncWrite + Send + Unpin>,
    pub output: Box<dyn AsyncRead + Send + Unpin>,
}

pub struct EndedService<T> {
    pub outcome: T,
    /// `None` if a signal ended it.
    pub exit: Option<i32>,
    /// Only its first 16 KiB.
    pub stderr: String,
}

impl Machine {
    /// Runs a service for as long as `talk` talks to it. Nothing in its environment leads into
    /// the project.
    pub async fn converse<T: Send + 'static, Talk: Future<Output = T> + Send + 'static>(
        &self,
        consent: &Consent,
        project: &Path,
        mut service: Service,
        talk: impl FnOnce(Pipes) -> Talk + Send + 'static,
    ) -> Result<EndedService<T>, Failure> {
        if !consent.covers(LANGUAGE_SERVERS) {
            return Err(Failure::NoConsent);
        }
        let is_outside = |path: &Path| path.is_absolute() && !is_inside(path, project);
        if !is_outside(&service.file) || !is_outside(&service.folder) {
            return Err(Failure::InsideProject);
        }
        if self.simulation.is_some() {
            return Err(Failure::NotInstalled);
        }
        let path = self.search_path().await.for_child(project);
        // Its own folder may not be on the PATH, and holds its helpers, such as cargo.
        let own = service.file.parent().map(Path::to_owned);
        let folders = service.tools.take().into_iter().chain(split_paths(&path)).chain(own);
        let path = join_paths(folders.filter(|folder| is_outside(folder))).unwrap_or(path);
        let inherited = inherited()
            .filter(|(_, value)| !split_paths(value).any(|part| is_inside(&part, project)));
        service.env = inherited.chain([("PATH", path)]).chain(service.env).collect();

        let cancel = self.supervisor.cancellation();
        self.supervisor.supervise(cancel.clone(), run(service, cancel, talk)).await
    }
}

/// The variables that a service gets from Remit's own environment.
pub(super) fn inherited() -> impl Iterator<Item = (&'static str, OsString)> {
    INHERITED.iter().filter_map(|&name| Some((name, appimage::users_own(name)?)))
}

/// The child lives for as long as `talk` does.
pub(super) async fn run<T, Talk: Future<Output = T>>(
    service: Service,
    cancel: CancellationToken,
    talk: impl FnOnce(Pipes) -> Talk,
) -> Result<EndedService<T>, Failure> {
    let Service { file, args, env, folder, scratch: _kept, deadline, output_cap_mib, .. } = service;
    let env = env.into_iter().map(|(name, value)| (name, Some(value))).collect();
    let spec = ChildSpec { file, args, env, deadline, output_cap_mib };
    let mut tree = spec.start(Some(&folder), &cancel)?;
    let ended =
        child::within(deadline, &cancel, talk_within_cap(&mut tree, output_cap_mib, talk)).await;
    if ended.is_err() {
        tree.end().await;
    }
    ended
}

/// Three things go on at once: the talk, the wait for the child's end, and reading stderr, which
/// would stall the child if its pipe filled. Either stream stops all three by passing the cap.
async fn talk_within_cap<T, Talk: Future<Output = T>>(
    tree: &mut ProcessTree,
    cap_mib: usize,
    talk: impl FnOnce(Pipes) -> Talk,
) -> Result<EndedService<T>, Failure> {
    let child = &mut tree.child;
    let (Some(input), Some(output), Some(stderr)) =
        (child.stdin().take(), child.stdout().take(), child.stderr().take())
    else {
        return Err(Failure::Other("Could not connect to it.".into()));
    };
    let cap = (cap_mib * MIB) as u64;
    let done = CancellationToken::new();
    let talked = async {
        let _done = done.drop_guard_ref();
        let mut output = output.take(cap + 1);
        let (mut relay, relayed) = tokio::io::duplex(64 * 1024);
        let stdout_overflow = async move {
            match tokio::io::copy(&mut output, &mut relay).await {
                Ok(bytes) if bytes > cap => return Failure::TooLarge(cap_mib),
                _ => drop(relay),
            }
            // The stream ended within the cap, so the talk decides the outcome.
            std::future::pending().await
        };
        tokio::select! {
            outcome = talk(Pipes { input: Box::new(input), output: Box::new(relayed) }) => Ok(outcome),
            failure = stdout_overflow => Err(failure),
        }
    };
    let ended = async {
        done.run_until_cancelled(tree.child.inner_mut().wait()).await;
        // Also after an exit of its own: something that it left running would hold the pipes open.
        tree.end().await;
        Ok(tree.child.inner_mut().try_wait().ok().flatten().and_then(|status| status.code()))
    };
    let mut kept = Vec::new();
    let read_stderr = async {
        let mut stderr = stderr.take(cap + 1);
        let _ = (&mut stderr).take(STDERR_KEPT).read_to_end(&mut kept).await;
        let _ = tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await;
        if stderr.limit() > 0 { Ok(()) } else { Err(Failure::TooLarge(cap_mib)) }
    };
    // A child's exit can be seen before its last words are, so they are waited for.
    let heard = async {
        tokio::select! {
            read = read_stderr => read,
            () = async { done.cancelled().await; tokio::time::sleep(STDERR_WAIT).await } => Ok(()),
        }
    };
    let (outcome, exit, ()) = tokio::try_join!(talked, ended, heard)?;
    Ok(EndedService { outcome, exit, stderr: String::from_utf8_lossy(&kept).into_owned() })
}
