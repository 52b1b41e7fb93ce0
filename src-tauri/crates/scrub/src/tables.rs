//! Cells whose label is their column's heading.

use std::ops::Range;

use super::Hit;
use super::ids::speaks_of_connection;
use super::judge::{Link, judge};
use super::labels::{self, Class};
use super::letters::is_hex;
use super::value::Value;
use super::vocabulary::{Role, pieces, role};

enum Column {
    Holds(Class),
    Ids,
    /// Hex is a connection's id there, but anything else may be a connection string.
    Connections,
    Other,
}

/// Also returns the cells that a heading declares to be ids or hashes, in order.
pub(super) fn find(text: &str, hits: &mut Vec<Hit>) -> Vec<Range<usize>> {
    let (mut ids, mut columns) = (Vec::new(), Vec::new());
    if !text.contains('|') {
        return ids;
    }
    let (mut above, mut at) = (0..0, 0);
    for line in text.split_inclusive('\n') {
        let row = at..at + line.len();
        at = row.end;
        if !line.contains('|') {
            columns.clear();
        } else if line.contains('-') && line.bytes().all(|it| b"|-: \t\r\n>".contains(&it)) {
            columns = cells(text, above).map(|cell| column(&text[cell])).collect();
        } else {
            for (cell, column) in cells(text, row.clone()).zip(&columns) {
                match *column {
                    Column::Holds(class) if !cell.is_empty() => {
                        let value = Value::at(&text[..cell.end], cell.start);
                        // "Secret" and "Token" also head columns of names.
                        hits.extend(judge(&text[..cell.end], &value, class, Link::Field));
                    }
                    Column::Ids => ids.push(cell),
                    Column::Connections => {
                        let id = text[cell.clone()].trim_matches('`');
                        if id.len() == 32 && is_hex(id) {
                            ids.push(cell);
                        }
                    }
                    _ => {}
                }
            }
        }
        above = row;
    }
    ids
}

fn cells(text: &str, row: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let line = text[row.clone()].trim_start_matches([' ', '\t', '>']);
    let line = line.strip_prefix('|').unwrap_or(line);
    let mut at = row.end - line.len();
    line.split('|').map(move |cell| {
        let start = at + cell.len() - cell.trim_start().len();
        at += cell.len() + 1;
        start..start + cell.trim().len()
    })
}

fn column(heading: &str) -> Column {
    if heading.len() < 2 || heading.len() > 40 {
        return Column::Other;
    }
    let is_bare_pass = heading.trim_matches('*').eq_ignore_ascii_case("pass");
    let strongest = labels::find(heading).filter(|it| !it.is_property).min_by_key(|it| it.class);
    match strongest {
        _ if pieces(heading).any(|word| role(word) == Some(Role::Id))
            && !heading.to_lowercase().ends_with("key") =>
        {
            Column::Ids
        }
        // "Password required?" heads a column of answers.
        Some(label) if label.class == Class::Password => {
            let is_last = !heading[label.end..].trim_start().starts_with(char::is_alphabetic);
            Column::Holds(if is_last && !is_bare_pass { label.class } else { Class::PasswordOrNot })
        }
        Some(label) => Column::Holds(label.class),
        None if speaks_of_connection(heading) => Column::Connections,
        None => Column::Other,
    }
}
