//! A walked project, whose files are read and parsed once however often they are asked for.

use std::sync::Arc;

use remit_store::Files;
use serde_json::Value;

use super::cache::Cache;
use super::paths;
use super::text::{line_at, with_line_feeds};
use super::walk::Tree;

const MAY_HAVE_COMMENTS: &[&str] = &["turbo.json", "nx.json", "project.json"];

pub(super) struct Repository {
    pub files: Files,
    pub tree: Tree,
    present: Cache<()>,
    texts: Cache<str>,
    documents: Cache<Value>,
}

impl Repository {
    pub(crate) fn new(files: Files, tree: Tree) -> Self {
        let (present, texts, documents) = Default::default();
        Self { files, tree, present, texts, documents }
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        let look = || self.files.root().join(path).symlink_metadata().ok().map(|_| Arc::new(()));
        self.present.get(path, look).is_some()
    }

    /// The first of these names that `folder` holds, as a path.
    pub(crate) fn first_of(&self, folder: &str, candidates: &[&str]) -> Option<String> {
        candidates.iter().map(|name| paths::below(folder, name)).find(|path| self.has(path))
    }

    /// With `\n` for every kind of line ending.
    pub(crate) fn text(&self, path: &str) -> Option<Arc<str>> {
        let read = || self.files.text(path).map(|text| with_line_feeds(text).into());
        self.texts.get(path, || if self.has(path) { read() } else { None })
    }

    pub(crate) fn mentions(&self, path: &str, part: &str) -> bool {
        self.text(path).is_some_and(|text| text.contains(part))
    }

    /// JSON, TOML or YAML, by the file's name.
    pub(crate) fn document(&self, path: &str) -> Option<Arc<Value>> {
        self.documents.get(path, || {
            let text = self.text(path)?;
            let at_line =
                |format: &str, line: usize| format!("It is not valid {format} at line {line}.");
            let parsed = match path.rsplit('.').next() {
                Some("toml") => toml::from_str(&text).map_err(|error| {
                    at_line("TOML", line_at(&text, error.span().map_or(0, |span| span.start)))
                }),
                Some("yaml" | "yml") => serde_saphyr::from_str(&text).map_err(|_| {
                    "It is not valid YAML, or it nests or repeats past the limit.".to_owned()
                }),
                _ if MAY_HAVE_COMMENTS.contains(&paths::name_of(path)) => {
                    jsonc_parser::parse_to_serde_value(&text, &Default::default())
                        .map_err(|error| at_line("JSON", error.line_display()))
                }
                _ => serde_json::from_str(&text).map_err(|error| at_line("JSON", error.line())),
            };
            parsed.map_err(|complaint| self.files.warn(path, &complaint)).ok().map(Arc::new)
        })
    }
}
