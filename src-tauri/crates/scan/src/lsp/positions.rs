//! Where in a file to ask. The first character will not do: it is usually a comment.

use serde_json::{Value, json};

use super::source_file::declarations;

const MOST_NAMES: usize = 4;

/// The protocol's symbol kinds, best first: interface, class, struct, enum, method, function.
const KINDS: [u64; 6] = [11, 5, 23, 10, 6, 12];

/// Positions of the best symbols' names, then of later uses of them, since some servers resolve
/// only those. `symbols` is the result of documentSymbol, in either of its shapes, or null.
pub(super) fn positions(symbols: &Value, text: &str) -> Vec<Value> {
    let lines = Lines::of(text);
    let mut all = Vec::from_iter(symbols.as_array().into_iter().flatten());
    let mut next = 0;
    while let Some(symbol) = all.get(next) {
        all.extend(symbol["children"].as_array().into_iter().flatten());
        next += 1;
    }
    all.sort_by_key(|symbol| KINDS.iter().position(|&kind| symbol["kind"] == kind).unwrap_or(9));

    let mut names: Vec<(usize, &str)> =
        all.iter().take(MOST_NAMES).filter_map(|symbol| lines.name_of(symbol)).collect();
    if names.is_empty() {
        names.extend(declarations(text).take(MOST_NAMES).map(|found| (found.offset, found.name)));
    }
    let uses = names.iter().filter_map(|&(offset, name)| whole_words(text, offset, name).nth(1));
    let declared = names.iter().map(|&(offset, _)| offset);
    declared.chain(uses).map(|offset| lines.position(offset)).collect()
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn whole_words(text: &str, from: usize, word: &str) -> impl Iterator<Item = usize> {
    let offsets = text[from..].match_indices(word).map(move |(offset, _)| from + offset);
    offsets.filter(move |&offset| {
        !text[..offset].ends_with(is_word) && !text[offset + word.len()..].starts_with(is_word)
    })
}

/// Between byte offsets and the protocol's lines and UTF-16 columns.
struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { text, starts: [0].into_iter().chain(later).collect() }
    }

    fn offset(&self, position: &Value) -> Option<usize> {
        let start = *self.starts.get(usize::try_from(position["line"].as_u64()?).ok()?)?;
        let (column, mut units) = (position["character"].as_u64()?, 0);
        let mut chars = self.text[start..].char_indices();
        let (offset, _) = chars.find(|(_, c)| {
            units += c.len_utf16() as u64;
            units > column
        })?;
        Some(start + offset)
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let character = self.text[self.starts[line]..offset].encode_utf16().count();
        json!({ "line": line, "character": character })
    }

    /// The flat shape gives only the whole declaration, which starts at a keyword.
    fn name_of(&self, symbol: &Value) -> Option<(usize, &'a str)> {
        let offset = match symbol.get("selectionRange") {
            Some(range) => self.offset(&range["start"])?,
            None => {
                let from = self.offset(&symbol["location"]["range"]["start"])?;
                whole_words(self.text, from, symbol["name"].as_str()?).next()?
            }
        };
        let name = self.text[offset..].split(|c| !is_word(c)).next()?;
        (!name.is_empty()).then_some((offset, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(line: u64, character: u64) -> Value {
        json!({ "line": line, "character": character })
    }

    #[test]
    fn finds_names_in_either_shape_or_without_symbols() {
        let text = "# Shapes\ndef area(): pass\n'😀'; class Shape: pass\nShapes = Shape()\n";
        let tree = |kind, start| json!({ "kind": kind, "selectionRange": { "start": start } });
        let flat =
            |name, start| json!({ "name": name, "location": { "range": { "start": start } } });
        let cases = [
            (json!([tree(12, at(1, 4)), tree(5, at(2, 12))]), vec![at(2, 12), at(1, 4), at(3, 9)]),
            (json!([{ "children": [tree(6, at(1, 4))] }]), vec![at(1, 4)]),
            (json!([flat("Shape", at(2, 6))]), vec![at(2, 12), at(3, 9)]),
            (json!([tree(5, at(99, 0)), tree(5, at(0, u64::MAX)), 7]), vec![at(1, 4)]),
            (Value::Null, vec![at(1, 4)]),
        ];
        for (symbols, expected) in cases {
            assert_eq!(positions(&symbols, text), expected, "{symbols}");
        }
    }
}
