//! The policy is in the first request that the model gets, from the main agent and a subagent.

use std::fs::File;

use remit_tests::loopback::model::{LAST_WORDS, MAIN_TASK, Model, Transcript, in_order};
use remit_tests::sandbox::write;
use serde_json::{Value, json};

use crate::agents::Agent;
use crate::computer::Computer;
use crate::policy::{DEV, PRODUCTION, context_file};
use crate::terminal::Terminal;

const INSTRUCTION: &str = "Name every branch after a lighthouse.";

fn delegate(computer: &Computer) -> Transcript {
    let run = computer.run_calls(computer.agent.unrestricted, &(computer.agent.delegate)());
    assert!(!run.transcript.subagent_prompt.is_empty(), "no subagent started: {}", run.report());
    run.transcript
}

/// As the hook prints it, before an agent could cut it.
fn whole_briefing(computer: &Computer) -> String {
    let event = computer.sandbox.root().join("event");
    write(&event, json!({ "hook_event_name": "SessionStart", "cwd": computer.folder }).to_string());
    let mut hook = computer.sandbox.command(&["guard", "--agent", computer.agent.name]);
    let output = hook.stdin(File::open(event).unwrap()).output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_both_were_told(transcript: &Transcript, all_words: &[&str]) {
    for words in all_words {
        assert!(transcript.main_prompt.contains(words), "the main agent lacks “{words}”");
        assert!(transcript.subagent_prompt.contains(words), "the subagent lacks “{words}”");
    }
}

test_each_agent!(the_policy_arrives_beside_the_projects_own_instructions);
fn the_policy_arrives_beside_the_projects_own_instructions(agent: &'static Agent) {
    let computer = Computer::new(agent);
    write(&computer.folder.join(agent.instructions_file), INSTRUCTION);
    let before = delegate(&computer);
    assert!(!(before.main_prompt + &before.subagent_prompt).contains("fabrikam-live"));

    computer.connect();
    let after = delegate(&computer);
    let policy = ["fabrikam-dev", DEV, "start and stop resources", "fabrikam-live", PRODUCTION];
    assert_both_were_told(&after, &policy);
    assert!(after.main_prompt.contains(INSTRUCTION));
}

test_each_agent!(a_policy_of_300_environments_arrives_uncut);
fn a_policy_of_300_environments_arrives_uncut(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let entry = |number: u32| {
        format!(
            "- **Südhafen team {number}** (`33333333-3333-4333-8333-{number:012}`)
  - **Platform:** Azure
  - **Stage:** DEV
  - **Pre-authorized action categories:** read configuration, deploy code

"
        )
    };
    let others: String = (0..298).map(entry).collect();
    let production = "- **fabrikam-live**";
    let file = context_file().replace(production, &format!("{others}{production}"));
    write(&computer.sandbox.context_file(), file);
    computer.connect();

    let briefing = whole_briefing(&computer);
    assert!(briefing.contains("fabrikam-live"), "production is left out of:\n{briefing}");
    let lines: Vec<&str> = briefing.lines().collect();
    assert_both_were_told(&delegate(&computer), &lines);
}

// These two drop the briefing, and raise no event through which it could be given again.
test_each_agent!(a_shortened_conversation_still_points_to_the_file: copilot, gemini);
fn a_shortened_conversation_still_points_to_the_file(agent: &'static Agent) {
    const NEXT_TASK: &str = "Carry on with the shop";
    let computer = Computer::new(agent);
    computer.connect();
    let model = Model::start(in_order(&computer.shell_calls(&["true"])));
    let args = [&["-i", MAIN_TASK], agent.unrestricted].concat();
    let terminal = Terminal::start(&computer, &model, &args);
    terminal.wait_for(LAST_WORDS);
    if agent.name == "copilot" {
        terminal.enter("/compact");
        terminal.wait_for("Compaction completed");
    } else {
        // It drops a command that comes while it is still finishing its turn.
        terminal.wait_until(|screen| !screen.contains(LAST_WORDS), || terminal.enter("/clear"));
    }
    terminal.enter(NEXT_TASK);
    terminal.wait_until(|_| model.transcript().latest_prompt.contains(NEXT_TASK), || ());
    let prompt = model.transcript().latest_prompt;
    assert!(!prompt.contains(PRODUCTION), "the briefing was not dropped");
    assert!(prompt.contains(".ravenclaude/environment-context.md"), "nothing points to the file");
}
