//! What one permission does, and in which service.

use crate::probes::verbs::{self, Effect};
use crate::probes::words::WordList;

const TABLE: &str = include_str!("operations.txt");
static QUIET_READS: WordList = WordList::new(TABLE, "quiet reads");
static HOUSEKEEPING: WordList = WordList::new(TABLE, "housekeeping");
static IMPERSONATES: WordList = WordList::new(TABLE, "impersonates");
static SERVICE_NAMES: WordList = WordList::new(TABLE, "service names");
pub(super) static WORKLOADS: WordList = WordList::new(TABLE, "workloads");

pub(super) fn verb(permission: &str) -> &str {
    permission.rsplit('.').next().unwrap_or_default()
}

pub(super) fn service(permission: &str) -> &str {
    if IMPERSONATES.has(permission) {
        return "whatever its service accounts reach";
    }
    let id = permission.split('.').next().unwrap_or_default();
    SERVICE_NAMES.value_of(id).unwrap_or(id)
}

pub(super) fn effect(permission: &str) -> Effect {
    if QUIET_READS.has(permission) {
        return Effect::Read;
    }
    let most = if HOUSEKEEPING.has(permission) { Effect::Unrated } else { Effect::Change };
    verbs::effect(verb(permission)).min(most)
}
