//! Reading the two lists of actions, including `none` and `same as DEV`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::outline::Item;
use super::{Field, inline, pattern};
use crate::posture::{Action, Entry, Platform, common};
use crate::{Error, ErrorKind, Result, probes};

pub(crate) const MOST_ACTIONS: usize = 200;
const LONGEST_CHAIN: usize = 64;

static NONE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:none|nothing|n/a|[-–—])\.?(?:\s*\(.*\)| [-–—] .*)?$"));
static SAME_AS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^same as (.+?)\.?$"));
/// Wording that takes something back, or ties it to a condition.
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:but|without|not?|never|only)\b|\b(?:except|excluding|minus|unless|but not|apart from|other than|approval|sign-?off)\b",
    )
});
static BRACKETS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([^()]*\)"));
/// In the label's own brackets: `Pre-authorized (only after the freeze):`.
static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^[^:(]*(\([^)]*\b(?:only|if|when|after|until|during|except|unless|with|once)\b[^)]*\))",
    )
});
static ANY_WRITE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:any|all|every) writes?(?:$| \(| [-–—] )"));

/// Words that mean something else than an action when they stand in a list.
pub(crate) fn is_list_keyword(action: &Action) -> bool {
    let words = super::write::words_for(action);
    NONE.is_match(&words)
        || SAME_AS.is_match(&words)
        || (Field::starting(&words).is_some() && !words.contains(':'))
}

/// One entry's list, as typed.
#[derive(Default, Clone)]
pub(super) struct TypedList {
    pub line: usize,
    pub items: Vec<Typed>,
}

#[derive(Clone)]
pub(super) struct Typed {
    /// What a reader sees of it.
    pub text: String,
    pub source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    /// After the label that starts on the line with this number.
    OnTheLine { line: usize, markdown: String },
    /// A bullet of its own, with any deeper ones.
    Nested { prefix: String, lines: Range<usize> },
}

impl Typed {
    fn on_the_line(label: &Item, markdown: &str) -> Self {
        let source = Source::OnTheLine { line: label.line, markdown: markdown.to_owned() };
        Self { text: inline::text_of(markdown), source }
    }

    /// `None` for `none` and `same as`.
    pub(super) fn action(&self, platform: &Platform, field: Field) -> Option<Action> {
        let is_keyword = NONE.is_match(&self.text) || SAME_AS.is_match(&self.text);
        (!is_keyword).then(|| action(platform, field, &self.text))
    }
}

impl TypedList {
    /// `value` is the rest of the label's line, and `nested` the bullets under it.
    pub(super) fn read(&mut self, label: &Item, value: &str, nested: &[Item]) {
        self.line = label.line;
        let on_the_line =
            inline::split_list(value).into_iter().filter(|_| !inline::is_placeholder(value));
        self.items.extend(on_the_line.map(|markdown| Typed::on_the_line(label, markdown)));
        for child in nested.iter().filter(|child| !inline::is_placeholder(&child.markdown)) {
            let text = inline::text_of(&child.markdown);
            match self.items.last_mut() {
                // A deeper bullet qualifies the action above it.
                Some(action) if child.indent > nested[0].indent + 1 => {
                    action.text += &format!(" ({text})");
                    if let Source::Nested { lines, .. } = &mut action.source {
                        lines.end = child.lines.end;
                    }
                }
                _ => {
                    let (prefix, lines) = (child.prefix.clone(), child.lines.clone());
                    self.items.push(Typed { text, source: Source::Nested { prefix, lines } });
                }
            }
        }
        self.items.retain(|item| !item.text.is_empty());
    }

    /// The same for what is pre-authorized, where a line cut into pieces could authorize the
    /// very thing that it takes back. Such a line stays whole, and gets a warning.
    pub(super) fn read_permissions(
        &mut self,
        label: &Item,
        value: &str,
        nested: &[Item],
    ) -> Option<String> {
        self.read(label, value, nested);
        let on_the_line = inline::split_list(value).len().min(self.items.len());
        let is_whole =
            on_the_line > 1 && self.items[..on_the_line].iter().any(|item| takes_back(&item.text));
        if is_whole {
            self.items.splice(..on_the_line, [Typed::on_the_line(label, value)]);
        }
        let condition = CONDITION.captures(&label.markdown).map(|found| inline::text_of(&found[1]));
        if let Some(condition) = &condition {
            self.items.iter_mut().for_each(|item| item.text += &format!(" {condition}"));
        }
        (is_whole || condition.is_some()).then(|| {
            format!("Line {}: this list has an exception or a condition, so it is kept as plain words. List only what is allowed.", label.line)
        })
    }
}

/// True for an item that may change the meaning of its neighbours on the line.
pub(super) fn takes_back(item: &str) -> bool {
    NONE.is_match(item) || EXCEPTION.is_match(&BRACKETS.replace_all(item, ""))
}

fn action(platform: &Platform, field: Field, words: &str) -> Action {
    let without_stop = platform.action_from_words(words.trim_end_matches('.'), false);
    if without_stop.id.is_some() {
        return without_stop;
    }
    let action = platform.action_from_words(words, false);
    let is_any_write = field == Field::Forbidden && action.writes && ANY_WRITE.is_match(words);
    Action { id: is_any_write.then_some(common::ANY_WRITE.id), ..action }
}

/// Reads an entry's actions again as its platform's, which may have just become known.
pub(crate) fn reread_actions(entry: &mut Entry) {
    let platform = probes::platform(entry.platform.as_deref());
    let lists = [
        (Field::PreAuthorized, &mut entry.pre_authorized),
        (Field::Forbidden, &mut entry.forbidden),
    ];
    for (field, list) in lists {
        for listed in list {
            *listed = action(platform, field, &super::write::words_for(listed));
        }
    }
}

/// `typed[n]` belongs to `entries[n]`, and so does the n-th list returned.
pub(super) fn resolve(
    entries: &[Entry],
    typed: &[&TypedList],
    field: Field,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<Action>>> {
    let mut resolver = Resolver {
        entries,
        typed,
        field,
        warnings,
        done: vec![None; entries.len()],
        open: Vec::new(),
    };
    (0..entries.len()).map(|index| resolver.list(index)).collect()
}

struct Resolver<'a> {
    entries: &'a [Entry],
    typed: &'a [&'a TypedList],
    field: Field,
    warnings: &'a mut Vec<String>,
    done: Vec<Option<Vec<Action>>>,
    /// Lists being resolved, to notice a circle.
    open: Vec<usize>,
}

impl Resolver<'_> {
    fn list(&mut self, index: usize) -> Result<Vec<Action>> {
        if let Some(actions) = &self.done[index] {
            return Ok(actions.clone());
        }
        let TypedList { line, items } = self.typed[index];
        let too_many = || {
            Error::new(
                ErrorKind::TooLarge,
                format!(
                    "The list on line {line} has more than the limit of {MOST_ACTIONS} actions."
                ),
            )
        };
        let platform = probes::platform(self.entries[index].platform.as_deref());
        // Copying DEV's list would authorize the very thing that the exception takes away.
        let items = || items.iter().map(|item| item.text.as_str());
        let has_exception =
            self.field == Field::PreAuthorized && items().any(|item| EXCEPTION.is_match(item));
        let mut actions: Vec<Action> = Vec::new();
        self.open.push(index);
        for item in items().filter(|item| !NONE.is_match(item)) {
            let more = match SAME_AS.captures(item).map(|found| self.named(&found[1])) {
                None => vec![action(platform, self.field, item)],
                Some(Some(other)) if !has_exception => self.list(other)?,
                Some(_) => {
                    self.warnings.push(format!("Line {line}: it is not clear what “{item}” covers, so it is left out. List the actions instead."));
                    Vec::new()
                }
            };
            for action in more {
                if !actions.iter().any(|listed| listed.same_as(&action)) {
                    actions.push(action);
                }
            }
            if actions.len() > MOST_ACTIONS {
                return Err(too_many());
            }
        }
        self.open.pop();
        self.done[index] = Some(actions.clone());
        Ok(actions)
    }

    /// The one other entry with this name or id or, failing that, of this stage.
    fn named(&self, name: &str) -> Option<usize> {
        let matching = |test: &dyn Fn(&Entry) -> bool| -> Vec<usize> {
            let others = (0..self.entries.len()).filter(|index| self.open.last() != Some(index));
            others.filter(|&index| test(&self.entries[index])).take(2).collect()
        };
        let is_name = |text: &str| text.eq_ignore_ascii_case(name);
        let mut found =
            matching(&|entry| is_name(&entry.name) || entry.id.as_deref().is_some_and(is_name));
        if found.is_empty() {
            found = matching(&|entry| is_name(entry.stage.label()));
        }
        let usable = |index: &usize| {
            found.len() == 1 && !self.open.contains(index) && self.open.len() < LONGEST_CHAIN
        };
        found.first().copied().filter(usable)
    }
}
