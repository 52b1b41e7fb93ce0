//! The actions that one restriction forbids.
//!
//! The words are cut into clauses. A clause is understood if each of its words is in
//! `restrictions.txt`, is the object of its verb, or follows a qualifier:
//!
//! | Restriction | Forbids |
//! |---|---|
//! | `delete the audit table` | delete |
//! | `deploy code (until 15 Jan)` | deploy code, on any day |
//! | `delete or touch billing` | delete, and it is unclear |
//! | `e-mail real customers` | It is unclear |
//!
//! This is no grammar. It errs towards more actions, and towards "unclear".

use std::sync::LazyLock;

use super::phrases::{BREAK, PhraseMatch, Phrases, words};
use super::{known_action, marks};
use crate::{Action, ActionId, Platform, common};

static WORDING: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::new(include_str!("restrictions.txt")));

/// One thing that a restriction forbids.
#[derive(Clone, Copy, PartialEq)]
enum Ban {
    Action(ActionId),
    AnyRead,
}

const ANY_WRITE: Ban = Ban::Action(ActionId::AnyWrite);

impl Ban {
    /// From a word of a heading in the table. Some, such as `object`, only describe the phrase.
    fn from_heading(word: &str) -> Option<Self> {
        if word == "any-read" { Some(Self::AnyRead) } else { word.parse().ok().map(Self::Action) }
    }
}

#[derive(Default)]
pub struct Meaning {
    bans: Vec<Ban>,
    /// The labels of the actions that it leaves out.
    exceptions: Vec<String>,
    /// It may forbid more than `bans`.
    pub is_unclear: bool,
}

impl Meaning {
    pub fn of(rule: &Action) -> Self {
        // "any write" is the one id that a longer label can have.
        if let Some(id) = rule.id
            && (id != ActionId::AnyWrite || rule.label == common::ANY_WRITE.label)
        {
            return Self { bans: vec![Ban::Action(id)], ..Self::default() };
        }
        let mut meaning = Self::of_words(&rule.label);
        if rule.is(&common::ANY_WRITE) {
            meaning.bans.push(ANY_WRITE);
            meaning.is_unclear = false;
        }
        meaning
    }

    pub fn of_words(label: &str) -> Self {
        if marks::advice(label).is_some() {
            return Self::default();
        }
        let (before, exceptions) = marks::exceptions(label);
        if before.eq_ignore_ascii_case("none") {
            return read(label);
        }
        let meant = marks::means(before);
        // Other words in those brackets may hold a further restriction.
        let are_labels = exceptions.iter().all(|label| known_action(label).is_some());
        let unmarked = if are_labels { before } else { label };
        let mut meaning = read(meant.map_or(unmarked, |(words, _)| words));
        if let Some((_, label)) = meant {
            meaning.bans.extend(known_action(label).and_then(|known| known.id).map(Ban::Action));
            meaning.is_unclear = false;
        }
        meaning.exceptions = exceptions.into_iter().map(str::to_lowercase).collect();
        meaning
    }

    pub fn covers(&self, action: &Action) -> bool {
        let every = if action.writes { ANY_WRITE } else { Ban::AnyRead };
        let is_named = action.id.is_some_and(|id| self.bans.contains(&Ban::Action(id)));
        let is_excepted = || self.exceptions.contains(&action.label.to_lowercase());
        (is_named || self.bans.contains(&every)) && !is_excepted()
    }

    pub fn covers_any_write(&self) -> bool {
        self.bans.contains(&ANY_WRITE)
    }

    /// Whether it names actions, but none that this platform has.
    pub(super) fn is_foreign_to(&self, platform: &Platform) -> bool {
        let is_own = |ban: &Ban| match ban {
            Ban::Action(id) => platform.by_id(*id).is_some(),
            Ban::AnyRead => true,
        };
        !platform.is_other() && !self.bans.is_empty() && !self.bans.iter().any(is_own)
    }

    /// True for advice, and for `everything else`.
    pub fn forbids_nothing(&self) -> bool {
        self.bans.is_empty() && !self.is_unclear
    }
}

#[derive(Default, PartialEq, Clone, Copy)]
enum ClausePart {
    #[default]
    Verb,
    Object,
    Qualifier,
}

#[derive(Default)]
struct Clause {
    bans: Vec<Ban>,
    part: ClausePart,
    has_verb: bool,
    has_thing: bool,
    has_unknown_word: bool,
}

impl Clause {
    /// "change tables" is less than any write, and nobody can say how much.
    fn is_understood(&self) -> bool {
        !(self.has_unknown_word || (self.has_thing && self.bans.contains(&ANY_WRITE)))
    }

    /// `found` are the longest phrases at one place. They are several where a word has two uses.
    fn take(&mut self, found: &[PhraseMatch], follows_a_verb: bool) {
        let is = |kind: &str| found.iter().any(|it| it.kind == kind);
        let qualifies = is("qualifier") || (is("place") && self.bans != [ANY_WRITE]);
        if qualifies && (self.has_verb || follows_a_verb) {
            self.part = ClausePart::Qualifier;
        }
        let is_action =
            |it: &&PhraseMatch| !["qualifier", "place", "filler", "thing"].contains(&it.kind);
        match (self.part, found.iter().find(is_action)) {
            (ClausePart::Qualifier, _) | (ClausePart::Object, None) => {}
            (_, Some(action)) => self.take_action(action.kind),
            (ClausePart::Verb, None) if is("thing") => self.has_thing = true,
            (ClausePart::Verb, None) => self.has_unknown_word |= !is("filler") && !is("place"),
        }
    }

    fn take_action(&mut self, kind: &'static str) {
        let bans = kind.split(' ').filter_map(Ban::from_heading);
        if self.part == ClausePart::Object {
            // In "delete everything", that is only what is deleted.
            self.bans.extend(bans.filter(|_| !kind.starts_with("any-")));
            return;
        }
        self.bans.extend(bans);
        self.has_verb = true;
        self.has_unknown_word |= kind.ends_with("hint");
        if kind.ends_with("object") {
            // What follows "everything but" is what it does not forbid.
            self.part = if kind.starts_with("any-write") {
                ClausePart::Qualifier
            } else {
                ClausePart::Object
            };
        }
    }
}

fn read(text: &str) -> Meaning {
    let words = words(text);
    let (mut clauses, mut clause) = (Vec::new(), Clause::default());
    let (mut at, mut follows_a_verb) = (0, false);
    while let Some(word) = words.get(at) {
        let mut found = WORDING.starting(&words[at..]);
        let length = found.iter().map(|it| it.length).max().unwrap_or(1);
        found.retain(|it| it.length == length);
        at += length;
        if word == BREAK || found.iter().any(|it| it.kind == "break") {
            follows_a_verb |= clause.has_verb;
            clauses.push(std::mem::take(&mut clause));
        } else if word == "only" {
            // "Deploys only" may forbid deploying, or all but that.
            clause.has_unknown_word = true;
        } else {
            clause.take(&found, follows_a_verb);
        }
    }
    clauses.push(clause);

    let mut bans = Vec::new();
    for clause in &clauses {
        let is_certain =
            |ban: &&Ban| clause.is_understood() || ![ANY_WRITE, Ban::AnyRead].contains(ban);
        bans.extend(clause.bans.iter().filter(is_certain));
    }
    let is_understood =
        clauses.iter().all(Clause::is_understood) && clauses.iter().any(|it| it.has_verb);
    // After "any write", no remark can forbid a further write.
    let first = clauses.iter().find(|it| it.has_verb || it.has_unknown_word);
    let starts_with_any_write =
        first.is_some_and(|it| it.is_understood() && it.bans.contains(&ANY_WRITE));
    Meaning { bans, exceptions: Vec::new(), is_unclear: !is_understood && !starts_with_any_write }
}
