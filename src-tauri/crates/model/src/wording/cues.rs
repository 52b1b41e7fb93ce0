//! Whether a line outside the two lists restricts anything, by the words in `cues.txt`.

use std::ops::Range;
use std::sync::LazyLock;

use super::phrases::{BREAK, Phrases, words};

static CUES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(include_str!("cues.txt")));

/// How many words may stand between a word such as "no" and the action that it is about.
const NEAR: usize = 3;
/// The kinds of cue that a heading above several environments is made of.
const IN_A_HEADING: [&str; 7] = ["heading", "neutral", "all", "place", "dev", "test", "prod"];

/// How much it takes for a sentence to be a restriction. It depends on where the sentence stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// Among other prose, where "do not forward this" is no rule for an agent.
    Prose,
    /// In an environment's notes, where "weekdays only" is one.
    Policy,
    /// In a table's cell for an environment, where "ask" is one.
    Cell,
}

/// A text's words, and the cues among them.
pub struct Cues {
    pub words: Vec<String>,
    found: Vec<(&'static str, Range<usize>)>,
}

impl Cues {
    pub fn of(text: &str) -> Self {
        let words = words(text);
        let (mut found, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let here = CUES.starting(&words[at..]);
            // "without asking" holds a cue, and restricts nothing.
            if let Some(harmless) = here.iter().find(|it| it.kind == "harmless") {
                at += harmless.length;
                continue;
            }
            found.extend(here.iter().map(|it| (it.kind, at..at + it.length)));
            at += 1;
        }
        // In "never commit secrets or deploy on Fridays", the ban is about more than the aside.
        let aside = found.iter().find(|(kind, _)| *kind == "aside").map(|(_, at)| at.clone());
        if let Some(aside) = aside.filter(|at| !words[at.end..].iter().any(|word| word == BREAK)) {
            found.retain(|(_, at)| at.end <= aside.start || at.start >= aside.end);
        }
        Self { words, found }
    }

    /// The words that each cue of these kinds takes up.
    pub fn places(&self, kinds: &[&str]) -> impl Iterator<Item = Range<usize>> {
        self.found.iter().filter(|(kind, _)| kinds.contains(kind)).map(|(_, at)| at.clone())
    }

    pub fn has(&self, kind: &str) -> bool {
        self.places(&[kind]).next().is_some()
    }

    /// For each word, whether it is punctuation or a part of a cue of these kinds.
    pub fn marked(&self, kinds: &[&str]) -> Vec<bool> {
        let mut marked: Vec<bool> = self.words.iter().map(|word| word == BREAK).collect();
        self.places(kinds).for_each(|at| marked[at].fill(true));
        marked
    }

    pub fn has_only(&self, kinds: &[&str]) -> bool {
        !self.marked(kinds).contains(&false)
    }

    pub fn restricts(&self, setting: Setting) -> bool {
        let in_policy = ["forbids", "condition", "lapsed", "read-only", "retired"];
        match setting {
            Setting::Prose if self.has_only(&["banner"]) => false,
            Setting::Prose if self.has("forbids") => self.has("action") || self.has("everywhere"),
            Setting::Policy | Setting::Cell if in_policy.iter().any(|it| self.has(it)) => true,
            Setting::Cell => self.has("negation"),
            Setting::Prose | Setting::Policy => self.has_weak_cue_near_action(),
        }
    }

    fn has_weak_cue_near_action(&self) -> bool {
        let mut is_near = vec![false; self.words.len()];
        for at in self.places(&["action"]) {
            let end = self.words.len().min(at.end + NEAR);
            is_near[at.start.saturating_sub(NEAR)..end].fill(true);
        }
        (self.has("condition") && self.has("action"))
            || self.places(&["negation"]).any(|at| is_near[at.start])
    }

    /// As in `only to the staging slot`, or `create resources (but never delete)`.
    pub fn limits_a_permission(&self) -> bool {
        let starts_with_cue =
            self.places(&["forbids", "condition", "lapsed", "negation"]).any(|at| at.start == 0);
        let first_ban = self.places(&["forbids"]).next();
        starts_with_cue
            || first_ban.is_some_and(|ban| self.places(&["action"]).any(|at| at.start >= ban.start))
    }

    /// A label or a heading above things that are forbidden: `Never`, `Not allowed in PROD`.
    pub fn heads_restrictions(&self) -> bool {
        self.has("heading")
            && !self.has("action")
            && (self.has("forbids") || self.has_only(&IN_A_HEADING))
    }

    /// A name that is no environment's: `All environments`, `Global rules`, `Never`.
    pub fn names_a_group(&self) -> bool {
        (self.has("all") || self.has("heading")) && self.has_only(&IN_A_HEADING)
    }

    /// A title above environments that are retired, planned or examples.
    pub fn is_not_in_effect(&self) -> bool {
        self.has("retired") || self.has("not-in-effect")
    }

    /// The same, where the title could as well be about something else: `Example Corp`.
    pub fn is_plainly_not_in_effect(&self) -> bool {
        let marked = self.marked(&["retired", "not-in-effect", "neutral", "place"]);
        let before_remark = self.words.iter().take_while(|word| *word != BREAK).count();
        self.is_not_in_effect() && !marked[..before_remark].contains(&false)
    }
}
