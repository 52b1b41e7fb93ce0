//! Joins what each scope and plugin holds, and marks what another item hides.

use std::collections::{HashMap, HashSet};

use super::{Inventory, InventoryItem, ItemState};

impl Inventory {
    pub(super) fn absorb(&mut self, other: Self) {
        self.agents.extend(other.agents);
        self.skills.extend(other.skills);
        self.commands.extend(other.commands);
        self.plugins.extend(other.plugins);
        self.language_servers.extend(other.language_servers);
        self.mcp_servers.extend(other.mcp_servers);
    }

    /// Both hold one plugin. The installed copy is the one that loads, so the repository's adds
    /// only the items that it lacks.
    pub(super) fn absorb_shipped_copy(&mut self, shipped: Self) {
        self.plugins.iter_mut().for_each(|plugin| plugin.shipped = true);
        let kinds = [
            (&mut self.agents, shipped.agents),
            (&mut self.skills, shipped.skills),
            (&mut self.commands, shipped.commands),
        ];
        for (installed, shipped) in kinds {
            let names: HashSet<String> = installed.iter().map(|item| item.name.clone()).collect();
            for mut item in shipped.into_iter().filter(|item| !names.contains(&item.name)) {
                if item.state == ItemState::NotEnabled {
                    item.note =
                        Some("The installed version of its plugin does not have it.".into());
                }
                installed.push(item);
            }
        }
    }

    /// Each list is in order of precedence. A skill also beats a command.
    pub(super) fn mark_shadowed(&mut self) {
        shadow(self.agents.iter_mut().map(|item| ("agent", item)));
        let skills = self.skills.iter_mut().map(|item| ("skill", item));
        shadow(skills.chain(self.commands.iter_mut().map(|item| ("command", item))));
    }
}

fn shadow<'a>(items: impl Iterator<Item = (&'static str, &'a mut InventoryItem)>) {
    let mut winners: HashMap<&str, (&str, &InventoryItem)> = HashMap::new();
    for (kind, item) in items.filter(|(_, item)| item.state == ItemState::Available) {
        if let Some((kind, InventoryItem { source, evidence, .. })) =
            winners.get(item.name.as_str())
        {
            item.state = ItemState::Shadowed;
            item.note = Some(format!("Shadowed by the {source} {kind} in {}.", evidence.path));
        } else {
            winners.insert(&item.name, (kind, item));
        }
    }
}
