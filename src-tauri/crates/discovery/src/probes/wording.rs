//! Wording that several probes share.

use remit_model::plain;

/// A role's `permits`, from the abilities that it has.
pub(super) fn permits(abilities: &[(bool, &str)]) -> String {
    let held: Vec<&str> =
        abilities.iter().filter(|(held, _)| *held).map(|&(_, words)| words).collect();
    match held[..] {
        [] => "Permits only a few specific operations.".to_owned(),
        [only] => format!("Can {only}."),
        [ref most @ .., last] => format!("Can {} and {last}.", most.join(", ")),
    }
}

/// The first few, as in `a, b, c and 4 more`.
pub(super) fn some_of(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> = items.iter().take(SHOWN).map(|item| plain(item.as_ref())).collect();
    match items.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
