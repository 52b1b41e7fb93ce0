//! The user's plugins, by the install registry. The cache is no guide: it holds old versions too.

use std::collections::HashMap;

use remit_model::plain;
use serde_json::Value;

use super::folders::SearchFolders;
use super::json::{JsonObject, one_or_many, string};
use super::marketplace::Marketplace;
use super::node::FileNode;
use super::plugin::PluginCandidate;
use super::{ItemOrigin, ItemState, Plugin};

/// Strongest first.
const SCOPES: [&str; 4] = ["managed", "local", "project", "user"];

struct KnownMarketplace {
    marketplace: Marketplace,
    entries: HashMap<String, JsonObject>,
    /// Its plugins are read where they lie, and need no entry in the registry.
    is_local: bool,
}

/// The plugins to read, and those that are registered but whose files are gone.
pub(super) fn find(
    folders: &SearchFolders,
    enabled: &JsonObject,
) -> (Vec<PluginCandidate>, Vec<Plugin>) {
    let (mut found, mut lost) = (Vec::new(), Vec::new());
    let Some(root) = &folders.plugins else { return (found, lost) };
    let registry_file = root.get("installed_plugins.json");
    let json = registry_file.as_ref().and_then(FileNode::json).unwrap_or_default();
    let registry = json.get("plugins").and_then(Value::as_object).cloned().unwrap_or_default();
    let records = root.get("known_marketplaces.json").and_then(|it| it.json()).unwrap_or_default();
    let mut marketplaces: HashMap<&str, Option<KnownMarketplace>> = HashMap::new();
    let unregistered =
        enabled.iter().filter(|(id, on)| **on == true && !registry.contains_key(*id));
    for id in registry.keys().chain(unregistered.map(|(id, _)| id)) {
        let (name, market) = id.rsplit_once('@').unwrap_or((id, ""));
        let known = marketplaces
            .entry(market)
            .or_insert_with(|| read_marketplace(folders, market, &records))
            .as_ref();
        let entry = known.and_then(|known| known.entries.get(name));
        let install = applicable_install(folders, registry.get(id));
        let may_be_local = install.is_some() || enabled.get(id).is_some_and(|on| *on == true);
        let local = known.filter(|known| known.is_local && may_be_local);
        let local = local.and_then(|known| known.marketplace.folder_of(entry?));
        let cached = || folders.recorded(string(install?, "installPath")?, &format!("<{id}>"));
        let marketplace = (!market.is_empty()).then(|| plain(market));
        let version = install.and_then(|install| string(install, "version")).map(plain);
        if let Some(folder) = local.or_else(cached) {
            let candidate = PluginCandidate::new(name, folder, ItemOrigin::InstalledPlugin);
            let entry = entry.cloned().unwrap_or_default();
            found.push(PluginCandidate { marketplace, version, entry, ..candidate });
        } else if let (Some(_), Some(file)) = (install, &registry_file) {
            let name = plain(name);
            file.warn(&format!("The plugin “{name}” is registered, but its folder is gone."));
            lost.push(Plugin {
                name,
                marketplace,
                version,
                description: String::new(),
                installed: true,
                shipped: false,
                state: ItemState::WillNotLoad,
                note: Some("Its folder is gone.".to_owned()),
                evidence: file.evidence(None),
            });
        }
    }
    (found, lost)
}

/// An install for one project counts only there, where it outranks the user's.
fn applicable_install<'a>(
    folders: &SearchFolders,
    installs: Option<&'a Value>,
) -> Option<&'a JsonObject> {
    let rank = |install: &JsonObject| {
        let scope = string(install, "scope").unwrap_or("user");
        let applies = !matches!(scope, "local" | "project")
            || string(install, "projectPath").is_some_and(|path| folders.is_project(path));
        SCOPES.iter().position(|known| *known == scope).filter(|_| applies)
    };
    let installs = one_or_many(installs).iter().filter_map(Value::as_object);
    let ranked = installs.filter_map(|install| Some((rank(install)?, install)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, install)| install)
}

fn read_marketplace(
    folders: &SearchFolders,
    name: &str,
    records: &JsonObject,
) -> Option<KnownMarketplace> {
    let record = records.get(name)?;
    let location = record["installLocation"].as_str().or(record["source"]["path"].as_str())?;
    let mut marketplace = Marketplace::read(&folders.recorded(location, &format!("<{name}>"))?)?;
    let named = |entry: JsonObject| Some((string(&entry, "name")?.to_owned(), entry));
    let entries = std::mem::take(&mut marketplace.entries).into_iter().filter_map(named).collect();
    let is_local = matches!(record["source"]["source"].as_str(), Some("directory" | "file"));
    Some(KnownMarketplace { marketplace, entries, is_local })
}
