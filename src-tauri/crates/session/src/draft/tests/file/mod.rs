//! Edits of the draft, as they reach a file that a person typed.

mod editing;
mod keeping;
mod names;
mod never;
mod properties;
mod restrictions;

use jiff::civil::date;
use remit_context_file::*;
use remit_model::Result;
use remit_test_support::{FORMAT_1, TYPED, ways_of_typing};

use crate::draft::{Draft, Edit, EntryEdit, List};

fn row(key: u32, edit: EntryEdit) -> Edit {
    Edit::Row { key, edit }
}

fn add(key: u32, list: List, words: &str) -> Edit {
    row(key, EntryEdit::Add { list, words: words.into(), read_only: false })
}

fn remove(key: u32, list: List, index: usize) -> Edit {
    row(key, EntryEdit::Remove { list, index })
}

fn revise(text: &str, change: impl FnOnce(Draft) -> Draft) -> Result<String> {
    let document = Document::read(text.to_owned())?;
    let draft = change(Draft::from_saved(document.engagement().clone()));
    let origins: Vec<_> = draft.entries.iter().map(|row| row.origin).collect();
    Ok(document.revised(&draft.engagement(), &origins)?.text().to_owned())
}

fn edited(text: &str, edit: Edit) -> String {
    revise(text, |draft| draft.edited(edit, date(2026, 12, 1)).unwrap()).unwrap()
}

/// The edit makes exactly these replacements, with either line ending.
#[track_caller]
fn check(text: &str, edit: Edit, replacements: &[(&str, &str)]) {
    let mut expected = text.to_owned();
    for (from, to) in replacements {
        assert_eq!(expected.matches(from).count(), 1, "{from}");
        expected = expected.replace(from, to);
    }
    assert_eq!(edited(text, edit.clone()), expected);
    assert_eq!(edited(&text.replace('\n', "\r\n"), edit), expected.replace('\n', "\r\n"));
}
