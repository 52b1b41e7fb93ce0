//! A note in the project's instructions that points at the context file. It names no path of this
//! computer, so it can be committed for teammates who have no Remit.
//!
//! It goes into `AGENTS.md`. Claude Code reads that only while there is no `CLAUDE.md`, and Gemini
//! CLI reads `GEMINI.md`, so those get it too where they exist. Neither is ever made.

use std::ops::Range;

use remit_model::Result;
use remit_store::{FILE, FOLDER, Project};

use super::edit::{self, Edit, FileChange, Splice, newline, unusable};

const SHARED: &str = "AGENTS.md";
const AGENTS_OWN: [&str; 2] = ["CLAUDE.md", "GEMINI.md"];
const START: &str = "<!-- remit:start -->";
const END: &str = "<!-- remit:end -->";

pub fn is_present(project: &Project) -> bool {
    let holds_block = |name| read(project, name).is_ok_and(|file| file.text().contains(START));
    [SHARED].into_iter().chain(AGENTS_OWN).any(holds_block)
}

pub fn preview_add(project: &Project) -> Result<Vec<FileChange>> {
    edit::preview(&adding(project)?)
}

pub fn add(project: &Project) -> Result<()> {
    edit::apply(&adding(project)?)
}

pub fn preview_remove(project: &Project) -> Result<Vec<FileChange>> {
    edit::preview(&removing(project)?)
}

pub fn remove(project: &Project) -> Result<()> {
    edit::apply(&removing(project)?)
}

fn adding(project: &Project) -> Result<Vec<Edit>> {
    let mut files = files(project)?;
    let imports_shared = |text: &str| {
        text.split_whitespace().any(|word| {
            word.strip_prefix('@').is_some_and(|path| path.trim_start_matches("./") == SHARED)
        })
    };
    for file in &mut files {
        let text = file.text();
        let is_wanted = file.shown == SHARED || (file.text.is_some() && !imports_shared(text));
        if !is_wanted || find_block(file)?.is_some() {
            continue;
        }
        let (block, newline) = (block().replace('\n', newline(text)), newline(text));
        // The block ends as the file did, which tells its removal how much to take.
        let added = match &file.text {
            None => format!("{block}{newline}"),
            Some(text) if text.ends_with('\n') => format!("{newline}{block}{newline}"),
            Some(_) => format!("{newline}{newline}{block}"),
        };
        file.splice(Splice { range: text.len()..text.len(), added });
    }
    Ok(files)
}

fn removing(project: &Project) -> Result<Vec<Edit>> {
    let mut files = files(project)?;
    for file in &mut files {
        let Some(block) = find_block(file)? else { continue };
        let (text, newline) = (file.text(), newline(&file.text()[block.clone()]));
        let (before, after) = (&text[..block.start], &text[block.end..]);
        if before.is_empty() && after == newline {
            file.delete();
            continue;
        }
        let (before, after) = match after.strip_prefix(newline) {
            // The blank line before it goes, but not the end of the user's last line.
            Some(after) => (
                before.strip_suffix(newline).filter(|it| it.ends_with('\n')).unwrap_or(before),
                after,
            ),
            None => (before.strip_suffix(&newline.repeat(2)).unwrap_or(before), after),
        };
        let range = before.len()..text.len() - after.len();
        file.splice(Splice { range, added: String::new() });
    }
    Ok(files)
}

fn block() -> String {
    format!(
        "{START}\n## Environments\n\n\
         Before you run a command against a cloud environment, read `{FOLDER}/{FILE}`. Go ahead with \
         what it pre-authorizes, never do what it lists under Never, and ask before any other change.\n\n\
         @{FOLDER}/{FILE}\n{END}"
    )
}

fn find_block(file: &Edit) -> Result<Option<Range<usize>>> {
    let Some(start) = file.text().find(START) else { return Ok(None) };
    let length = file.text()[start..].find(END).map(|end| end + END.len());
    let length =
        length.ok_or_else(|| unusable(&file.shown, &format!("has {START} but no {END}")))?;
    Ok(Some(start..start + length))
}

/// Each once, though `CLAUDE.md` is often a link to `AGENTS.md`.
fn files(project: &Project) -> Result<Vec<Edit>> {
    let mut files = vec![read(project, SHARED)?];
    for name in AGENTS_OWN {
        let file = read(project, name)?;
        if files.iter().all(|other| other.path != file.path) {
            files.push(file);
        }
    }
    Ok(files)
}

fn read(project: &Project, name: &str) -> Result<Edit> {
    Edit::inside(project.folder(), name, name.to_owned())
}
