//! Writing a task's shell text.

use remit_shell::UNKNOWN;
use serde_json::Value;

use crate::files::entries;

/// Marks where a task puts the arguments that it is given.
pub(crate) const ARGUMENTS: &str = "\u{e000}";
/// A value that only running would tell.
pub(crate) const UNKNOWN_VALUE: &str = "${REMIT_UNKNOWN}";
/// Ends the command so far, and starts one that only running would tell.
pub(crate) const UNKNOWN_COMMAND: &str = "; ${REMIT_UNKNOWN}";

/// As one word of shell text.
pub fn quoted(text: &str) -> String {
    if text == UNKNOWN.to_string() {
        return UNKNOWN_VALUE.to_owned();
    }
    shlex::try_quote(text).map_or(UNKNOWN_VALUE.to_owned(), Into::into)
}

/// As shell text that follows a command, so with a space before each.
pub fn quoted_arguments(arguments: &[&str]) -> String {
    arguments.iter().map(|it| format!(" {}", quoted(it))).collect()
}

/// The value of an expression that is not understood. Flags among its string literals are kept,
/// because `if ci { "" } else { "--fix" }` may well rewrite files.
pub(crate) fn unknown_with_flags<'a>(literals: impl IntoIterator<Item = &'a str>) -> String {
    let flags = literals.into_iter().filter(|literal| literal.starts_with('-'));
    flags.fold(UNKNOWN_VALUE.to_owned(), |all, flag| format!("{all} {flag}"))
}

/// A table of variables, as lines that set them.
pub(crate) fn exports(table: &Value) -> String {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let line = |(name, value): (&str, &Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("export {name}={}\n", quoted(&value))
    };
    entries(table).filter(|(name, _)| is_name(name)).map(line).collect()
}

/// Replaces each placeholder between `open` and `close`. Stops growing at a size that no task has.
pub(crate) fn fill(text: &str, open: &str, close: &str, value: impl Fn(&str) -> String) -> String {
    const LONGEST: usize = 64 * 1024;
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((inside, after)) = after.split_once(close)
    {
        filled.push_str(before);
        filled.push_str(&value(inside.trim()));
        if filled.len() > LONGEST.min(64 * text.len() + 1024) {
            return UNKNOWN_VALUE.to_owned();
        }
        rest = after;
    }
    filled + rest
}
