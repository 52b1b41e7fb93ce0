//! The brackets at the end of a restriction that settle or narrow it: `(advice only)`,
//! `(means: delete)` and `(except deploy code; delete)`.

use super::known_action;

const ADVICE: &str = " (advice only)";
const MEANS: &str = " (means: ";
const EXCEPT: &str = " (except ";
const BETWEEN_EXCEPTIONS: &str = "; ";

pub fn as_advice(words: &str) -> String {
    format!("{words}{ADVICE}")
}

pub fn meaning(words: &str, label: &str) -> String {
    format!("{words}{MEANS}{label})")
}

/// The words before `(advice only)`.
pub fn advice(label: &str) -> Option<&str> {
    let (words, mark) = label.trim_end_matches('.').strip_suffix(')')?.rsplit_once('(')?;
    mark.replace('-', " ").eq_ignore_ascii_case("advice only").then_some(words.trim_end())
}

/// The words before `(means: …)`, and the catalogue label in it.
pub fn means(label: &str) -> Option<(&str, &str)> {
    let (words, meant) = label.strip_suffix(')')?.rsplit_once(MEANS)?;
    known_action(meant).map(|_| (words, meant))
}

/// The words that one of the first two marks settles.
pub fn settled(label: &str) -> Option<&str> {
    advice(label).or_else(|| means(exceptions(label).0).map(|(words, _)| words))
}

/// The words before `(except …)`, and what it lists.
pub fn exceptions(label: &str) -> (&str, Vec<&str>) {
    // In `(except a) (b)`, the exception is not the end.
    let ends_the_label = |listed: &str| listed.chars().find(|c| "()".contains(*c)) != Some(')');
    match label.strip_suffix(')').and_then(|it| it.rsplit_once(EXCEPT)) {
        Some((words, listed)) if ends_the_label(listed) => {
            (words, listed.split(BETWEEN_EXCEPTIONS).collect())
        }
        _ => (label, Vec::new()),
    }
}

pub fn with_exceptions(words: &str, exceptions: &[&str]) -> String {
    if exceptions.is_empty() {
        return words.to_owned();
    }
    format!("{words}{EXCEPT}{})", exceptions.join(BETWEEN_EXCEPTIONS))
}
