//! A tool's table from commands to catalogue actions.
//!
//! ```text
//! [switch]
//! account set|clear
//! [delete]
//! ** delete|purge*
//! ```
//!
//! A heading names the actions of the patterns below it, and the first pattern that matches wins.
//! In a pattern, `**` is any number of words, `|` separates a word's alternatives, and `*` is any
//! part of a word. Three headings are no actions: `local` reaches no cloud, `switch` is local but
//! changes the default target, and `group` says that more words follow.

use remit_model::{ActionId, is_one_of};
use remit_shell::UNKNOWN;

/// In words. No tool nests its commands deeper, and matching grows with the length.
const LONGEST_COMMAND: usize = 12;

pub(super) struct ActionTable(pub &'static str);

/// What the table says of a command. One that it does not list is a write of unknown kind.
pub(super) struct Lookup {
    /// Empty for a command that reaches no cloud.
    pub actions: Vec<ActionId>,
    pub changes_default: bool,
    /// How many of the words are the command. The rest are its operands.
    pub length: usize,
}

impl ActionTable {
    /// For a command of exactly these words.
    pub(super) fn look_up(&self, words: &[&str]) -> Lookup {
        let is_computed = words.iter().any(|word| word.contains(UNKNOWN));
        if is_computed { unlisted(words) } else { self.look_up_path(words) }
    }

    /// As [`look_up`](Self::look_up), for the parts of a URL. There a computed word, such as an
    /// issue's number, still matches `*`.
    pub(super) fn look_up_path(&self, words: &[&str]) -> Lookup {
        if words.len() > LONGEST_COMMAND {
            return unlisted(words);
        }
        self.find(words).unwrap_or_else(|| unlisted(words))
    }

    /// For a command that operands may follow: the shortest start of `words` that is listed.
    pub(super) fn look_up_start(&self, words: &[&str]) -> Lookup {
        let known = words.iter().take(LONGEST_COMMAND).take_while(|word| !word.contains(UNKNOWN));
        let mut lengths = 1..=known.count();
        lengths.find_map(|length| self.find(&words[..length])).unwrap_or_else(|| unlisted(words))
    }

    fn find(&self, words: &[&str]) -> Option<Lookup> {
        let mut headings = remit_model::table::lines(self.0)
            .filter(|(_, pattern)| matches(pattern, words))
            .map(|(heading, _)| heading);
        let heading = headings.next()?;
        let mut actions = match heading {
            "group" => return None,
            "local" | "switch" => Vec::new(),
            _ => heading.split(' ').map(|id| id.parse().unwrap_or(ActionId::AnyWrite)).collect(),
        };
        // Deleting a user is both.
        if actions == [ActionId::ManageAccess]
            && headings.any(|later| later.parse() == Ok(ActionId::Delete))
        {
            actions.push(ActionId::Delete);
        }
        Some(Lookup { actions, changes_default: heading == "switch", length: words.len() })
    }
}

fn unlisted(words: &[&str]) -> Lookup {
    Lookup { actions: vec![ActionId::AnyWrite], changes_default: false, length: words.len() }
}

fn matches(pattern: &str, words: &[&str]) -> bool {
    if pattern.is_empty() {
        return words.is_empty();
    }
    match (pattern.split_once(' ').unwrap_or((pattern, "")), words) {
        (("**", rest), _) => (0..=words.len()).any(|skipped| matches(rest, &words[skipped..])),
        ((first, rest), [word, following @ ..]) => {
            is_one_of(first, word) && matches(rest, following)
        }
        (_, []) => false,
    }
}
