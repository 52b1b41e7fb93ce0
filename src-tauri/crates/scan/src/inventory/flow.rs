//! The flow plugin's root and settings, found in the order of its own scripts.

use std::cmp::Reverse;

use serde_json::Value;

use super::node::{Node, Object};
use super::places::Places;
use super::plugin::Candidate;
use super::{Flow, LspSettings};

const MARKETPLACE: &str = "synapti-marketplace";
const LONGEST_TIMEOUT_MS: u64 = 60_000;

pub(super) fn resolve(places: &Places, installed: &[Candidate]) -> (Flow, LspSettings) {
    let root = candidates(places, installed).into_iter().find(|(folder, _)| is_flow(folder));
    let settings = lsp_settings(places, root.as_ref().map(|(folder, _)| folder));
    let found =
        |(folder, by): (Node, &str)| Flow::Found { root: folder.show(), resolved_by: by.into() };
    (root.map(found).unwrap_or_default(), settings)
}

fn candidates(places: &Places, installed: &[Candidate]) -> Vec<(Node, &'static str)> {
    let in_plugins = |path: String| places.plugins.as_ref()?.folder(path);
    let cache = in_plugins(format!("cache/{MARKETPLACE}/flow"));
    let mut cached = cache.map(|folder| folder.entries()).unwrap_or_default();
    cached.sort_by_cached_key(|folder| Reverse(version(&folder.name())));
    let checkout = in_plugins(format!("marketplaces/{MARKETPLACE}/plugins/flow"));
    let registered = installed.iter().filter(|it| it.name == "flow").map(|it| it.folder.clone());
    let groups: [(Vec<Node>, &str); 5] = [
        (
            places.open(&places.home.plugin_root).into_iter().collect(),
            "the CLAUDE_PLUGIN_ROOT variable",
        ),
        (places.project.folder("plugins/flow").into_iter().collect(), "the project's own copy"),
        (cached, "the highest cached version"),
        (checkout.into_iter().collect(), "the marketplace checkout"),
        (registered.collect(), "the installed plugin"),
    ];
    groups
        .into_iter()
        .flat_map(|(folders, by)| folders.into_iter().map(move |it| (it, by)))
        .collect()
}

/// Names that are no version, such as commit hashes, rank last.
fn version(name: &str) -> Vec<u64> {
    name.trim_start_matches('v').split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}

fn is_flow(folder: &Node) -> bool {
    let script = folder.get("bin/cascade-resolve.sh");
    let Some(Ok(script)) = script.map(|script| script.real.metadata()) else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&script) & 0o111 == 0 {
        return false;
    }
    script.is_file()
}

fn lsp_settings(places: &Places, root: Option<&Node>) -> LspSettings {
    let names = [".claude/settings.flow.local.json", ".claude/settings.flow.json"];
    let own =
        names.iter().flat_map(|name| places.project_and_top().filter_map(move |it| it.get(name)));
    let files = own
        .chain(places.open(&places.home.flow_settings))
        .chain(root.and_then(|root| root.get("settings.json")));
    let cascade: Vec<(Object, Node)> =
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
    cascade: &'a [(Object, Node)],
    key: &str,
    expected: &str,
) -> Option<(T, &'a Node)> {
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
