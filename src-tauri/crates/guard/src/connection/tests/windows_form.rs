use super::*;
use crate::agents::setup::System;

/// `tests/tests/real_agents` gives that file to the real Copilot CLI, which runs this hook too.
#[test]
fn claudes_hook_on_windows_is_the_one_that_copilot_is_tested_with() {
    let mut scratch = Scratch::named("plain");
    scratch.computer.system = System::Windows;
    scratch.connect(agent_named("claude").unwrap());
    let program = scratch.root.join("apps/remit").display().to_string();
    let written = scratch.text("project/.claude/settings.local.json").replace(&program, "PROGRAM");
    assert!(written == include_str!("claude-on-windows.json"), "It is now:\n{written}");
}
