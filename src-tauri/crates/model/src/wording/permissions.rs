//! The catalogue actions that a permission in other words grants.

use std::sync::LazyLock;

use super::phrases::{Phrases, words};
use crate::Action;

static WORDING: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(include_str!("permissions.txt")));

/// Of every platform. An id has the same label on each.
static KNOWN: LazyLock<Vec<Action>> = LazyLock::new(|| {
    crate::platforms().flat_map(|it| it.catalogue).map(|known| known.action()).collect()
});

/// The action with this label, on whichever platform.
pub fn known_action(label: &str) -> Option<&'static Action> {
    KNOWN.iter().find(|known| known.label.eq_ignore_ascii_case(label))
}

/// For a permission in the user's own words. `solution import/export` grants two actions, and
/// `solution import (managed only)` none.
pub fn granted_by(permission: &Action) -> Vec<&'static Action> {
    let label = permission.label.trim_end_matches('.');
    let mut granted = Vec::from_iter(known_action(label));
    // Any other sign, such as a question mark, may take the permission back.
    if granted.is_empty() && label.chars().all(|c| c.is_alphabetic() || " -/+&()".contains(c)) {
        let words = words(label);
        let whole = WORDING.starting(&words).into_iter().find(|it| it.length == words.len());
        for id in whole.into_iter().flat_map(|found| found.kind.split(' ')) {
            granted.extend(KNOWN.iter().find(|known| known.id == id.parse().ok()));
        }
    }
    // One that is marked as read-only grants no write.
    granted.retain(|known| permission.writes || !known.writes);
    granted
}
