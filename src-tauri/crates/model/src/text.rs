use std::sync::LazyLock;

use regex::Regex;

static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]--\s]").expect("valid pattern")
});

/// One visible line. Every name passes through here on its way in, so what is shown is what is
/// saved, and nothing hidden rides along into a file that an agent reads as instructions.
pub fn plain(text: &str) -> String {
    let visible =
        if text.chars().all(is_everyday) { text.into() } else { INVISIBLE.replace_all(text, "") };
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Latin letters, punctuation, arrows and signs. Most text has no more, which spares the guard
/// the millisecond that compiling the pattern takes.
fn is_everyday(c: char) -> bool {
    matches!(c, ' '..='~' | '¡'..='¬' | '®'..='ɏ' | '‐'..='‧' | '←'..='⯿')
}

#[cfg(test)]
mod tests {
    use super::{INVISIBLE, is_everyday, plain};

    #[test]
    fn everyday_characters_are_visible() {
        let all: String = ('!'..=char::MAX).filter(|&c| is_everyday(c)).collect();
        assert!(!INVISIBLE.is_match(&all) && !all.contains(char::is_whitespace));
    }

    #[test]
    fn keeps_only_one_visible_line() {
        assert_eq!(plain(" a\r\n# b\t\u{2028}c "), "a # b c");
        assert_eq!(plain("pr\u{200b}o\u{202e}d\u{e0041}\u{1b}\u{fe0f}"), "prod");
        assert_eq!(plain("Zürich 本番"), "Zürich 本番");
    }
}
