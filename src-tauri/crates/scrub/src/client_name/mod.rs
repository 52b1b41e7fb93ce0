//! Finds a client's name, in the spellings that it takes in prose, ids and URLs.

mod spellings;

use std::ops::Range;

use regex::Regex;
use spellings::{gap, is_in_word};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name this short is part of too many other words.
const LONGEST_SHORT_NAME: usize = 4;
const LEGAL_FORMS: &str = "ab|ag|and|aps|as|asa|bv|co|company|corp|corporation|eg|ev|gbr|gmbh|inc|\
    incorporated|kft|kg|kgaa|kk|limited|llc|llp|lp|ltd|ltda|mbh|nv|ohg|oy|oyj|plc|pte|pty|pvt|sa|\
    sarl|sas|se|sl|spa|srl|sro|ug";
/// Too many names have them for one to tell who is meant.
const COMMON_WORDS: &str = "and|com|de|der|des|die|eu|for|global|group|holding|holdings|\
    international|it|of|partners|services|solutions|systems|the|uk|und|us|van|von";

/// A name that the user listed as a client's.
#[derive(Debug, Clone)]
pub struct ClientName {
    /// Without its legal form.
    spellings: Regex,
    /// Matches at the start of what follows the name.
    legal_form: Option<Regex>,
    /// The words of a longer name, by which people shorten it.
    parts: Option<Regex>,
    /// In letters and digits.
    length: usize,
}

/// Where a name may stand in a text.
pub struct Mention {
    pub at: Range<usize>,
    /// All of the name, with a word's end on each side: `acme-prod` and `AcmeProd`, not `acmeprod`.
    pub is_whole: bool,
}

impl ClientName {
    /// `None` if the name has fewer than two letters or digits, or thousands of them.
    pub fn new(name: &str) -> Option<Self> {
        let name: String = name.nfc().collect();
        let (own, legal_form) = split_legal_form(&name);
        let length = length_of(own);
        if length < 2 {
            return None;
        }
        let gap = gap(&name);
        let pattern = |text: &str| spellings::pattern(text, &gap);
        let compile = |pattern: String| Regex::new(&format!("(?i){pattern}")).ok();
        let mut name =
            Self { spellings: compile(pattern(own))?, legal_form: None, parts: None, length };
        if length_of(legal_form) > 0 {
            name.legal_form = Some(compile(format!("^{gap}{}", pattern(legal_form)))?);
        }
        let parts: Vec<String> = telling_words(own).into_iter().map(pattern).collect();
        if !parts.is_empty() {
            name.parts = Some(compile(parts.join("|"))?);
        }
        Some(name)
    }

    /// Where all of the name stands, and a short one only as a word of its own. Byte ranges in
    /// order of position, never overlapping.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let counts = |mention: &Mention| mention.is_whole || self.length > LONGEST_SHORT_NAME;
        self.in_full(text).into_iter().filter(counts).map(|mention| mention.at).collect()
    }

    /// Every place that may give the name away, inside other words and in parts too. They are in
    /// no order, and a part overlaps the whole.
    pub fn mentions(&self, text: &str) -> Vec<Mention> {
        let mut mentions = self.in_full(text);
        for part in self.parts.iter().flat_map(|parts| parts.find_iter(text)) {
            let starts_word = ends_word(text, part.start());
            let counts = match length_of(part.as_str()) {
                ..=2 => starts_word && ends_word(text, part.end()),
                3..=LONGEST_SHORT_NAME => starts_word,
                _ => true,
            };
            if counts {
                mentions.push(Mention { at: part.range(), is_whole: false });
            }
        }
        mentions
    }

    fn in_full(&self, text: &str) -> Vec<Mention> {
        let (mut found, mut from) = (Vec::new(), 0);
        while let Some(name) = self.spellings.find_at(text, from) {
            let starts_word = ends_word(text, name.start());
            let counts = if name.as_str().contains(char::is_whitespace) {
                // "That the" and "at ten" are not AT&T.
                starts_word && (self.length > LONGEST_SHORT_NAME || ends_word(text, name.end()))
            } else {
                // Two letters are inside too many words to mean anything there.
                starts_word || self.length > 2
            };
            if counts {
                from = self.with_legal_form(text, name.end());
                let is_whole = starts_word && ends_word(text, from);
                found.push(Mention { at: name.start()..from, is_whole });
            } else {
                from = text.ceil_char_boundary(name.start() + 1);
            }
        }
        found
    }

    /// Where the name ends, if its legal form follows at `end`.
    fn with_legal_form(&self, text: &str, end: usize) -> usize {
        let Some(form) = self.legal_form.as_ref().and_then(|form| form.find(&text[end..])) else {
            return end;
        };
        // For Acme AS, "Acme as a whole" goes on with a word of the sentence.
        let is_in_sentence = form.as_str().contains(char::is_whitespace)
            && !form.as_str().contains(char::is_uppercase);
        if is_in_sentence || !ends_word(text, end + form.end()) { end } else { end + form.end() }
    }
}

fn length_of(name: &str) -> usize {
    name.chars().filter(|c| c.is_alphanumeric()).count()
}

/// Whatever its letter case and dots.
fn is_among(list: &str, word: &str) -> bool {
    let word = word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    word.is_empty() || remit_model::is_one_of(list, &word)
}

/// `Contoso Pharma GmbH & Co. KG` gives `Contoso Pharma` and ` GmbH & Co. KG`.
fn split_legal_form(name: &str) -> (&str, &str) {
    let mut own = name.trim_end();
    while let Some((before, last)) = own.rsplit_once([' ', ','])
        && is_among(LEGAL_FORMS, last)
        && length_of(before) >= 2
    {
        own = before;
    }
    name.split_at(own.len())
}

/// Of a name with several words, those that could stand for it alone.
fn telling_words(name: &str) -> Vec<&str> {
    let words: Vec<&str> = name.split(|c| !is_in_word(c)).filter(|it| !it.is_empty()).collect();
    if words.len() < 2 {
        return Vec::new();
    }
    let is_telling = |word: &&str| {
        // The BP of BP Europa, and not the ON of E.ON.
        let is_initials = length_of(word) == 2
            && word.chars().all(char::is_uppercase)
            && name.split(' ').any(|own| own == *word);
        (length_of(word) >= 3 || is_initials) && !is_among(COMMON_WORDS, word)
    };
    words.into_iter().filter(is_telling).collect()
}

/// Whether one word ends, or another starts, at this byte. Scripts without letter case often
/// have no spaces either, so a word may end anywhere in them.
fn ends_word(text: &str, at: usize) -> bool {
    let mut after = text[at..].chars();
    let before = text[..at].chars().rev().take(4).find(|&c| !is_combining_mark(c));
    let (Some(before), Some(next)) = (before, after.next()) else { return true };
    let has_case = |c: char| c.is_lowercase() || c.is_uppercase();
    if !has_case(before) || !has_case(next) {
        return !(before.is_numeric() && next.is_numeric());
    }
    next.is_uppercase() && (before.is_lowercase() || after.next().is_some_and(char::is_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_name_in_its_spellings_and_nothing_else() {
        let cases: &[(&str, &str, &[&str])] = &[
            ("Fabrikam", "FABRIKAM's fabrikamprod, fabric", &["FABRIKAM", "fabrikam"]),
            ("Blue Yonder", r"blue\_yonder BlueYonder", &[r"blue\_yonder", "BlueYonder"]),
            ("BlueYonder", "blue.yonder/Blue%20Yonder", &["blue.yonder", "Blue%20Yonder"]),
            ("Smith & Co.", r"smith-and-co, Smith \& Co.", &["smith-and-co", r"Smith \& Co"]),
            ("O'Neill", "oneill O’Neill", &["oneill", "O’Neill"]),
            ("Möller", "MOELLER moller Mo\u{308}ller", &["MOELLER", "moller", "Mo\u{308}ller"]),
            ("Moeller", "MÖLLER moller", &["MÖLLER"]),
            ("Nestle", "Nestlé Nestle\u{301}", &["Nestlé", "Nestle\u{301}"]),
            ("Ørsted", "orsted oersted ØRSTED", &["orsted", "oersted", "ØRSTED"]),
            ("Straße", "STRASSE straße", &["STRASSE", "straße"]),
            ("Яндекс", "ЯНДЕКС", &["ЯНДЕКС"]),
            ("İşbank", "isbank İŞBANK", &["isbank", "İŞBANK"]),
            ("本田", "これは本田です", &["本田"]),
            ("ING", "testing Ingrid ing_x rgIng01 INGProd", &["ing", "Ing", "ING"]),
            ("3M", "13M 3ms rg-3m", &["3m"]),
            ("Acme Ltd", "Acme Ltd. acme-dev acme-ltd", &["Acme Ltd", "acme", "acme-ltd"]),
            ("Acme, Inc.", "Acme, Inc. and Acme Income", &["Acme, Inc", "Acme"]),
            ("Acme AS", "Acme as a whole, Acme AS", &["Acme", "Acme AS"]),
            ("Contoso Pharma GmbH & Co. KG", "contoso-pharma-dev", &["contoso-pharma"]),
            ("Limited", "Limited", &["Limited"]),
        ];
        for (name, text, expected) in cases {
            let found = ClientName::new(name).unwrap().find(text);
            assert_eq!(found.into_iter().map(|at| &text[at]).collect::<Vec<_>>(), *expected);
        }
    }

    #[test]
    fn a_name_inside_a_word_or_a_part_of_it_is_no_whole_mention() {
        let cases: &[(&str, &str, &[&str])] = &[
            ("Acme", "acmeprod stacme01 AcmeProd acme01", &["acme", "acme"]),
            ("Intel", "Intelligence IntelliJ Intel's", &["Intel", "Intel"]),
            ("BMW", "stbmwprod", &["bmw"]),
            ("GE", "storage geprod", &["ge"]),
            ("The Contoso Group Ltd", "the group has contosodev", &["contoso"]),
        ];
        for (name, text, expected) in cases {
            let mut found = ClientName::new(name).unwrap().mentions(text);
            found.retain(|mention| !mention.is_whole);
            assert_eq!(found.into_iter().map(|it| &text[it.at]).collect::<Vec<_>>(), *expected);
        }
    }

    #[test]
    fn a_name_needs_two_letters_or_digits() {
        for name in ["", " x ", "-&-", "e\u{301}"] {
            assert!(ClientName::new(name).is_none(), "{name}");
        }
    }
}
