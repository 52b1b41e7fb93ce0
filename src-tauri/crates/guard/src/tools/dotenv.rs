//! `.env` files, as people save them.
//!
//! They hold secrets, so a caller takes only the host or id from a value and keeps nothing else.
//! The libraries for this fill in `$NAME` from the process's own environment and give up at the
//! first odd line, where Node's and Python's loaders go on.

use std::collections::HashMap;
use std::path::Path;

use remit_shell::UNKNOWN;

use super::files;
use super::target::UnknownTarget;

/// In bytes. Values that repeat each other would otherwise double with each line.
const LONGEST_VALUE: usize = 4096;

/// One variable of a file. `None` if there is no such file, or the variable is missing or empty.
pub(crate) fn value(file: &Path, name: &str) -> Result<Option<String>, UnknownTarget> {
    Ok(read(file)?.remove(name).filter(|value| !value.is_empty()))
}

/// Empty if there is no such file. Python projects often have a folder of that name.
pub(crate) fn read(file: &Path) -> Result<HashMap<String, String>, UnknownTarget> {
    let text = if file.is_dir() { None } else { files::text(file)? };
    Ok(parse(&text.unwrap_or_default()))
}

/// The last line for a name wins. `$NAME` and `${NAME}` are filled in from earlier lines. Whatever
/// else a loader would fill in, such as `$(command)`, becomes [`UNKNOWN`].
pub(crate) fn parse(text: &str) -> HashMap<String, String> {
    let mut variables = HashMap::new();
    let mut rest = text.trim_start_matches('\u{feff}');
    while !rest.is_empty() {
        let (line, next_lines) = rest.split_once(['\n', '\r']).unwrap_or((rest, ""));
        let Some((name, start)) = assignment(line) else {
            rest = next_lines;
            continue;
        };
        let value;
        (value, rest) = match quoted(&rest[line.len() - start.len()..]) {
            Some(('\'', inside, after)) => (inside.to_owned(), after),
            Some((_, inside, after)) => (expand(&inside.replace("\\\"", "\""), &variables), after),
            None => (expand(without_comment(start), &variables), next_lines),
        };
        variables.insert(name.to_owned(), value);
    }
    variables
}

/// The name in `NAME=…`, `export NAME = …` or `NAME: …`, and the rest of the line.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let (before, value) = line.split_once(['=', ':'])?;
    let name = match before.split_whitespace().collect::<Vec<_>>()[..] {
        [name] | ["export", name] => name,
        _ => return None,
    };
    name.chars().all(|c| is_in_name(c) || ".-".contains(c)).then_some((name, value.trim_start()))
}

/// The quote that `text` starts with, what stands inside, and the lines after the closing one.
fn quoted(text: &str) -> Option<(char, &str, &str)> {
    let quote = text.chars().next().filter(|c| "\"'`".contains(*c))?;
    let text = &text[1..];
    let is_escaped = |at: usize| quote == '"' && text[..at].ends_with('\\');
    let (end, _) = text.match_indices(quote).find(|(at, _)| !is_escaped(*at))?;
    let (trailing, after) =
        text[end + 1..].split_once(['\n', '\r']).unwrap_or((&text[end + 1..], ""));
    // A quote that is never closed must not swallow the lines up to the next one.
    without_comment(trailing).trim_end_matches(';').is_empty().then_some((
        quote,
        &text[..end],
        after,
    ))
}

fn without_comment(value: &str) -> &str {
    let starts_comment = |at: &usize| *at == 0 || value[..*at].ends_with([' ', '\t']);
    let end = value.match_indices('#').map(|(at, _)| at).find(starts_comment);
    value[..end.unwrap_or(value.len())].trim()
}

fn expand(value: &str, earlier: &HashMap<String, String>) -> String {
    let mut expanded = String::new();
    let mut rest = value;
    while let Some((before, after)) = rest.split_once('$') {
        expanded.push_str(before);
        let name;
        (name, rest) = match after.chars().next() {
            Some('{') => after[1..].split_once('}').unwrap_or((after, "")),
            Some('(') => ("(", after.split_once(')').map_or("", |it| it.1)),
            _ => after.split_at(after.find(|c| !is_in_name(c)).unwrap_or(after.len())),
        };
        match earlier.get(name.split([':', '-']).next().unwrap_or(name)) {
            _ if name.is_empty() => expanded.push('$'),
            Some(known) if !known.is_empty() || !name.contains('-') => expanded.push_str(known),
            _ => expanded.push(UNKNOWN),
        }
        if expanded.len() > LONGEST_VALUE {
            return UNKNOWN.to_string();
        }
    }
    expanded + rest
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_the_same_however_it_is_saved() {
        for text in [
            "HOST=db",
            "\u{feff}HOST=db\r\n",
            "\texport HOST = db  # the shop's\n",
            "HOST=\"db\" # a\n#HOST=b",
            "HOST=a\nHOST='db';\n",
            "HOST: db",
            "odd line\nA=\"never closed\nHOST=\"db\"",
            "HOST=db\nKEY=\"a\nHOST=b\n\"",
            "A=d\nB=b\nHOST=\"${A:-x}$B\"",
        ] {
            assert_eq!(parse(text)["HOST"], "db", "{text}");
        }
    }

    #[test]
    fn what_only_a_loader_would_know_is_unknown() {
        for text in ["A=$B.c", "A=${B:-b}.c", "A=$(cat b).c"] {
            assert_eq!(parse(text)["A"], format!("{UNKNOWN}.c"));
        }
        assert_eq!(parse("A='$B#c'")["A"], "$B#c");
        assert!(parse(&format!("A=a\n{}", "A=$A$A\n".repeat(99)))["A"].contains(UNKNOWN));
    }
}
