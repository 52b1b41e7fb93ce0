//! The other forms of Claude Code's hook, and Copilot, which runs that hook too.

use remit_tests::built;
use remit_tests::sandbox::write;
use serde_json::json;

use crate::agents::{claude, copilot};
use crate::computer::Computer;
use crate::policy::{DEV, PRODUCTION, restart};

const SETTINGS: &str = ".claude/settings.local.json";
/// A test in the guard crate keeps this the same as what Remit writes.
const ON_WINDOWS: &str =
    include_str!("../../../src-tauri/crates/guard/src/connection/tests/claude-on-windows.json");

#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn copilot_still_runs_harmless_commands() {
    let computer = Computer::new(&copilot::AGENT);
    let (harmless, forbidden) = (restart(DEV), restart(PRODUCTION));
    let run = || computer.run_commands(copilot::AGENT.unrestricted, &[&harmless, &forbidden]);
    run().assert_ran(&[&harmless, &forbidden]);

    computer.remit(&["connect", "--agent", "claude", "--yes"]);
    run().assert_ran(&[&harmless]);

    let program = built("remit").display().to_string();
    write(&computer.folder.join(SETTINGS), ON_WINDOWS.replace("PROGRAM", &program));
    run().assert_ran(&[&harmless]);
}

#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn the_first_releases_hook_still_guards_and_never_allows() {
    let agent = &claude::AGENT;
    let computer = Computer::new(agent);
    let (allowed, forbidden) = (restart(DEV), restart(PRODUCTION));
    let commands = [&allowed, &forbidden];
    computer.connect();
    computer.run_commands(agent.cautious, &commands).assert_ran(&[&allowed]);

    let handler =
        json!({ "type": "command", "command": format!("{} guard", built("remit").display()) });
    let matcher = "Bash|PowerShell|Monitor|Edit|Write|MultiEdit|NotebookEdit";
    let hooks = json!({ "PreToolUse": [{ "matcher": matcher, "hooks": [handler] }] });
    write(&computer.folder.join(SETTINGS), json!({ "hooks": hooks }).to_string());
    assert_eq!(computer.status()["state"], "outdated");
    computer.run_commands(agent.cautious, &commands).assert_ran(&[]);
    computer.run_commands(agent.unrestricted, &commands).assert_ran(&[&allowed]);
}
