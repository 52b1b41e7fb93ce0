//! The flow plugin's root and settings, found in the order of its own scripts.

use std::cmp::Reverse;

use serde_json::Value;

use super::folders::SearchFolders;
use super::json::JsonObject;
use super::node::FileNode;
use super::plugin::PluginCandidate;
use super::{FlowRoot, LspSettings};

const MARKETPLACE: &str = "synapti-marketplace";
const LONGEST_TIMEOUT_MS: u64 = 60_000;

pub(super) fn resolve(
    folders: &SearchFolders,
    installed: &[PluginCandidate],
) -> (FlowRoot, LspSettings) {
    let in_plugins = |path: String| folders.plugins.as_ref()?.folder(path);
    let cache = in_plugins(format!("cache/{MARKETPLACE}/flow"));
    let mut cached = cache.map(|folder| folder.entries()).unwrap_or_default();
    cached.sort_by_cached_key(|folder| Reverse(version(&folder.name())));
    let named = folders.open(&folders.home.plugin_root);
    let checkout = in_plugins(format!("marketplaces/{MARKETPLACE}/plugins/flow"));
    let registered = installed.iter().filter(|it| it.name == "flow").map(|it| it.folder.clone());
    let in_order = [
        ("the CLAUDE_PLUGIN_ROOT variable", Vec::from_iter(named)),
        ("the project's own copy", Vec::from_iter(folders.project.folder("plugins/flow"))),
        ("the highest cached version", cached),
        ("the marketplace checkout", Vec::from_iter(checkout)),
        ("the installed plugin", registered.collect()),
    ];
    for (source, roots) in in_order {
        if let Some(root) = roots.into_iter().find(is_flow) {
            let found = FlowRoot::Found { root: root.show(), resolved_by: source.to_owned() };
            return (found, lsp_settings(folders, Some(&root)));
        }
    }
    (FlowRoot::Unavailable, lsp_settings(folders, None))
}

/// Names that are no version, such as commit hashes, rank last.
fn version(name: &str) -> Vec<u64> {
    name.trim_start_matches('v').split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}

fn is_flow(folder: &FileNode) -> bool {
    let script = folder.get("bin/cascade-resolve.sh");
    let Some(Ok(script)) = script.map(|script| script.real.metadata()) else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&script) & 0o111 == 0 {
        return false;
    }
    script.is_file()
}

fn lsp_settings(folders: &SearchFolders, root: Option<&FileNode>) -> LspSettings {
    let names = [".claude/settings.flow.local.json", ".claude/settings.flow.json"];
    let own =
        names.iter().flat_map(|name| folders.project_and_top().filter_map(move |it| it.get(name)));
    let files = own
        .chain(folders.open(&folders.home.flow_settings))
        .chain(root.and_then(|root| root.get("settings.json")));
    let cascade: Vec<(JsonObject, FileNode)> =
        files.filter_map(|file| Some((file.json()?, file))).collect();

    let mut settings = LspSettings::default();
    if let Some((enabled, file)) = first(&cascade, "enabled", "true or false") {
        (settings.enabled, settings.enabled_from) = (enabled, Some(file.show()));
    }
    let timeout = first::<std::num::NonZeroU64>(&cascade, "timeout", "a number of milliseconds");
    if let Some((timeout, file)) = timeout {
        if timeout.get() > LONGEST_TIMEOUT_MS {
            file.warn("Its lsp.timeout is over the limit of 60 s, which is used instead.");
        }
        settings.timeout_ms = timeout.get().min(LONGEST_TIMEOUT_MS);
        settings.timeout_from = Some(file.show());
    }
    settings
}

/// Flow's scripts see text, so `"false"` counts as `false`.
fn first<'a, T: std::str::FromStr>(
    cascade: &'a [(JsonObject, FileNode)],
    key: &str,
    expected: &str,
) -> Option<(T, &'a FileNode)> {
    cascade.iter().find_map(|(json, file)| {
        let parsed = match json.get("lsp")?.get(key)? {
            Value::Null => return None,
            Value::String(text) => text.trim().parse(),
            other => other.to_string().parse(),
        };
        let complain =
            |_| file.warn(&format!("Its lsp.{key} is not {expected}, so it was skipped."));
        Some((parsed.map_err(complain).ok()?, file))
    })
}
