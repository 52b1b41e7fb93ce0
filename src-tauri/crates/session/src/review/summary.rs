//! The five sentences that a page opens with. A reader may stop there, so none says more than the
//! rest of the page, and none leaves out what would change the reader's mind.

use itertools::{Either, Itertools};
use remit_model::{Action, ActionId, Stage};

use super::{ApprovalReview, DAYS_COVERED, OnRecord, ProjectStatus, distinct_name};
use crate::draft::DraftEntry;
use crate::excess::excess_access;
use crate::prose::{count, list};

/// A sentence names this many environments, and counts more.
const MOST_NAMED: usize = 3;

pub(super) fn sentences(
    entries: &[DraftEntry],
    status: &ProjectStatus,
    on_record: &OnRecord,
    approval: &ApprovalReview,
) -> [String; 5] {
    let guarded = entries.iter().filter(|it| it.entry.stage.is_guarded()).collect_vec();
    [
        scope(entries),
        production(&guarded, status, on_record),
        logins(&guarded),
        guard(status, on_record),
        approval.summary.clone(),
    ]
}

fn names(rows: &[&DraftEntry], all: &[&DraftEntry]) -> String {
    if rows.len() > MOST_NAMED {
        return count(rows.len(), "environment");
    }
    list(&rows.iter().map(|it| distinct_name(it, all.iter().copied())).collect_vec())
}

fn scope(entries: &[DraftEntry]) -> String {
    let at = |stage| entries.iter().filter(|it| it.entry.stage == stage).count();
    let is = |amount| if amount == 1 { "is" } else { "are" };
    let production = match (at(Stage::Prod), at(Stage::Unclassified)) {
        (0, 0) => "none is production".to_owned(),
        (prod, 0) => format!("{prod} {} production", is(prod)),
        (0, other) => format!("{other} {} unclassified, which counts as production", is(other)),
        (prod, other) => format!(
            "{prod} {} production and {other} {} unclassified, which counts as production",
            is(prod),
            is(other)
        ),
    };
    let environments = count(entries.len(), "environment");
    format!(
        "These rules say what an AI coding agent may do in {environments}, of which {production}."
    )
}

fn production(guarded: &[&DraftEntry], status: &ProjectStatus, on_record: &OnRecord) -> String {
    if guarded.is_empty() {
        return "In an environment that the rules do not list, the agent must ask before any change.".to_owned();
    }
    let allowing = |what: &str, is_meant: fn(&Action) -> bool| {
        let allows = |it: &&DraftEntry| it.entry.goes_ahead_with().iter().any(is_meant);
        let rows = guarded.iter().copied().filter(allows).collect_vec();
        (!rows.is_empty()).then(|| format!("{what} in {}", names(&rows, guarded)))
    };
    let is_guarded = |key| guarded.iter().any(|it| Some(it.key) == key);
    let running =
        on_record.exceptions.iter().filter(|it| it.is_running && is_guarded(it.row)).count();
    let allowed = [
        allowing("some changes", |it| it.writes),
        allowing("secrets", |it| it.id == Some(ActionId::ReadSecrets)),
        (running > 0).then(|| format!("{} now in force", count(running, "timed exception"))),
    ];
    let allowed = allowed.into_iter().flatten().join(", and for ");
    let except = if allowed.is_empty() { "" } else { ", except for " };
    let unenforced = if status.agents.is_empty() {
        "; with no agent connected, this is advice only"
    } else {
        ""
    };
    format!(
        "In production, the agent may not change anything or read a secret without asking{except}{allowed}{unenforced}."
    )
}

fn logins(guarded: &[&DraftEntry]) -> String {
    let (shown, possible): (Vec<_>, Vec<_>) = (guarded.iter().copied())
        .filter_map(|row| Some((row, excess_access(row)?.is_shown)))
        .partition_map(
            |(row, is_shown)| if is_shown { Either::Left(row) } else { Either::Right(row) },
        );
    let (more, maybe) = (names(&shown, guarded), names(&possible, guarded));
    match (shown.len(), possible.len()) {
        (0, 0) if guarded.is_empty() => {
            "What these logins can do in production was not checked, since none of it is listed."
                .to_owned()
        }
        (0, 0) => {
            "The roles that Remit read give no login more in production than the agent may do."
                .to_owned()
        }
        (0, _) => format!(
            "In {maybe}, it is not ruled out that the login can do more than the agent may."
        ),
        (_, 0) => format!(
            "In {more}, the login can do more than the agent may, and only a narrower login fully closes that gap."
        ),
        _ => format!(
            "In {more}, the login can do more than the agent may, and in {maybe} that is not ruled out."
        ),
    }
}

fn guard(status: &ProjectStatus, on_record: &OnRecord) -> String {
    let guard = match status.titles(|_| true) {
        None => "no agent is held to these rules".to_owned(),
        Some(titles) => format!("a guard is set to check the commands of {titles}"),
    };
    let limits = if status.falls_short() { ", within the limits listed below" } else { "" };
    let made_up = if status.is_sample { "made-up " } else { "" };
    let incomplete = if on_record.gaps.is_empty() { "" } else { ", which is incomplete," };
    let outside: usize = on_record.counts.get(&None).into_iter().flatten().sum();
    let outside = if outside > 0 {
        format!(" and {outside} for an unlisted or unknown place")
    } else {
        String::new()
    };
    let calls = match on_record.calls() {
        0 => "no command, which does not show that none ran".to_owned(),
        calls => format!(
            "{}, {} of them for production{outside}",
            count(calls, "command"),
            on_record.production_calls
        ),
    };
    format!(
        "On the computer that made this page, {guard}{limits}; the {made_up}record of the last \
         {DAYS_COVERED} days{incomplete} holds {calls}."
    )
}
