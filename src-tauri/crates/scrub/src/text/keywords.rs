//! Finds many words in one pass over a text.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

/// Words that each have a meaning `T`.
pub(crate) struct Keywords<T> {
    finder: AhoCorasick,
    meanings: Vec<T>,
}

impl<T: Copy> Keywords<T> {
    pub(crate) fn new(list: impl Iterator<Item = (&'static str, T)>, ignores_case: bool) -> Self {
        let (words, meanings): (Vec<_>, _) = list.unzip();
        let finder = AhoCorasick::builder()
            .ascii_case_insensitive(ignores_case)
            .match_kind(MatchKind::LeftmostLongest)
            // The guard builds this for each verdict, and a DFA takes three times as long to build.
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .build(words);
        Self { finder: finder.expect("the words are few and short"), meanings }
    }

    /// Of words that start at one place, the longest.
    pub(crate) fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, T)> {
        self.finder.find_iter(text).map(|word| (word.range(), self.meanings[word.pattern()]))
    }
}
