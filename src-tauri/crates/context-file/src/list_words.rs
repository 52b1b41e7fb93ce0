//! What the words in a list of actions mean, including `none` and `same as DEV`.

use regex::regex;
use remit_model::wording::cues::{Cues, Setting};
use remit_model::wording::{known_action, marks};
use remit_model::{Action, Entry, Platform, common};

use crate::{Field, inline};

pub const MOST_ACTIONS: usize = 200;
const NONE: &[&str] = &["none", "nothing", "n/a", "-", "–", "—"];

/// Wording that takes something back, or ties it to a condition.
pub(super) fn has_exception(text: &str) -> bool {
    regex!(r"(?i-u)(?:^|[:.] )(?:but|without|not?|only|until)\b| (?:-|(?u:[–—])) (?:but|not?|only|until|ask|after|once|if|when|with|all|both|suspended|paused|revoked|pending)\b|\b(?:except|excluding|minus|unless|never|but not|but only|apart from|other than|approval|sign-?off|all of (?:it|them|these|this|the above)|(?:in|on) [!-~]+ only)\b").is_match(text)
}

/// What follows one of these beginnings, in any letter case.
fn after<'a>(text: &'a str, starts: &[&str]) -> impl Iterator<Item = &'a str> {
    let split = |start: &&str| {
        let (first, rest) = text.split_at_checked(start.len())?;
        first.eq_ignore_ascii_case(start).then_some(rest)
    };
    starts.iter().filter_map(split)
}

fn is_dash_remark(rest: &str) -> bool {
    [" - ", " – ", " — "].iter().any(|dash| rest.starts_with(dash))
}

/// `none`, alone or with a remark in brackets or after a dash.
pub(super) fn is_none(text: &str) -> bool {
    after(text, NONE).any(|rest| {
        let rest = rest.strip_prefix('.').unwrap_or(rest);
        let is_bracketed = rest.trim_start().starts_with('(') && rest.ends_with(')');
        rest.is_empty() || is_bracketed || is_dash_remark(rest)
    })
}

/// `none (it is rebuilt nightly)` forbids nothing, and `none (but never delete)` does.
pub(super) fn forbids_none(text: &str) -> bool {
    let in_other_languages =
        ["keine", "nichts", "aucun", "aucune", "rien", "ninguno", "nenhum", "geen", "なし"];
    if in_other_languages.contains(&text.to_lowercase().as_str()) {
        return true;
    }
    let Some(rest) = after(text, NONE).next() else {
        return false;
    };
    // A further sentence may take it back: `None. Never delete, though.`
    let (rest, later) = rest.split_once(". ").filter(|_| !is_none(text)).unwrap_or((rest, ""));
    let cues = Cues::of(rest);
    let has_any = |kinds: &[&str]| cues.places(kinds).next().is_some();
    if Cues::of(later).restricts(Setting::Policy) || has_any(&["forbids", "condition", "widens"]) {
        return false;
    }
    if is_none(text) {
        return !cues.restricts(Setting::Policy);
    }
    // "none for now", but not "nonessential jobs" or "nothing may be changed".
    let is_whole_word =
        text.starts_with(char::is_alphabetic) && (rest.is_empty() || rest.starts_with([' ', '.']));
    is_whole_word
        && !Cues::of(text).has("forbids")
        && !has_any(&["action", "negation", "permission"])
}

/// The name in `same as DEV`.
pub(super) fn same_as(text: &str) -> Option<&str> {
    let name = after(text, &["same as ", "the same as "]).next()?;
    Some(name.strip_suffix('.').unwrap_or(name))
}

fn is_any_write(text: &str) -> bool {
    after(text, &["any ", "all ", "every "])
        .flat_map(|rest| after(rest, &["write", "writes"]))
        .any(|rest| rest.is_empty() || rest.starts_with(" (") || is_dash_remark(rest))
}

/// Words that mean something else than an action when they stand in a list.
pub fn is_list_keyword(action: &Action) -> bool {
    let words = words_for(action);
    is_none(&words)
        || forbids_none(&words)
        || same_as(&words).is_some()
        || (Field::starting(&words).is_some() && !words.contains(':'))
}

/// Whether an item may change the meaning of its neighbours on the line, as `except delete` and
/// `(both only on weekdays)` do. Other remarks in brackets concern only their own item.
pub(super) fn takes_back(item: &str) -> bool {
    // The pattern is slow to compile, and the guard reads the file for every command.
    if known_action(item).is_some() {
        return false;
    }
    let (mut outside_brackets, mut from) = (String::new(), 0);
    for group in inline::bracket_groups(item) {
        if after(&item[group.clone()], &["(both ", "(all ", "(these ", "(each "]).next().is_some() {
            return true;
        }
        outside_brackets += &item[from..group.start];
        from = group.end;
    }
    is_none(item) || has_exception(&(outside_brackets + &item[from..]))
}

/// The action that these words are in one of the lists.
pub fn action_in(platform: &Platform, field: Field, words: &str) -> Action {
    let without_stop = platform.action_from_words(words.trim_end_matches('.'), false);
    if without_stop.id.is_some() {
        return without_stop;
    }
    let action =
        if words.ends_with('.') { platform.action_from_words(words, false) } else { without_stop };
    let is_any_write =
        field.restricts() && action.writes && is_any_write(words) && marks::advice(words).is_none();
    Action { id: is_any_write.then_some(common::ANY_WRITE.id), ..action }
}

/// Reads an entry's actions again as its platform's, which may have just become known.
pub fn reread_actions(entry: &mut Entry) {
    let platform = entry.known_platform();
    let lists = [
        (Field::PreAuthorized, &mut entry.pre_authorized),
        (Field::Forbidden, &mut entry.forbidden),
        (Field::Never, &mut entry.never),
    ];
    for (field, list) in lists {
        for listed in list {
            let reread = action_in(platform, field, &words_for(listed));
            *listed = Action { is_outside_list: listed.is_outside_list, ..reread };
        }
    }
}

/// An action as a list has it.
pub(super) fn words_for(action: &Action) -> String {
    let mark = if action.id.is_none() && !action.writes { " (read-only)" } else { "" };
    format!("{}{mark}", action.label)
}
