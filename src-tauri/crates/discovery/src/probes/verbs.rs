//! Whether an operation of Azure, Google Cloud or AWS changes anything, from the words of its name.

use super::words::WordList;

const TABLE: &str = include_str!("verbs.txt");
static CHANGES: WordList = WordList::new(TABLE, "changes");
static UNRATED: WordList = WordList::new(TABLE, "unrated");
static READS: WordList = WordList::new(TABLE, "reads");
static CREDENTIALS: WordList = WordList::new(TABLE, "credentials");

/// In rising order of what it may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Read,
    /// No word says. It is never taken for a read, and proves no change.
    Unrated,
    Change,
}

/// The first word that says anything decides: `batchCreate` changes, and `validateCreateRequest`
/// reads. Each side of an "or" or "and" counts, so `getOrCreate` changes.
pub(super) fn effect(verb: &str) -> Effect {
    let words = words(verb);
    let is_read_only = words.concat().contains("readonly");
    if is_read_only && !words.iter().any(|word| CHANGES.has(word)) {
        return Effect::Read;
    }
    let least =
        if words.iter().any(|word| CREDENTIALS.has(word)) { Effect::Unrated } else { Effect::Read };
    let sides = words.split(|word| word == "or" || word == "and");
    let effects = sides.map(|side| side.iter().find_map(|word| effect_of_word(word)));
    effects.map(|found| found.unwrap_or(Effect::Unrated)).fold(least, Effect::max)
}

fn effect_of_word(word: &str) -> Option<Effect> {
    let lists = [(&CHANGES, Effect::Change), (&UNRATED, Effect::Unrated), (&READS, Effect::Read)];
    lists.into_iter().find(|(list, _)| list.has(word)).map(|(_, effect)| effect)
}

/// `batchGetIamPolicy` gives `batch`, `get`, `iam` and `policy`.
fn words(verb: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in verb.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_that_says_anything_decides() {
        let cases = [
            (Effect::Read, "get LISTUSERS batchGet validateCreateRequest readonlykeys query-text"),
            (
                Effect::Change,
                "RESTART batchCreate setIamPolicy getOrCreate testFailover setReadOnly \
                 killQuery changeStatus truncateView",
            ),
            (
                Effect::Unrated,
                "runQuery use listCallbackUrl listkeys getAccessToken getOrFrob checkout * löschen",
            ),
        ];
        for (expected, verbs) in cases {
            for verb in verbs.split(' ') {
                assert_eq!(effect(verb), expected, "{verb}");
            }
        }
        assert_eq!(effect(""), Effect::Unrated);
    }
}
