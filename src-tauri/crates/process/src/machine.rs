//! This computer, as the rest of Remit sees it.

use std::collections::BTreeMap;
use std::env::{join_paths, split_paths};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use remit_model::lock;
use remit_scrub::{Scrubber, SeenTokens};
use remit_store::Variables;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::child::{self, Job};
use super::launcher::Launcher;
use super::login_shell::LoginShell;
use super::search::{SearchPath, is_inside};
use super::service::{self, Ended, LANGUAGE_SERVERS, Pipes, Service};
use super::simulation::{NO_PROGRAM, Simulation};
use super::{Consent, Failure, Launch, Located, Output, Program};

/// This computer: where its CLIs are, and every child that Remit has running on it.
#[derive(Clone, Default)]
pub struct Machine {
    finds_nothing: bool,
    pub(super) login_shell: Arc<LoginShell>,
    located: Arc<Mutex<BTreeMap<String, Located>>>,
    children: TaskTracker,
    pub(super) simulation: Option<Arc<dyn Simulation>>,
    quitting: CancellationToken,
    tokens: SeenTokens,
}

impl Machine {
    /// Searches without asking the login shell, so that looking for a program starts none. For a
    /// terminal, whose PATH is the user's already.
    pub fn without_login_shell() -> Self {
        Self::with_login_shell(None)
    }

    pub(super) fn with_login_shell(file: Option<PathBuf>) -> Self {
        Self { login_shell: Arc::new(LoginShell::new(file)), ..Self::default() }
    }

    /// Finds no program, whatever the developer has installed.
    #[cfg(any(test, feature = "test-support"))]
    pub fn bare() -> Self {
        Self { finds_nothing: true, ..Self::default() }
    }

    /// A scrubber that knows every token seen during this run.
    pub fn scrubber(&self) -> Scrubber {
        Scrubber::knowing(self.tokens.clone())
    }

    /// The CLIs that the user pointed out, by name. They come before the search.
    pub fn use_located(&self, programs: BTreeMap<String, Located>) {
        *lock(&self.located) = programs;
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
    pub fn simulated(simulation: impl Simulation + 'static) -> Self {
        Self { finds_nothing: true, simulation: Some(Arc::new(simulation)), ..Self::default() }
    }

    pub fn variables(&self) -> Variables {
        self.simulation.as_ref().map_or(Variables::Inherited, |it| Variables::only_home(it.home()))
    }

    pub fn tokens(&self) -> &SeenTokens {
        &self.tokens
    }

    /// Cancelled by its holder, or by quitting.
    pub(crate) fn cancellation(&self) -> CancellationToken {
        self.quitting.child_token()
    }

    /// Starts no CLI, so it needs no consent.
    pub async fn locate(&self, program: &Program, project: &Path) -> Result<PathBuf, Failure> {
        if self.simulation.is_some() {
            return Ok(NO_PROGRAM.into());
        }
        let located = lock(&self.located).get(program.name).cloned();
        match located.and_then(|located| located.usable(program.name, project)) {
            Some(file) => Ok(file),
            None => self.search_path().await.find(program, project),
        }
    }

    /// Where a tool is installed outside the project. Does not start it.
    pub async fn find(&self, name: &str, project: &Path) -> Option<PathBuf> {
        self.search_path().await.find_tool(name, project).ok()
    }

    /// Runs a service for as long as `talk` talks to it. Nothing in its environment leads into
    /// the project.
    pub async fn converse<T, Talk>(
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

    pub fn launcher(&self, program: &'static Program, project: &Path) -> impl Launch + use<> {
        Launcher { machine: self.clone(), program, project: project.to_owned() }
    }

    /// Put together afresh each time, so that it has what was installed in the meantime.
    pub(super) async fn search_path(&self) -> SearchPath {
        match self.finds_nothing {
            true => SearchPath::nowhere(),
            false => SearchPath::new(self.login_shell.path(self).await),
        }
    }

    /// In a task of its own, so that the child is ended properly even if the caller goes away.
    async fn supervise<T: Send + 'static>(
        &self,
        cancel: CancellationToken,
        child: impl Future<Output = Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        if self.simulation.is_some() {
            return Err(Failure::NotInstalled);
        }
        let _end_if_dropped = cancel.drop_guard();
        self.children.spawn(child).await.unwrap_or(Err(Failure::Cancelled))
    }

    pub(super) async fn run(&self, job: Job, cancel: CancellationToken) -> Result<Output, Failure> {
        self.supervise(cancel.clone(), child::run(job, cancel)).await
    }
}
