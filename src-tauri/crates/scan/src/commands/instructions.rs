//! Which files instruct an agent, in the order of their weight.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Origin;
use super::prose::{self, Prose};
use crate::names::Marker;
use crate::paths::{depth, folder_of, join};
use crate::repository::Repository;

/// Claude Code's own limit.
const MOST_HOPS: usize = 4;
const MOST_FILES: usize = 200;
const DEEPEST_RULES: usize = 3;
const MOST_NESTED: usize = 30;
const OUTSIDE: &str = "It imports a file outside the project, which was not read.";
const TOO_MANY_HOPS: &str = "Its imports are past the limit of 4 hops, so they do not load.";

pub(super) struct Document {
    pub path: String,
    pub origin: Origin,
    pub prose: Prose,
}

struct DocumentCollector<'a> {
    repository: &'a Repository,
    seen: HashSet<PathBuf>,
    documents: Vec<Document>,
}

pub(super) fn read(repository: &Repository) -> Vec<Document> {
    let mut collector =
        DocumentCollector { repository, seen: HashSet::new(), documents: Vec::new() };
    collector.add_with_imports(&[".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md"]);
    collector.add_with_imports(&["AGENTS.md"]);
    let mut folders = vec![PathBuf::from(".claude/rules")];
    for _ in 0..DEEPEST_RULES {
        let listed: Vec<PathBuf> =
            folders.iter().flat_map(|it| repository.files.list(it)).take(MOST_FILES).collect();
        let paths = listed.iter().filter_map(|path| join("", path.to_str()?));
        for rule in paths.filter(|path| path.ends_with(".md")) {
            collector.add(&rule, Origin::Instructions);
        }
        folders = listed.into_iter().filter(|path| path.extension().is_none()).collect();
    }
    for path in ["CONTRIBUTING.md", ".github/CONTRIBUTING.md", "docs/CONTRIBUTING.md"] {
        collector.add(path, Origin::Contributing);
    }
    // Those of a top folder or a package. A marketplace has hundreds that are its plugins' content.
    let manifests =
        repository.tree.markers.iter().filter(|it| matches!(it.marker, Marker::Manifest(_)));
    let packages: HashSet<&str> = manifests.map(|it| folder_of(&it.path)).collect();
    let nested = repository.tree.own(Marker::Instructions);
    let nested = nested
        .filter(|path| depth(path) == 1 || (depth(path) > 1 && packages.contains(folder_of(path))));
    for path in nested.take(MOST_NESTED) {
        collector.add(path, Origin::NestedInstructions);
    }
    collector.documents
}

impl DocumentCollector<'_> {
    /// A hop at a time, so that each file is met by its shortest route.
    fn add_with_imports(&mut self, first: &[&str]) {
        let files = &self.repository.files;
        let mut level: Vec<Vec<String>> = first.iter().map(|&path| vec![path.to_owned()]).collect();
        for hop in 0..=MOST_HOPS {
            let mut next = Vec::new();
            for route in level {
                let path = &route[hop];
                for import in self.add(path, Origin::Instructions).unwrap_or_default() {
                    let Some(imported) = join(folder_of(path), &import) else {
                        files.warn(path, OUTSIDE);
                        continue;
                    };
                    // Without such a file, it is a mention of a person or a package.
                    let metadata = files.root().join(&imported).symlink_metadata();
                    if route.contains(&imported) {
                        files.warn(path, "Its imports form a cycle. Each file was read once.");
                    } else if !metadata.is_ok_and(|it| !it.is_dir()) {
                        continue;
                    } else if hop == MOST_HOPS {
                        files.warn(path, TOO_MANY_HOPS);
                    } else {
                        next.push([&route[..], &[imported]].concat());
                    }
                }
            }
            level = next;
        }
    }

    /// Gives the file's imports, unless it was read before.
    fn add(&mut self, path: &str, origin: Origin) -> Option<Vec<String>> {
        let files = &self.repository.files;
        if !self.repository.has(path) {
            return None;
        }
        let real = files.real(path)?;
        if !is_prose(&real) || !self.seen.insert(real.clone()) {
            return None;
        }
        if self.documents.len() >= MOST_FILES {
            files.warn(".", "It has more than the limit of 200 instruction files.");
            return None;
        }
        let mut prose = prose::read(&self.repository.text(path)?);
        let imports = std::mem::take(&mut prose.imports);
        // A link's lines are its target's.
        let path = real.strip_prefix(files.root()).ok().and_then(|it| join("", it.to_str()?))?;
        self.documents.push(Document { path, origin, prose });
        Some(imports)
    }
}

/// `.cursorrules` is prose. `.env` and `.npmrc` are settings, and may hold secrets.
fn is_prose(file: &Path) -> bool {
    let name = file.file_name().and_then(|name| name.to_str());
    match file.extension() {
        Some(it) => ["md", "mdc", "markdown", "txt"].iter().any(|end| it.eq_ignore_ascii_case(end)),
        None => name.is_some_and(|name| !name.starts_with('.') || name.ends_with("rules")),
    }
}
