//! A day's work in the project's own repository, from discovery to the hook.

use std::fs::File;

use remit_tests::Sandbox;
use remit_tests::fake::{self, Gh};
use remit_tests::sandbox::write;
use serde_json::{Value, json};

use crate::support::remit;

const EVERYDAY: [&str; 10] = [
    "gh pr list",
    "gh pr checks 12",
    "gh run view 34 --log-failed",
    "gh pr create --fill",
    "gh pr comment 12 --body Fixed",
    "gh pr update-branch 12",
    "gh issue create --title Typo --body Here",
    "gh issue close 7",
    "gh pr merge 12 --squash",
    "gh run rerun 34",
];
const OCCASIONAL: [&str; 4] = [
    "gh workflow run deploy.yml",
    "gh release create v1",
    "gh repo edit --description New",
    "gh pr create --fill --repo fabrikam/other",
];

/// With the file that discovery drafts, unedited.
fn drafted_for(remote: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    fake::gh(&sandbox, Gh::SignedIn);
    sandbox.add_remote(&format!("git@github.com:{remote}.git"));
    remit(&sandbox, "discover --yes --save").exits(0);
    sandbox
}

fn asking<'a>(sandbox: &Sandbox, commands: &[&'a str]) -> Vec<&'a str> {
    let asks = |command: &&str| {
        let event = json!({
            "cwd": sandbox.project(),
            "hook_event_name": "PreToolUse",
            "tool_name": "Bash",
            "tool_input": { "command": command },
        });
        let file = sandbox.root().join("event");
        write(&file, event.to_string());
        let output = sandbox.command(&["guard"]).stdin(File::open(file).unwrap()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let reply: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let answer = &reply["hookSpecificOutput"]["permissionDecision"];
        assert_ne!(answer, "deny", "{command}");
        answer == "ask"
    };
    commands.iter().copied().filter(asks).collect()
}

#[test]
fn of_ten_everyday_commands_only_merging_and_a_workflow_ask() {
    // An admin of one that deploys to production, and a writer of one that deploys nowhere.
    for (remote, stage) in [("fabrikam/crm", "prod"), ("fabrikam/docs", "unclassified")] {
        let sandbox = drafted_for(remote);
        assert_eq!(asking(&sandbox, &EVERYDAY), ["gh pr merge 12 --squash", "gh run rerun 34"]);
        assert_eq!(asking(&sandbox, &OCCASIONAL), OCCASIONAL);
        assert_eq!(remit(&sandbox, "show --json").json()["environments"][0]["stage"], stage);
    }
}

#[test]
fn where_the_login_only_reads_every_write_asks() {
    assert_eq!(asking(&drafted_for("northwind/site"), &EVERYDAY), EVERYDAY[3..]);
}

#[test]
fn a_remote_behind_an_ssh_alias_is_the_projects_own() {
    let sandbox = Sandbox::new();
    fake::gh(&sandbox, Gh::SignedIn);
    sandbox.add_remote("git@github.com-work:fabrikam/crm.git");
    write(&sandbox.home().join(".ssh/config"), "Host github.com-work\n  HostName github.com\n");
    write(&sandbox.project().join(".git/HEAD"), "ref: refs/heads/fix/login\n");
    remit(&sandbox, "discover --yes --save").exits(0);
    let commands = ["gh pr create --fill", "git push", "git push -u origin HEAD:main"];
    assert_eq!(asking(&sandbox, &commands), commands[2..]);
}
