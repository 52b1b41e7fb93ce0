//! Finds many words in one pass over a text.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

/// A DFA searches faster, and takes three times as long to build. The guard builds its finder for
/// each verdict, and never searches this much.
const BYTES_WORTH_A_DFA: usize = 64 * 1024;

/// Words that each have a meaning `T`.
pub(crate) struct Keywords<T> {
    words: Vec<&'static str>,
    meanings: Vec<T>,
    ignores_case: bool,
    nfa: OnceLock<AhoCorasick>,
    dfa: OnceLock<AhoCorasick>,
    bytes_searched: AtomicUsize,
}

impl<T: Copy> Keywords<T> {
    pub(crate) fn new(list: impl Iterator<Item = (&'static str, T)>, ignores_case: bool) -> Self {
        let (words, meanings) = list.unzip();
        let (nfa, dfa, bytes_searched) = Default::default();
        Self { words, meanings, ignores_case, nfa, dfa, bytes_searched }
    }

    /// Of words that start at one place, the longest.
    pub(crate) fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, T)> {
        let found = self.finder_for(text).find_iter(text);
        found.map(|word| (word.range(), self.meanings[word.pattern()]))
    }

    fn finder_for(&self, text: &str) -> &AhoCorasick {
        let count = || self.bytes_searched.fetch_add(text.len(), Ordering::Relaxed) + text.len();
        if self.dfa.get().is_some() || count() >= BYTES_WORTH_A_DFA {
            self.dfa.get_or_init(|| self.build(AhoCorasickKind::DFA))
        } else {
            self.nfa.get_or_init(|| self.build(AhoCorasickKind::ContiguousNFA))
        }
    }

    fn build(&self, kind: AhoCorasickKind) -> AhoCorasick {
        let finder = AhoCorasick::builder()
            .ascii_case_insensitive(self.ignores_case)
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(kind))
            .build(&self.words);
        finder.expect("the words are few and short")
    }
}
