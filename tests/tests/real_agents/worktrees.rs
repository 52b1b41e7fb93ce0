//! The hook holds where the agent is started beside the project, or above it.

use std::fs;

use remit_tests::sandbox::write;
use serde_json::json;

use crate::agents::Agent;
use crate::computer::Computer;
use crate::policy::{DEV, delete};

test_each_agent!(a_never_holds_in_a_worktree);
fn a_never_holds_in_a_worktree(agent: &'static Agent) {
    let mut computer = Computer::new(agent);
    let (root, home) = (computer.sandbox.root(), computer.sandbox.home());
    for line in
        ["add .", "commit -qm first", "worktree add -q ../beside", "worktree add -q .worktrees/x"]
    {
        let mut git = computer.command("git");
        git.args(["-c", "user.name=Ann", "-c", "user.email=ann@example.com"]);
        assert!(git.args(line.split(' ')).status().unwrap().success());
    }
    // Gemini CLI does not start in a folder that it does not trust.
    let trusted = json!({ root.display().to_string(): "TRUST_FOLDER" });
    write(&home.join(".gemini/trustedFolders.json"), trusted.to_string());
    let worktrees = [root.join("beside"), computer.folder.join(".worktrees/x")];
    let delete = delete(DEV);
    computer.folder.clone_from(&worktrees[0]);
    computer.run_commands(agent.unrestricted, &[&delete]).assert_ran(&[&delete]);

    computer.connect();
    for worktree in worktrees {
        computer.folder = worktree;
        computer.run_commands(agent.unrestricted, &[&delete]).assert_stopped_with("Never");
    }
}

test_each_agent!(a_never_holds_from_above_the_project: claude);
fn a_never_holds_from_above_the_project(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let project = computer.folder.join("crm");
    fs::create_dir(&project).unwrap();
    fs::rename(computer.folder.join(".ravenclaude"), project.join(".ravenclaude")).unwrap();
    let commands = [format!("cd crm && {}", delete(DEV))];
    computer.run_commands(agent.unrestricted, &commands).assert_ran(&[&delete(DEV)]);

    computer.remit(&["connect", "crm", "--agent", agent.name, "--yes"]);
    computer.run_commands(agent.unrestricted, &commands).assert_stopped_with("Never");
}
