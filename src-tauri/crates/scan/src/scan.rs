//! One scan: the order of its parts, and the result that they come to.

use std::path::PathBuf;
use std::sync::Arc;

use remit_process::{Consent, Machine};
use remit_store::{ClaudeHome, Files, Project};
use serde::Serialize;
use ts_rs::TS;

use super::inventory::{self, Inventory};
use super::repository::Repository;
use super::{
    CancellationToken, Command, Counts, Effect, Notes, OwnCommand, Stack, Tool, Verification,
    Warning, Workflow, commands, lsp, names, report, stack, summary, tools, verification, walk,
    workflow,
};

/// Its text comes from a repository, so it passes the scrubber before it is shown or saved.
#[derive(Clone, Serialize, TS)]
#[ts(export)]
pub struct Scan {
    /// The folder's name.
    pub project: String,
    #[serde(flatten)]
    pub inventory: Inventory,
    /// Best first, whatever their effect.
    pub quality_commands: Vec<Command>,
    pub tech_stack: Vec<Stack>,
    pub verification: Vec<Verification>,
    /// All five, unless the project is Markdown only.
    pub tools: Vec<Tool>,
    pub lsp: Vec<lsp::Row>,
    pub lsp_stacks: Vec<lsp::StackReport>,
    pub workflow: Workflow,
    pub markdown_only: bool,
    /// There is code and no check was found, or the user has entered commands already.
    pub asks_for_commands: bool,
    pub own_commands: Vec<OwnCommand>,
    pub counts: Counts,
    pub notes: Notes,
    pub warnings: Vec<Warning>,
    #[serde(skip)]
    #[ts(skip)]
    findings: Arc<Findings>,
}

/// What the project's files gave, kept so that nothing needs a second scan.
struct Findings {
    repository: Repository,
    commands: Vec<Command>,
    lsp_targets: Vec<lsp::Target>,
}

/// Starts no language server. Whatever cannot be read becomes a warning.
pub async fn scan(
    project: &Project,
    machine: &Machine,
    home: &ClaudeHome,
    own_commands: &[OwnCommand],
) -> Scan {
    let files = Files::project(project.folder());
    // The walk goes first, so that the inventory fills the cores which judging commands leaves idle.
    let repository = off_thread({
        let files = files.clone();
        move || {
            let tree = walk::walk(&files);
            Repository::new(files, tree)
        }
    })
    .await;
    let inventory = off_thread({
        let (files, home) = (files.clone(), home.clone());
        move || inventory::take(&files, &home)
    });
    let code = async {
        let (findings, stacks) = off_thread(move || read_project(repository)).await;
        let markdown_only =
            stacks.is_empty() && findings.commands.is_empty() && !findings.repository.tree.has_code;
        let tools = if markdown_only {
            Vec::new()
        } else {
            tools::find(&findings.repository, machine).await
        };
        (findings, stacks, markdown_only, tools)
    };
    let (inventory, (findings, tech_stack, markdown_only, tools)) = tokio::join!(inventory, code);

    let lsp =
        lsp::unprobed(&findings.lsp_targets, &inventory.lsp_settings, &inventory.language_servers);
    let mut scan = Scan {
        project: project.name(),
        inventory,
        quality_commands: Vec::new(),
        tech_stack,
        verification: Vec::new(),
        tools,
        lsp: lsp.features,
        lsp_stacks: lsp.stacks,
        workflow: Workflow::default(),
        markdown_only,
        asks_for_commands: false,
        own_commands: Vec::new(),
        counts: Counts::default(),
        notes: Notes::default(),
        warnings: Vec::new(),
        findings: Arc::new(findings),
    };
    let own_commands = own_commands.to_vec();
    off_thread(move || {
        let nested = scan.findings.repository.tree.own(names::Marker::ClaudeFolder);
        let nested: Vec<PathBuf> =
            nested.filter(|path| path.contains('/')).map(Into::into).collect();
        inventory::nested_skills(&files, &nested, &mut scan.inventory);
        scan.set_own_commands(&own_commands);
        scan
    })
    .await
}

fn read_project(repository: Repository) -> (Findings, Vec<Stack>) {
    let stacks = stack::detect(&repository);
    let commands = commands::find(&repository, &stacks);
    let lsp_targets = lsp::targets(&repository, &stacks);
    (Findings { repository, commands, lsp_targets }, stacks)
}

/// Starts at once.
fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = T> {
    let task = tokio::task::spawn_blocking(work);
    async { task.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())) }
}

impl Scan {
    /// Replaces the user's own commands. To judge them it may read the few files that they name.
    pub fn set_own_commands(&mut self, own_commands: &[OwnCommand]) {
        let Findings { repository, commands, .. } = &*self.findings;
        let ranked = commands::rank(repository, own_commands, commands);
        let has_check =
            commands.iter().any(|it| it.effect == Effect::Check && it.purpose.is_quality());
        self.asks_for_commands = !own_commands.is_empty() || (!self.markdown_only && !has_check);
        self.own_commands = own_commands.to_vec();
        self.workflow = workflow::recommend(&self.inventory.agents, &ranked);
        let (quality, others) = ranked.into_iter().partition(|it| it.purpose.is_quality());
        (self.quality_commands, self.verification) = (quality, verification::rows(others));
        self.sum_up();
    }

    /// What [`probe_language_servers`](Self::probe_language_servers) would start, for the
    /// consent dialog.
    pub async fn language_server_plans(&self, machine: &Machine) -> Vec<lsp::Plan> {
        let Findings { repository, lsp_targets, .. } = &*self.findings;
        let Inventory { lsp_settings, language_servers, .. } = &self.inventory;
        lsp::plan(machine, repository.files.root(), lsp_targets, lsp_settings, language_servers)
            .await
    }

    /// Starts nothing unless `consent` covers [`lsp::CONSENT`].
    pub async fn probe_language_servers(
        &mut self,
        machine: &Machine,
        consent: &Consent,
        cancel: &CancellationToken,
    ) {
        let Findings { repository, lsp_targets, .. } = &*self.findings;
        let Inventory { lsp_settings, language_servers, .. } = &self.inventory;
        let root = repository.files.root();
        let report =
            lsp::probe(machine, consent, root, lsp_targets, lsp_settings, language_servers, cancel)
                .await;
        (self.lsp, self.lsp_stacks) = (report.features, report.stacks);
        self.sum_up();
    }

    pub fn markdown(&self) -> String {
        report::markdown(self)
    }

    fn sum_up(&mut self) {
        self.warnings = self.findings.repository.files.warnings();
        for stack in &self.lsp_stacks {
            let path = stack.file.as_deref().unwrap_or(".");
            let warning =
                |message: &String| Warning { path: path.to_owned(), message: message.clone() };
            self.warnings.extend(stack.warnings.iter().map(warning));
        }
        (self.counts, self.notes) = (summary::counts(self), summary::notes(self));
    }
}
