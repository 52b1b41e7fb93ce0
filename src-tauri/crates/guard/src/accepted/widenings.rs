//! What a context file lets through that the accepted copy did not. No I/O.

use remit_model::{Engagement, Entry, Stage};
use serde::Serialize;
use ts_rs::TS;

use super::rules::{Rules, RulesByEnvironment};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Widening {
    pub environment: String,
    /// As it was accepted, if that was production.
    pub stage: Stage,
    /// Such as "“delete” goes from Never to Go ahead".
    pub changes: Vec<String>,
}

/// Production comes first.
pub(crate) fn widenings(accepted: &Engagement, file: &Engagement) -> Vec<Widening> {
    let (before, now) = (RulesByEnvironment::of(accepted), RulesByEnvironment::of(file));
    let gone = accepted.entries.iter().filter(|entry| now.find(entry).is_none());
    let mut all = Vec::new();
    for entry in file.entries.iter().chain(gone) {
        let (before, now) = (before.find(entry), now.find(entry));
        // An environment that is listed twice is compared once.
        if now.or(before).is_some_and(|(first, _)| std::ptr::eq(first, entry)) {
            all.push(widening(entry, before, now));
        }
    }
    all.retain(|widening| !widening.changes.is_empty());
    all.sort_by_key(|widening| (widening.stage != Stage::Prod, !widening.stage.is_guarded()));
    all
}

type Version<'a> = Option<(&'a Entry, &'a Rules)>;

fn widening(entry: &Entry, before: Version, now: Version) -> Widening {
    // An environment that has no entry is Ask throughout.
    let rules_of = |version: Version| version.map(|(_, rules)| rules.clone()).unwrap_or_default();
    let (was, is) = (rules_of(before), rules_of(now));
    let (opened_from_never, opened_from_ask): (Vec<&str>, Vec<&str>) = (is.go_ahead.iter())
        .filter(|label| !was.go_ahead.contains(label))
        .partition(|label| was.never.contains(label));
    let is_ask_now = |label: &&str| !is.never.contains(label) && !is.go_ahead.contains(label);
    let eased = Vec::from_iter(was.never.iter().copied().filter(is_ask_now));

    let mut changes = Vec::new();
    for (labels, change) in [
        (opened_from_never, "from Never to Go ahead"),
        (opened_from_ask, "from Ask to Go ahead"),
        (eased, "from Never to Ask"),
    ] {
        if !labels.is_empty() {
            let verb = if labels.len() == 1 { "goes" } else { "go" };
            changes.push(format!("“{}” {verb} {change}", labels.join("”, “")));
        }
    }
    let mut stage = entry.stage;
    match (before, now) {
        (Some((was, _)), Some(_)) if was.stage.is_guarded() && !stage.is_guarded() => {
            changes.push(format!("its stage goes from {} to {}", was.stage.label(), stage.label()));
            stage = was.stage;
        }
        (None, _) if !changes.is_empty() => {
            let address = entry.id.as_ref().or(entry.url.as_ref());
            let address = address.map(|address| format!(" ({address})")).unwrap_or_default();
            changes.insert(0, format!("it is new in the file{address}"));
        }
        (_, None) if !changes.is_empty() => {
            changes.insert(0, "it is gone from the file".to_owned())
        }
        _ => {}
    }
    Widening { environment: entry.name.clone(), stage, changes }
}
