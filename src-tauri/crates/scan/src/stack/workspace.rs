//! The members that a root manifest declares.

use std::collections::BTreeSet;

use remit_tasks::strings;
use wildmatch::WildMatch;

use crate::names::Marker;
use crate::paths::{below, folder_of, join};
use crate::repository::Repository;
use crate::text::literals;

const MOST_PATTERNS: usize = 1000;

/// Their folders, fixtures included, since a command that fans out runs those too.
pub(crate) fn members(repository: &Repository, stack: &str, root: &str) -> Vec<String> {
    let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
    for pattern in patterns(repository, stack, root).iter().take(MOST_PATTERNS) {
        let list = if pattern.starts_with('!') { &mut unwanted } else { &mut wanted };
        list.extend(join(root, pattern.trim_start_matches('!')).map(|it| MemberPattern::new(&it)));
    }
    let manifests = repository.tree.markers.iter();
    let manifests =
        manifests.filter(|it| matches!(it.marker, Marker::Manifest(name) if name == stack));
    let folders: BTreeSet<&str> = manifests.map(|found| folder_of(&found.path)).collect();
    let is_among =
        |patterns: &[MemberPattern], folder| patterns.iter().any(|it| it.matches(folder));
    let members = folders.into_iter().filter(|&folder| {
        folder != root && is_among(&wanted, folder) && !is_among(&unwanted, folder)
    });
    members.map(str::to_owned).collect()
}

/// A leading `!` excludes.
fn patterns(repository: &Repository, stack: &str, root: &str) -> Vec<String> {
    let list = |file: &str, pointer: &str| -> Vec<String> {
        let Some(document) = repository.document(&below(root, file)) else { return Vec::new() };
        document.pointer(pointer).map(strings).into_iter().flatten().map(str::to_owned).collect()
    };
    let toml = |file: &str, table: &str| {
        let excluded =
            list(file, &format!("{table}/exclude")).into_iter().map(|it| format!("!{it}"));
        list(file, &format!("{table}/members")).into_iter().chain(excluded).collect()
    };
    let text = |file: &str| repository.text(&below(root, file)).unwrap_or_default();
    match stack {
        "node" => [
            list("pnpm-workspace.yaml", "/packages"),
            list("package.json", "/workspaces"),
            list("package.json", "/workspaces/packages"),
            list("lerna.json", "/packages"),
        ]
        .concat(),
        "rust" => toml("Cargo.toml", "/workspace"),
        "python" => toml("pyproject.toml", "/tool/uv/workspace"),
        "go" => {
            let work = text("go.work");
            let lines = work.lines().filter_map(|line| line.split("//").next());
            let words = lines.flat_map(str::split_whitespace);
            words.filter(|word| word.starts_with('.')).map(str::to_owned).collect()
        }
        "java" => {
            let (pom, groovy, kotlin) =
                (text("pom.xml"), text("settings.gradle"), text("settings.gradle.kts"));
            let modules = pom.split("<module>").skip(1).filter_map(|rest| rest.split('<').next());
            let lines = groovy.lines().chain(kotlin.lines());
            let included = lines.filter(|line| line.trim_start().starts_with("include"));
            let projects = included.flat_map(literals);
            modules
                .chain(projects)
                .map(|it| it.trim().trim_start_matches(':').replace(':', "/"))
                .collect()
        }
        _ => Vec::new(),
    }
}

struct MemberPattern {
    whole: WildMatch,
    /// `packages/**` also names `packages`' own level.
    above: Option<WildMatch>,
    /// `None` if a `**` lets it span any number of folders.
    depth: Option<usize>,
}

impl MemberPattern {
    fn new(text: &str) -> Self {
        let wild = |text: &str| WildMatch::new(&text.replace("**/", "*"));
        let depth = (!text.contains("**")).then(|| text.split('/').count());
        Self { whole: wild(text), above: text.strip_suffix("/**").map(wild), depth }
    }

    fn matches(&self, folder: &str) -> bool {
        self.depth.is_none_or(|depth| depth == folder.split('/').count())
            && (self.whole.matches(folder)
                || self.above.as_ref().is_some_and(|it| it.matches(folder)))
    }
}
