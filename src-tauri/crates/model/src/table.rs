//! Reads the `.txt` tables in which Remit keeps its longer word lists and rules.

/// Each line of a table, with the `[heading]` above it. Empty lines and lines that start with `#`
/// are left out. Before the first heading, the heading is empty.
///
/// ```
/// let table = "# Stages\n[dev]\nsandbox|sbx\n\n[test]\nuat\n";
/// let lines: Vec<_> = remit_model::table::lines(table).collect();
/// assert_eq!(lines, [("dev", "sandbox|sbx"), ("test", "uat")]);
/// ```
pub fn lines(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut heading = "";
    table.lines().filter_map(move |line| {
        if let Some(title) = line.strip_prefix('[') {
            heading = title.trim_end_matches(']');
            return None;
        }
        (!line.is_empty() && !line.starts_with('#')).then_some((heading, line))
    })
}

/// For a table whose lines are lists such as `a|b|c`: each word, with its heading.
pub fn words(table: &str) -> impl Iterator<Item = (&str, &str)> {
    lines(table).flat_map(|(heading, line)| line.split('|').map(move |word| (heading, word)))
}

/// The same for one heading.
pub fn words_under<'a>(table: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    lines(table).filter(move |(above, _)| *above == heading).flat_map(|(_, line)| line.split('|'))
}
