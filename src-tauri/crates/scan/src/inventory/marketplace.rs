//! `.claude-plugin/marketplace.json`, and the plugins that a repository ships with or without one.

use std::collections::HashSet;

use remit_model::plain;
use serde_json::Value;

use super::Origin;
use super::node::{Node, Object, string};
use super::plugin::{Candidate, MANIFEST, SKILLS_DIR};

pub(super) struct Marketplace {
    pub name: Option<String>,
    pub entries: Vec<Object>,
    pub file: Node,
    root: Node,
    plugin_root: String,
}

impl Marketplace {
    pub(super) fn read(root: &Node) -> Option<Self> {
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
    pub(super) fn folder_of(&self, entry: &Object) -> Option<Node> {
        let source = string(entry, "source")?;
        let under_plugin_root = || self.root.folder(&self.plugin_root)?.folder(source);
        let folder = match source.starts_with('.') {
            true => self.root.folder(source).or_else(under_plugin_root),
            false => under_plugin_root(),
        };
        if folder.is_none() {
            let name = plain(string(entry, "name").unwrap_or_default());
            self.file.warn(&format!("The plugin “{name}” has no folder in this repository."));
        }
        folder
    }
}

pub(super) fn shipped(root: &Node) -> Vec<Candidate> {
    let Some(mut marketplace) = Marketplace::read(root) else { return unlisted(root) };
    let entries = std::mem::take(&mut marketplace.entries);
    let candidate = |entry: Object| {
        let folder = marketplace.folder_of(&entry)?;
        let name = string(&entry, "name")?.to_owned();
        let candidate = Candidate::new(&name, folder, Origin::ShippedPlugin);
        Some(Candidate { marketplace: marketplace.name.clone(), entry, ..candidate })
    };
    entries.into_iter().filter_map(candidate).collect()
}

/// Many programs have a `plugins` folder, so one without a manifest must show an item of Claude's.
fn unlisted(root: &Node) -> Vec<Candidate> {
    let holds = |folder: &Node, name: &str, is_item: &dyn Fn(&Node) -> bool| {
        folder.folder(name).is_some_and(|it| it.entries().iter().any(is_item))
    };
    let is_markdown = |file: &Node| file.name().ends_with(".md") && file.name() != "README.md";
    let is_skill = |folder: &Node| folder.is_folder() && folder.get("SKILL.md").is_some();
    let is_plugin = |folder: &Node| {
        folder.get(MANIFEST).is_some()
            || is_skill(folder)
            || holds(folder, "skills", &is_skill)
            || holds(folder, "agents", &is_markdown)
            || holds(folder, "commands", &is_markdown)
    };
    let below = root.folder("plugins").map(|folder| folder.entries()).unwrap_or_default();
    let below = below.into_iter().filter(Node::is_folder).filter(is_plugin);
    let folders = root.get(MANIFEST).map(|_| root.clone()).into_iter().chain(below);
    folders.map(|folder| Candidate::new(&folder.name(), folder, Origin::ShippedPlugin)).collect()
}

/// Skill folders with a manifest, which are plugins as well and need no installing.
pub(super) fn among_skills(skills: &Node, origin: Origin) -> Vec<Candidate> {
    let is_plugin = |folder: &Node| folder.is_folder() && folder.get(MANIFEST).is_some();
    let candidate = |folder: Node| Candidate {
        marketplace: Some(SKILLS_DIR.to_owned()),
        ..Candidate::new(&folder.name(), folder, origin)
    };
    skills.entries().into_iter().filter(is_plugin).map(candidate).collect()
}
