//! First inputs, from the crates' fixtures and tests.

use std::fs;
use std::path::Path;

use regex::Regex;

/// A file's text, or that of each file in a folder. `path` starts at `src-tauri/crates`.
pub(crate) fn files(path: &str, ending: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../src-tauri/crates").join(path);
    let mut files: Vec<_> = match fs::read_dir(&path) {
        Ok(entries) => entries.map(|entry| entry.expect("a readable folder").path()).collect(),
        Err(_) => vec![path],
    };
    files.retain(|file| file.to_string_lossy().ends_with(ending));
    files.sort();
    let read = |file| fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    files.iter().map(read).collect()
}

/// The lines of the tables at `path`, without their comments and headings.
pub(crate) fn rows(path: &str) -> Vec<String> {
    let files = files(path, ".txt");
    let lines = files.iter().flat_map(|file| file.lines());
    lines.filter(|it| !it.is_empty() && !it.starts_with(['#', '%', '['])).map(Into::into).collect()
}

/// The string literals in the Rust files at `path`, read roughly: a misread one is a seed too.
pub(crate) fn literals(path: &str) -> Vec<String> {
    let literal = Regex::new(r##"(?s)'\\?"'|r#"(.*?)"#|"((?:[^"\\]|\\.)*)""##).expect("valid");
    let wrap = Regex::new(r"\\\r?\n\s*").expect("valid");
    let text = |found: regex::Captures| match found.get(1) {
        Some(raw) => Some(raw.as_str().to_owned()),
        None => {
            let json = wrap.replace_all(found.get(2)?.as_str(), "").replace('\n', "\\n");
            serde_json::from_str(&format!("\"{json}\"")).ok()
        }
    };
    let sources = files(path, ".rs");
    let literals = sources.iter().flat_map(|source| literal.captures_iter(source)).filter_map(text);
    literals.filter(|text| text.len() > 12).collect()
}
