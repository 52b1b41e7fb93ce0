//! Everything the window shows of a project, worked out here so that it needs no rules.

use remit_context_file::Document;
use remit_model::{Error, in_words};
use remit_scrub::Handling;
use remit_store::{git, today};
use serde::Serialize;
use ts_rs::TS;

use super::row_view::row_view;
use super::{
    ApprovalView, ClientsView, FindingView, RefreshView, RowView, SavedFile, Session, Suggestion,
    Version,
};
use crate::draft::{Draft, DraftEntry, never_on_offer};

#[derive(Serialize, TS)]
#[ts(export)]
pub struct SessionView {
    pub folder_name: String,
    pub folder: String,
    pub file: String,
    pub saved: Option<SavedView>,
    /// Why the draft cannot be changed: the saved file is unreadable, or must stay as it is.
    pub locked: Option<Error>,
    /// Why agents cannot read the file that is on disk now.
    pub unreadable: Option<Error>,
    pub name: String,
    pub owner: String,
    pub last_reviewed: Option<String>,
    pub is_reviewed_today: bool,
    /// How the draft stands to the approval in its text.
    pub approval: ApprovalView,
    pub rows: Vec<RowView>,
    pub removed: Vec<RemovedView>,
    pub suggestions: Vec<Suggestion>,
    /// The keys of the rows whose stage to ask about before they are first saved.
    pub doubtful_stages: Vec<u32>,
    /// The names of the production rows that do not refuse both deleting and managing access.
    pub never_offered_for: Vec<String>,
    pub refresh: Option<RefreshView>,
    /// Save takes it back, to show that the user has seen the findings.
    pub findings_version: u32,
    pub trace: Option<TraceView>,
    /// Before the first save: the name to suggest for anonymizing.
    pub likely_client: Option<String>,
    pub clients: ClientsView,
    pub findings: Vec<FindingView>,
    /// What was not understood in the draft's text, and any trouble with the settings.
    pub warnings: Vec<String>,
    /// Why Save is disabled.
    pub blocker: Option<String>,
    pub has_unsaved_changes: bool,
    pub can_undo: bool,
}

/// A name in the text that came from a login or an environment which is no longer ticked.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct TraceView {
    pub name: String,
    pub line: usize,
    pub message: String,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct RemovedView {
    pub key: u32,
    pub name: String,
}

#[derive(PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SavedView {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<String>,
    pub age_in_days: Option<i32>,
    pub refresh_by: Option<String>,
    pub stale: bool,
    /// The guard then follows none of it, and asks.
    pub is_newer_format: bool,
    pub approval: ApprovalView,
    /// Of what it allows. Approving takes it back, to show that this is the version that was seen.
    pub fingerprint: String,
    pub git: GitFate,
    pub rows: Vec<RowView>,
    pub warnings: Vec<String>,
}

#[derive(PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum GitFate {
    NoRepository,
    Ignored,
    Included,
}

impl Session {
    /// May hold what the user pasted: pass it through the scrubber before it leaves the backend.
    pub fn view(&self) -> SessionView {
        let draft = &self.draft;
        let removed = |it: &DraftEntry| RemovedView { key: it.key, name: it.entry.name.clone() };
        let findings = self.findings();
        let objection = findings.iter().find(|found| found.action != Handling::Redact);
        let has_secret = findings.iter().any(|found| found.action == Handling::Refuse);
        let unclear = self.composed.iter().flat_map(|composed| &composed.parsed().warnings);
        SessionView {
            folder_name: self.project.name(),
            folder: self.project.folder().display().to_string(),
            file: self.project.context_file().display().to_string(),
            saved: self.saved().map(|saved| self.saved_view(saved)),
            locked: self.ensure_editable().err(),
            unreadable: self.on_disk.as_ref().err().cloned(),
            name: draft.name.clone().unwrap_or_default(),
            owner: draft.owner.clone().unwrap_or_default(),
            last_reviewed: draft.last_reviewed.map(in_words),
            is_reviewed_today: draft.last_reviewed == Some(today()),
            approval: self.approval(Version::Draft),
            rows: self
                .row_views(&draft.entries, self.composed.as_ref().ok().filter(|_| has_secret)),
            removed: draft.removed.iter().map(removed).collect(),
            suggestions: self.open_suggestions(),
            doubtful_stages: draft.doubtful_stages.clone(),
            never_offered_for: (draft.entries.iter().map(|it| &it.entry))
                .filter(|entry| !never_on_offer(entry).is_empty())
                .map(|entry| entry.name.clone())
                .collect(),
            refresh: self.refresh_view(),
            findings_version: self.discovered.version,
            trace: self.trace(),
            likely_client: self.likely_client().filter(|_| self.opened().is_none()),
            clients: self.clients_view(),
            blocker: (objection.map(|found| found.message.clone()))
                .or_else(|| self.savable().err().map(|error| error.message)),
            findings,
            warnings: self.local.trouble.iter().chain(unclear).cloned().collect(),
            has_unsaved_changes: self.has_unsaved_changes(),
            can_undo: !self.history.is_empty(),
        }
    }

    pub(super) fn trace(&self) -> Option<TraceView> {
        let composed = self.composed.as_ref().ok()?;
        let (name, at) = self.draft.leftover_name_in(composed.text())?;
        let line = composed.line_at(at);
        let message = format!("Line {line} still names “{name}”, which is no longer ticked.");
        Some(TraceView { name: name.to_owned(), line, message })
    }

    /// `with_secret` is the entries' text, if it holds one.
    fn row_views(&self, entries: &[DraftEntry], with_secret: Option<&Document>) -> Vec<RowView> {
        let view = |it: &DraftEntry| row_view(&self.reported.checked(it), &self.scrubber);
        let Some(hidden) = with_secret.and_then(|text| self.without_split_secrets(text)) else {
            return entries.iter().map(view).collect();
        };
        let pairs = entries.iter().zip(hidden.entries);
        pairs.map(|(own, entry)| view(&DraftEntry { entry, ..own.clone() })).collect()
    }

    fn saved_view(&self, saved: &SavedFile) -> SavedView {
        let engagement = saved.document.engagement();
        let git = match git::Repository::around(self.project.folder()) {
            None => GitFate::NoRepository,
            Some(repository) if repository.ignores(&self.project.context_file()) => {
                GitFate::Ignored
            }
            Some(_) => GitFate::Included,
        };
        SavedView {
            name: engagement.name.clone(),
            owner: engagement.owner.clone(),
            last_reviewed: engagement.last_reviewed.map(in_words),
            age_in_days: engagement.age_in_days(today()),
            refresh_by: engagement.fresh_until().map(in_words),
            stale: engagement.is_stale(today()),
            is_newer_format: saved.document.parsed().is_newer_format,
            approval: saved.approval().clone(),
            fingerprint: saved.fingerprint().to_owned(),
            git,
            rows: self.saved_rows.get_or_init(|| self.rows_of(saved)).clone(),
            warnings: [&saved.secrets[..], &saved.document.parsed().warnings].concat(),
        }
    }

    fn rows_of(&self, saved: &SavedFile) -> Vec<RowView> {
        // What was discovered this time is evidence for the saved entry too, where they agree.
        let entries = self.with_findings(&Draft::of_file(&saved.document)).entries;
        self.row_views(&entries, Some(&*saved.document).filter(|_| !saved.secrets.is_empty()))
    }
}
