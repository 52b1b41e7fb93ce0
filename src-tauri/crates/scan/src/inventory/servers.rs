//! Language and MCP servers. Their declarations can hold secrets, so only names are taken.

use remit_model::plain;
use serde_json::Value;

use super::folders::SearchFolders;
use super::items::ItemOwner;
use super::json::JsonObject;
use super::node::FileNode;
use super::{DeclaredServer, ItemState, McpServer};

pub(super) fn language(declarations: &[JsonObject], owner: &ItemOwner) -> Vec<DeclaredServer> {
    let declared = |server: &Value| {
        let command = server["command"].as_str()?.trim();
        // Only a full path may hold spaces. Anywhere else they would start the arguments.
        let is_full_path = command.starts_with('/') || command.get(1..2) == Some(":");
        let program = if is_full_path { command } else { command.split_whitespace().next()? };
        let extensions = server["extensionToLanguage"].as_object()?.keys();
        let dotted = |it: &String| format!(".{}", plain(it).trim_start_matches('.').to_lowercase());
        Some(DeclaredServer {
            plugin: owner.plugin.clone()?,
            command: plain(program.rsplit(['/', '\\']).next()?.split_whitespace().next()?),
            extensions: extensions.map(dotted).collect(),
            enabled: owner.state == ItemState::Available,
        })
    };
    let servers = declarations.iter().flat_map(|it| unwrapped(it, "lspServers").values());
    servers.filter_map(declared).collect()
}

pub(super) fn mcp(declaration: &JsonObject, source: &str) -> Vec<McpServer> {
    let is_server =
        |server: &Value| ["command", "url", "type"].iter().any(|key| server[key].is_string());
    let servers = unwrapped(declaration, "mcpServers").iter().filter(|(_, it)| is_server(it));
    servers.map(|(name, _)| McpServer { name: plain(name), source: source.to_owned() }).collect()
}

/// Those outside plugins, strongest first. A name counts once.
pub(super) fn configured_mcp(folders: &SearchFolders) -> Vec<McpServer> {
    let json = |folder: Option<&FileNode>, name| folder?.get(name)?.json();
    let state =
        json(folders.open(&folders.home.state).as_ref(), ".claude.json").unwrap_or_default();
    let projects = state.get("projects").and_then(Value::as_object).into_iter().flatten();
    let local = projects.filter(|(path, _)| folders.is_project(path));
    let local = local.filter_map(|(_, project)| project["mcpServers"].as_object());
    let mut servers: Vec<McpServer> = local.flat_map(|it| mcp(it, "local")).collect();
    for folder in folders.project_and_top() {
        servers.extend(json(Some(folder), ".mcp.json").iter().flat_map(|it| mcp(it, "project")));
    }
    let own = state.get("mcpServers").and_then(Value::as_object);
    servers.extend(own.into_iter().flat_map(|it| mcp(it, "user")));
    let managed = json(folders.managed.as_ref(), "managed-mcp.json");
    servers.splice(..0, managed.iter().flat_map(|it| mcp(it, "managed")));
    let mut names = std::collections::HashSet::new();
    servers.retain(|server| names.insert(server.name.clone()));
    servers
}

/// Real files come with and without the wrapper.
fn unwrapped<'a>(declaration: &'a JsonObject, wrapper: &str) -> &'a JsonObject {
    declaration.get(wrapper).and_then(Value::as_object).unwrap_or(declaration)
}
