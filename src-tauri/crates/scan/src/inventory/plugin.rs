//! One plugin: whether it loads, and where its manifest and marketplace entry put its items.

use serde_json::Value;

use super::items::{Finder, Owner};
use super::model::clipped;
use super::node::{Node, Object, one_or_many, string};
use super::{Inventory, Origin, Plugin, State, servers};

/// The marketplace in the id of a plugin that lies among the skills.
pub(super) const SKILLS_DIR: &str = "skills-dir";
pub(super) const MANIFEST: &str = ".claude-plugin/plugin.json";
const COMPONENTS: [&str; 3] = ["agents", "skills", "commands"];

/// A plugin's folder, before anything in it is read.
pub(super) struct Candidate {
    /// As its id has it.
    pub name: String,
    pub marketplace: Option<String>,
    pub version: Option<String>,
    pub folder: Node,
    /// From the marketplace. Empty without one.
    pub entry: Object,
    pub origin: Origin,
}

impl Candidate {
    pub(super) fn new(name: &str, folder: Node, origin: Origin) -> Self {
        let (marketplace, version, entry) = Default::default();
        Self { name: clipped(name), marketplace, version, folder, entry, origin }
    }

    pub(super) fn open(&self, enabled: &Object) -> Opened<'_> {
        let file = self.folder.get(MANIFEST);
        let (manifest, fault) = match file.as_ref().map(Node::json) {
            None => (Object::new(), None),
            Some(None) => (Object::new(), Some("Its plugin.json cannot be read.".to_owned())),
            Some(Some(manifest)) => {
                let fault = self.fault_in(&manifest);
                file.iter().zip(&fault).for_each(|(file, fault)| file.warn(fault));
                (manifest, fault)
            }
        };
        let name = string(&manifest, "name").map_or(self.name.clone(), clipped);
        let (state, note) = match fault {
            Some(fault) => (State::WillNotLoad, Some(fault)),
            None => self.standing(&name, &manifest, enabled),
        };
        let owner = Owner { origin: self.origin, plugin: Some(name), state, note };
        Opened { candidate: self, file, manifest, owner }
    }

    /// What makes Claude Code refuse the whole plugin.
    fn fault_in(&self, manifest: &Object) -> Option<String> {
        if string(manifest, "name").is_none() {
            return Some("Its plugin.json has no name.".to_owned());
        }
        if self.entry.get("strict").is_some_and(|strict| *strict == false)
            && COMPONENTS.iter().any(|key| self.entry.contains_key(*key))
        {
            let fault = "It has a plugin.json, yet its marketplace entry is “strict: false” and lists items.";
            return Some(fault.to_owned());
        }
        COMPONENTS.iter().find_map(|key| {
            one_or_many(manifest.get(*key)).iter().filter_map(Value::as_str).find_map(|path| {
                if path != "." && !path.starts_with("./") {
                    Some(format!("A path under “{key}” in its plugin.json must start with “./”."))
                } else if *key == "agents" && !path.ends_with(".md") {
                    Some("Each path under “agents” in its plugin.json must be a .md file.".into())
                } else {
                    None
                }
            })
        })
    }

    fn standing(&self, name: &str, manifest: &Object, enabled: &Object) -> (State, Option<String>) {
        let market = self.marketplace.as_deref().unwrap_or_default();
        let id = format!("{}@{market}", if market == SKILLS_DIR { name } else { &self.name });
        let setting = enabled.get(&id).filter(|on| !on.is_null()).map(|on| *on != false);
        let default = self.entry.get("defaultEnabled").or(manifest.get("defaultEnabled"));
        let (state, note) = match (self.origin, setting) {
            (_, Some(false)) if market == SKILLS_DIR => (State::Disabled, None),
            (Origin::ShippedPlugin, _) if market == SKILLS_DIR => {
                (State::Available, Some("It loads once the folder is trusted in Claude Code."))
            }
            _ if market == SKILLS_DIR => (State::Available, None),
            (Origin::ShippedPlugin, Some(true)) => {
                (State::NotEnabled, Some("Settings ask for its plugin, which is not installed."))
            }
            (Origin::ShippedPlugin, _) => (State::NotEnabled, None),
            (_, Some(true)) => (State::Available, None),
            (_, Some(false)) => (State::Disabled, None),
            (_, None) if default.is_some_and(|on| *on == false) => (State::Disabled, None),
            (_, None) => {
                (State::NotEnabled, Some("Its plugin is installed, but no setting enables it."))
            }
        };
        (state, note.map(str::to_owned))
    }
}

pub(super) struct Opened<'a> {
    candidate: &'a Candidate,
    file: Option<Node>,
    manifest: Object,
    pub owner: Owner,
}

impl Opened<'_> {
    /// An inventory of this plugin alone.
    pub(super) fn contents(&self) -> Inventory {
        let Candidate { folder, entry, marketplace, version, origin, .. } = self.candidate;
        let field = |key| string(&self.manifest, key).or(string(entry, key)).map(clipped);
        let declarations = |key, default| self.declarations(key, default);
        let mut agents = Finder::new(&self.owner);
        self.places("agents").iter().for_each(|place| agents.agents(place));
        let plugin = Plugin {
            name: self.owner.plugin.clone().unwrap_or_default(),
            marketplace: marketplace.clone(),
            version: version.clone().or_else(|| field("version")),
            description: field("description").unwrap_or_default(),
            installed: *origin == Origin::InstalledPlugin,
            shipped: *origin == Origin::ShippedPlugin,
            state: self.owner.state,
            note: self.owner.note.clone(),
            evidence: folder.evidence(None),
        };
        let mcp = match self.owner.state {
            State::Available => declarations("mcpServers", ".mcp.json"),
            _ => Vec::new(),
        };
        Inventory {
            agents: agents.items,
            skills: self.skills().items,
            commands: self.commands().items,
            plugins: vec![plugin],
            language_servers: servers::language(
                &declarations("lspServers", ".lsp.json"),
                &self.owner,
            ),
            mcp_servers: mcp.iter().flat_map(|it| servers::mcp(it, &self.owner.source())).collect(),
            ..Inventory::default()
        }
    }

    fn skills(&self) -> Finder<'_> {
        let Candidate { folder, entry, marketplace, name, .. } = self.candidate;
        let mut finder = Finder::new(&self.owner);
        let declared = self.declared("skills");
        // Entries that share the marketplace's root each pick their own from one skills folder.
        let picks = matches!(string(entry, "source"), Some("." | "./")) && !declared.is_empty();
        let default = folder.folder("skills").filter(|_| !picks);
        let is_a_skill_already = marketplace.as_deref() == Some(SKILLS_DIR);
        if default.is_none() && declared.is_empty() && !is_a_skill_already {
            finder.skill(folder, name);
        }
        for place in declared.iter().filter_map(Node::as_folder).chain(default) {
            // The plugin's own folder may be named for a version.
            if place.real != folder.real || !(is_a_skill_already || finder.skill(folder, name)) {
                finder.skills(&place);
            }
        }
        finder
    }

    fn commands(&self) -> Finder<'_> {
        let mut finder = Finder::new(&self.owner);
        self.places("commands").iter().for_each(|place| finder.commands(place));
        for (name, command) in self.values("commands").filter_map(Value::as_object).flatten() {
            let item = match (command["source"].as_str(), command["content"].as_str()) {
                (Some(path), _) => {
                    self.at("commands", path).and_then(|it| finder.command(&it, name))
                }
                (_, Some(text)) => Some(finder.inline_command(self.definition(), name, text)),
                _ => None,
            };
            if let (Some(item), Some(description)) = (item, command["description"].as_str()) {
                item.description = clipped(description);
            }
        }
        finder
    }

    /// The manifest's paths replace the default folder. The marketplace entry's add to it.
    fn places(&self, key: &str) -> Vec<Node> {
        let is_replaced = self.manifest.get(key).is_some_and(|paths| !paths.is_null());
        let default = (!is_replaced).then(|| self.candidate.folder.folder(key)).flatten();
        default.into_iter().chain(self.declared(key)).collect()
    }

    fn declared(&self, key: &str) -> Vec<Node> {
        self.values(key).filter_map(|path| self.at(key, path.as_str()?)).collect()
    }

    /// Servers, from the default file, from files that are named and from the manifests themselves.
    fn declarations(&self, key: &str, default: &str) -> Vec<Object> {
        let default = self.candidate.folder.get(default);
        let mut files = self.declared(key);
        files.retain(|file| {
            file.name().ends_with(".json") && default.as_ref().is_none_or(|it| it.real != file.real)
        });
        let inline = self.values(key).filter_map(Value::as_object).cloned();
        default.iter().chain(&files).filter_map(Node::json).chain(inline).collect()
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &Value> {
        one_or_many(self.manifest.get(key)).iter().chain(one_or_many(self.candidate.entry.get(key)))
    }

    fn at(&self, key: &str, path: &str) -> Option<Node> {
        let below = path.strip_prefix("${CLAUDE_PLUGIN_ROOT}/").unwrap_or(path);
        let found = self.candidate.folder.get(below);
        if found.is_none() && !path.contains("://") {
            let name = &self.candidate.name;
            self.definition().warn(&format!("A path under “{key}” is not in the plugin “{name}”."));
        }
        found
    }

    fn definition(&self) -> &Node {
        self.file.as_ref().unwrap_or(&self.candidate.folder)
    }
}
