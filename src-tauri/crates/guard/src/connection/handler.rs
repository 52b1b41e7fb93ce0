//! Remit's handlers among an agent's hooks. No I/O.
//!
//! ```json
//! {"hooks": {"PreToolUse": [
//!   {"matcher": "Bash|…", "hooks": [{"type": "command", "command": "/usr/bin/remit guard …"}]}
//! ]}}
//! ```
//!
//! An event has a list of entries. An entry is a group of handlers, as here, or a handler itself.

use serde_json::{Value, json};

use super::command::GuardCall;
use crate::agents::Agent;
use crate::agents::setup::{HookCommand, HookEvent, Place, Setup, System};

/// One that runs `remit guard`.
#[derive(Clone)]
pub(super) struct Handler {
    pub place: Place,
    pub call: GuardCall,
}

pub(super) fn find_all(setup: &Setup, settings: &Value) -> Vec<Handler> {
    let mut places = Vec::new();
    for (event, entries) in settings["hooks"].as_object().into_iter().flatten() {
        for (index, entry) in items(entries).iter().enumerate() {
            let place = |index_in_group| Place { event: event.clone(), index, index_in_group };
            if setup.has_groups {
                places.extend((0..items(&entry["hooks"]).len()).map(Some).map(place));
            } else {
                places.push(place(None));
            }
        }
    }
    let with_call = |place: Place| {
        Some(Handler { call: GuardCall::in_handler(place.handler(settings))?, place })
    };
    places.into_iter().filter_map(with_call).collect()
}

pub(super) fn command(agent: &Agent, call: &GuardCall, system: System) -> HookCommand {
    let (sh, powershell) = (call.for_sh(agent), call.for_powershell(agent));
    HookCommand { system, sh, powershell, may_fail_closed: false }
}

pub(super) fn new_entry(
    agent: &Agent,
    event: &HookEvent,
    call: &GuardCall,
    system: System,
) -> Value {
    let may_fail_closed = event.decides && call.only.is_none();
    let command = HookCommand { may_fail_closed, ..command(agent, call, system) };
    let handler = (agent.setup.handler)(&command);
    let mut entry = if agent.setup.has_groups { json!({ "hooks": [handler] }) } else { handler };
    if let (Value::Object(fields), [_, ..]) = (&mut entry, event.tools) {
        fields.shift_insert(0, "matcher".to_owned(), event.tools.join("|").into());
    }
    entry
}

/// Whether `handlers` are one for each event, and each exactly as Remit writes its call.
pub(super) fn are_as_written(
    agent: &Agent,
    handlers: &[&Handler],
    settings: &Value,
    system: System,
) -> bool {
    let is_written_for = |event: &HookEvent, Handler { place, call }: &Handler| {
        // The user's own handlers may share the group.
        let mut entry = place.entry(settings).clone();
        if place.index_in_group.is_some() {
            entry["hooks"] = json!([place.handler(settings)]);
        }
        place.event == event.name
            && call.agent.as_deref() == Some(agent.name)
            && entry == new_entry(agent, event, call, system)
    };
    let events = agent.setup.events;
    handlers.len() == events.len()
        && events.iter().all(|event| handlers.iter().any(|it| is_written_for(event, it)))
}

/// Whether `handlers` are the one that the first release installed for Claude Code.
pub(super) fn is_first_release(agent: &Agent, handlers: &[&Handler], settings: &Value) -> bool {
    const MATCHER: &str = "Bash|PowerShell|Monitor|Edit|Write|MultiEdit|NotebookEdit";
    let [Handler { place, call }] = handlers else { return false };
    let words = call.arguments();
    let program = shlex::try_quote(&call.program).unwrap_or_default();
    let forms = [
        json!({ "type": "command", "command": format!("{program} {}", words.join(" ")) }),
        json!({ "type": "command", "command": call.program, "args": words }),
    ];
    (agent.name, place.event.as_str()) == ("claude", "PreToolUse")
        && (&call.agent, &call.only) == (&None, &None)
        && place.entry(settings)["matcher"] == MATCHER
        && forms.contains(place.handler(settings))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
