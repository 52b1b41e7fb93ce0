//! Kamal, Ansible, Deployer and Capistrano, which reach over SSH the servers that their files list.

use std::path::Path;

use remit_model::ActionId::{Delete, DeployCode, ManageAccess, ReadConfiguration, ReadData};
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
pub(crate) static ANSIBLE: Tool =
    Tool { counts_with: "-m|-a|--module-name|--args", ..Tool::new("ansible", ansible) };
pub(crate) static DEPLOYER: Tool =
    Tool { counts_with: "deploy|rollback", ..Tool::new("dep", deployer) };
pub(crate) static CAPISTRANO: Tool = Tool { counts_with: "deploy", ..Tool::new("cap", capistrano) };

const ANSIBLE_SWITCHES: &str = "-v|--verbose|-C|--check|-D|--diff|-b|--become|-K|-k|-o|--one-line|--ask-*|--list-*|--syntax-check|--version";
/// The tasks that Deployer and Capistrano come with.
const TASKS: ActionTable = ActionTable(
    "[local]\n.|list|help|init|tree|config|doctor|completion\n[read-configuration]\nreleases|logs\n[deploy-code]\ndeploy|rollback",
);
const KAMAL_TABLE: ActionTable = ActionTable(include_str!("kamal-actions.txt"));
const IN_CODE: UnknownTarget = UnknownTarget("the project’s code works it out when it runs");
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
    let mut command = Command::read(call, &ActionTable(""), ANSIBLE_SWITCHES);
    command.actions = vec![DeployCode];
    on_inventory(call, command, None)
}

/// One module, on the hosts that its operand chooses.
fn ansible(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &ActionTable(""), ANSIBLE_SWITCHES);
    let module = command.value("-m|--module-name").unwrap_or("command");
    let text = command.value("-a|--args").unwrap_or_default();
    command.actions = match module.rsplit('.').next().unwrap_or(module) {
        "command" | "shell" | "raw" => remote_command::of_text(text, None),
        "slurp" | "fetch" => vec![ReadData],
        "user" | "group" | "authorized_key" => vec![ManageAccess],
        name if is_one_of("ping|win_ping|setup|stat|find|debug|*_facts|*_info", name) => {
            vec![ReadConfiguration]
        }
        _ if text.contains("state=absent") => vec![Delete],
        _ => vec![DeployCode],
    };
    match command.arguments.operands.first().copied() {
        Some("localhost" | "127.0.0.1") => Effects::default(),
        pattern => on_inventory(call, command, pattern),
    }
}

fn on_inventory(call: &ToolCall, mut command: Command, pattern: Option<&str>) -> Effects {
    let flags = &command.arguments;
    let is_local = command.words.is_empty()
        || flags.has("--list-*|--syntax-check|--help")
        || command.value("-c|--connection") == Some("local");
    if is_local {
        command.actions.clear();
    } else if flags.has("-C|--check") {
        command.actions = vec![ReadConfiguration];
    }
    command.on(|| {
        let limit = command.value("-l|--limit").or(pattern);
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

/// `host('live')->setHostname('oak.example.com')`. A selector that is no host's name leaves them all.
fn deployer(call: &ToolCall) -> Effects {
    let command = Command::read(call, &TASKS, "-v|-q|-n|--no-*|--plan");
    let file = match command.value("-f|--file") {
        Some(file) => call.path(file).map(Some),
        None => call.nearest(&["deploy.php", "deploy.yaml", "deploy.yml"]),
    };
    // Other programs are called dep too.
    let Some(file) = file.transpose().filter(|_| !command.arguments.has("--plan")) else {
        return Effects::default();
    };
    let hosts = || {
        let text = files::text(&file?)?.unwrap_or_default();
        let mut hosts = Vec::new();
        for (at, _) in text.match_indices("\nhost(").take(MOST_SERVERS + 1) {
            let statement = text[at..].split(';').next().unwrap_or_default();
            let name = only_string(&statement["\nhost(".len()..]);
            let setters = ["setHostname(", "->hostname(", "'hostname',", "\"hostname\","];
            let address = setters.iter().find_map(|it| statement.split_once(it));
            hosts.push((name, address.map_or(name, |it| only_string(it.1))));
        }
        let selectors = command.arguments.operands.get(1..).unwrap_or_default();
        let is_named = |selector: &&str| hosts.iter().any(|host| host.0 == Some(selector));
        if !selectors.is_empty() && selectors.iter().all(is_named) {
            hosts.retain(|host| host.0.is_some_and(|name| selectors.contains(&name)));
        } else if text.matches("host(").count() > hosts.len() || text.contains("import(") {
            return Err(IN_CODE);
        }
        hosts.iter().map(|host| host.1.map(str::to_owned).ok_or(IN_CODE)).collect()
    };
    command.on(|| targets(call, hosts()))
}

/// `cap live deploy` reaches each `server 'oak.example.com'` of config/deploy/live.rb.
fn capistrano(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TASKS, "-n|--dry-run|-t|--trace|-T|--tasks");
    let Some((stage, tasks)) = command.arguments.operands.split_first() else {
        return Effects::default();
    };
    let text = call.path(&format!("config/deploy/{stage}.rb")).and_then(|file| files::text(&file));
    // Capacitor's program is called cap too.
    let is_deploy = tasks.iter().any(|task| task.starts_with("deploy"));
    if command.arguments.has("-n|--dry-run|-T|--tasks")
        || !(is_deploy || matches!(text, Ok(Some(_))))
    {
        return Effects::default();
    }
    let actions = |task: &&str| TASKS.look_up_start(&Vec::from_iter(task.split(':'))).actions;
    command.actions = tasks.iter().flat_map(actions).collect();
    let hosts = || {
        let text = text?.unwrap_or_default();
        let lines = text.lines().map(str::trim).filter(|line| is_one_of("server*|role*", line));
        let host = |line: &str| {
            only_string(line.strip_prefix("server")?.trim_start_matches('(')).map(str::to_owned)
        };
        lines.map(|line| host(line).ok_or(IN_CODE)).collect()
    };
    command.on(|| targets(call, hosts()))
}

/// The first argument of a call in code, if that is a plain string.
fn only_string(arguments: &str) -> Option<&str> {
    let (text, rest) = arguments.trim_start().strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?;
    let is_whole =
        !rest.trim_start().starts_with(['.', '+', '\'', '"']) && !rest.starts_with(", '");
    (is_whole && !text.contains(['$', '#', '['])).then_some(text)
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
