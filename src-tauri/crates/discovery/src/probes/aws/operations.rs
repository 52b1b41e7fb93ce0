//! The actions that a pattern in a policy stands for, and what each does.

use super::permissions::{ANY_SERVICE, matches};
use crate::probes::verbs::{self, Effect};
use crate::probes::words::{WordList, is_alphanumeric_or};

const TABLE: &str = include_str!("operations.txt");
static READ_VERBS: WordList = WordList::new(TABLE, "read verbs");
static OTHER_READS: WordList = WordList::new(TABLE, "other reads");
static UNRATED: WordList = WordList::new(TABLE, "unrated");
static SERVICE_NAMES: WordList = WordList::new(TABLE, "service names");

/// For the examples of `service:*`. A Deny of the first four leaves the last, as in Route 53.
const CHANGE_VERBS: &[&str] = &["Create", "Update", "Delete", "Put", "Change"];

/// Actions that the pattern matches. They need not exist.
pub(super) fn examples_of(pattern: &str) -> Vec<String> {
    let (service, name) = pattern.split_once(':').unwrap_or((pattern, "*"));
    let service = if service == "*" { ANY_SERVICE } else { service };
    let rest = name.replace('*', "");
    let mut examples = if name.starts_with('*') {
        CHANGE_VERBS.iter().map(|verb| format!("{service}:{verb}{rest}")).collect()
    } else {
        vec![format!("{service}:{rest}")]
    };
    let unrated = UNRATED.words().iter().filter(|action| matches(pattern, action));
    examples.extend(unrated.map(|&action| action.to_owned()));
    examples
}

/// Only a word such as "delete" makes a change. `InvokeFunction` is unrated.
pub(super) fn effect(action: &str) -> Effect {
    if UNRATED.words().iter().any(|it| it.eq_ignore_ascii_case(action)) {
        return Effect::Unrated;
    }
    let (service, name) = action.split_once(':').unwrap_or_default();
    let is_read = READ_VERBS.has(&name.to_lowercase()) || OTHER_READS.has(&action.to_lowercase());
    // STS only hands out sessions.
    if is_read || service.to_lowercase() == "sts" {
        return Effect::Read;
    }
    verbs::effect(name).max(Effect::Unrated)
}

pub(super) fn service_name(prefix: &str) -> String {
    const LONGEST_ACRONYM: usize = 3;
    if let Some(name) = SERVICE_NAMES.value_of(prefix) {
        name.to_owned()
    } else if !is_alphanumeric_or("-", prefix) {
        "some services".to_owned()
    } else if prefix.len() <= LONGEST_ACRONYM {
        prefix.to_uppercase()
    } else {
        prefix.to_owned()
    }
}
