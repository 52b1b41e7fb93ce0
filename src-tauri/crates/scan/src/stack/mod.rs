//! The languages and platforms of a project, each with the file that shows it.

mod manager;
pub(super) mod workspace;

use std::collections::{BTreeMap, HashSet};

pub use manager::PackageManager;
use remit_store::Evidence;
use serde::Serialize;
use ts_rs::TS;

use super::names::{self, Marker};
use super::paths::{self, folder_of, name_of};
use super::repository::Repository;

/// Deeper manifests are parts of something, not projects that stand side by side.
pub(super) const DEEPEST_PROJECT: usize = 2;
/// Code without a manifest is a stack from this share of the source files.
const SMALLEST_SHARE_PERCENT: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "TechStack")]
pub struct Stack {
    pub name: &'static str,
    /// The indicator file: a manifest, or else a source file.
    pub evidence: String,
    pub indicator: Evidence,
    pub has_manifest: bool,
    pub source_files: usize,
    pub package_manager: Option<PackageManager>,
    /// The folders of the declared members, without fixtures.
    pub workspaces: Vec<String>,
    /// All else that the report says of it, as phrases.
    pub details: Vec<String>,
    /// The manifests that lie below no other of this stack.
    #[serde(skip)]
    #[ts(skip)]
    pub(super) manifests: Vec<String>,
}

/// The stack with the most source files comes first.
pub(super) fn detect(repository: &Repository) -> Vec<Stack> {
    let tree = &repository.tree;
    let mut manifests: BTreeMap<&'static str, Vec<&str>> = BTreeMap::new();
    for found in tree.markers.iter().filter(|found| !found.is_fixture) {
        if let Marker::Manifest(stack) = found.marker
            && is_what_it_seems(repository, &found.path)
        {
            manifests.entry(stack).or_default().push(&found.path);
        }
    }
    let all: usize = tree.sources.values().map(Vec::len).sum();
    let has_much_code =
        |name: &str| tree.sources_of(name).len() * 100 >= all.max(1) * SMALLEST_SHARE_PERCENT;
    // A manifest deep in the tree, with little code to go with it, is some part's own business.
    manifests.retain(|&name, paths| match name {
        "docker" | "makefile" | "cmake" => paths::depth(paths[0]) <= 1,
        "node" | "typescript" => {
            paths::depth(paths[0]) <= DEEPEST_PROJECT
                || has_much_code("node")
                || has_much_code("typescript")
        }
        "python" | "ruby" => paths::depth(paths[0]) <= DEEPEST_PROJECT || has_much_code(name),
        // Its test projects are real only beside another project, or beside much of its code.
        "dotnet" => paths.iter().any(|it| !names::is_tests(folder_of(it))) || has_much_code(name),
        _ => true,
    });
    let mut stacks: Vec<Stack> =
        manifests.iter().map(|(name, paths)| with_manifest(repository, name, paths)).collect();

    for (&name, paths) in tree.sources.iter().filter(|(name, _)| !manifests.contains_key(*name)) {
        let is_part_of_another = match name {
            // A page or a few scripts beside other code are not a stack of their own.
            "web" => !manifests.is_empty() || paths.len() < all,
            "sql" | "shell" | "powershell" => {
                !manifests.is_empty() && (paths.len() < 5 || paths.len() * 4 < all)
            }
            _ => false,
        };
        if has_much_code(name) && !is_part_of_another {
            let mut stack = new(repository, name, &paths[0]);
            stack.details.push(format!("{}, no manifest", counted(paths.len(), "source file")));
            stacks.push(stack);
        }
    }
    stacks.sort_by_key(|stack| std::cmp::Reverse(stack.source_files));
    stacks
}

fn new(repository: &Repository, name: &'static str, indicator: &str) -> Stack {
    let indicator = repository.files.evidence(indicator, None);
    Stack {
        name,
        evidence: indicator.path.clone(),
        indicator,
        has_manifest: false,
        source_files: repository.tree.sources_of(name).len(),
        package_manager: None,
        workspaces: Vec::new(),
        details: Vec::new(),
        manifests: Vec::new(),
    }
}

fn with_manifest(repository: &Repository, name: &'static str, paths: &[&str]) -> Stack {
    let manifests = outermost(paths);
    let main = manifests[0].as_str();
    let mut stack = Stack { has_manifest: true, ..new(repository, name, main) };
    stack.package_manager = manager::detect(repository, name, main);
    stack.details.extend(stack.package_manager.iter().flat_map(PackageManager::phrases));

    let members = workspace::members(repository, name, folder_of(main));
    let members = members.iter().filter(|folder| !names::is_fixture(folder));
    stack.workspaces = members.map(|folder| repository.files.show(folder)).collect();
    if !stack.workspaces.is_empty() {
        stack.details.push(counted(stack.workspaces.len(), "workspace member"));
    }
    let ending_in = |end: &str| paths.iter().filter(|path| path.ends_with(end)).count();
    match name {
        "dotnet" => stack.details.push(counted(ending_in("proj"), "project")),
        "power-platform" if ending_in("olution.xml") > 0 => {
            stack.details.push(counted(ending_in("olution.xml"), "solution"));
        }
        "python"
            if main.ends_with(".toml")
                && repository.mentions(main, "build-backend = \"maturin\"") =>
        {
            stack.details.push("packages the Rust code".to_owned());
        }
        "typescript" => {}
        _ if manifests.len() > 1 => stack.details.push(format!("in {} folders", manifests.len())),
        _ => {}
    }
    Stack { manifests, ..stack }
}

/// One manifest for each folder that has none above it, the most telling of those in it.
fn outermost(paths: &[&str]) -> Vec<String> {
    #[rustfmt::skip]
    const TELLING: &[&str] = &[
        "pyproject.toml", "setup.py", "Gemfile", "go.work", ".slnx", ".sln", "pom.xml", "main.tf",
        "tsconfig.json",
    ];
    let mut paths = paths.to_vec();
    paths.sort_by_cached_key(|path| {
        let rank = TELLING.iter().position(|end| path.ends_with(end));
        (paths::depth(path), rank.unwrap_or(TELLING.len()))
    });
    let mut folders = HashSet::new();
    paths.retain(|path| {
        let folder = folder_of(path);
        let is_covered = paths::upward(folder).any(|above| folders.contains(above));
        !is_covered && folders.insert(folder)
    });
    paths.into_iter().map(str::to_owned).collect()
}

/// Some names are common enough to need a second look.
fn is_what_it_seems(repository: &Repository, path: &str) -> bool {
    let folder = folder_of(path);
    match name_of(path) {
        "Solution.xml" | "solution.xml" => {
            name_of(folder).eq_ignore_ascii_case("other")
                || repository.mentions(path, "<ImportExportXml")
        }
        "Solution.yml" | "solution.yml" => repository.mentions(path, "ImportExportXml"),
        "setup.py" => folder.is_empty() || repository.mentions(path, "setuptools"),
        // A documentation site's build files are not the project's stack.
        "requirements.txt" | "Makefile" => !folder.split('/').any(|it| it == "docs" || it == "doc"),
        _ => true,
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
