//! One list of actions as it was typed, before any `same as` is followed.

use std::sync::LazyLock;

use regex::Regex;
use remit_model::wording::cues::Cues;

use super::inline::{self, text_of};
use super::lists::takes_back;
use super::outline::{self, Item, Kind};
use super::{Field, pattern};

/// In the label's own brackets: `Pre-authorized (only after the freeze):`.
static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)\b(?:only|if|when|after|before|until|from|during|except|unless|with|once|not|pending|proposed|planned|draft|requested|suspended|paused|revoked|expired|was|formerly|previously|old|example)\b",
    )
});
const STRIKE_MARKS: [&str; 7] = ["~~", "<s>", "</s>", "<del>", "</del>", "<strike>", "</strike>"];

#[derive(Default, Clone)]
pub(super) struct TypedList {
    pub line: usize,
    pub items: Vec<Typed>,
    /// In its label, with the brackets.
    pub condition: Option<String>,
}

#[derive(Clone)]
pub(super) struct Typed {
    /// What a reader sees of it.
    pub text: String,
    pub markdown: String,
    pub source: Source,
    pub standing: Standing,
}

#[derive(Clone)]
pub(super) enum Source {
    /// After the label that starts on the line with this number.
    OnTheLine(usize),
    /// A bullet of its own, and then any deeper ones.
    Nested(Vec<Item>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Clear,
    /// A permission that is struck out or not ticked.
    Withdrawn,
    /// A `same as` that names no one list.
    Unclear,
    /// A forbidden `same as` that leads back to its own list.
    Circular,
    /// A `same as` that was unclear until an edit elsewhere gave it a meaning.
    Awoken,
}

impl Typed {
    fn new(markdown: &str, source: Source, is_withdrawn: bool) -> Self {
        let unboxed = ["[x] ", "[X] ", "[ ] "].iter().find_map(|it| markdown.strip_prefix(it));
        let text = text_of(unboxed.unwrap_or(markdown));
        let standing = if is_withdrawn { Standing::Withdrawn } else { Standing::Clear };
        Self { text, markdown: markdown.to_owned(), source, standing }
    }
}

impl TypedList {
    /// `value` is the rest of the label's line, and `nested` the bullets under it. Returns warnings.
    pub(super) fn read(
        &mut self,
        field: Field,
        label: &Item,
        value: &str,
        nested: &[Item],
    ) -> Vec<&'static str> {
        self.line = label.line;
        let first = self.items.len();
        let mut is_struck = false;
        for markdown in inline::list_items(value).iter().filter(|_| !is_unfilled(field, value)) {
            let marks = strike_marks(markdown);
            let is_withdrawn = is_struck || marks > 0 || inline::is_crossed(markdown);
            self.items.push(Typed::new(markdown, Source::OnTheLine(label.line), is_withdrawn));
            is_struck ^= marks % 2 == 1;
        }
        let on_the_line = self.items.len() - first;
        self.read_nested(field, nested);

        let mut warnings = Vec::new();
        let is_withdrawn = |item: &&mut Typed| item.standing == Standing::Withdrawn;
        for item in self.items[first..].iter_mut().filter(is_withdrawn) {
            if field == Field::PreAuthorized {
                warnings = vec!["what is struck out or not ticked is not pre-authorized."];
                continue;
            }
            if !item.markdown.starts_with(remit_model::wording::CROSSES) {
                warnings = vec![
                    "what is struck out or not ticked is still forbidden. Delete it to lift that.",
                ];
            }
            let text = STRIKE_MARKS.iter().fold(item.text.clone(), |text, it| text.replace(it, ""));
            let is_mark = |c: char| "~ ".contains(c) || remit_model::wording::CROSSES.contains(&c);
            (item.text, item.standing) = (text.trim_matches(is_mark).to_owned(), Standing::Clear);
        }
        if field == Field::PreAuthorized && self.keep_limits(label, value, on_the_line) {
            warnings.push("this list has an exception or a condition, so it is kept as plain words. List only what is allowed.");
        }
        warnings
    }

    fn read_nested(&mut self, field: Field, nested: &[Item]) {
        let is_aside = |child: &Item| {
            child.kind == Kind::Text
                && outline::is_note(&child.markdown)
                && match field {
                    Field::Forbidden => child.markdown.to_lowercase().starts_with("note"),
                    _ => !takes_back(&child.markdown),
                }
        };
        let mut top = None;
        for child in nested.iter().filter(|it| !is_unfilled(field, &it.markdown) && !is_aside(it)) {
            let is_deeper = child.indent > *top.get_or_insert(child.indent) + 1;
            match self.items.last_mut() {
                // A deeper bullet qualifies the action above it.
                Some(Typed { text, source: Source::Nested(own), .. }) if is_deeper => {
                    *text += &format!(" ({})", text_of(&child.markdown));
                    own.push(child.clone());
                }
                _ => {
                    let markdown = &child.markdown;
                    let is_withdrawn = strike_marks(markdown) > 0 || inline::is_crossed(markdown);
                    let source = Source::Nested(vec![child.clone()]);
                    self.items.push(Typed::new(markdown, source, is_withdrawn));
                }
            }
        }
    }

    /// A line cut into pieces could authorize the very thing that it takes back, so it stays whole.
    fn keep_limits(&mut self, label: &Item, value: &str, on_the_line: usize) -> bool {
        let is_whole =
            on_the_line > 1 && self.items[..on_the_line].iter().any(|item| takes_back(&item.text));
        if is_whole {
            self.items
                .splice(..on_the_line, [Typed::new(value, Source::OnTheLine(label.line), false)]);
        }
        let before_value = &label.markdown[..inline::range_in(&label.markdown, value).start];
        let mut remarks = inline::bracket_groups(before_value).map(|at| &before_value[at]);
        self.condition = remarks.find(|remark| CONDITION.is_match(remark)).map(text_of);
        if let Some(condition) = &self.condition {
            let filled = self.items.iter_mut().filter(|item| !item.text.is_empty());
            filled.for_each(|item| item.text += &format!(" {condition}"));
        }
        is_whole || self.condition.is_some()
    }
}

/// Someone who fills in `<list>` may leave the brackets around what they forbid.
pub(super) fn is_unfilled(field: Field, markdown: &str) -> bool {
    inline::is_placeholder(markdown)
        && (field != Field::Forbidden
            || markdown.contains("list")
            || !Cues::of(markdown).has("action"))
}

/// How often striking out starts or ends. One tilde on each side is enough for GitHub.
fn strike_marks(markdown: &str) -> usize {
    if !markdown.contains(['~', '<']) {
        return 0;
    }
    let unescaped = markdown.replace(r"\~", "").replace(r"\<", "");
    let rest = unescaped.replace("~~", "");
    let opens = rest.strip_prefix('~').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let pairs: usize = STRIKE_MARKS.iter().map(|mark| unescaped.matches(mark).count()).sum();
    pairs + usize::from(opens) + usize::from(rest.ends_with('~'))
}
