//! Cells whose label is their column's heading.

use std::ops::Range;

use crate::assess::{Distance, assess};
use crate::finding::Hit;
use crate::labels::{self, LabelKind};
use crate::text::vocabulary::{WordKind, word_kind};
use crate::text::{is_hex, pieces};
use crate::value::Value;
use crate::value::ids::speaks_of_connection;

enum Column {
    Holds(LabelKind),
    Ids,
    /// Hex is a connection's id there, but anything else may be a connection string.
    Connections,
    Other,
}

/// Also returns the cells that a heading declares to be ids or hashes, in order.
pub(super) fn find(text: &str, hits: &mut Vec<Hit>) -> Vec<Range<usize>> {
    let (mut ids, mut columns) = (Vec::new(), Vec::new());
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
                    Column::Holds(kind) if !cell.is_empty() => {
                        let value = Value::at(&text[..cell.end], cell.start);
                        // "Secret" and "Token" also head columns of names.
                        hits.extend(assess(&value, kind, Distance::Field));
                    }
                    Column::Ids => ids.push(cell),
                    Column::Connections if is_connection_id(&text[cell.clone()]) => ids.push(cell),
                    _ => {}
                }
            }
        }
        above = row;
    }
    ids
}

fn is_connection_id(cell: &str) -> bool {
    let id = cell.trim_matches('`');
    id.len() == 32 && is_hex(id)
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
    let says_id = pieces(heading).any(|word| word_kind(word) == Some(WordKind::Id));
    if says_id && !heading.to_lowercase().ends_with("key") {
        return Column::Ids;
    }
    let strongest = labels::find(heading).filter(|it| !it.is_property).min_by_key(|it| it.kind);
    let Some(label) = strongest else {
        return if speaks_of_connection(heading) { Column::Connections } else { Column::Other };
    };
    // "Password required?" heads a column of answers.
    let is_ambiguous = heading[label.end..].trim_start().starts_with(char::is_alphabetic)
        || heading.trim_matches('*').eq_ignore_ascii_case("pass");
    match label.kind {
        LabelKind::Password if is_ambiguous => Column::Holds(LabelKind::PasswordOrNot),
        kind => Column::Holds(kind),
    }
}
