//! Dataverse's built-in roles. Names are translated and anyone's to choose, so ids identify them.

use crate::probes::words::WordList;

pub(super) const ADMINISTRATOR: &str = "System Administrator";
pub(super) const CUSTOMIZER: &str = "System Customizer";

pub(super) static ENGLISH_NAMES: WordList =
    WordList::new(include_str!("built_in.txt"), "english names");

/// As in `Systemanpasser / System Customizer`. Brackets would read as a remark in the file.
pub(super) fn full_name(name: &str, english: Option<&str>) -> String {
    match english {
        Some(english) if !english.eq_ignore_ascii_case(name) => format!("{name} / {english}"),
        _ => name.to_owned(),
    }
}
