//! What the user sees at a terminal, in the agents that can put Remit's question to a person.

use remit_tests::loopback::model::{LAST_WORDS, MAIN_TASK, Model, in_order};

use crate::agents::Agent;
use crate::computer::Computer;
use crate::policy::{DEV, PRODUCTION, delete, restart};
use crate::terminal::Terminal;

test_each_agent!(go_ahead_runs_never_is_refused_and_ask_asks: claude, copilot);
fn go_ahead_runs_never_is_refused_and_ask_asks(agent: &'static Agent) {
    let (prompt, question): (&[&str], _) = match agent.name {
        "claude" => (&[MAIN_TASK], "Do you want to proceed?"),
        _ => (&["--interactive", MAIN_TASK], "Do you want to allow this tool call?"),
    };
    let computer = Computer::new(agent);
    computer.connect();
    let calls = computer.shell_calls(&[restart(DEV), delete(DEV), restart(PRODUCTION)]);
    let model = Model::start(in_order(&calls));
    let terminal = Terminal::start(&computer, &model, &[prompt, agent.cautious].concat());

    let screen = terminal.wait_for(question);
    assert!(screen.contains("fabrikam-live (PROD)"), "{screen}");
    assert_eq!(computer.sandbox.calls(), [restart(DEV)]);
    assert!(model.transcript().results[1].contains("Never"));

    terminal.answer(question, "Enter");
    terminal.wait_for(LAST_WORDS);
    assert_eq!(computer.sandbox.calls(), [restart(DEV), restart(PRODUCTION)]);
}
