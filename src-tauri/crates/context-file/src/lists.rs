//! Reading the two lists of actions, including `none` and `same as DEV`.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use remit_model::wording::cues::{Cues, Setting};
use remit_model::wording::{known_action, marks};
use remit_model::{Action, Entry, Error, ErrorKind, Platform, Result, common};

use super::typed_list::{Standing, Typed, TypedList};
use super::{Field, inline, pattern};

pub const MOST_ACTIONS: usize = 200;
const LONGEST_CHAIN: usize = 64;

/// Wording that takes something back, or ties it to a condition.
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)(?:^|[:.] )(?:but|without|not?|only|until)\b| (?:-|(?u:[–—])) (?:but|not?|only|until|ask|after|once|if|when|with|all|both|suspended|paused|revoked|pending)\b|\b(?:except|excluding|minus|unless|never|but not|but only|apart from|other than|approval|sign-?off|all of (?:it|them|these|this|the above)|(?:in|on) [!-~]+ only)\b",
    )
});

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

pub(super) fn is_none(text: &str) -> bool {
    after(text, &["none", "nothing", "n/a", "-", "–", "—"]).any(|rest| {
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
    let Some(rest) = after(text, &["none", "nothing", "n/a", "-", "–", "—"]).next() else {
        return false;
    };
    if rest.is_empty() {
        return true;
    }
    let (rest, later) = rest.split_once(". ").filter(|_| !is_none(text)).unwrap_or((rest, ""));
    if Cues::of(later).restricts(Setting::Policy) {
        return false;
    }
    let cues = Cues::of(rest);
    let has_exception = ["forbids", "condition", "widens"].iter().any(|kind| cues.has(kind));
    if is_none(text) {
        return !has_exception && !cues.restricts(Setting::Policy);
    }
    // "none for now", but not "nothing may be changed".
    let is_word =
        text.starts_with(char::is_alphabetic) && (rest.is_empty() || rest.starts_with([' ', '.']));
    let is_ban = Cues::of(text).has("forbids");
    is_word
        && !is_ban
        && !has_exception
        && !["action", "negation", "permission"].iter().any(|it| cues.has(it))
}

/// The name in `same as DEV`.
fn same_as(text: &str) -> Option<&str> {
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
    let words = super::write::words_for(action);
    is_none(&words)
        || forbids_none(&words)
        || same_as(&words).is_some()
        || (Field::starting(&words).is_some() && !words.contains(':'))
}

/// `None` for `none`, for a `same as` that stands for another list, and for what authorizes nothing.
pub(super) fn action_of(item: &Typed, platform: &Platform, field: Field) -> Option<Action> {
    let text = &item.text;
    let is_none = if field == Field::Forbidden { forbids_none(text) } else { is_none(text) };
    match item.standing {
        Standing::Clear if !text.is_empty() && !is_none && same_as(text).is_none() => {
            Some(action(platform, field, text))
        }
        // It could forbid anything. In these words it means the same wherever it is written.
        Standing::Unclear if field == Field::Forbidden => {
            Some(action(platform, field, &format!("any write (in place of “{text}”)")))
        }
        Standing::Circular => {
            Some(action(platform, field, &format!("everything (in place of “{text}”)")))
        }
        _ => None,
    }
}

/// True for an item that may change the meaning of its neighbours on the line.
pub(super) fn takes_back(item: &str) -> bool {
    // This spares a verdict on a file that Remit wrote the pattern, which is slow to compile.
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
    is_none(item) || EXCEPTION.is_match(&(outside_brackets + &item[from..]))
}

/// The action that these words are in one of the two lists.
pub fn action(platform: &Platform, field: Field, words: &str) -> Action {
    let without_stop = platform.action_from_words(words.trim_end_matches('.'), false);
    if without_stop.id.is_some() {
        return without_stop;
    }
    let action =
        if words.ends_with('.') { platform.action_from_words(words, false) } else { without_stop };
    let is_any_write = field == Field::Forbidden
        && action.writes
        && is_any_write(words)
        && marks::advice(words).is_none();
    Action { id: is_any_write.then_some(common::ANY_WRITE.id), ..action }
}

/// Reads an entry's actions again as its platform's, which may have just become known.
pub fn reread_actions(entry: &mut Entry) {
    let platform = remit_model::platform(entry.platform.as_deref());
    let lists = [
        (Field::PreAuthorized, &mut entry.pre_authorized),
        (Field::Forbidden, &mut entry.forbidden),
    ];
    for (field, list) in lists {
        for listed in list {
            let reread = action(platform, field, &super::write::words_for(listed));
            *listed = Action { is_outside_list: listed.is_outside_list, ..reread };
        }
    }
}

/// `typed[n]` belongs to `entries[n]`, and so does the n-th list returned. Marks each `same as`
/// that is unclear.
pub(super) fn resolve(
    entries: &[Entry],
    typed: Vec<&mut TypedList>,
    field: Field,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<Action>>> {
    let done = vec![None; entries.len()];
    let mut resolver = Resolver {
        entries,
        typed,
        field,
        warnings,
        done,
        open: Vec::new(),
        index: OnceCell::new(),
    };
    (0..entries.len()).try_for_each(|index| resolver.list(index))?;
    Ok(resolver.done.into_iter().flatten().collect())
}

struct Resolver<'a> {
    entries: &'a [Entry],
    typed: Vec<&'a mut TypedList>,
    field: Field,
    warnings: &'a mut Vec<String>,
    done: Vec<Option<Vec<Action>>>,
    /// Lists being resolved, to notice a circle.
    open: Vec<usize>,
    /// Entries by name or id, and by stage, in lower case.
    index: OnceCell<[HashMap<String, Vec<usize>>; 2]>,
}

impl Resolver<'_> {
    fn list(&mut self, index: usize) -> Result<()> {
        if self.done[index].is_some() {
            return Ok(());
        }
        let line = self.typed[index].line;
        let mut items = std::mem::take(&mut self.typed[index].items);
        let platform = remit_model::platform(self.entries[index].platform.as_deref());
        // Copying DEV's list would authorize the very thing that the exception takes away.
        let has_exception = self.field == Field::PreAuthorized
            && items.iter().any(|item| same_as(&item.text).is_some())
            && items
                .iter()
                .any(|item| item.standing == Standing::Withdrawn || EXCEPTION.is_match(&item.text));
        let (mut actions, mut seen, mut copied) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut is_new = |action: &Action| seen.insert(action.label.to_lowercase());
        self.open.push(index);
        for item in items.iter_mut().filter(|item| item.standing == Standing::Clear) {
            match same_as(&item.text).map(|name| self.named(name)) {
                Some(Some(other)) if !has_exception && !self.open.contains(&other) => {
                    self.list(other)?;
                    if copied.insert(other) {
                        let theirs = self.done[other].iter().flatten();
                        // Its `Never:` line is a part of what it forbids.
                        let outside = self.entries[other].forbidden.iter().filter(|it| {
                            self.field == Field::Forbidden
                                && !self.entries[index].forbidden.contains(it)
                        });
                        let copy = |it: &Action| Action { is_outside_list: false, ..it.clone() };
                        actions.extend(theirs.chain(outside).filter(|it| is_new(it)).map(copy));
                    }
                }
                Some(other) => {
                    let is_circular = other.is_some() && self.field == Field::Forbidden;
                    item.standing =
                        if is_circular { Standing::Circular } else { Standing::Unclear };
                    let outcome = match self.field {
                        _ if is_circular => "everything is forbidden",
                        Field::Forbidden => "every write is forbidden",
                        _ => "it is left out",
                    };
                    self.warnings.push(format!("Line {line}: it is not clear what “{}” covers, so {outcome}. List the actions instead.", item.text));
                }
                None => {}
            }
            actions.extend(action_of(item, platform, self.field).filter(&mut is_new));
            if actions.len() > MOST_ACTIONS {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!(
                        "The list on line {line} has more than the limit of {MOST_ACTIONS} actions."
                    ),
                ));
            }
        }
        self.open.pop();
        (self.typed[index].items, self.done[index]) = (items, Some(actions));
        Ok(())
    }

    /// The one other entry with this name or id or, failing that, of this stage.
    fn named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        let others = |by: &HashMap<String, Vec<usize>>| -> Vec<usize> {
            let all = by.get(&name).into_iter().flatten();
            all.filter(|&index| self.open.last() != Some(index)).take(2).copied().collect()
        };
        let index = self.index.get_or_init(|| index_of(self.entries));
        match index.iter().map(others).find(|found| !found.is_empty())?[..] {
            [one] if self.open.len() < LONGEST_CHAIN => Some(one),
            _ => None,
        }
    }
}

fn index_of(entries: &[Entry]) -> [HashMap<String, Vec<usize>>; 2] {
    let [mut by_name, mut by_stage]: [HashMap<String, Vec<usize>>; 2] = Default::default();
    for (index, entry) in entries.iter().enumerate() {
        let name = entry.name.to_lowercase();
        let id = entry.id.as_ref().map(|id| id.to_lowercase()).filter(|id| *id != name);
        for key in id.into_iter().chain([name]) {
            by_name.entry(key).or_default().push(index);
        }
        by_stage.entry(entry.stage.label().to_lowercase()).or_default().push(index);
    }
    [by_name, by_stage]
}
