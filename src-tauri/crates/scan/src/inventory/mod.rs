//! Agents, skills, commands and plugins, by Claude Code's loading rules.

mod flow;
mod frontmatter;
mod installed;
mod items;
mod marketplace;
mod merge;
mod model;
mod node;
mod places;
mod plugin;
mod servers;
mod simple_yaml;
#[cfg(test)]
mod tests;
mod token;

use std::collections::HashMap;
use std::path::PathBuf;

pub use model::{
    DeclaredServer, Flow, Inventory, Item, LspSettings, McpServer, Origin, Plugin, State,
};
use rayon::prelude::*;
use remit_store::{ClaudeHome, Files};
pub use token::token_guides;

use self::items::{Finder, Owner};
use self::node::{Node, Object};
use self::places::Places;
use self::plugin::Candidate;

/// Blocks, and uses several threads.
pub fn take(project: &Files, home: &ClaudeHome) -> Inventory {
    let Some(places) = Places::new(project, home) else { return Inventory::default() };
    let enabled = places.enabled_plugins();
    let (mut candidates, lost) = installed::find(&places, &enabled);
    let (flow, lsp_settings) = flow::resolve(&places, &candidates);
    let mcp_servers = servers::configured_mcp(&places);
    let mut inventory = Inventory { flow, lsp_settings, mcp_servers, ..Inventory::default() };

    read_scopes(&places, &mut inventory, &mut candidates);
    candidates.extend(marketplace::shipped(&places.project));
    read_plugins(&candidates, &enabled).into_iter().for_each(|plugin| inventory.absorb(plugin));
    inventory.plugins.extend(lost);
    inventory.mark_shadowed();
    inventory
}

/// Adds the skills of `.claude` folders below the root, given from the root or in full.
pub(crate) fn nested_skills(project: &Files, folders: &[PathBuf], inventory: &mut Inventory) {
    let Some(root) = Node::root(project.clone(), None) else { return };
    let own = root.folder(".claude/skills").map(|skills| skills.real);
    let mut folders: Vec<_> = folders
        .iter()
        .map(|folder| folder.strip_prefix(project.root()).unwrap_or(folder))
        .collect();
    folders.sort();
    let owner = Owner { state: State::OnDemand, ..Owner::scope(Origin::Project) };
    let mut finder = Finder::new(&owner);
    for skills in folders.iter().filter_map(|folder| root.folder(folder.join("skills"))) {
        if Some(&skills.real) != own.as_ref() {
            finder.skills(&skills);
        }
    }
    inventory.skills.extend(finder.items);
}

/// Everything outside plugins, in order of precedence.
fn read_scopes(places: &Places, inventory: &mut Inventory, plugins: &mut Vec<Candidate>) {
    let dot_claude = |folder: &Node| folder.folder(".claude");
    let managed = (Origin::Managed, places.managed.iter().filter_map(dot_claude).collect());
    let user = (Origin::User, places.config.iter().cloned().collect::<Vec<_>>());
    // The home folder can be the project, or the top of its repository.
    let own = [&places.project].into_iter().chain(&places.parents).filter_map(dot_claude);
    let own = own.filter(|folder| user.1.iter().all(|config| config.real != folder.real));
    let project = (Origin::Project, own.collect());

    let gather = |scopes: [&(Origin, Vec<Node>); 3], name, find: &dyn Fn(&mut Finder, &Node)| {
        let mut items = Vec::new();
        for (origin, folders) in scopes {
            let owner = Owner::scope(*origin);
            let mut finder = Finder::new(&owner);
            folders.iter().filter_map(|it| it.folder(name)).for_each(|it| find(&mut finder, &it));
            items.extend(finder.items);
        }
        items
    };
    inventory.agents = gather([&managed, &project, &user], "agents", &|it, at| it.agents(at));
    inventory.skills = gather([&managed, &user, &project], "skills", &|it, at| it.skills(at));
    inventory.commands = gather([&managed, &user, &project], "commands", &|it, at| it.commands(at));

    for (folders, origin) in [(user.1, Origin::InstalledPlugin), (project.1, Origin::ShippedPlugin)]
    {
        let skills = folders.iter().filter_map(|folder| folder.folder("skills"));
        plugins.extend(skills.flat_map(|skills| marketplace::among_skills(&skills, origin)));
    }
}

/// One inventory for each plugin. `candidates` has the installed ones first.
fn read_plugins(candidates: &[Candidate], enabled: &Object) -> Vec<Inventory> {
    let read: Vec<_> =
        candidates.par_iter().with_max_len(4).map(|it| it.open(enabled).contents()).collect();
    let mut plugins: Vec<Inventory> = Vec::new();
    let mut installed = HashMap::new();
    for (candidate, contents) in candidates.iter().zip(read) {
        // A plugin that is shipped without a marketplace can match by name alone.
        let (name, marketplace) =
            (contents.plugins[0].name.clone(), candidate.marketplace.as_deref());
        if candidate.origin == Origin::InstalledPlugin {
            installed.insert((name.clone(), marketplace), plugins.len());
            installed.insert((name, None), plugins.len());
        } else if let Some(&at) = installed.get(&(name, marketplace)) {
            plugins[at].absorb_shipped_copy(contents);
            continue;
        }
        plugins.push(contents);
    }
    plugins
}
