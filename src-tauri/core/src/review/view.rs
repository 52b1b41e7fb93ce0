//! Everything the window shows of a project, worked out here so that it needs no rules.

use serde::Serialize;
use ts_rs::TS;

use super::{Review, Saved};
use crate::context::{self, Field};
use crate::discovery::Environment;
use crate::policy::{self, Draft, Row};
use crate::posture::{Action, Entry, Reach, StageVerdict, common};
use crate::scrub::{ROTATE_ADVICE, Scrubber, Verdict};
use crate::{Error, git, today};

#[derive(Serialize, TS)]
#[ts(export)]
pub struct ReviewView {
    pub folder_name: String,
    pub folder: String,
    pub file: String,
    pub saved: Option<SavedView>,
    /// Why the draft cannot be changed: the saved file is unreadable, or must stay as it is.
    pub locked: Option<Error>,
    pub name: String,
    pub owner: String,
    pub last_reviewed: Option<String>,
    pub is_reviewed_today: bool,
    pub rows: Vec<RowView>,
    pub findings: Vec<FindingView>,
    /// Why Save is disabled.
    pub blocker: Option<String>,
    pub has_unsaved_changes: bool,
    pub can_undo: bool,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct SavedView {
    pub name: Option<String>,
    pub owner: Option<String>,
    pub last_reviewed: Option<String>,
    pub age_in_days: Option<i32>,
    pub refresh_by: Option<String>,
    pub stale: bool,
    pub git: GitFate,
    pub rows: Vec<RowView>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export)]
pub enum GitFate {
    NoRepository,
    Ignored,
    Included,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct RowView {
    pub key: u32,
    pub name: String,
    pub id: Option<String>,
    pub cli: Option<&'static str>,
    pub platform: Option<String>,
    #[serde(flatten)]
    pub stage: StageVerdict,
    #[serde(flatten)]
    pub reach: Reach,
    pub role: String,
    pub auth: Option<String>,
    pub pre_authorized: Vec<ActionView>,
    pub forbidden: Vec<ActionView>,
    pub addable: Addable,
    pub warnings: Vec<String>,
    pub evidence: Option<Environment>,
}

#[derive(Serialize, TS)]
#[ts(export)]
pub struct ActionView {
    #[serde(flatten)]
    pub action: Action,
    /// Pre-authorized, but beaten by the forbidden list.
    pub overruled: bool,
    pub can_move: bool,
    pub holds_secret: bool,
}

/// The catalogue's ids that each list could still take.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Addable {
    pub pre_authorized: Vec<&'static str>,
    pub forbidden: Vec<&'static str>,
}

#[derive(PartialEq, Serialize, TS)]
#[ts(export)]
pub struct FindingView {
    pub action: Verdict,
    pub message: String,
    pub advice: &'static str,
    pub row: Option<u32>,
    pub field: Option<Field>,
    /// The run that would be redacted, for the user to judge. Never something refused.
    pub run: Option<String>,
}

impl Review {
    /// May hold what the user pasted: pass it through the scrubber before it leaves the backend.
    pub fn view(&self) -> ReviewView {
        let findings = self.findings();
        let refusal = findings
            .iter()
            .find(|found| found.action == Verdict::Refuse)
            .map(|found| found.message.clone());
        ReviewView {
            folder_name: self.project.name(),
            folder: self.project.folder().display().to_string(),
            file: self.project.context_file().display().to_string(),
            saved: self
                .saved
                .as_ref()
                .ok()
                .and_then(Option::as_ref)
                .map(|saved| self.saved_view(saved)),
            locked: self.ensure_editable().err(),
            name: self.draft.name.clone().unwrap_or_default(),
            owner: self.draft.owner.clone().unwrap_or_default(),
            last_reviewed: self.draft.last_reviewed.map(in_words),
            is_reviewed_today: self.draft.last_reviewed == Some(today()),
            rows: self.draft.rows.iter().map(|row| row_view(row, &self.scrubber)).collect(),
            blocker: refusal.or_else(|| self.savable_text().err().map(|error| error.message)),
            findings,
            has_unsaved_changes: self.has_unsaved_changes(),
            can_undo: !self.history.is_empty(),
        }
    }

    fn findings(&self) -> Vec<FindingView> {
        let written = context::write(&self.draft.engagement());
        let mut views: Vec<FindingView> = Vec::new();
        for found in self.scrubber.findings(&written.text) {
            let place = written.place_of(found.line);
            let row = place.and_then(|place| self.draft.rows.get(place.entry?));
            let field = place.map(|place| place.field);
            let part = match field {
                Some(Field::PreAuthorized) => "Pre-authorized".to_owned(),
                Some(Field::Forbidden) => "Forbidden".to_owned(),
                Some(field) => field.label().to_owned(),
                None => format!("Line {}", found.line),
            };
            let of_row = row
                .filter(|_| field != Some(Field::Name))
                .map(|row| format!(" in {}", row.entry.name));
            let is_refused = found.action == Verdict::Refuse;
            let view = FindingView {
                action: found.action,
                message: format!(
                    "“{part}”{} holds {}.",
                    of_row.unwrap_or_default(),
                    found.kind.description()
                ),
                advice: if is_refused {
                    ROTATE_ADVICE
                } else {
                    "It will be saved as <rotate-and-set-as-env-var>."
                },
                row: row.map(|row| row.key),
                field,
                run: (!is_refused).then(|| written.text[found.start..found.end].to_owned()),
            };
            // A name stands in the file twice.
            if !views.contains(&view) {
                views.push(view);
            }
        }
        views
    }

    fn saved_view(&self, saved: &Saved) -> SavedView {
        let engagement = &saved.parsed.engagement;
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
            git,
            rows: Draft::from_saved(engagement.clone())
                .rows
                .iter()
                .map(|row| row_view(row, &self.scrubber))
                .collect(),
            warnings: [&saved.secrets[..], &saved.parsed.warnings].concat(),
        }
    }
}

fn in_words(date: jiff::civil::Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

fn row_view(row: &Row, scrubber: &Scrubber) -> RowView {
    let entry: &Entry = &row.entry;
    let list = |actions: &[Action], can_be_overruled: bool| {
        let view = |action: &Action| ActionView {
            action: action.clone(),
            overruled: can_be_overruled && entry.forbids(action),
            holds_secret: action.id.is_none() && !scrubber.warnings(&action.label).is_empty(),
            can_move: !action.is(&common::ANY_WRITE),
        };
        actions.iter().map(view).collect()
    };
    let missing_from = |actions: &[Action]| {
        let known = row.platform().catalogue.iter();
        known
            .filter(|known| !actions.iter().any(|action| action.is(known)))
            .map(|known| known.id)
            .collect::<Vec<_>>()
            .into_iter()
    };
    RowView {
        key: row.key,
        name: entry.name.clone(),
        id: entry.id.clone().or_else(|| entry.url.clone()),
        cli: row.platform().cli,
        platform: entry.platform.clone(),
        stage: row.verdict(),
        reach: entry.reach,
        role: entry.role.clone().unwrap_or_default(),
        auth: entry.auth.as_ref().map(ToString::to_string),
        pre_authorized: list(&entry.pre_authorized, true),
        forbidden: list(&entry.forbidden, false),
        addable: Addable {
            pre_authorized: missing_from(&entry.pre_authorized)
                .filter(|&id| id != common::ANY_WRITE.id)
                .collect(),
            forbidden: missing_from(&entry.forbidden).collect(),
        },
        warnings: policy::warnings(row),
        evidence: row.evidence.clone(),
    }
}
