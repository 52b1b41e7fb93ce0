//! Kamal and Ansible, which reach over SSH every server that a file of theirs lists.

use std::path::Path;

use remit_model::ActionId::{DeployCode, ReadConfiguration};
use remit_model::is_one_of;
use remit_shell::Arguments;
use serde_json::Value;

use super::app::Command;
use super::ssh;
use crate::tools::table::ActionTable;
use crate::tools::target::{NO_DEFAULT, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, files, remote_command};

pub(crate) static KAMAL: Tool = Tool::new("kamal", kamal);
pub(crate) static ANSIBLE_PLAYBOOK: Tool = Tool::new("ansible-playbook", ansible_playbook);

const KAMAL_TABLE: ActionTable = ActionTable(include_str!("kamal-actions.txt"));
/// Each costs a read of ssh's settings.
const MOST_SERVERS: usize = 64;

fn kamal(call: &ToolCall) -> Effects {
    let switches = "-v|--verbose|-q|--quiet|-p|--primary|-P|-H|--skip-*|-y|--confirmed|-i|--interactive|--reuse|-f|--follow";
    let mut command = Command::read(call, &KAMAL_TABLE, switches);
    if let ["app" | "server", "exec", inner @ ..] = &command.words[..] {
        command.actions = remote_command::of_text(&inner.join(" "), None);
    }
    command.on(|| {
        let hosts = || {
            let file =
                call.path(command.value("-c|--config-file").unwrap_or("config/deploy.yml"))?;
            match command.value("-d|--destination") {
                Some(name) => kamal_servers(&file.with_extension(format!("{name}.yml"))),
                None => kamal_servers(&file),
            }
        };
        targets(call, hosts())
    })
}

/// `servers` is a list, or has one for each role, which may stand under `hosts`.
pub(crate) fn kamal_servers(file: &Path) -> Result<Vec<String>, UnknownTarget> {
    fn hosts_in(value: &Value) -> Vec<String> {
        let name = |host: &Value| match host {
            Value::Object(tagged) => tagged.keys().next().cloned(),
            _ => host.as_str().map(str::to_owned),
        };
        match value {
            Value::Array(hosts) => hosts.iter().filter_map(name).collect(),
            Value::Object(role) if role.contains_key("hosts") => hosts_in(&role["hosts"]),
            Value::Object(roles) => roles.values().flat_map(hosts_in).collect(),
            _ => Vec::new(),
        }
    }
    Ok(hosts_in(&files::document(file)?["servers"]))
}

/// The playbook is not read, so it counts as deploying to all of the inventory that `--limit` leaves.
fn ansible_playbook(call: &ToolCall) -> Effects {
    let switches = "-v|--verbose|-C|--check|-D|--diff|-b|--become|-K|-k|--ask-*|--list-*|--syntax-check|--version";
    let mut command = Command::read(call, &ActionTable(""), switches);
    let flags = &command.arguments;
    let is_local = command.words.is_empty()
        || flags.has("--list-*|--syntax-check|--help")
        || command.value("-c|--connection") == Some("local");
    let action = if flags.has("-C|--check") { ReadConfiguration } else { DeployCode };
    command.actions = if is_local { Vec::new() } else { vec![action] };
    command.on(|| {
        let limit = command.value("-l|--limit");
        let inventories = command.arguments.values("-i|--inventory|--inventory-file");
        let of_inventory =
            |inventory: &&str| targets(call, inventory_hosts(call, inventory, limit));
        match &inventories[..] {
            [] => vec![Err(NO_DEFAULT)],
            all => all.iter().flat_map(of_inventory).collect(),
        }
    })
}

fn inventory_hosts(
    call: &ToolCall,
    inventory: &str,
    limit: Option<&str>,
) -> Result<Vec<String>, UnknownTarget> {
    if inventory.contains(',') {
        return Ok(inventory.split(',').filter(|it| !it.is_empty()).map(str::to_owned).collect());
    }
    if is_one_of("*.yml|*.yaml|*.json|*.py", inventory) {
        return Err(UnknownTarget("its inventory is not in the INI format"));
    }
    let text = files::text(&call.path(inventory)?)?.unwrap_or_default();
    // Each host's group, name and address.
    let mut hosts = Vec::new();
    for (group, line) in remit_model::table::lines(&text).filter(|it| !it.0.contains(':')) {
        let mut words = line.split_whitespace();
        let Some(name) = words.next().filter(|name| !name.starts_with([';', '#'])) else {
            continue;
        };
        hosts.push((group, name, words.find_map(|word| word.strip_prefix("ansible_host="))));
    }
    let address_of =
        |name| hosts.iter().find_map(|it| it.2.filter(|_| it.1 == name)).unwrap_or(name);
    let is_chosen =
        |(group, name, _): &&(&str, &str, _)| limit == Some(group) || limit == Some(name);
    // A limit that is not simply one host or group leaves them all.
    let is_understood = hosts.iter().any(|host| is_chosen(&host));
    let chosen = hosts.iter().filter(|host| !is_understood || is_chosen(host));
    Ok(chosen.map(|(_, name, _)| address_of(name).to_owned()).collect())
}

fn targets(call: &ToolCall, hosts: Result<Vec<String>, UnknownTarget>) -> Vec<Target> {
    match hosts {
        Ok(hosts) if (1..=MOST_SERVERS).contains(&hosts.len()) => {
            hosts.iter().filter_map(|it| ssh::host(call, it, &Arguments::default())).collect()
        }
        Ok(_) => vec![Err(NO_DEFAULT)],
        Err(cause) => vec![Err(cause)],
    }
}
