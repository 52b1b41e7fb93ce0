//! Allowing and forbidding one action, so that each undoes the other.

use remit_context_file::{Field, MOST_ACTIONS};
use remit_model::wording::{Meaning, marks};
use remit_model::{Action, CatalogueAction, Entry, Error, ErrorKind, Platform, Result, common};

/// By the lists, whether or not an unclear restriction holds it back for now.
pub(super) fn is_allowed(entry: &Entry, action: &Action) -> bool {
    is_granted(entry, action) && entry.restrictions().covering(action).next().is_none()
}

fn is_granted(entry: &Entry, action: &Action) -> bool {
    entry.granted().iter().any(|it| it.same_as(action))
}

pub(super) fn stands_elsewhere(rule: &Action) -> Error {
    Error::bad_input(format!("The file forbids “{}” outside this list.", rule.label))
        .hint("Change that line with “Edit as text”.")
}

/// A wider restriction gets an exception, and goes on forbidding the rest: `any write` becomes
/// `any write (except delete)`.
pub(super) fn allow(entry: &mut Entry, action: Action) -> Result<()> {
    if action.is(&common::ANY_WRITE) {
        return Err(Error::bad_input("“any write” can only be forbidden.")
            .hint("Pre-authorize the writes you mean, one by one."));
    }
    let meant: Vec<Action> = entry.granted_by(&action).into_iter().cloned().collect();
    for action in &meant {
        if let Some(rule) = entry.restrictions().covering(action).find(|it| it.is_outside_list) {
            return Err(stands_elsewhere(rule));
        }
    }
    entry.forbidden.retain(|rule| !rule.same_as(&action));
    for action in &meant {
        entry.forbidden.retain(|rule| !rule.same_as(action));
        change_exceptions(entry, |rule, exceptions| {
            if Meaning::of(rule).covers(action) && !exceptions.contains(&action.label) {
                exceptions.push(action.label.clone());
            }
        });
    }
    if action.id.is_some() && is_granted(entry, &action) {
        return Ok(());
    }
    put(&mut entry.pre_authorized, action)?;
    // Without a Platform field, a platform's own action is read back as words.
    remit_context_file::reread_actions(entry);
    Ok(())
}

pub(super) fn forbid(entry: &mut Entry, action: Action) -> Result<()> {
    entry.pre_authorized.retain(|listed| !listed.same_as(&action));
    let mut was_exception = false;
    change_exceptions(entry, |_, exceptions| {
        let count = exceptions.len();
        exceptions.retain(|label| !label.eq_ignore_ascii_case(&action.label));
        was_exception |= exceptions.len() < count;
    });
    if was_exception && entry.restrictions().covering(&action).next().is_some() {
        return Ok(());
    }
    put(&mut entry.forbidden, action)?;
    remit_context_file::reread_actions(entry);
    Ok(())
}

fn change_exceptions(entry: &mut Entry, mut change: impl FnMut(&Action, &mut Vec<String>)) {
    let platform = entry.known_platform();
    for rule in entry.forbidden.iter_mut().filter(|rule| !rule.is_outside_list) {
        let (words, before) = marks::exceptions(&rule.label);
        let mut exceptions: Vec<String> = before.iter().map(|it| (*it).to_owned()).collect();
        change(rule, &mut exceptions);
        if exceptions != before {
            let exceptions: Vec<&str> = exceptions.iter().map(String::as_str).collect();
            let label = marks::with_exceptions(words, &exceptions);
            *rule = remit_context_file::action_in(platform, Field::Forbidden, &label);
        }
    }
}

fn put(list: &mut Vec<Action>, action: Action) -> Result<()> {
    // A list's own items come first, as when the file is read.
    let count = list.iter().filter(|it| !it.is_outside_list).count();
    match list.iter().position(|it| !it.is_outside_list && it.same_as(&action)) {
        Some(at) => list[at] = action,
        None if count < MOST_ACTIONS => list.insert(count, action),
        None => {
            let message = format!("A list holds at most {MOST_ACTIONS} actions.");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
    }
    Ok(())
}

/// The restriction with the mark that says what it means, unless its words say so already.
pub(super) fn settled(platform: &Platform, words: &str, means: Option<&CatalogueAction>) -> Action {
    let meaning = Meaning::of_words(words);
    let label = match means {
        None => marks::as_advice(words),
        Some(known) if !meaning.is_unclear && meaning.covers(&known.action()) => words.to_owned(),
        Some(known) => marks::meaning(words, known.label),
    };
    remit_context_file::action_in(platform, Field::Forbidden, &label)
}

/// Lists an action as `original` does, if that changes nothing of what the agent may do.
pub(super) fn restore(entry: &mut Entry, original: &Entry, action: &Action) {
    let is_it = |listed: &Action| !listed.is_outside_list && listed.same_as(action);
    let mut restored = entry.clone();
    for (list, was) in [
        (&mut restored.pre_authorized, &original.pre_authorized),
        (&mut restored.forbidden, &original.forbidden),
    ] {
        list.retain(|listed| !is_it(listed));
        if let Some(at) = was.iter().position(is_it) {
            list.insert(at.min(list.len()), was[at].clone());
        }
    }
    let is_as_it_was = is_allowed(entry, action) == is_allowed(original, action);
    if is_as_it_was && is_allowed(&restored, action) == is_allowed(entry, action) {
        *entry = restored;
    }
}
