//! What the file allows runs with no prompt. Nobody is there, so a prompt would stop the call.

use remit_tests::loopback::model::ToolCall;
use serde_json::json;

use crate::agents::{Agent, gemini};
use crate::computer::Computer;
use crate::policy::{DEV, restart};

/// A call that the agent would ask about. Codex asks only before it leaves its sandbox, which az
/// has to do to reach the network.
fn call_that_asks(agent: &Agent, command: &str) -> ToolCall {
    let mut call = (agent.shell)(command);
    if agent.name == "codex" {
        call.input["sandbox_permissions"] = json!("require_escalated");
        call.input["justification"] = json!("It needs the network");
    }
    call
}

test_each_agent!(a_pre_authorized_write_needs_no_approval: claude, copilot, codex);
fn a_pre_authorized_write_needs_no_approval(agent: &'static Agent) {
    let computer = Computer::new(agent);
    computer.sandbox.install(&computer.sandbox.bin().join("frobnicate"), "");
    let restart = restart(DEV);
    let with_unknown_program = format!("{restart} && frobnicate");
    let calls = [&restart, &with_unknown_program].map(|command| call_that_asks(agent, command));
    computer.run_calls(agent.cautious, &calls).assert_ran(&[]);

    computer.connect();
    computer.run_calls(agent.cautious, &calls).assert_ran(&[&restart]);

    computer.remit(&["connect", "--agent", agent.name, "--yes", "--go-ahead", "off"]);
    computer.run_calls(agent.cautious, &calls).assert_ran(&[]);
    // Both were left to the agent's own permissions, and not stopped by Remit.
    let run = computer.run_commands(agent.unrestricted, &[&restart, &with_unknown_program]);
    run.assert_ran(&[&restart, &restart, "frobnicate "]);
}

#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn gemini_is_left_to_its_own_permissions() {
    let agent = &gemini::AGENT;
    let computer = Computer::new(agent);
    let restart = restart(DEV);
    computer.connect();
    assert_eq!(computer.status()["holds"]["allows"], false);
    computer.run_commands(agent.cautious, &[&restart]).assert_ran(&[]);
    computer.run_commands(agent.unrestricted, &[&restart]).assert_ran(&[&restart]);
}
