//! `.claude-plugin/marketplace.json`, and the plugins that a repository ships with or without one.

use std::collections::HashSet;

use remit_model::plain;
use serde_json::Value;

use super::ItemOrigin;
use super::json::{JsonObject, string};
use super::node::FileNode;
use super::plugin::{MANIFEST, PluginCandidate, SKILLS_DIR};

pub(super) struct Marketplace {
    pub name: Option<String>,
    pub entries: Vec<JsonObject>,
    pub file: FileNode,
    root: FileNode,
    plugin_root: String,
}

impl Marketplace {
    pub(super) fn read(root: &FileNode) -> Option<Self> {
        let file = root.get(".claude-plugin/marketplace.json")?;
        let mut json = file.json()?;
        let Some(Value::Array(listed)) = json.remove("plugins") else {
            file.warn("It has no list of plugins.");
            return None;
        };
        let mut names = HashSet::new();
        let entry = |value| match value {
            Value::Object(entry)
                if string(&entry, "name").is_some_and(|name| names.insert(name.to_owned())) =>
            {
                Some(entry)
            }
            _ => {
                file.warn("An entry with no name, or the name of an earlier one, was skipped.");
                None
            }
        };
        let entries = listed.into_iter().filter_map(entry).collect();
        let plugin_root = json.get("metadata").and_then(|it| it["pluginRoot"].as_str());
        let plugin_root = plugin_root.unwrap_or(".").to_owned();
        Some(Self {
            name: string(&json, "name").map(plain),
            entries,
            file,
            root: root.clone(),
            plugin_root,
        })
    }

    /// `None` for a remote entry, and with a warning for a local one that is not there.
    pub(super) fn folder_of(&self, entry: &JsonObject) -> Option<FileNode> {
        let source = string(entry, "source")?;
        let under_plugin_root = || self.root.folder(&self.plugin_root)?.folder(source);
        let folder = if source.starts_with('.') {
            self.root.folder(source).or_else(under_plugin_root)
        } else {
            under_plugin_root()
        };
        if folder.is_none() {
            let name = plain(string(entry, "name").unwrap_or_default());
            self.file.warn(&format!("The plugin “{name}” has no folder in this repository."));
        }
        folder
    }
}

pub(super) fn shipped(root: &FileNode) -> Vec<PluginCandidate> {
    let Some(mut marketplace) = Marketplace::read(root) else { return unlisted(root) };
    let entries = std::mem::take(&mut marketplace.entries);
    let candidate = |entry: JsonObject| {
        let folder = marketplace.folder_of(&entry)?;
        let name = string(&entry, "name")?.to_owned();
        let candidate = PluginCandidate::new(&name, folder, ItemOrigin::ShippedPlugin);
        Some(PluginCandidate { marketplace: marketplace.name.clone(), entry, ..candidate })
    };
    entries.into_iter().filter_map(candidate).collect()
}

/// Many programs have a `plugins` folder, so one without a manifest must show an item of Claude's.
fn unlisted(root: &FileNode) -> Vec<PluginCandidate> {
    let holds = |folder: &FileNode, name: &str, is_item: &dyn Fn(&FileNode) -> bool| {
        folder.folder(name).is_some_and(|it| it.entries().iter().any(is_item))
    };
    let is_markdown = |file: &FileNode| file.name().ends_with(".md") && file.name() != "README.md";
    let is_skill = |folder: &FileNode| folder.is_folder() && folder.get("SKILL.md").is_some();
    let is_plugin = |folder: &FileNode| {
        folder.get(MANIFEST).is_some()
            || is_skill(folder)
            || holds(folder, "skills", &is_skill)
            || holds(folder, "agents", &is_markdown)
            || holds(folder, "commands", &is_markdown)
    };
    let below = root.folder("plugins").map(|folder| folder.entries()).unwrap_or_default();
    let below = below.into_iter().filter(FileNode::is_folder).filter(is_plugin);
    let folders = root.get(MANIFEST).map(|_| root.clone()).into_iter().chain(below);
    folders
        .map(|folder| PluginCandidate::new(&folder.name(), folder, ItemOrigin::ShippedPlugin))
        .collect()
}

/// Skill folders with a manifest, which are plugins as well and need no installing.
pub(super) fn among_skills(skills: &FileNode, origin: ItemOrigin) -> Vec<PluginCandidate> {
    let is_plugin = |folder: &FileNode| folder.is_folder() && folder.get(MANIFEST).is_some();
    let candidate = |folder: FileNode| PluginCandidate {
        marketplace: Some(SKILLS_DIR.to_owned()),
        ..PluginCandidate::new(&folder.name(), folder, origin)
    };
    skills.entries().into_iter().filter(is_plugin).map(candidate).collect()
}
