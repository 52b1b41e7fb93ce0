//! The status that Remit shows is what the agent does.

use remit_tests::loopback::model::{Model, in_order};

use crate::agents::{Agent, codex};
use crate::computer::Computer;
use crate::policy::{PRODUCTION, restart};
use crate::terminal::Terminal;

test_each_agent!(it_is_heard_from_only_once_it_has_run: claude, copilot, gemini);
fn it_is_heard_from_only_once_it_has_run(agent: &'static Agent) {
    let computer = Computer::new(agent);
    computer.connect();
    assert!(computer.status()["last_heard"].is_null());

    computer.run_commands(agent.unrestricted, &["true"]);
    // The agent has rewritten its own settings by now.
    let status = computer.status();
    assert!(status["state"] == "connected" && status["last_heard"].is_string(), "{status:#}");
}

#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn codex_is_blocked_until_the_user_trusts_the_hook() {
    let computer = Computer::new(&codex::AGENT);
    let restart = restart(PRODUCTION);
    computer.connect();
    computer.run_commands(&[codex::FULL_ACCESS], &[&restart]).assert_ran(&[&restart]);
    let status = computer.status();
    assert!(status["state"] == "blocked" && status["last_heard"].is_null(), "{status:#}");
    assert!(status["problem"].to_string().contains("trust"), "{status:#}");

    let model = Model::start(in_order(&[]));
    let terminal = Terminal::start(&computer, &model, &[]);
    terminal.answer("› 1. Review hooks", "2");
    terminal.answer("› 2. Trust all and continue", "Enter");
    terminal.wait_for("Ask Codex");
    drop(terminal);

    computer.run_commands(&[codex::FULL_ACCESS], &[&restart]).assert_stopped_with("fabrikam-live");
    let status = computer.status();
    assert!(status["state"] == "connected" && status["last_heard"].is_string(), "{status:#}");
}
