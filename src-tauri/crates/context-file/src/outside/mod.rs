//! Restrictions that stand outside an environment's Forbidden list: under another label, in a
//! note, in a section for several environments, in a table or in a fence.
//!
//! Nothing here can grant anything, and no edit in the window changes these lines.

mod entry;
mod lines;
mod place;
mod scope;
mod table;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use lines::Line;
use remit_model::wording::Meaning;
use remit_model::wording::cues::{Cues, Setting};
use remit_model::{Action, Entry};
use scope::{Names, Subject};

use super::blocks::{Block, Blocks, is_self_serve};
use super::head::Head;
use super::inline::{self, text_of};
use super::outline::{Item, Kind, Outline};
use super::typed_list::{Source, is_unfilled};
use super::{Field, lists, summary};

/// For one environment. A file with more is taken to forbid everything there.
const MOST_RULES: usize = 50;
const TOO_MANY: &str = "everything (the file has more rules than Remit reads)";
/// In words. A longer run before a colon is a sentence.
const LONGEST_LABEL: usize = 12;

pub(super) struct Rule {
    words: String,
    subjects: Vec<Subject>,
    /// The entry in whose Forbidden list it stands already.
    listed_in: Option<usize>,
}

/// Gives the file's entry with this index the rules that are for it.
pub(super) fn apply(rules: &[Rule], entry: &mut Entry, index: usize) {
    let is_for_it = |rule: &&Rule| {
        rule.listed_in != Some(index) && rule.subjects.iter().any(|it| it.includes(entry, index))
    };
    let own: Vec<&Rule> = rules.iter().filter(is_for_it).take(MOST_RULES + 1).collect();
    let platform = remit_model::platform(entry.platform.as_deref());
    for (count, rule) in own.into_iter().enumerate() {
        let words = if count == MOST_RULES { TOO_MANY } else { &rule.words };
        let action =
            Action { is_outside_list: true, ..lists::action(platform, Field::Forbidden, words) };
        if !entry.forbidden.contains(&action) {
            entry.forbidden.push(action);
        }
    }
}

/// `used[n]` is the block of `entries[n]`.
pub(super) fn rules(
    outline: &Outline,
    blocks: &Blocks,
    used: &[&Block],
    entries: &[Entry],
) -> Vec<Rule> {
    let mut finder = Finder::new(blocks, used, entries);
    let lines = lines::of(outline, |item| finder.known.contains_key(&item.line));
    for (at, line) in lines.iter().enumerate() {
        while finder.parents.last().is_some_and(|(parent, _)| !line.is_under(parent)) {
            finder.parents.pop();
        }
        let role = finder.read(line, &lines[at + 1..]);
        finder.parents.push((line, role));
    }
    finder.rules
}

/// What a line makes of those under it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    /// Each is something that is forbidden.
    Restrictions,
    Permissions,
    /// They are no policy.
    Checks,
    /// They are about this entry.
    Entry(usize),
    /// They are about an environment that is no entry: a retired one, or an example.
    LeftOut,
}

/// A line that has been read as a part of an entry.
#[derive(Clone, Copy)]
enum Known<'a> {
    Head(usize),
    Field(usize, Field, &'a str, &'a [Item]),
    /// An item of a Forbidden list, or a summary row in Remit's words.
    Done,
}

struct Finder<'a> {
    blocks: &'a Blocks<'a>,
    used: &'a [&'a Block<'a>],
    entries: &'a [Entry],
    /// By line.
    known: HashMap<usize, Known<'a>>,
    /// Built only for a file that needs it, which none that Remit writes does.
    names: OnceCell<Names>,
    /// The lines that the current one stands under, outermost first.
    parents: Vec<(&'a Line<'a>, Role)>,
    /// The header of the table that is being read.
    columns: Vec<String>,
    rules: Vec<Rule>,
    seen: HashSet<String>,
}

impl<'a> Finder<'a> {
    fn new(blocks: &'a Blocks<'a>, used: &'a [&'a Block<'a>], entries: &'a [Entry]) -> Self {
        let mut known = HashMap::new();
        for (index, block) in used.iter().enumerate() {
            known.insert(block.head.line, Known::Head(index));
            for &(field, item, value, nested) in &block.spots {
                known.insert(item.line, Known::Field(index, field, value, nested));
            }
            for typed in &block.forbidden.items {
                if let Source::Nested(own) = &typed.source {
                    known.extend(own.iter().map(|item| (item.line, Known::Done)));
                }
            }
        }
        for item in blocks.summary.iter().filter(|item| summary::is_remits_own(item)) {
            known.insert(item.line, Known::Done);
        }
        let (names, parents, columns, rules, seen) = Default::default();
        Self { blocks, used, entries, known, names, parents, columns, rules, seen }
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self.entries))
    }

    fn read(&mut self, line: &Line, following: &[Line]) -> Role {
        match self.known.get(&line.item.line).copied() {
            Some(Known::Head(index)) => {
                self.read_head(index);
                return Role::Entry(index);
            }
            Some(Known::Field(index, field, value, nested)) => {
                return self.read_field(line, index, field, value, nested);
            }
            Some(Known::Done) => return Role::Plain,
            None => {}
        }
        if is_self_serve(&line.markdown) || self.is_under(Role::Checks) {
            // A label for restrictions counts even here.
            let label = split_label(&line.markdown).map(|(label, _)| Cues::of(label));
            if !label.is_some_and(|it| it.heads_restrictions()) || is_self_serve(&line.markdown) {
                return Role::Checks;
            }
        }
        if line.item.is_table_row() && self.read_row(line, following) {
            return Role::Plain;
        }
        self.columns.clear();
        let has_items = following.first().is_some_and(|next| next.is_under(line));
        self.read_listed_name(line, has_items);
        if self.heads_an_environment(line, following) {
            return Role::LeftOut;
        }
        self.read_text(line, has_items)
    }

    fn read_text(&mut self, line: &Line, has_items: bool) -> Role {
        let field = Field::starting(&line.markdown).map(|(field, _)| field);
        let is_title = line.kind == Kind::Heading(1)
            && line.markdown.to_lowercase().starts_with("environment context");
        if is_title || field.is_some_and(Field::is_metadata) {
            return Role::Plain;
        }
        let (label, value) = match Field::starting(&line.markdown) {
            Some((_, value)) => {
                (&line.markdown[..inline::range_in(&line.markdown, value).start], value)
            }
            None => split_label(&line.markdown).unwrap_or((&line.markdown, "")),
        };
        let title = Cues::of(without_remark(label));
        let is_label = !value.is_empty()
            || line.leads_in()
            || matches!(line.kind, Kind::Heading(_))
            || title.names_a_group()
            || Head::of(label).is_bold && Head::of(label).rest.is_empty();

        if field == Some(Field::Forbidden) || (is_label && title.heads_restrictions()) {
            let named = self.names().in_title(&title);
            let list = if value.is_empty() { items_in_remark(line, label) } else { value };
            self.read_list(line, list, &named);
            return Role::Restrictions;
        }
        if field == Some(Field::PreAuthorized)
            || (is_label && title.has_only(&["permission", "neutral"]) && title.has("permission"))
        {
            return Role::Permissions;
        }
        let list =
            self.parents.iter().rev().map(|(_, role)| *role).find(|role| *role != Role::Plain);
        // A paragraph above a list only introduces it.
        let is_item = || match line.kind {
            Kind::Heading(_) => false,
            Kind::Bullet => true,
            Kind::Text => !has_items || line.is_code || Cues::of(&line.markdown).has("action"),
        };
        match list {
            Some(Role::Restrictions) if is_item() => {
                // `PROD: deploy code`, or `PROD` above its own items.
                let named = self.names().in_title(&title);
                // `PROD — delete` and `e-mail anyone from any environment` have no label.
                let is_more_than_a_name = !items_in_remark(line, label).is_empty()
                    || (title.has("everywhere") && !title.names_a_group());
                if named.is_empty() || (value.is_empty() && is_more_than_a_name) {
                    self.add(line, &text_of(&line.markdown), &named);
                } else {
                    self.read_list(line, value, &named);
                }
            }
            Some(Role::Permissions) if line.kind == Kind::Bullet => {
                let text = text_of(&line.markdown);
                if !lists::is_none(&text) && Cues::of(&text).limits_a_permission() {
                    self.add(line, &text, &[]);
                }
            }
            _ if self.owner(line).is_some() && may_forbid(line, label, value) => {
                self.add(line, &text_of(&line.markdown), &[]);
            }
            _ => self.read_prose(line, if is_label { Some(&title) } else { None }),
        }
        Role::Plain
    }

    fn read_list(&mut self, line: &Line, value: &str, named: &[Subject]) {
        if is_unfilled(Field::Forbidden, value) {
            return;
        }
        for item in inline::list_items(value) {
            self.add(line, &text_of(&item), named);
        }
    }

    fn read_prose(&mut self, line: &Line, title: Option<&Cues>) {
        if !Cues::of(&line.markdown).restricts(Setting::Cell) {
            return;
        }
        let named = title.map(|it| self.names().in_title(it)).unwrap_or_default();
        let is_about_environments = !named.is_empty()
            || self.owner(line).is_some()
            || self.is_under(Role::Restrictions)
            || !self.titled().is_empty()
            || self.blocks.is_among_environments(line.item);
        let setting =
            if is_about_environments && !line.is_code { Setting::Policy } else { Setting::Prose };
        for sentence in sentences(&text_of(&line.markdown)) {
            let cues = Cues::of(sentence);
            let is_ban = cues.has("forbids") || cues.has("read-only");
            let is_retired = cues.has("retired") && !is_ban;
            // "PROD is off limits" needs no verb.
            let bans_a_name = (is_ban || is_retired) && !self.names().in_sentence(&cues).is_empty();
            // A title such as "Retired" is about what stands under it.
            let is_its_own = !is_retired || self.owner(line).is_some();
            if bans_a_name || (is_its_own && cues.restricts(setting)) {
                self.add(line, sentence, &named);
            }
        }
    }

    fn is_under(&self, role: Role) -> bool {
        self.parents.iter().any(|(_, own)| *own == role)
    }

    /// `named` is whom the line's label names.
    fn add(&mut self, line: &Line, words: &str, named: &[Subject]) {
        let mut named = named.to_vec();
        if !self.is_under(Role::LeftOut) {
            named.extend(self.names().in_sentence(&Cues::of(words)));
        }
        self.push(words, self.subjects(line, named), None);
    }

    fn push(&mut self, words: &str, subjects: Vec<Subject>, listed_in: Option<usize>) {
        let is_mark = |c: char| " —–-:,;".contains(c) || remit_model::wording::CROSSES.contains(&c);
        let words = words.trim_matches(is_mark);
        if restricts(words) && self.seen.insert(format!("{subjects:?}{listed_in:?}{words}")) {
            self.rules.push(Rule { words: words.to_owned(), subjects, listed_in });
        }
    }
}

fn restricts(words: &str) -> bool {
    !words.is_empty() && !lists::forbids_none(words) && !Meaning::of_words(words).forbids_nothing()
}

/// `Taboo: delete`. The label is unknown, and what follows it reads like a Forbidden list.
fn may_forbid(line: &Line, label: &str, value: &str) -> bool {
    if line.is_code || value.is_empty() {
        return false;
    }
    let (title, said) = (Cues::of(label), Cues::of(value));
    let is_known = ["permission", "describes", "action"].iter().any(|kind| title.has(kind));
    // With a cue, it is read as any other sentence.
    if is_known || !said.has("action") || said.restricts(Setting::Policy) {
        return false;
    }
    let meaning = Meaning::of_words(value);
    let starts_with_action = said.places(&["action"]).any(|at| at.start == 0);
    let is_list = starts_with_action && !meaning.forbids_nothing() && !meaning.is_unclear;
    // This is a guess, so the user must be able to settle it.
    is_list && Meaning::of_words(&line.markdown).is_unclear
}

/// What `Never — delete` and `Never (delete)` list. `Never (until May):` lists nothing.
fn items_in_remark<'a>(line: &Line, label: &'a str) -> &'a str {
    let remark = label[without_remark(label).len()..].trim();
    let in_brackets = remark.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let items = in_brackets.unwrap_or(remark.trim_start_matches(['—', '–', '-', ' ']));
    let cues = Cues::of(items);
    let is_whole_rule = line.kind == Kind::Bullet && in_brackets.is_none();
    if !line.leads_in() && (cues.has("action") || (is_whole_rule && !cues.has("everywhere"))) {
        return items;
    }
    ""
}

/// `**Ask first:** delete` gives `**Ask first` and `delete`. A dash will do for the colon.
fn split_label(markdown: &str) -> Option<(&str, &str)> {
    let colon = markdown.match_indices(':').map(|(at, _)| at).find(|&at| {
        let rest = markdown[at + 1..].trim_start_matches(['*', '_']);
        rest.is_empty() || rest.starts_with(' ')
    });
    let (label, value) = match colon {
        Some(at) => (&markdown[..at], &markdown[at + 1..]),
        None => {
            let head = Head::of(markdown);
            (head.name, inline::after_dash(head.rest).filter(|_| head.is_bold)?)
        }
    };
    let is_short = without_remark(label).split_whitespace().nth(LONGEST_LABEL).is_none();
    is_short.then(|| (label, value.trim_start_matches(['*', '_']).trim()))
}

/// A title, up to its brackets or its dash.
fn without_remark(title: &str) -> &str {
    let end = [" (", " — ", " – ", " - "].iter().filter_map(|mark| title.find(mark)).min();
    &title[..end.unwrap_or(title.len())]
}

/// A closing `(advice only)` settles what is unclear in the text, and leaves a plain ban in an
/// earlier sentence standing.
fn sentences(text: &str) -> Vec<&str> {
    let parts = text.split(". ").flat_map(|it| it.split("; ")).flat_map(|it| it.split(", but "));
    let mut sentences: Vec<&str> = parts.map(|sentence| sentence.trim_end_matches('.')).collect();
    if remit_model::wording::marks::settled(text).is_some() {
        sentences.pop();
        sentences.retain(|sentence| !Meaning::of_words(sentence).is_unclear);
        sentences.push(text);
    }
    sentences
}
