//! Short lists of words, written as `a|b*|*c`.

/// Whether `word` fits one of `a|b*|*c`. A star is any text: up to 127 bytes, or more at the end.
pub fn is_one_of(alternatives: &str, word: &str) -> bool {
    alternatives.as_bytes().split(|byte| *byte == b'|').any(|it| fits(it, word.as_bytes()))
}

fn fits(pattern: &[u8], word: &[u8]) -> bool {
    match pattern {
        [] => word.is_empty(),
        [b'*'] => true,
        [b'*', rest @ ..] => (0..word.len().min(128)).any(|skipped| fits(rest, &word[skipped..])),
        [first, rest @ ..] => word.first() == Some(first) && fits(rest, &word[1..]),
    }
}
