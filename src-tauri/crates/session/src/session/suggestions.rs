//! The databases, servers and clusters that the project's own files name. None joins the draft
//! until the user confirms its stage.

use remit_model::{Platform, Sign, Stage, classify};
use remit_scrub::Handling;
use serde::Serialize;
use ts_rs::TS;

use super::Session;
use crate::draft::stands_for;

#[derive(Clone, Serialize, TS)]
#[ts(export)]
pub struct Suggestion {
    pub platform: &'static str,
    /// A host or a context.
    pub id: String,
    /// The file that names it, from the project's folder.
    pub file: String,
    /// `None` where the names do not tell.
    pub proposed_stage: Option<Stage>,
}

impl Suggestion {
    pub fn new(platform: &'static Platform, id: String, file: String) -> Self {
        Self { platform: platform.name, proposed_stage: proposed_stage(&id, &file), id, file }
    }
}

/// Two endings say nothing of a lower stage: anyone may have a `.dev` domain, and `.env.local`
/// often leads to production.
fn proposed_stage(id: &str, file: &str) -> Option<Stage> {
    let file_name = file.rsplit('/').next().unwrap_or(file);
    let names = [id.trim_end_matches(".dev"), file_name].map(|it| it.trim_end_matches(".local"));
    let found = classify(&names.map(Sign::name));
    match found.stage {
        Stage::Prod => Some(Stage::Prod),
        Stage::Dev | Stage::Test if !found.check => Some(found.stage),
        _ => None,
    }
}

impl Session {
    /// In place of the earlier ones. The caller reads the files, with the guard's readers.
    pub fn suggest(&mut self, mut suggestions: Vec<Suggestion>) {
        let is_secret =
            |id: &str| self.scrubber.findings(id).iter().any(|it| it.action == Handling::Refuse);
        suggestions.retain(|it| !is_secret(&it.id));
        self.suggestions = suggestions;
    }

    /// For this folder, on this computer.
    pub fn dismiss_suggestion(&mut self, platform: &str, id: &str) {
        self.change_settings(|folder| folder.dismissed.extend([fingerprint(platform, id)]));
    }

    /// Without those that were dismissed, are in the draft, or wait there to be put back.
    pub(super) fn open_suggestions(&self) -> Vec<Suggestion> {
        let is_open = |Suggestion { platform, id, .. }: &&Suggestion| {
            let known_platform = remit_model::platform(Some(platform));
            let mut entries = self.draft.entries.iter().chain(&self.draft.removed);
            !self.local.folder.dismissed.contains(&fingerprint(platform, id))
                && !entries.any(|it| stands_for(&it.entry, known_platform, id))
        };
        self.suggestions.iter().filter(is_open).cloned().collect()
    }
}

fn fingerprint(platform: &str, id: &str) -> String {
    remit_scrub::fingerprint(&format!("{platform} {}", id.to_lowercase()))
}
