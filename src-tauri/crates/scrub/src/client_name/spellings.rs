//! Builds the regular expression for a name's spellings: `Möller` is also `moeller` and `moller`.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const ACCENT: &str = r"[\u{300}-\u{36f}]";
/// Letters that are also written as two, or as the first of the two.
const DIGRAPHS: [(char, &str); 9] = [
    ('ä', "ae"),
    ('æ', "ae"),
    ('ö', "oe"),
    ('ø', "oe"),
    ('œ', "oe"),
    ('ü', "ue"),
    ('å', "aa"),
    ('ß', "ss"),
    ('þ', "th"),
];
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
    let mut words: Vec<Vec<char>> = Vec::new();
    let mut last = ' ';
    for c in name.chars() {
        if is_in_word(c) {
            if !is_in_word(last) || (last.is_lowercase() && c.is_uppercase()) {
                words.push(Vec::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(c.to_lowercase().next()));
        }
        last = c;
    }
    words
}

/// What may stand between two words: the usual joiners, the name's own punctuation, and the
/// backslashes with which Markdown escapes either.
pub(super) fn gap(name: &str) -> String {
    let own: String = name.chars().filter(|&c| !is_in_word(c) && !c.is_whitespace()).collect();
    let apostrophes = if own.contains(['\'', '’']) { "'’" } else { "" };
    let and = if own.contains(['&', '+']) { "&amp;|and|und|" } else { "" };
    // A wrapped line, with the indentation or quote mark of the next.
    let wrap = r"(?:\r?\n[ \t>]*)?";
    let filler = format!(
        r"(?:{and}%20|&nbsp;|[\p{{Zs}}\t\\*_.\-–{apostrophes}{}]){{0,6}}",
        regex::escape(&own)
    );
    format!("{filler}{wrap}")
}

fn spellings(word: &[char]) -> String {
    let mut pattern = String::new();
    let mut rest = word;
    while let [first, after @ ..] = rest {
        let is_written_out = |pair: &str| pair.chars().eq(rest.iter().copied().take(2));
        let joined: String =
            DIGRAPHS.iter().filter(|(_, pair)| is_written_out(pair)).map(|(one, _)| one).collect();
        let digraph = DIGRAPHS.iter().find(|(one, _)| one == first);
        rest = after;
        pattern += &if let Some(second) = after.first().filter(|_| !joined.is_empty()) {
            rest = &after[1..];
            format!(
                r"(?:{}{}|[{joined}]|{first}[\u{{308}}\u{{30a}}])",
                any_accent(*first),
                any_accent(*second)
            )
        } else if let Some((_, pair)) = digraph {
            format!("(?:{pair}|{}|{})", any_accent(*first), &pair[..1])
        } else {
            any_accent(*first)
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
