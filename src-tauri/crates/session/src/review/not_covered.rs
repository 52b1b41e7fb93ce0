//! What the guard cannot see, and what Remit has not checked.

use itertools::Itertools;
use regex::regex;
use remit_model::Access;

use super::distinct_name;
use crate::draft::{Area, DraftEntry, has_no_probe, without_addresses};
use crate::map;

const BLIND_SPOTS: &str = "The guard catches mistakes, and does not lock an agent in. It \
    cannot see inside programs and SDKs, tools that it does not know, a browser, or a pipeline \
    that a push starts.";
const ALWAYS: [&str; 3] = [
    "Logins and environments that are not listed here. The agent must ask before any change there.",
    "A resource’s own rules, such as a key vault’s access policies, were not read. They may give a \
     login more than its roles do.",
    "Only a confirmed role is one that the platform reported. An inferred one rests on a name or an \
     incomplete reading, and a possible one may not reach this login.",
];

/// Whether one of discovery's notes is about something that it did not read. The others, such as
/// "It deploys to production", are findings.
pub(crate) fn is_gap(note: &str) -> bool {
    regex!(r"\bnot (be )?(read|checked|learned)\b").is_match(note)
}

pub(super) fn lines(rows: &[DraftEntry]) -> Vec<String> {
    let name = |row: &DraftEntry| distinct_name(row, rows);
    let mut lines = vec![BLIND_SPOTS.to_owned()];
    if rows.iter().any(|it| !Area::Other.actions(&it.entry).is_empty()) {
        lines.push("No command is matched to the actions under “Other”.".to_owned());
    }
    let (without_probe, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|it| has_no_probe(it.platform()));
    for row in others.iter().filter(|it| it.entry.reach.access == Access::Unknown) {
        let rest =
            if map::reach(row).beyond.is_empty() { "" } else { ", beyond what the map lists" };
        lines.push(format!("{}: what the login can do there is unknown{rest}.", name(row)));
    }
    let as_recorded = others.into_iter().filter(|it| !it.was_discovered()).collect_vec();
    for (lead, rows) in [
        (
            "These are shown as the file records them, and were not checked again for this page",
            as_recorded,
        ),
        (
            "Remit reads no roles on a database, a server or a cluster, so it has not checked what a login can do in",
            without_probe,
        ),
    ] {
        if !rows.is_empty() {
            lines.push(format!("{lead}: {}.", rows.into_iter().map(name).join(", ")));
        }
    }
    for row @ DraftEntry { check_stage, evidence, .. } in rows {
        if *check_stage {
            lines.push(format!("{}: its stage has not been confirmed.", name(row)));
        }
        for note in evidence.iter().flat_map(|found| &found.notes).filter(|note| is_gap(note)) {
            lines.push(format!("{}: {}", name(row), without_addresses(note)));
        }
    }
    lines.extend(ALWAYS.map(str::to_owned));
    lines
}
