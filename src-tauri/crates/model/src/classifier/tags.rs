//! Tells from a tag's key whether its value names the environment's stage.

use std::sync::LazyLock;

use super::folded::{Folded, letters};
use super::words::section;

static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| section("tag key").map(letters).collect());
static BESIDE: LazyLock<Vec<String>> =
    LazyLock::new(|| section("beside a tag key").map(letters).collect());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TagKey {
    /// `Environment`, `fab:env-name`, `Entorno`.
    Stage,
    /// `MigrationStage`, `EnvironmentTier`, `Envrionment`: a stage, but perhaps of something else.
    SomeStage,
    /// `EnvironmentOwner`, `environment/region`.
    Related,
    Other,
}

impl TagKey {
    pub(super) fn of(key: &str) -> Self {
        let whole = letters(key.rsplit(['/', ':']).find(|part| !part.is_empty()).unwrap_or(key));
        let mut core = whole.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut kind = Self::Other;
        loop {
            if KEYS.iter().any(|known| known == core) {
                return Self::Stage;
            }
            if KEYS.iter().any(|known| core.ends_with(known)) {
                kind = Self::SomeStage;
            }
            match BESIDE.iter().find_map(|it| core.strip_suffix(it).or(core.strip_prefix(it))) {
                Some(shorter) => core = shorter,
                None => break,
            }
        }
        if kind == Self::Other && has_a_word_starting_with_a_key(key) {
            let is_excused = section("not about the stage").any(|it| whole.contains(&letters(it)));
            return if is_excused { Self::Related } else { Self::SomeStage };
        }
        kind
    }
}

fn has_a_word_starting_with_a_key(key: &str) -> bool {
    let key = Folded::of(key);
    let mut starts = key.text.char_indices().map(|(at, _)| at).filter(|&at| key.is_boundary(at));
    starts.any(|at| KEYS.iter().any(|known| key.text[at..].starts_with(known)))
}

/// Whether the key applies, if the value says no more than that, as in `Production: true`.
pub(super) fn yes_or_no(value: &str) -> Option<bool> {
    let value = letters(value);
    let is_in = |title| section(title).any(|word| letters(word) == value);
    let is_yes = value.is_empty() || is_in("yes");
    (is_yes || is_in("no")).then_some(is_yes)
}
