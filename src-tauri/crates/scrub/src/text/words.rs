//! Cuts a name into words, and compares them.

/// The words of a name: `db`, `Admin` and `PW` in `dbAdmin01_PW`.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte > 127;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| is_letter(byte))?;
        at = start + 1;
        while at < bytes.len() && is_letter(bytes[at]) && !starts_hump(bytes, at) {
            at += 1;
        }
        Some(&text[start..at])
    })
}

/// The `K` of `apiKey` and of `APIKey`.
pub(crate) fn starts_hump(bytes: &[u8], at: usize) -> bool {
    bytes[at].is_ascii_uppercase()
        && (bytes[at - 1].is_ascii_lowercase()
            || bytes.get(at + 1).is_some_and(|next| next.is_ascii_lowercase() && *next != b's'))
}

/// Whether the word is in a list such as `a|b*`, whatever its letter case.
pub(crate) fn is_any_case_of(list: &str, word: &str) -> bool {
    remit_model::is_one_of(list, &word.to_ascii_lowercase())
}
