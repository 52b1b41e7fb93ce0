use std::env::{join_paths, split_paths};
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::child::{self, Job, Output};
use super::search::{self, SearchPath, is_inside};
use super::service::{self, Ended, LANGUAGE_SERVERS, Pipes, Service};
use super::stand_in::{NO_PROGRAM, StandIn, Variables};
use super::{Consent, Failure, Launch, Program, Shape};
use crate::scrub::Scrubber;
use crate::token::SeenTokens;

const DEADLINE: Duration = Duration::from_secs(60);
const OUTPUT_CAP_MIB: usize = 64;

/// This computer: where its CLIs are, and every child that Remit has running on it.
#[derive(Clone, Default)]
pub struct Machine {
    search: Arc<OnceCell<SearchPath>>,
    children: TaskTracker,
    stand_in: Option<Arc<dyn StandIn>>,
    quitting: CancellationToken,
    tokens: SeenTokens,
}

impl Machine {
    /// Searches without asking the login shell, so that looking for a program starts none. For a
    /// terminal, whose PATH is the user's already.
    pub fn without_login_shell() -> Self {
        Self { search: Arc::new(OnceCell::from(SearchPath::new(None))), ..Self::default() }
    }

    /// Finds no program, whatever the developer has installed.
    #[cfg(test)]
    pub(crate) fn bare() -> Self {
        Self { search: Arc::new(OnceCell::from(SearchPath::default())), ..Self::default() }
    }

    /// A scrubber that knows every token seen during this run.
    pub fn scrubber(&self) -> Scrubber {
        Scrubber::knowing(self.tokens.clone())
    }

    /// Ends every child and waits until they are gone. Nothing starts afterwards.
    pub async fn shut_down(&self) {
        self.quitting.cancel();
        self.children.close();
        self.children.wait().await;
    }

    /// Resolves when the system asks Remit to stop. Children have sessions of their own and get
    /// no such signal, so the caller must then [`shut_down`](Self::shut_down).
    pub fn stop_requested() -> std::io::Result<impl Future<Output = ()>> {
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            let mut interrupt = signal(SignalKind::interrupt())?;
            let mut terminate = signal(SignalKind::terminate())?;
            let mut hangup = signal(SignalKind::hangup())?;
            Ok(async move {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} }
            })
        }
        #[cfg(windows)]
        {
            let mut interrupt = tokio::signal::windows::ctrl_c()?;
            Ok(async move {
                let _ = interrupt.recv().await;
            })
        }
    }

    /// One that starts nothing, has no tools, and knows nothing of this computer.
    pub(crate) fn standing_in(stand_in: impl StandIn + 'static) -> Self {
        Self {
            search: Arc::new(SearchPath::nowhere().into()),
            stand_in: Some(Arc::new(stand_in)),
            ..Self::default()
        }
    }

    pub(crate) fn variables(&self) -> Variables {
        self.stand_in.as_ref().map_or(Variables::Inherited, |it| Variables::OnlyHome(it.home()))
    }

    pub(crate) fn tokens(&self) -> &SeenTokens {
        &self.tokens
    }

    /// Cancelled by its holder, or by quitting.
    pub(crate) fn cancellation(&self) -> CancellationToken {
        self.quitting.child_token()
    }

    /// Starts no CLI, so it needs no consent.
    pub(crate) async fn locate(
        &self,
        program: &Program,
        project: &Path,
    ) -> Result<PathBuf, Failure> {
        if self.stand_in.is_some() {
            return Ok(NO_PROGRAM.into());
        }
        self.search_path().await.find(program, project)
    }

    /// Where a tool is installed outside the project. Does not start it.
    pub async fn find(&self, name: &str, project: &Path) -> Option<PathBuf> {
        self.search_path().await.find_tool(name, project).ok()
    }

    /// Runs a service for as long as `talk` talks to it. Nothing in its environment leads into
    /// the project.
    pub(crate) async fn converse<T, Talk>(
        &self,
        consent: &Consent,
        project: &Path,
        mut service: Service,
        talk: impl FnOnce(Pipes) -> Talk + Send + 'static,
    ) -> Result<Ended<T>, Failure>
    where
        T: Send + 'static,
        Talk: Future<Output = T> + Send + 'static,
    {
        if !consent.covers(LANGUAGE_SERVERS) {
            return Err(Failure::NoConsent);
        }
        let outside = |path: &Path| path.is_absolute() && !is_inside(path, project);
        if !outside(&service.file) || !outside(&service.folder) {
            return Err(Failure::InsideProject);
        }
        let path = self.search_path().await.for_child(project);
        // Its own folder may not be on the PATH, and holds its helpers, such as cargo.
        let own = service.file.parent().map(Path::to_owned);
        let folders = service.tools.take().into_iter().chain(split_paths(&path)).chain(own);
        let path = join_paths(folders.filter(|folder| outside(folder))).unwrap_or(path);
        let inherited = service::inherited()
            .filter(|(_, value)| !split_paths(value).any(|part| is_inside(&part, project)));
        service.env = inherited.chain([("PATH", path)]).chain(service.env).collect();

        let cancel = self.cancellation();
        self.supervise(cancel.clone(), service::run(service, cancel, talk)).await
    }

    pub(super) async fn path_for_child(&self, project: &Path) -> OsString {
        self.search_path().await.for_child(project)
    }

    pub(crate) fn launcher(
        &self,
        program: &'static Program,
        project: &Path,
    ) -> impl Launch + use<> {
        Installed { machine: self.clone(), program, project: project.to_owned() }
    }

    async fn search_path(&self) -> &SearchPath {
        let ask = || async {
            let Some(job) = search::login_shell_job() else { return SearchPath::new(None) };
            let answer = self.run(job, self.cancellation()).await;
            if let Err(failure) = &answer {
                tracing::warn!(%failure, "the login shell gave no PATH");
            }
            SearchPath::new(answer.ok())
        };
        self.search.get_or_init(ask).await
    }

    /// In a task of its own, so that the child is ended properly even if the caller goes away.
    async fn supervise<T: Send + 'static>(
        &self,
        cancel: CancellationToken,
        child: impl Future<Output = Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        if self.stand_in.is_some() {
            return Err(Failure::NotInstalled);
        }
        let _end_if_dropped = cancel.drop_guard();
        self.children.spawn(child).await.unwrap_or(Err(Failure::Cancelled))
    }

    async fn run(&self, job: Job, cancel: CancellationToken) -> Result<Output, Failure> {
        self.supervise(cancel.clone(), child::run(job, cancel)).await
    }
}

struct Installed {
    machine: Machine,
    program: &'static Program,
    project: PathBuf,
}

#[async_trait]
impl Launch for Installed {
    async fn ensure_installed(&self) -> Result<(), Failure> {
        self.machine.locate(self.program, &self.project).await.map(drop)
    }

    async fn launch(
        &self,
        shape: &Shape,
        args: &[String],
        cancel: &CancellationToken,
    ) -> Result<Output, Failure> {
        if let Some(stand_in) = &self.machine.stand_in {
            let answer = stand_in.answer(self.program, shape, args);
            return cancel.run_until_cancelled(answer).await.ok_or(Failure::Cancelled);
        }
        let search = self.machine.search_path().await;
        let invocation = (self.program.invocation)(&search.find(self.program, &self.project)?);
        let leading = invocation.leading_args.iter().map(|&arg| arg.to_owned());

        let mut env = vec![("PATH", Some(search.for_child(&self.project)))];
        env.extend(self.program.remove_env.iter().map(|&name| (name, None)));
        let set = self.program.set_env.iter().chain(shape.env);
        env.extend(set.map(|&(name, value)| (name, Some(OsString::from(value)))));

        // Removed when this call returns.
        let file = shape.file.map(temporary_file).transpose()?;
        let with_path = |arg: &String| match &file {
            Some(path) if arg == "{file}" => path.to_string_lossy().into_owned(),
            _ => arg.clone(),
        };
        let job = Job {
            file: invocation.file,
            args: leading.chain(args.iter().map(with_path)).collect(),
            env,
            deadline: DEADLINE,
            output_cap_mib: OUTPUT_CAP_MIB,
        };
        self.machine.run(job, cancel.child_token()).await
    }
}

fn temporary_file(text: &str) -> Result<tempfile::TempPath, Failure> {
    let write = || {
        let mut file = tempfile::Builder::new().prefix("remit-").suffix(".xml").tempfile()?;
        file.write_all(text.as_bytes()).map(|()| file.into_temp_path())
    };
    write().map_err(|error| Failure::Other(format!("Could not write a temporary file: {error}")))
}
