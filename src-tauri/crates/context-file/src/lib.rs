//! The context file's parser and writer. No I/O.

mod access;
mod blocks;
mod date;
mod document;
mod doubts;
mod field;
mod head;
mod inline;
mod layout;
mod legible;
mod lists;
mod outline;
mod outside;
mod patch;
mod read;
mod structure;
mod summary;
mod transplant;
mod typed_list;
mod write;

pub use document::{Document, FieldLocation};
pub use field::Field;
pub use lists::{MOST_ACTIONS, action as action_in, is_list_keyword, reread_actions};
pub use patch::says_the_same;
pub use read::{Parsed, parse};
pub use transplant::Transplant;
pub use write::write;

/// The number in `<!-- remit format N -->`.
pub const FORMAT: u32 = 1;

/// Splits a Role field into its roles, each with the remarks in its brackets.
pub fn roles_in(text: &str) -> Vec<(&str, Option<&str>)> {
    let roles =
        inline::split_list(text).into_iter().filter(|role| !role.eq_ignore_ascii_case("unknown"));
    roles.map(inline::split_brackets).collect()
}

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the parser's patterns are valid")
}

#[cfg(test)]
mod tests;
