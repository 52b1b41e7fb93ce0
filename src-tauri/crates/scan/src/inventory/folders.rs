//! The folders that Claude Code would look in when started in the project.

use std::path::Path;

use remit_store::Files;
use remit_store::claude_home::{ClaudeHome, UserPath};
use serde_json::Value;

use super::ItemOrigin;
use super::json::JsonObject;
use super::node::FileNode;

pub(super) struct SearchFolders<'a> {
    files: &'a Files,
    pub home: &'a ClaudeHome,
    pub project: FileNode,
    /// The project's parents up to the top of its git repository, nearest first.
    pub parents: Vec<FileNode>,
    pub config: Option<FileNode>,
    pub plugins: Option<FileNode>,
    pub managed: Option<FileNode>,
}

impl<'a> SearchFolders<'a> {
    pub(super) fn new(files: &'a Files, home: &'a ClaudeHome) -> Option<Self> {
        let folders: Vec<&Path> = files.root().ancestors().collect();
        let top = folders.iter().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let parent = |up: usize| {
            FileNode::root(files.above(folders[up], &vec![".."; up].join("/"), folders[top]))
        };
        Some(Self {
            files,
            home,
            project: FileNode::root(files.clone())?,
            parents: (1..=top).filter_map(parent).collect(),
            config: open(files, &home.config),
            plugins: open(files, &home.plugins),
            managed: open(files, &home.managed),
        })
    }

    pub(super) fn open(&self, location: &Option<UserPath>) -> Option<FileNode> {
        open(self.files, location)
    }

    /// The folders called `name`, such as `agents`, in one scope.
    pub(super) fn in_scope(&self, scope: ItemOrigin, name: &str) -> Vec<FileNode> {
        let dot_claude = |folder: &FileNode| folder.folder(".claude");
        let roots: Vec<FileNode> = match scope {
            ItemOrigin::Managed => self.managed.iter().filter_map(dot_claude).collect(),
            ItemOrigin::User => self.config.iter().cloned().collect(),
            _ => {
                // The home folder can be the project, or the top of its repository.
                let is_users = |it: &FileNode| self.config.iter().any(|own| own.real == it.real);
                let all = [&self.project].into_iter().chain(&self.parents).filter_map(dot_claude);
                all.filter(|folder| !is_users(folder)).collect()
            }
        };
        roots.iter().filter_map(|root| root.folder(name)).collect()
    }

    /// The project, then the top of its repository if that is another folder.
    pub(super) fn project_and_top(&self) -> impl Iterator<Item = &FileNode> {
        [&self.project].into_iter().chain(self.parents.last())
    }

    /// Whether a path in the user's own records means this project.
    pub(super) fn is_project(&self, path: &str) -> bool {
        // Other projects may be on drives that are slow or gone, so most are told by name alone.
        let is_alike = |folder: &FileNode| {
            let name = Path::new(path).file_name().unwrap_or_default();
            name.eq_ignore_ascii_case(folder.real.file_name().unwrap_or_default())
                && dunce::canonicalize(path).is_ok_and(|real| real == folder.real)
        };
        self.project_and_top().any(is_alike)
    }

    /// A folder that the user's own records name. One in the repository keeps to its bounds.
    pub(super) fn recorded(&self, path: &str, shown_as: &str) -> Option<FileNode> {
        let real = dunce::canonicalize(Path::new(path).is_absolute().then_some(path)?).ok()?;
        let mut known = self.plugins.iter().chain(self.project_and_top());
        match known.find_map(|folder| Some((folder, real.strip_prefix(&folder.real).ok()?))) {
            Some((folder, below)) => folder.folder(below),
            None => FileNode::root(self.files.trusted(&real, shown_as))?.as_folder(),
        }
    }

    /// `enabledPlugins` from every settings file, weakest first, so that a stronger one wins.
    pub(super) fn enabled_plugins(&self) -> JsonObject {
        let mut files = vec![
            self.config.as_ref().and_then(|config| config.get("settings.json")),
            self.project.get(".claude/settings.json"),
            self.parents.last().and_then(|top| top.get(".claude/settings.local.json")),
            self.project.get(".claude/settings.local.json"),
        ];
        if let Some(managed) = &self.managed {
            files.push(managed.get("managed-settings.json"));
            let parts = managed.folder("managed-settings.d").map(|folder| folder.entries());
            let is_part =
                |part: &FileNode| part.name().ends_with(".json") && !part.name().starts_with('.');
            files.extend(parts.into_iter().flatten().filter(is_part).map(Some));
        }
        let listed = |file: FileNode| match file.json()?.remove("enabledPlugins")? {
            Value::Object(plugins) => Some(plugins),
            _ => None,
        };
        files.into_iter().flatten().filter_map(listed).flatten().collect()
    }
}

fn open(files: &Files, location: &Option<UserPath>) -> Option<FileNode> {
    let UserPath { path, shown_as } = location.as_ref()?;
    FileNode::root(files.trusted(path, shown_as))
}
