//! docker, where it is pointed at another computer. `config.json` may hold passwords, so the
//! context that it makes current is not seen.

use remit_model::is_one_of;
use remit_model::platforms::undiscovered::SERVER;
use remit_shell::{Arguments, ListedSyntax};
use sha2::{Digest, Sha256};

use super::app::known_as;
use super::ssh;
use crate::tools::target::{COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, files, remote_command};

pub(crate) static TOOL: Tool = Tool {
    counts_with: "-H|--host|--context|DOCKER_HOST|DOCKER_CONTEXT",
    target_variables: &["DOCKER_HOST", "DOCKER_CONTEXT"],
    ..Tool::new("docker", effects)
};

const OWN_FLAGS: ListedSyntax = ListedSyntax {
    valued_flags: "-H|--host|-c|--context|--config|-l|--log-level|--tlscacert|--tlscert|--tlskey",
    long_with_one_dash: false,
    stops_at_operand: true,
};
const LOCAL_CONTEXTS: &str = "default|desktop-*|colima*|orbstack|rootless|rancher-desktop";

fn effects(call: &ToolCall) -> Effects {
    let arguments = Arguments::parse_listed(&call.texts(), &OWN_FLAGS);
    let words = [vec!["docker"], arguments.command()].concat();
    if matches!(words[1..], [] | ["context" | "help" | "login" | "logout", ..] | [.., "--help"]) {
        return Effects::default();
    }
    let mut effects = match daemon(call, &arguments).unwrap_or_else(|cause| Some(Err(cause))) {
        Some(host) => {
            Effects::on(&SERVER, &remote_command::of_words(&words, call.input()), &[host])
        }
        None => Effects::default(),
    };
    let push = super::registry::push_effects(call, &words[1..]);
    effects.steps.extend(push.steps);
    Effects { resources: push.resources, ..effects }
}

/// `None` for this computer's.
fn daemon(call: &ToolCall, arguments: &Arguments) -> Result<Option<Target>, UnknownTarget> {
    if let Some(context) = arguments.values("-c|--context").pop() {
        return of_context(call, context);
    }
    if let Some(address) = arguments.values("-H|--host").pop() {
        return Ok(at_address(call, address.trim_start_matches('=')));
    }
    if let Some(address) = call.rare_variable("DOCKER_HOST")? {
        return Ok(at_address(call, &address));
    }
    let switched = call.earlier_calls("docker").iter().rev().find_map(|(_, earlier)| {
        if let ["context", "use", name] = earlier.texts()[..] { Some(name) } else { None }
    });
    match call.rare_variable("DOCKER_CONTEXT")?.as_deref().or(switched) {
        Some(context) => of_context(call, context),
        None => Ok(None),
    }
}

fn at_address(call: &ToolCall, address: &str) -> Option<Target> {
    let is_socket = address.is_empty() || is_one_of("unix:*|npipe:*|fd:*", address);
    if is_socket { None } else { ssh::host(call, address, &Arguments::default()) }
}

/// An entry may name the context or its host.
fn of_context(call: &ToolCall, name: &str) -> Result<Option<Target>, UnknownTarget> {
    if is_one_of(LOCAL_CONTEXTS, name) {
        return Ok(None);
    }
    let hash = String::from_iter(Sha256::digest(name).iter().map(|byte| format!("{byte:02x}")));
    let folder = call.usual_home().ok_or(COMPUTED)?.join(".docker/contexts/meta");
    let context = files::document(&folder.join(hash).join("meta.json"))?;
    let Some(address) = context["Endpoints"]["docker"]["Host"].as_str() else {
        return Ok(Some(known_as([name])));
    };
    let Some(host) = at_address(call, address).transpose()? else { return Ok(None) };
    Ok(Some(known_as(host.ids.iter().map(String::as_str).chain([name]))))
}
