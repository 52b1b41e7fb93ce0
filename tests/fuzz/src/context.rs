//! The context file: reading it, writing what it says, and editing it.

use fastrand::Rng;
use remit_context_file::{Document, parse, write};
use remit_model::{Engagement, ErrorKind, Result, Stage};
use remit_session::draft::{Draft, Edit, EntryEdit, List};

use crate::{Target, assert_one_visible_line, seeds, with_either_ending};

pub(crate) const TARGET: Target = Target { name: "context", seeds, check, work };

fn seeds() -> Vec<String> {
    let bodies = seeds::literals("context-file/src/tests")
        .into_iter()
        .chain(seeds::literals("session/src/draft/tests/file"))
        .filter(|it| it.contains('\n'));
    let typed = bodies.map(|body| format!("## Active environments\n{body}"));
    typed.chain(seeds::files("context-file/fixtures", ".md")).collect()
}

fn work(text: &str) {
    let Ok(document) = Document::read(text.to_owned()) else { return };
    let edit = EntryEdit::Add { list: List::Forbidden, words: "x".into(), read_only: false };
    if let Some(draft) = edited(&document, Edit::Row { key: 1, edit }) {
        drop(revised(&document, &draft));
    }
}

fn check(text: &str, rng: &mut Rng) {
    let Ok(document) = Document::read(text.to_owned()) else { return };
    check_reading(&document);
    match rng.u8(..8) {
        0 => {
            let draft = Draft::from_saved(document.engagement().clone());
            assert_eq!(revised(&document, &draft).expect("no edit is no trouble").text(), text);
        }
        1 => {
            let [unix, windows] = with_either_ending(text).map(|text| parse(&text).ok());
            let [unix, windows] =
                [unix, windows].map(|it| it.map(|it| (it.engagement, it.warnings)));
            assert_eq!(unix, windows, "line endings matter");
        }
        2 => check_writing(document.engagement()),
        _ => check_edit(&document, any_edit(&document, rng)),
    }
}

fn check_reading(document: &Document) {
    for range in document.structure() {
        assert!(document.text().get(range).is_some(), "the structure cuts a character");
    }
    for (index, entry) in document.engagement().entries.iter().enumerate() {
        document.has_notes_under(index);
        let texts = [&entry.id, &entry.url, &entry.role, &entry.platform].into_iter().flatten();
        texts.chain([&entry.name]).for_each(|text| assert_one_visible_line(text));
    }
}

/// Written afresh, a file allows nothing that it did not allow.
fn check_writing(engagement: &Engagement) {
    let Ok(again) = parse(&write(engagement)) else { return };
    let named = engagement.entries.iter().filter(|entry| !entry.name.is_empty());
    if named.count() < engagement.entries.len() {
        return;
    }
    assert_eq!(again.engagement.entries.len(), engagement.entries.len());
    for (was, is) in engagement.entries.iter().zip(&again.engagement.entries) {
        assert_eq!((&was.name, was.stage, &was.reach), (&is.name, is.stage, &is.reach));
        for action in is.allowed().filter(|action| action.id.is_some()) {
            assert!(was.allowed().any(|it| it == action), "{action:?} became allowed");
        }
        for action in was.known_platform().catalogue.iter().map(|known| known.action()) {
            assert_eq!(was.refuses(&action), is.refuses(&action), "{action:?}");
        }
    }
}

/// Its words are a piece of the file, so they are as odd as the fuzzer makes that.
fn any_edit(document: &Document, rng: &mut Rng) -> Edit {
    let from = rng.usize(..=document.text().len());
    let text = document.text().chars().skip(from).take(rng.usize(..24)).collect();
    let key = rng.u32(1..=document.engagement().entries.len().max(1) as u32);
    let [list, to] =
        [(); 2].map(|()| [List::PreAuthorized, List::Forbidden, List::Never][rng.usize(..3)]);
    let edit = match rng.u8(..15) {
        0 => return Edit::SetName { text },
        1 => return Edit::SetOwner { text },
        2 => return Edit::ConfirmReview,
        3 => return Edit::AddEnvironment { name: text, id: String::new(), platform: None },
        4 => return Edit::RemoveEnvironment { key },
        5 => return Edit::ApplyToStage { key },
        6 => EntryEdit::Rename { text },
        7 => EntryEdit::SetRole { text },
        8 => EntryEdit::SetId { text },
        9 => EntryEdit::SetStage { stage: [Stage::Dev, Stage::Test, Stage::Prod][rng.usize(..3)] },
        10 => EntryEdit::SetPlatform { platform: rng.bool().then(|| "az".into()) },
        11 => EntryEdit::Add { list, words: text, read_only: rng.bool() },
        12 => EntryEdit::Move { list, index: rng.usize(..3), to },
        13 => return Edit::RefuseInProduction,
        _ => EntryEdit::Remove { list, index: rng.usize(..3) },
    };
    Edit::Row { key, edit }
}

fn edited(document: &Document, edit: Edit) -> Option<Draft> {
    let today = "2026-12-01".parse().expect("a date");
    Draft::from_saved(document.engagement().clone()).edited(edit, today).ok()
}

fn revised(document: &Document, draft: &Draft) -> Result<Document> {
    // A draft numbers the saved entries from 1.
    let saved = document.engagement().entries.len();
    let origin = |key: u32| Some(key as usize - 1).filter(|&index| index < saved);
    let origins: Vec<_> = draft.entries.iter().map(|it| origin(it.key)).collect();
    document.revised(&draft.engagement(), &origins)
}

/// An edit is refused with a reason, or reads back as it was made and leaves the notes alone.
fn check_edit(before: &Document, edit: Edit) {
    let may_take_notes = matches!(edit, Edit::RemoveEnvironment { .. });
    let Some(draft) = edited(before, edit) else { return };
    let after = match revised(before, &draft) {
        Ok(after) => after,
        Err(error) => {
            let is_refusal = error.message.starts_with("Remit cannot make this change");
            return assert!(is_refusal || error.kind == ErrorKind::TooLarge, "{error}");
        }
    };
    let read_back = parse(after.text()).expect("what was written can be read").engagement;
    assert_eq!(in_order(read_back), in_order(draft.engagement()));
    if !may_take_notes {
        let mut lines = after.text().split(['\r', '\n']);
        for note in notes(before) {
            assert!(lines.any(|line| line == note), "{note:?} is lost in {:?}", after.text());
        }
    }
}

/// The order within a list means nothing, and no edit is made to a restriction outside the lists.
fn in_order(mut engagement: Engagement) -> Engagement {
    for entry in &mut engagement.entries {
        for list in [&mut entry.pre_authorized, &mut entry.forbidden, &mut entry.never] {
            list.retain(|action| !action.is_outside_list);
            list.sort_by(|a, b| a.label.cmp(&b.label));
            list.dedup();
        }
    }
    engagement
}

/// The lines that are neither a field, a title nor a row of a table.
fn notes(document: &Document) -> Vec<&str> {
    let (text, derived) = (document.text(), document.derived_lines());
    let is_note = |line: &&str| {
        let offset = line.as_ptr().addr() - text.as_ptr().addr();
        !line.trim().is_empty()
            && !line.contains('|')
            && document.field_at(offset).is_none()
            && !derived.contains(&document.line_at(offset))
    };
    text.split(['\r', '\n']).filter(is_note).collect()
}
