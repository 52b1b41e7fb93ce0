//! All that belongs to the open folder. Dropping it ends whatever was started for that folder.

use std::path::PathBuf;
use std::sync::Arc;

use remit_activity::Activity;
use remit_discovery::sample::Sample;
use remit_discovery::{Discovery, RememberedChoices, Survey};
use remit_guard::accepted;
use remit_guard::connection::Computer;
use remit_model::{Error, ErrorKind, Result};
use remit_process::{Consent, Machine};
use remit_scan::{CancellationToken, Scan, lsp};
use remit_session::{Session, WiderProduction};
use remit_store::{ClaudeHome, Project, Settings, Variables};

use crate::reply::THIS_COMPUTER;
use crate::updates::SentView;

/// A project, and the computer as that project may see it. Commands take a copy, so that work which
/// outlasts its folder never joins a real project to the sample's simulation, or the reverse.
#[derive(Clone)]
pub(crate) struct Workspace {
    pub project: Project,
    pub machine: Machine,
    pub settings: Settings,
    /// Where the accepted file is kept: the user's settings, or a folder that goes with the sample.
    pub guard_settings: Settings,
    pub claude_home: ClaudeHome,
    pub is_sample: bool,
}

impl Workspace {
    pub(crate) fn activity(&self) -> Activity {
        Activity::of(&self.guard_settings, self.project.folder())
    }

    pub(crate) fn computer(&self) -> Computer {
        if self.is_sample {
            Computer::simulated(self.machine.variables(), self.guard_settings.clone())
        } else {
            Computer::this(self.guard_settings.clone())
        }
    }
}

pub(crate) struct OpenFolder {
    pub workspace: Workspace,
    pub session: Session,
    pub sent_view: SentView,
    pub scan: Option<LatestScan>,
    pub last_export: Option<PathBuf>,
    /// Why the last save could not be stored as accepted.
    pub accept_failure: Option<Error>,
    /// Exists only once the user has consented.
    discovery: Option<Arc<Discovery>>,
    /// Dropping it removes the sample's folder.
    _sample: Option<Sample>,
}

/// One scan serves every view, until the page asks for another.
pub(crate) struct LatestScan {
    pub scan: Scan,
    /// What the consent dialog showed. One consent starts them once.
    pub offered_servers: Option<Vec<lsp::Plan>>,
    pub server_probe: CancellationToken,
}

impl OpenFolder {
    pub(crate) fn real(project: Project, settings: Settings) -> Self {
        let (machine, claude_home) = (THIS_COMPUTER.clone(), ClaudeHome::of(&Variables::Inherited));
        let guard_settings = settings.clone();
        let workspace =
            Workspace { project, machine, settings, guard_settings, claude_home, is_sample: false };
        Self::new(workspace, None)
    }

    /// It sees nothing of this computer, and remembers nothing on it.
    pub(crate) fn sample() -> Result<Self> {
        let sample = Sample::create()?;
        let workspace = Workspace {
            project: sample.project().clone(),
            machine: sample.machine().clone(),
            settings: Settings::default(),
            guard_settings: sample.settings(),
            claude_home: ClaudeHome::default(),
            is_sample: true,
        };
        remit_session::activity::sample::record_week(&workspace.activity())?;
        Ok(Self::new(workspace, Some(sample)))
    }

    fn new(workspace: Workspace, sample: Option<Sample>) -> Self {
        let session = Session::open(workspace.project.clone(), workspace.machine.scrubber())
            .remembering(workspace.settings.clone());
        let (sent_view, scan, last_export, accept_failure, discovery) = Default::default();
        Self {
            workspace,
            session,
            sent_view,
            scan,
            last_export,
            accept_failure,
            discovery,
            _sample: sample,
        }
    }

    /// Accepts the file on disk, if it is still the one with this fingerprint.
    pub(crate) fn accept(&mut self, fingerprint: &str) -> Result<()> {
        accepted::accept(&self.workspace.guard_settings, &self.workspace.project, fingerprint)?;
        self.accept_failure = None;
        Ok(())
    }

    /// What the user must confirm before the draft is saved, and so accepted.
    pub(crate) fn wider_production(&self) -> Option<WiderProduction> {
        let Workspace { guard_settings, project, .. } = &self.workspace;
        self.session.wider_production(accepted::engagement(guard_settings, project).ok().flatten())
    }

    /// Accepts what was just saved. The save stands even if this fails, so the failure is kept to show.
    pub(crate) fn accept_saved(&mut self) {
        let Workspace { guard_settings, project, .. } = &self.workspace;
        let text = self.session.saved_text().unwrap_or_default();
        self.accept_failure =
            accepted::accept_saved(guard_settings, project, &text).err().map(|error| {
                let message = format!(
                    "The file is saved, but is not recorded as accepted. {}",
                    error.message
                );
                Error::new(error.kind, message)
                    .hint("Until it is, an agent gets no new permission from it.")
            });
    }

    pub(crate) fn latest_scan(&mut self) -> Result<&mut LatestScan> {
        self.scan.as_mut().ok_or_else(|| Error::bad_input("This folder has not been scanned yet."))
    }

    pub(crate) fn discovery(&self) -> Result<Arc<Discovery>> {
        let no_consent = || Error::new(ErrorKind::NoConsent, "You have not agreed to any checks.");
        self.discovery.clone().ok_or_else(no_consent)
    }

    /// Ends the earlier one, and starts nothing yet.
    pub(crate) fn new_discovery(&mut self, consent: Consent) -> Result<Arc<Discovery>> {
        // The earlier discovery holds the user's last ticks.
        self.pass_on_findings();
        let Workspace { project, machine, claude_home, .. } = &self.workspace;
        let discovery = Discovery::remembering(machine, project, consent, self.memory())?;
        let guides = remit_scan::inventory::token_guides(project.folder(), claude_home);
        if let Some(earlier) = self.discovery.replace(Arc::new(discovery.with_token_guides(guides)))
        {
            earlier.close();
        }
        self.pass_on_findings();
        self.discovery()
    }

    /// Starts one CLI over. The session learns of it at once, so that it cannot save what that CLI
    /// had found before.
    pub(crate) fn restart_survey(&mut self, cli: &str) -> Result<Arc<Survey>> {
        self.pass_on_findings();
        let survey = self.discovery()?.restart(cli, self.memory())?;
        self.pass_on_findings();
        Ok(survey)
    }

    fn memory(&self) -> RememberedChoices {
        let Workspace { settings, project, .. } = &self.workspace;
        let elsewhere = accepted::entries_elsewhere(settings, project);
        RememberedChoices { elsewhere, ..self.session.memory() }
    }

    pub(crate) fn pass_on_findings(&mut self) {
        if let Some(discovery) = &self.discovery {
            self.session.compare(discovery.outcome());
        }
    }
}

impl Drop for OpenFolder {
    fn drop(&mut self) {
        if let Some(discovery) = &self.discovery {
            discovery.close();
        }
    }
}

impl Drop for LatestScan {
    fn drop(&mut self) {
        self.server_probe.cancel();
    }
}
