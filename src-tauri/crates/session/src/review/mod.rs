//! What a client is told beside the map, in words. The export and Present both draw it. No I/O.

mod activity;
mod approval;
mod not_covered;
mod on_record;
mod status;
mod summary;

pub use activity::{ActivityReview, ExceptionLine, LinePlace};
pub use approval::ApprovalReview;
pub(crate) use not_covered::is_gap;
pub use on_record::ActivityRecord;
pub(crate) use on_record::{DAYS_COVERED, OnRecord};
use serde::Serialize;
pub use status::{ConnectedAgent, ProjectStatus};
use ts_rs::TS;

use crate::draft::DraftEntry;

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct ClientReview {
    /// Five sentences: the scope, production, the logins, the guard and the approval.
    pub summary: [String; 5],
    pub activity: ActivityReview,
    pub approval: ApprovalReview,
    /// Which agents the guard checks, and where each falls short of the map.
    pub guard: Vec<String>,
    pub not_covered: Vec<String>,
}

impl ClientReview {
    pub(crate) fn of(
        entries: &[DraftEntry],
        status: &ProjectStatus,
        on_record: &OnRecord,
        approval: ApprovalReview,
    ) -> Self {
        Self {
            summary: summary::sentences(entries, status, on_record, &approval),
            activity: ActivityReview::of(on_record, entries, status),
            approval,
            guard: status.sentences(),
            not_covered: not_covered::lines(entries),
        }
    }
}

/// `fab-prod (AWS)`, where an environment on another platform has that name too.
fn distinct_name<'a>(row: &DraftEntry, all: impl IntoIterator<Item = &'a DraftEntry>) -> String {
    let (name, platform) = (&row.entry.name, row.platform().name);
    let mut namesakes = all.into_iter().filter(|it| it.entry.name.eq_ignore_ascii_case(name));
    if namesakes.any(|it| it.platform().name != platform) {
        format!("{name} ({platform})")
    } else {
        name.clone()
    }
}
