//! Which package manager a project uses, and what says otherwise.

use serde::Serialize;
use ts_rs::TS;

use crate::paths::{below, folder_of};
use crate::repository::Repository;

const NODE: &[&str] = &["pnpm", "yarn", "bun", "npm"];

/// In order of trust. npm's comes last, because one stray `npm install` leaves it behind.
const SIGNS: &[(&str, &str, &str)] = &[
    ("node", "pnpm-lock.yaml", "pnpm"),
    ("node", "pnpm-workspace.yaml", "pnpm"),
    ("node", "yarn.lock", "yarn"),
    ("node", "bun.lock", "bun"),
    ("node", "bun.lockb", "bun"),
    ("node", "package-lock.json", "npm"),
    ("node", "npm-shrinkwrap.json", "npm"),
    ("python", "uv.lock", "uv"),
    ("python", "poetry.lock", "poetry"),
    ("python", "pdm.lock", "pdm"),
    ("python", "Pipfile", "pipenv"),
    ("ruby", "Gemfile", "bundler"),
    ("java", "pom.xml", "maven"),
    ("java", "build.gradle.kts", "gradle"),
    ("java", "build.gradle", "gradle"),
    ("java", "settings.gradle.kts", "gradle"),
    ("java", "settings.gradle", "gradle"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct PackageManager {
    pub name: &'static str,
    /// The file or field that decided it. `None` for the stack's default.
    pub evidence: Option<String>,
    /// Signs of another manager, as in "package-lock.json (npm)".
    pub conflicts: Vec<String>,
}

impl PackageManager {
    pub(super) fn phrases(&self) -> impl Iterator<Item = String> {
        let why = self.evidence.as_ref().map_or("by default".to_owned(), |it| format!("from {it}"));
        let conflict = format!("conflicts with {}", self.conflicts.join(" and "));
        let conflict = (!self.conflicts.is_empty()).then_some(conflict);
        [format!("package manager {} {why}", self.name)].into_iter().chain(conflict)
    }
}

impl Repository {
    pub(crate) fn manager(&self, stack: &str, manifest: &str) -> Option<&'static str> {
        detect(self, stack, manifest).map(|manager| manager.name)
    }
}

pub(super) fn detect(
    repository: &Repository,
    stack: &str,
    manifest: &str,
) -> Option<PackageManager> {
    let folder = folder_of(manifest);
    let of_stack = SIGNS.iter().filter(|sign| sign.0 == stack);
    let present = of_stack.map(|&(_, file, name)| (name, below(folder, file)));
    let mut signs: Vec<(&'static str, String)> =
        present.filter(|(_, path)| repository.has(path)).collect();

    let is_read = manifest.ends_with("package.json") || manifest.ends_with("pyproject.toml");
    if let Some(document) = is_read.then(|| repository.document(manifest)).flatten() {
        let field = |name: &str| format!("{name} in {manifest}");
        let declared = document["packageManager"].as_str().and_then(|it| it.split('@').next());
        let declared = declared.or(document["devEngines"]["packageManager"]["name"].as_str());
        if let Some(name) = NODE.iter().find(|name| Some(**name) == declared) {
            signs.insert(0, (name, field("packageManager")));
        }
        if signs.is_empty() {
            let engine = NODE.iter().find(|name| document["engines"][name].is_string());
            signs.extend(engine.map(|&name| (name, field("engines"))));
            let table =
                ["poetry", "uv", "pdm"].into_iter().find(|it| document["tool"][it].is_object());
            signs.extend(table.map(|name| (name, manifest.to_owned())));
        }
    }
    let Some((name, evidence)) = signs.first() else {
        let default = [("node", "npm"), ("python", "pip")].into_iter().find(|it| it.0 == stack);
        return default.map(|(_, name)| PackageManager {
            name,
            evidence: None,
            conflicts: Vec::new(),
        });
    };
    let show = |path: &str| repository.files.show(path);
    let others = signs.iter().filter(|(other, _)| other != name);
    let conflicts = others.map(|(other, path)| format!("{} ({other})", show(path))).collect();
    Some(PackageManager { name, evidence: Some(show(evidence)), conflicts })
}
