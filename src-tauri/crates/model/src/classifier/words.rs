//! Finds the words of `words.txt` in a name. The guard runs this, so it compiles no pattern.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use super::folded::{Folded, is_separator, letters};
use crate::table;

const TABLE: &str = include_str!("words.txt");

/// The headings of `words.txt` that name a stage, in the order in which they win over each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum StageHint {
    Production,
    ProbablyProduction,
    OnlyLooksLikeProduction,
    Test,
    Dev,
    ProbablyTest,
    ProbablyDev,
    PerhapsProduction,
    NoStage,
}

static WORDS: LazyLock<Vec<ListedWord>> = LazyLock::new(|| {
    let listed = |(heading, word): (&str, _)| Some(ListedWord::new(word, heading.parse().ok()?));
    table::words(TABLE).filter_map(listed).collect()
});
static NEGATIONS: LazyLock<Vec<String>> =
    LazyLock::new(|| section("negation").map(letters).collect());
static ENDINGS: LazyLock<Vec<String>> =
    LazyLock::new(|| section("tag key").chain(section("after a stage")).map(letters).collect());

/// The words under one `[title]`, as they are written.
pub(super) fn section(title: &'static str) -> impl Iterator<Item = &'static str> {
    table::words_under(TABLE, title)
}

/// A word that a name holds, and what it means there.
#[derive(Debug, Clone, Copy)]
pub(super) struct StageWord {
    pub word: &'static str,
    pub hint: StageHint,
}

/// Whether the text holds only the table's words, numbers and endings. `Test environment 2` does,
/// and `formerly test` does not.
pub(super) fn is_all_understood(text: &str) -> bool {
    let mut rest = letters(text).replace(|c: char| c.is_ascii_digit(), "");
    let mut known: Vec<String> = find(text).iter().map(|found| letters(found.word)).collect();
    known.extend(ENDINGS.iter().cloned().chain(section("beside a tag key").map(letters)));
    known.sort_by_key(|word| Reverse(word.len()));
    while let Some(word) = known.iter().find(|word| rest.starts_with(*word)) {
        rest.drain(..word.len());
    }
    rest.is_empty()
}

/// Every word in the name, with the one that wins first.
pub(super) fn find(name: &str) -> Vec<StageWord> {
    let name = Folded::of(name);
    let mut matches: Vec<(Range<usize>, &ListedWord)> = Vec::new();
    for (start, first) in name.text.char_indices().filter(|(_, c)| !is_separator(*c)) {
        for word in WORDS.iter().filter(|word| word.folded.starts_with(first)) {
            if let Some(end) = word.end_if_at(&name, start) {
                matches.push((start..end, word));
            }
        }
    }

    // A word inside a longer one does not count: `prod` in `product`.
    matches.sort_by_key(|(range, word)| {
        (range.start, Reverse(range.end), word.hint != StageHint::NoStage, word.hint)
    });
    let mut found = Vec::new();
    let mut read_up_to = 0;
    for (range, word) in matches {
        if range.end > read_up_to {
            found.push(StageWord { word: word.spelling, hint: word.hint_at(&name, &range) });
            read_up_to = range.end;
        }
    }
    found.sort_by_key(|found| found.hint);
    found
}

struct ListedWord {
    /// With its stars or its hyphen, which the table explains.
    written: &'static str,
    spelling: &'static str,
    folded: String,
    hint: StageHint,
}

impl ListedWord {
    fn new(written: &'static str, hint: StageHint) -> Self {
        let spelling = written.trim_matches(['*', '-']);
        Self { written, spelling, folded: Folded::of(spelling).text, hint }
    }

    /// Where the word ends, if it stands at `start`.
    fn end_if_at(&self, name: &Folded, start: usize) -> Option<usize> {
        let mut rest = &name.text[start..];
        for part in self.folded.split(' ') {
            rest = rest.trim_start_matches(is_separator).strip_prefix(part)?;
        }
        let end = name.text.len() - rest.len();
        if self.written.starts_with('-') {
            let is_whole = name.text.trim().len() == end - start;
            let is_joined = matches!(name.before(start), Some('-' | '_'))
                && matches!(name.after(end), None | Some('-' | '_' | '.'));
            return (is_whole || is_joined).then_some(end);
        }
        let starts_well = self.written.starts_with('*') || name.is_boundary(start);
        (starts_well && (self.written.ends_with('*') || ends_word(name, end))).then_some(end)
    }

    /// Negation turns a word round, and standing inside or before another weakens it.
    fn hint_at(&self, name: &Folded, range: &Range<usize>) -> StageHint {
        use StageHint::*;
        let is_whole = name.is_boundary(range.start) && ends_word(name, range.end);
        // `ContosoDev` is a stage, and `DevPortal` may be a product.
        let is_clear = is_whole && is_last_part(name, range.end);
        // As in an id: `org4acc1`.
        let follows_digit = name.before(range.start).is_some_and(|c| c.is_ascii_digit());
        match self.hint {
            Production | ProbablyProduction if is_negated(name, range.start) => {
                OnlyLooksLikeProduction
            }
            Production if !is_whole => ProbablyProduction,
            Test | Dev | ProbablyTest | ProbablyDev if is_negated(name, range.start) => NoStage,
            Test if !is_clear => ProbablyTest,
            Dev if !is_clear => ProbablyDev,
            ProbablyTest | ProbablyDev if !is_clear || follows_digit => NoStage,
            hint => hint,
        }
    }
}

/// Also before an ending such as the `umgebung` of `Testumgebung`.
fn ends_word(name: &Folded, at: usize) -> bool {
    name.is_boundary(at) || is_last_part(name, at)
}

/// Whether no more than an ending and a number stand between here and the next separator.
fn is_last_part(name: &Folded, at: usize) -> bool {
    let is_over = |rest: &str| rest.chars().find(|c| !c.is_ascii_digit()).is_none_or(is_separator);
    let rest = &name.text[at..];
    is_over(rest) || ENDINGS.iter().any(|ending| rest.strip_prefix(ending).is_some_and(is_over))
}

/// `non-prod` and `fabnonprod` are, and `canon-prod` is not.
fn is_negated(name: &Folded, start: usize) -> bool {
    let before = name.text[..start].trim_end_matches(is_separator);
    NEGATIONS.iter().any(|negation| {
        let Some(earlier) = before.strip_suffix(negation) else { return false };
        name.is_boundary(earlier.len()) || !name.is_boundary(start)
    })
}
