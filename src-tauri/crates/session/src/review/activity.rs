//! The period's activity and exceptions, as the lines of three tables.

use itertools::Itertools;
use remit_model::{ActionId, Stage};
use serde::Serialize;
use ts_rs::TS;

use super::on_record::{Counts, ListedCall, ListedException};
use super::{DAYS_COVERED, OnRecord, ProjectStatus, distinct_name};
use crate::draft::DraftEntry;
use crate::prose::{count, moment};

const ONE_COMPUTER: &str = "This record is of one computer alone, the one that made this page, and \
    its user can switch it off or clear it. It holds the commands that a connected agent put to the \
    guard and that named an environment. Other computers, local work and what the guard cannot see \
    are not in it. “Left to the agent” means that the guard neither stopped nor approved.";

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct ActivityReview {
    pub title: String,
    /// What the record is, and is not.
    pub scope: &'static str,
    /// Why the tables may show less than happened, or are made up.
    pub cautions: Vec<String>,
    /// Production comes first.
    pub counts: Vec<CountLine>,
    /// Those for production that did more than read, the newest first.
    pub calls: Vec<CallLine>,
    /// How many of those are left out.
    pub more_calls: Option<String>,
    pub exceptions: Vec<ExceptionLine>,
}

/// An environment of the file. Anything else has no stage.
#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct LinePlace {
    pub key: Option<u32>,
    pub name: String,
    pub stage: Option<Stage>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct CountLine {
    pub place: LinePlace,
    pub go_ahead: usize,
    pub ask: usize,
    pub never: usize,
    pub left_to_agent: usize,
}

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct CallLine {
    pub time: String,
    pub place: LinePlace,
    pub action: String,
    pub outcome: &'static str,
    pub command: Option<String>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct ExceptionLine {
    pub place: LinePlace,
    pub action: String,
    pub start: String,
    pub end: String,
    pub is_running: bool,
    /// What it lets through now.
    #[serde(skip)]
    pub covers: Vec<ActionId>,
    pub reason: Option<String>,
}

impl ActivityReview {
    pub(super) fn of(on_record: &OnRecord, entries: &[DraftEntry], status: &ProjectStatus) -> Self {
        let place = |key: Option<u32>| {
            let row = entries.iter().find(|it| Some(it.key) == key);
            let name = row.map(|it| distinct_name(it, entries));
            let name = name.unwrap_or("Not in these rules, or not known".into());
            LinePlace { key, name, stage: row.map(|it| it.entry.stage) }
        };
        let count_line = |(&key, &[go_ahead, left_to_agent, ask, never]): (&_, &Counts)| {
            CountLine { place: place(key), go_ahead, ask, never, left_to_agent }
        };
        let order = [Stage::Prod, Stage::Unclassified, Stage::Test, Stage::Dev];
        let rank = |it: &CountLine| {
            let at = order.iter().position(|&stage| Some(stage) == it.place.stage);
            (at.unwrap_or(order.len()), it.place.key)
        };
        let call_line = |it: &ListedCall| CallLine {
            time: moment(it.time),
            place: place(Some(it.row)),
            action: it.action.clone().unwrap_or("an unknown action".into()),
            outcome: it.outcome,
            command: it.command.clone(),
        };
        let exception_line = |it: &ListedException| ExceptionLine {
            place: place(it.row),
            action: it.action.clone(),
            start: moment(it.start),
            end: moment(it.end),
            is_running: it.is_running,
            covers: it.covers.clone(),
            reason: it.reason.clone(),
        };
        let unlisted = on_record.unlisted;
        Self {
            title: format!("Activity in the last {DAYS_COVERED} days"),
            scope: ONE_COMPUTER,
            cautions: cautions(on_record, status),
            counts: on_record.counts.iter().map(count_line).sorted_by_key(rank).collect(),
            calls: on_record.listed.iter().map(call_line).collect(),
            more_calls: (unlisted > 0).then(|| {
                format!("Not listed: {} of this kind.", count(unlisted, "earlier command"))
            }),
            exceptions: on_record.exceptions.iter().map(exception_line).collect(),
        }
    }
}

fn cautions(on_record: &OnRecord, status: &ProjectStatus) -> Vec<String> {
    let mut cautions = on_record.gaps.clone();
    if on_record.calls() == 0 {
        cautions
            .push("No command is on record. That does not show that the agent did nothing.".into());
    } else if status.is_sample {
        cautions.insert(0, "This activity is made up for the sample. No agent ran.".into());
    }
    if on_record.are_words_withheld {
        cautions.push("The commands and reasons are left out, since they may name a client that the rules do not.".into());
    }
    cautions
}
