//! Builds the regular expression for a name's spellings: `Möller` is also `moeller` and `moller`.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const ACCENT: &str = r"[\u{300}-\u{36f}]";
/// Pairs of letters, and the letters that are also written as that pair or as its first.
const DIGRAPHS: [(&str, &str); 6] =
    [("ae", "äæ"), ("oe", "öøœ"), ("ue", "ü"), ("aa", "å"), ("ss", "ß"), ("th", "þ")];
/// Letters that Unicode does not take apart into a plain letter and an accent.
const STROKED: [(char, char); 6] =
    [('ø', 'o'), ('ł', 'l'), ('đ', 'd'), ('ð', 'd'), ('ı', 'i'), ('İ', 'i')];

/// Each accented letter of the Latin, Greek and Cyrillic scripts, with its plain letter.
static ACCENTED: LazyLock<Vec<(char, char)>> = LazyLock::new(|| {
    let letters = ('\u{c0}'..='\u{4ff}').chain('\u{1e00}'..='\u{1fff}');
    let pairs = letters.filter(|c| c.is_lowercase()).filter_map(|c| Some((c, c.nfd().next()?)));
    pairs.filter(|(accented, plain)| accented != plain).chain(STROKED).collect()
});

/// The words of `text`, each in any of its spellings, with `gap` between them.
pub(super) fn pattern(text: &str, gap: &str) -> String {
    words(text).iter().map(|word| spellings(word)).collect::<Vec<_>>().join(gap)
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// In lower case. `NorthWind` is two.
fn words(name: &str) -> Vec<Vec<char>> {
    let letters: Vec<char> = name.chars().collect();
    let is_joined = |&last: &char, &next: &char| {
        is_in_word(last) && is_in_word(next) && !(last.is_lowercase() && next.is_uppercase())
    };
    let words = letters.chunk_by(is_joined).filter(|word| is_in_word(word[0]));
    words.map(|word| word.iter().filter_map(|c| c.to_lowercase().next()).collect()).collect()
}

/// What may stand between two words: the usual joiners, the name's own punctuation, and the
/// backslashes with which Markdown escapes either.
pub(super) fn gap(name: &str) -> String {
    let own: String = name.chars().filter(|&c| !is_in_word(c) && !c.is_whitespace()).collect();
    let apostrophes = if own.contains(['\'', '’']) { "'’" } else { "" };
    let and = if own.contains(['&', '+']) { "&amp;|and|und|" } else { "" };
    // A wrapped line, with the indentation or quote mark of the next.
    let wrap = r"(?:\r?\n[ \t>]*)?";
    let own = regex::escape(&own);
    format!(r"(?:{and}%20|&nbsp;|[\p{{Zs}}\t\\*_.\-–{apostrophes}{own}]){{0,6}}{wrap}")
}

fn spellings(word: &[char]) -> String {
    let mut pattern = String::new();
    let mut letters = word.iter().copied().peekable();
    while let Some(first) = letters.next() {
        let (any_first, second) = (any_accent(first), letters.peek().copied().unwrap_or(' '));
        let written_out = DIGRAPHS.iter().find(|(pair, _)| pair.chars().eq([first, second]));
        pattern += &if let Some((_, joined)) = written_out {
            letters.next();
            let any_second = any_accent(second);
            format!(r"(?:{any_first}{any_second}|[{joined}]|{first}[\u{{308}}\u{{30a}}])")
        } else if let Some((pair, _)) = DIGRAPHS.iter().find(|(_, joined)| joined.contains(first)) {
            format!("(?:{pair}|{any_first}|{})", &pair[..1])
        } else {
            any_first
        };
    }
    pattern
}

/// The letter with any accent or none, composed or not.
fn any_accent(letter: char) -> String {
    let plain = ACCENTED.iter().find(|(it, _)| *it == letter).map_or(letter, |(_, plain)| *plain);
    let accented: String =
        ACCENTED.iter().filter(|(_, it)| *it == plain).map(|(accented, _)| accented).collect();
    if accented.is_empty() {
        format!("(?:{letter}|{})", letter.nfd().collect::<String>())
    } else {
        format!("[{plain}{accented}]{ACCENT}{{0,3}}")
    }
}
