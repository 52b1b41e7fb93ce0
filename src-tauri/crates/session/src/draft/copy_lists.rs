//! Applying one environment's choices to another, perhaps on another platform.

use remit_model::{Action, Entry};

use super::{Area, list_edit};

/// Actions that both platforms have, and those in the user's words, are copied. One that only the
/// destination has is never allowed by a guess: it stays as it was, unless the source allows
/// nothing of its kind. What the user forbade there in their own words stays too, and so does
/// every Never.
pub(super) fn copy_lists(source: &Entry, destination: &mut Entry) {
    let [from, to] = [source, &*destination].map(|entry| entry.known_platform());
    let carries_over = |action: &&Action| action.id.is_none_or(|id| to.by_id(id).is_some());
    let is_only_there = |action: &&Action| action.id.is_some_and(|id| from.by_id(id).is_none());
    let has_a_like = |action: &&Action| source.allowed().any(|it| Area::of(it) == Area::of(action));

    let own_allowed = destination.allowed().filter(is_only_there).filter(has_a_like);
    let allowed = source.allowed().filter(carries_over).chain(own_allowed).cloned().collect();
    let is_only_here = |action: &&Action| {
        action.id.is_none()
            && !source.pre_authorized.iter().chain(&source.forbidden).any(|it| it.same_as(action))
    };
    let (outside, listed): (Vec<&Action>, Vec<&Action>) =
        destination.forbidden.iter().partition(|rule| rule.is_outside_list);
    let own_forbidden = listed.into_iter().filter(|it| is_only_there(it) || is_only_here(it));
    let copied = source.forbidden.iter().filter(|rule| !rule.is_outside_list).filter(carries_over);
    destination.forbidden = copied.chain(own_forbidden).chain(outside).cloned().collect();
    destination.pre_authorized = allowed;
    for rule in source.never.iter().filter(carries_over) {
        if !destination.never.iter().any(|own| own.same_as(rule)) {
            destination.never.push(rule.clone());
        }
    }
    list_edit::follow_never(destination);
    remit_context_file::reread_actions(destination);
}
