//! The draft as text: shown, edited in the window, or handed to the user's editor.

use std::collections::HashMap;
use std::path::PathBuf;

use remit_context_file::Document;
use remit_model::{Error, ErrorKind, Result};
use remit_scrub::{Finding, Handling};
use remit_store::LARGEST_CONTEXT_FILE;
use serde::Serialize;
use ts_rs::TS;

use super::reported::Author;
use super::{Session, ensure_known_format};
use crate::diff::{DiffLine, difference};

#[derive(Serialize, TS)]
#[ts(export)]
pub struct DraftText {
    /// With secrets hidden and random-looking runs redacted: what saving would write.
    pub preview: String,
    /// The same with the runs still in it, since the user may yet mark one as not a secret.
    pub editable: String,
    pub hides_secrets: bool,
    /// From the saved file, if there is one.
    pub difference: Option<Vec<DiffLine>>,
}

impl Session {
    /// The draft's Markdown with every finding masked.
    pub fn preview(&self) -> String {
        self.scrubber.mask(self.composed().map_or("", Document::text))
    }

    pub fn draft_text(&self) -> Result<DraftText> {
        let text = self.composed()?.text();
        let preview = self.scrubber.mask_only(text, &[Handling::Refuse, Handling::Redact]);
        let hide_secrets = |text| self.scrubber.mask_only(text, &[Handling::Refuse]);
        let saved = self.saved().map(|saved| hide_secrets(saved.document.text()));
        let editable = hide_secrets(text);
        Ok(DraftText {
            difference: saved.map(|saved| difference(&saved, &preview)),
            hides_secrets: editable != text,
            editable,
            preview,
        })
    }

    /// What stands between this text and the disk, for showing while it is being typed.
    pub fn check_text(&self, text: &str) -> Vec<String> {
        match read(text.to_owned()) {
            Err(error) => vec![error.message],
            Ok(document) => {
                let findings = self.scrubber.findings(text);
                let secrets = findings.iter().filter(|found| found.action != Handling::Ask);
                secrets.map(Finding::describe).chain(document.parsed().warnings.clone()).collect()
            }
        }
    }

    /// Takes edited text as the draft. Whatever the scrubber finds in it stops the next save.
    pub fn retype(&mut self, text: &str) -> Result<()> {
        self.ensure_editable()?;
        remit_store::check_size(text.len())?;
        let before = self.composed.as_ref().ok().or(self.opened().map(|it| &*it.document));
        let text = before.map_or_else(|| text.to_owned(), |before| with_endings_of(before, text));
        if self.composed.as_ref().is_ok_and(|composed| composed.text() == text) {
            return Ok(());
        }
        let mut draft = self.retyped(read(text)?, Author::User)?;
        self.composed = Ok(self.compose(&mut draft)?);
        let before = std::mem::replace(&mut self.draft, draft);
        self.remember(&before);
        Ok(())
    }

    /// Writes the scrubbed draft to a private folder, for the user's editor.
    pub fn hand_over(&mut self) -> Result<PathBuf> {
        self.ensure_editable()?;
        let text = self.composed()?.text();
        let objection = self.findings().into_iter().find(|found| found.action != Handling::Redact);
        if let Some(found) = objection {
            return Err(Error::new(ErrorKind::Secret, found.message).hint(
                "Settle that here first. Remit writes no copy that its scrubber objects to.",
            ));
        }
        let (folder, file) = remit_store::PrivateFolder::with_draft(&self.scrubber.scrub(text)?)?;
        self.handed_over = Some(folder);
        Ok(file)
    }

    /// Takes what the editor saved, and removes the copy. After an error the copy stays, so that
    /// the user can mend it.
    pub fn take_back(&mut self) -> Result<()> {
        let is_gone = || Error::bad_input("The editor’s copy is no longer there.");
        let file = self.handed_over.as_ref().ok_or_else(is_gone)?.path().join(remit_store::FILE);
        let bytes = remit_store::read_bytes(&file, LARGEST_CONTEXT_FILE)?.ok_or_else(is_gone)?;
        let text = remit_store::decode(&bytes)?;
        let draft = self.composed()?.text();
        let handed = self.scrubber.mask_only(draft, &[Handling::Redact]);
        if handed == text {
            return Err(Error::bad_input("The editor’s copy has not changed.")
                .hint("Save it in your editor first."));
        }
        // A line that was redacted for the copy and comes back untouched gets its run back, since
        // the user may yet mark that as not a secret.
        let redacted = handed.lines().zip(draft.lines()).filter(|(handed, own)| handed != own);
        let mut originals: HashMap<&str, Vec<&str>> = HashMap::new();
        redacted.for_each(|(handed, own)| originals.entry(handed).or_default().insert(0, own));
        let restore = |line: &str| {
            let content = line.trim_end_matches(['\r', '\n']);
            let original = originals.get_mut(content).and_then(Vec::pop).unwrap_or(content);
            [original, &line[content.len()..]].concat()
        };
        let text: String = text.split_inclusive('\n').map(restore).collect();
        self.retype(&text)?;
        self.end_handover();
        Ok(())
    }

    /// Removes the editor's copy.
    pub fn end_handover(&mut self) {
        self.handed_over = None;
    }
}

fn read(text: String) -> Result<Document> {
    remit_store::check_size(text.len())?;
    remit_store::decode(text.as_bytes())?;
    let document = Document::read(text)?;
    ensure_known_format(&document)?;
    Ok(document)
}

/// A text box knows only one line ending, and an editor may change them all. A line that the user
/// left alone gets back the one it had.
fn with_endings_of(before: &Document, text: &str) -> String {
    let unified = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut endings: HashMap<&str, Vec<&str>> = HashMap::new();
    for line in before.text().split_inclusive('\n').rev().filter(|line| line.ends_with('\n')) {
        let content = line.trim_end_matches(['\r', '\n']);
        endings.entry(content).or_default().push(&line[content.len()..]);
    }
    let usual = before.line_ending();
    let restore = |line: &str| {
        let Some(content) = line.strip_suffix('\n') else { return line.to_owned() };
        [content, endings.get_mut(content).and_then(Vec::pop).unwrap_or(usual)].concat()
    };
    unified.split_inclusive('\n').map(restore).collect()
}
