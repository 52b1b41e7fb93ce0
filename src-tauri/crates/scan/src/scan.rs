//! One scan: the order of its parts, and what can be changed afterwards.

use std::sync::Arc;

use remit_guard::connection::Computer;
use remit_process::{Consent, Machine};
use remit_shell::read_beside;
use remit_store::{ClaudeHome, Files, Project};

use super::inventory::Inventory;
use super::model::ProjectFindings;
use super::names::Marker;
use super::repository::Repository;
use super::routes::{self, Routes, Setting};
use super::{
    CancellationToken, Effect, OwnCommand, Scan, ScanCounts, ScanNotes, ScanWorkflow, Stack,
    Warning, commands, inventory, lsp, report, stack, summary, tools, verification, walk, workflow,
};

/// Starts no language server. Whatever cannot be read becomes a warning.
pub async fn scan(
    project: &Project,
    machine: &Machine,
    home: &ClaudeHome,
    own_commands: &[OwnCommand],
) -> Scan {
    scan_in(None, project, machine, home, own_commands).await
}

/// The same, with the routes that an agent on `computer` would have.
pub async fn scan_with_routes(
    project: &Project,
    machine: &Machine,
    home: &ClaudeHome,
    own_commands: &[OwnCommand],
    computer: Computer,
) -> Scan {
    let setting = Setting { project: project.clone(), variables: machine.variables(), computer };
    scan_in(Some(setting), project, machine, home, own_commands).await
}

async fn scan_in(
    setting: Option<Setting>,
    project: &Project,
    machine: &Machine,
    home: &ClaudeHome,
    own_commands: &[OwnCommand],
) -> Scan {
    let (files, home) = (Files::project(project.folder()), home.clone());
    let (routes, inventory, findings, tech_stack) =
        off_thread(move || read_project(files, &home, setting.as_ref())).await;
    let ProjectFindings { repository, commands, .. } = &findings;
    let markdown_only = tech_stack.is_empty() && commands.is_empty() && !repository.tree.has_code;
    let tools = if markdown_only {
        Vec::new()
    } else {
        tools::find(repository, &tech_stack, machine).await
    };
    let lsp = lsp::unprobed(&findings.lsp_sources, &inventory);
    let mut scan = Scan {
        project: project.name(),
        inventory,
        quality_commands: Vec::new(),
        tech_stack,
        verification: Vec::new(),
        tools,
        lsp: lsp.features,
        lsp_stacks: lsp.stacks,
        workflow: ScanWorkflow::default(),
        routes,
        markdown_only,
        asks_for_commands: false,
        own_commands: Vec::new(),
        counts: ScanCounts::default(),
        notes: ScanNotes::default(),
        warnings: Vec::new(),
        findings: Arc::new(findings),
    };
    let own_commands = own_commands.to_vec();
    off_thread(move || {
        scan.set_own_commands(&own_commands);
        scan
    })
    .await
}

fn read_project(
    files: Files,
    home: &ClaudeHome,
    setting: Option<&Setting>,
) -> (Routes, Inventory, ProjectFindings, Vec<Stack>) {
    let (ci_calls, tree) = read_beside(|| commands::ci::read(&files), || walk::walk(&files));
    let repository = Repository::new(files.clone(), tree);
    let stacks = stack::detect(&repository);
    let routes = || setting.map(|it| routes::find(&repository, it)).unwrap_or_default();
    let commands = || commands::find(&repository, &stacks, &ci_calls);
    let (routes, (commands, mut inventory)) =
        read_beside(routes, || read_beside(commands, || inventory::read(&files, home)));
    let claude_folders = repository.tree.own(Marker::ClaudeFolder);
    let nested = Vec::from_iter(claude_folders.filter(|path| path.contains('/')).map(Into::into));
    inventory::nested_skills(&files, &nested, &mut inventory);
    let lsp_sources = lsp::sources_by_stack(&repository, &stacks);
    (
        routes.with_note_on(&inventory),
        inventory,
        ProjectFindings { repository, commands, lsp_sources },
        stacks,
    )
}

/// Reading files blocks, which the async runtime's own threads must not.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let task = tokio::task::spawn_blocking(work);
    task.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

impl Scan {
    /// Replaces the user's own commands. To classify them it may read the few files that they name.
    pub fn set_own_commands(&mut self, own_commands: &[OwnCommand]) {
        let ProjectFindings { repository, commands, .. } = &*self.findings;
        let ranked = commands::rank(repository, own_commands, commands);
        let has_check =
            commands.iter().any(|it| it.effect == Effect::Check && it.purpose.is_quality());
        self.asks_for_commands = !own_commands.is_empty() || (!self.markdown_only && !has_check);
        self.own_commands = own_commands.to_vec();
        self.workflow = workflow::recommend(&self.inventory.agents, &ranked);
        let (quality, others) = ranked.into_iter().partition(|it| it.purpose.is_quality());
        (self.quality_commands, self.verification) = (quality, verification::from_commands(others));
        self.sum_up();
    }

    /// The routes as they are now, since a save or a connection changes them. It walks nothing again.
    pub async fn current_routes(
        self,
        project: Project,
        machine: &Machine,
        computer: Computer,
    ) -> Routes {
        let setting = Setting { project, variables: machine.variables(), computer };
        off_thread(move || {
            let (routes, ()) =
                read_beside(|| routes::find(&self.findings.repository, &setting), || ());
            routes.with_note_on(&self.inventory)
        })
        .await
    }

    /// What [`probe_language_servers`](Self::probe_language_servers) would start, for the
    /// consent dialog.
    pub async fn language_server_plans(&self, machine: &Machine) -> Vec<lsp::Plan> {
        let ProjectFindings { repository, lsp_sources, .. } = &*self.findings;
        lsp::plan(machine, repository.files.root(), lsp_sources, &self.inventory).await
    }

    /// Starts nothing unless `consent` covers [`lsp::CONSENT`].
    pub async fn probe_language_servers(
        &mut self,
        machine: &Machine,
        consent: &Consent,
        cancel: &CancellationToken,
    ) {
        let ProjectFindings { repository, lsp_sources, .. } = &*self.findings;
        let root = repository.files.root();
        let report = lsp::probe(machine, consent, root, lsp_sources, &self.inventory, cancel).await;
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
