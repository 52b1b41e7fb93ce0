//! `remit check`

use std::path::Path;

use remit_model::{Error, Result};
use remit_scrub::{Finding, LARGEST_TEXT};
use remit_session::settings::FolderSettings;
use remit_store::{Project, Settings};
use serde_json::json;

use crate::Outcome;
use crate::print::Printer;

pub(crate) fn run(file: &Path, printer: &Printer) -> Result<Outcome> {
    let bytes = remit_store::read_bytes(file, LARGEST_TEXT)?
        .ok_or_else(|| Error::bad_input(format!("There is no file {}.", file.display())))?;
    let text = remit_store::decode(&bytes)?;
    let mut scrubber = printer.scrubber.clone();
    if let Some(project) = project_of(file) {
        match FolderSettings::read(&Settings::of_user(), &project) {
            Ok(settings) => settings.configure(&mut scrubber),
            Err(error) => printer.problem(&error),
        }
    }
    let mut findings = scrubber.findings(&text);
    point_into_file(&mut findings, &text, &bytes);

    if printer.json {
        printer.data(&json!({ "findings": findings }))?;
    } else if findings.is_empty() {
        printer.text("No secrets found.")?;
    } else {
        printer.text(&findings.iter().map(Finding::describe).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(if findings.is_empty() { Outcome::Success } else { Outcome::FindingOrRefusal })
}

/// A context file is checked as the window would: with its project's client names and marks.
fn project_of(file: &Path) -> Option<Project> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.parent().filter(|folder| folder.ends_with(remit_store::FOLDER))?;
    Project::open(folder.parent()?).ok()
}

/// Offsets count the file's own bytes, which differ from the text's after a byte-order mark.
fn point_into_file(findings: &mut [Finding], text: &str, bytes: &[u8]) {
    let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(bytes) else { return };
    let (mut in_text, mut in_file) = (0, mark);
    for offset in findings.iter_mut().flat_map(|found| [&mut found.start, &mut found.end]) {
        let passed = &text[in_text..*offset];
        in_file += if encoding == encoding_rs::UTF_8 {
            passed.len()
        } else {
            passed.encode_utf16().count() * 2
        };
        in_text = std::mem::replace(offset, in_file);
    }
}
