//! Values that their label gives away: `password: …`, `API_KEY=…`, "the token is …".

use super::{sentence, syntax};
use crate::assess::Distance::{self, Assigned, Field};
use crate::assess::assess;
use crate::finding::Hit;
use crate::labels::{self, Label, LabelKind};
use crate::text::has_digit;
use crate::value::Value;
use crate::value::pointers::is_pointer;

/// A label's value is the one that syntax ties to it. Failing that, the words before the label and
/// the rest of its sentence are searched.
///
/// To keep the time linear however many labels there are, a value is read at most twice, and a
/// label's sentence ends at the next label of the same strength. So each label waits for that one.
pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    let (mut read_to, mut is_read_twice) = (0, false);
    let mut pointer_end = 0;
    let mut waiting: [Option<Label>; 3] = [None, None, None];
    for label in labels::find(text) {
        let is_inside_value = label.start < read_to;
        // The `secret` of `PASSWORD=secret:db2024` labels nothing.
        if (is_inside_value && is_read_twice) || label.start < pointer_end {
            continue;
        }
        let strength = match label.kind {
            LabelKind::Password | LabelKind::PasswordOrNot | LabelKind::Pin => 0,
            LabelKind::Bearer | LabelKind::Secret => 1,
            _ => 2,
        };
        let earlier = waiting[strength].take();
        hits.extend(earlier.as_ref().and_then(|it| sentence::read(text, it, label.start)));

        if let Some((start, distance)) = syntax::value_start(text, &label) {
            let mut value = Value::at(text, start);
            (read_to, is_read_twice) = (read_to.max(value.range.end), is_inside_value);
            if text[..start].ends_with('|') {
                value = value.up_to('|');
            }
            if is_pointer(value.text) && !value.text.contains('=') {
                pointer_end = value.range.end;
            }
            if let Some(hit) = assess_tied(&label, value, distance) {
                if !label.is_accidental(text) {
                    hits.push(hit);
                }
                continue;
            }
        }
        // Where labels crowd, the words before this one were read with the last.
        let is_crowded = earlier.is_some_and(|it| label.start <= it.end + 24);
        if !is_crowded && label.kind <= LabelKind::Secret && !label.is_property {
            hits.extend(sentence::read_back(text, &label));
        }
        waiting[strength] = Some(label);
    }
    hits.extend(waiting.iter().flatten().filter_map(|it| sentence::read(text, it, text.len())));
}

fn assess_tied(label: &Label, value: Value, distance: Distance) -> Option<Hit> {
    if label.is_property && label.kind != LabelKind::PasswordOrNot {
        return None;
    }
    // In `--password walrus-7 a.jar`, the next word is another argument.
    let is_argument = distance == Field
        && labels::is_in_option(value.source, label.start)
        && has_digit(value.text);
    if label.kind == LabelKind::Password && (distance == Assigned || is_argument) {
        return assess(&with_rest_of_field(label, value), label.kind, Assigned);
    }
    assess(&value, label.kind, distance)
}

/// A connection string's value goes on to the next `;`, even over a space.
fn with_rest_of_field<'a>(label: &Label, value: Value<'a>) -> Value<'a> {
    let field = value.after().split_once(';').map(|(rest, _)| rest);
    let is_words = |rest: &&str| rest.starts_with(' ') && !rest.contains(['=', '\n', '"', '`']);
    match field.filter(is_words) {
        Some(rest) if !value.is_quoted && value.source[..label.start].ends_with(';') => {
            Value::exactly(value.source, value.range.start..value.range.end + rest.trim_end().len())
        }
        _ => value,
    }
}
