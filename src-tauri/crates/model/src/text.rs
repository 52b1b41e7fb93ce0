use std::sync::LazyLock;

use regex::Regex;

static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]--\s]").expect("valid pattern")
});

/// One visible line. Every name passes through here on its way in, so what is shown is what is
/// saved, and nothing hidden rides along into a file that an agent reads as instructions.
pub fn plain(text: &str) -> String {
    let is_spaced = text.starts_with(' ') || text.ends_with(' ') || text.contains("  ");
    if !is_spaced && text.chars().all(is_everyday) {
        return text.to_owned();
    }
    let visible = INVISIBLE.replace_all(text, "");
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Latin letters, punctuation, arrows and signs. Most text has no more, and needs no cleaning.
fn is_everyday(c: char) -> bool {
    matches!(c, ' '..='~' | '¡'..='¬' | '®'..='ɏ' | '‐'..='‧' | '←'..='⯿')
}

pub fn is_guid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && value.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

/// The host, in lower case, and the rest of a URL. The scheme may be absent.
pub fn host_and_path(url: &str) -> (String, &str) {
    let rest =
        url.split_once("://").filter(|(scheme, _)| !scheme.contains('/')).map_or(url, |it| it.1);
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = authority.rsplit('@').next().unwrap_or(authority);
    (host.split(':').next().unwrap_or(host).to_lowercase(), path)
}

pub fn in_words(date: jiff::civil::Date) -> String {
    date.strftime("%-d %B %Y").to_string()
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
