//! A folder for which defaults are wanted, and the conditions that defaults.txt asks of it.

use remit_model::is_one_of;
use wildmatch::WildMatch;

use crate::commands::effect::{are_old_style, dotnet_projects};
use crate::commands::manifests::python_prefix;
use crate::names::{self, Marker};
use crate::paths::{below, folder_of, is_within, name_of, upward};
use crate::repository::Repository;
use crate::stack::Stack;

const DEPENDENCY_KEYS: [&str; 4] = ["dependencies", "devDependencies", "require", "require-dev"];
const PYTHON_FILES: [&str; 6] = [
    "pyproject.toml",
    "setup.cfg",
    "requirements.txt",
    "requirements-dev.txt",
    "dev-requirements.txt",
    "Pipfile",
];

pub(super) struct Place<'a> {
    pub repository: &'a Repository,
    /// `None` for end-to-end tests, which may be of any.
    pub stack: Option<&'a Stack>,
    /// The manifest, or whatever else is the evidence.
    pub path: &'a str,
    pub folder: &'a str,
    /// What a Power Platform solution is packed into.
    pub zip: &'a str,
}

impl<'a> Place<'a> {
    pub(super) fn beside(
        repository: &'a Repository,
        stack: Option<&'a Stack>,
        path: &'a str,
    ) -> Self {
        Self { repository, stack, path, folder: folder_of(path), zip: "" }
    }

    pub(super) fn name(&self) -> &str {
        name_of(self.path)
    }

    /// What stands before a tool's name, with its space.
    pub(super) fn starter(&self) -> String {
        let folder = match self.stack.map(|it| it.name) {
            Some("python" | "dbt") => return python_prefix(self.repository, self.folder),
            Some("dart") if self.meets("^.fvmrc|^.fvm") => return "fvm ".to_owned(),
            Some("dart") => return String::new(),
            Some(_) => self.folder,
            None => "",
        };
        let starter = match self.repository.manager("node", &below(folder, "package.json")) {
            Some("pnpm") => "pnpm exec ",
            Some("yarn") => "yarn ",
            Some("bun") => "bunx ",
            _ => "npx ",
        };
        starter.to_owned()
    }

    pub(super) fn meets(&self, condition: &str) -> bool {
        match condition.strip_prefix("no ") {
            Some(opposite) => !self.meets(opposite),
            None => condition.split('|').any(|it| self.meets_one(it)),
        }
    }

    fn meets_one(&self, condition: &str) -> bool {
        match condition.split_at(1) {
            ("(", "members)") => self.stack.is_some_and(|it| !it.workspaces.is_empty()),
            ("(", "several)") => dotnet_projects(self.repository, self.folder) != 1,
            ("(", "tests)") => names::is_tests(self.folder) || names::is_test_project(self.name()),
            ("(", "old-style)") => are_old_style(self.repository, self.folder, "*.csproj"),
            ("(", "old-style-tests)") => are_old_style(self.repository, self.folder, "*Test*proj"),
            ("=", pattern) => is_one_of(pattern, self.name()),
            ("@", package) => self.depends_on(package),
            ("*", pattern) => self.files_below(name_of(pattern)).next().is_some(),
            ("^", file) => upward(self.folder).any(|above| self.has_file(above, file)),
            _ => self.has_file(self.folder, condition),
        }
    }

    fn has_file(&self, folder: &str, condition: &str) -> bool {
        if let Some((file, word)) = condition.split_once(':') {
            self.repository.mentions(&below(folder, file), word)
        } else if let Some((file, pointer)) = condition.split_once('#') {
            let document = self.repository.document(&below(folder, file));
            document.is_some_and(|it| it.pointer(pointer).is_some_and(|value| *value != false))
        } else {
            self.repository.has(&below(folder, condition))
        }
    }

    pub(super) fn files_below(&self, pattern: &str) -> impl Iterator<Item = &str> {
        let tree = &self.repository.tree;
        let is_ours = |name: &str| self.stack.is_none_or(|stack| stack.name == name);
        let manifests = tree.markers.iter();
        let manifests = manifests
            .filter(move |it| matches!(it.marker, Marker::Manifest(name) if is_ours(name)));
        let sources =
            tree.sources.iter().filter(move |(name, _)| is_ours(name)).flat_map(|it| it.1);
        let patterns = Vec::from_iter(pattern.split('|').map(WildMatch::new_case_insensitive));
        let fits = move |name: &str| patterns.iter().any(|it| it.matches(name));
        let paths = manifests.map(|it| &it.path).chain(sources).map(String::as_str);
        paths.filter(move |path| is_within(path, self.folder) && fits(name_of(path)))
    }

    fn depends_on(&self, package: &str) -> bool {
        if self.path.ends_with(".json") {
            let manifest = self.repository.document(self.path).unwrap_or_default();
            return DEPENDENCY_KEYS.iter().any(|key| manifest[key].get(package).is_some());
        }
        let is_prose = |it: &str| it.trim_start().starts_with('#') || it.starts_with("description");
        let names_it = |line: &str| {
            line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == package)
        };
        let mut texts =
            PYTHON_FILES.iter().filter_map(|it| self.repository.text(&below(self.folder, it)));
        texts.any(|text| {
            text.lines().any(|it| it.contains(package) && !is_prose(it) && names_it(it))
        })
    }
}
