//! What a CLI's error means, going by the `errors.txt` of its probe.

use remit_model::table;
use remit_process::Failure;

/// The failure named by the heading of the first sign that is found. `said` is the CLI's own line
/// about the error, and `printed` is all that it printed.
///
/// A sign may be anywhere in `printed`. One that starts with `^` must begin `said`, and signs
/// joined by ` & ` must all be found.
pub(super) fn recognize(table: &str, printed: &str, said: &str) -> Option<Failure> {
    let is_found = |sign: &str| match sign.strip_prefix('^') {
        Some(start) => said.starts_with(start),
        None => printed.contains(sign),
    };
    let (heading, _) = table::words(table).find(|(_, signs)| signs.split(" & ").all(is_found))?;
    let said = said.to_owned();
    Some(match heading {
        "expired" => Failure::Expired(said),
        "not found" => Failure::NotFound(said),
        "offline" => Failure::Offline(said),
        "refused" => Failure::Refused(said),
        "signed out" => Failure::SignedOut,
        "throttled" => Failure::Throttled(said),
        _ => Failure::Other(said),
    })
}

/// The line that says what went wrong, in a CLI that marks it with `ERROR: `.
pub(super) fn error_line(stderr: &str) -> &str {
    let mut lines = stderr.lines().filter(|line| !line.trim().is_empty());
    let marked = lines.clone().find_map(|line| line.strip_prefix("ERROR: "));
    marked.or(lines.next_back()).unwrap_or_default()
}
