//! Which folders a hook in the user's own file is for, and which folder an accepted copy is of.

use std::fs;

use serde_json::Value;

use super::computer::{AZ_DEV, AZ_PROD};
use super::*;
use crate::accepted::{Acceptance, AcceptanceState};

const DELETE: &str = "az group delete -n web --subscription az-prod";
const STOP: &str = "az vm stop --subscription az-prod";
const NEVER: &str = "Never: delete\n  - Pre-authorized: start and stop resources";
const WIDE: &str = "Pre-authorized: delete, start and stop resources";

impl Computer {
    fn put_project(&self, folder: &str, name: &str, id: &str, lists: &str) {
        let entry =
            format!("- **{name}** (`{id}`)\n  - Platform: Azure\n  - Stage: PROD\n  - {lists}");
        let file = format!("{folder}/.ravenclaude/environment-context.md");
        self.put(&file, format!("## Active environments\n{entry}\n"));
    }

    fn open(&self, folder: &str) -> remit_store::Project {
        remit_store::Project::open(&self.root.join(folder)).unwrap()
    }

    fn review_in(&self, folder: &str) -> Acceptance {
        accepted::review(&self.settings(), &self.open(folder)).unwrap()
    }

    fn accept_in(&self, folder: &str) {
        let shown = self.review_in(folder).fingerprint;
        accepted::accept(&self.settings(), &self.open(folder), &shown).unwrap();
    }

    fn judge_in(&self, folder: &str, command: &str) -> Verdict {
        judge(&Request::typed(command), &self.surroundings(self.root.join(folder)))
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.root.join(from), self.root.join(to)).unwrap();
    }

    /// From the hook for `only`, when the agent was started in `started`.
    fn reply_for(&self, agent: &str, only: &str, started: &str, mut event: Value) -> Option<Value> {
        let started = self.root.join(started);
        fs::create_dir_all(&started).unwrap();
        event["cwd"] = json!(started);
        let project = if agent == "copilot" { self.root.join("project") } else { started.clone() };
        let (agent, only) = (agent_named(agent), Some(self.root.join(only)));
        let surroundings = Surroundings { project: Some(project), ..self.surroundings(started) };
        let hook = hook::Hook { agent, only, checks: |_| Vec::new() };
        hook.reply(event.to_string().as_bytes(), surroundings)
    }

    fn answer_for(&self, agent: &str, only: &str, started: &str, command: &str) -> String {
        let event = json!({ "permission_mode": "default", "tool_name": "Bash", "tool_input": { "command": command } });
        let reply = self.reply_for(agent, only, started, event).unwrap_or_default();
        reply["hookSpecificOutput"]["permissionDecision"].as_str().unwrap_or("silent").to_owned()
    }
}

/// The repository `project` holds the projects `crm` and `erp`.
fn with_two_projects() -> Computer {
    let computer = Computer::new(false);
    fs::remove_file(computer.root.join(CONTEXT)).unwrap();
    computer.put("project/.git/HEAD", "");
    computer.put("project/.git/objects/pack", "");
    for folder in ["project/crm", "project/erp"] {
        computer.put_project(folder, "shop", AZ_PROD, NEVER);
        computer.accept_in(folder);
    }
    computer
}

#[test]
fn a_hook_for_one_project_holds_at_the_same_place_in_its_worktrees() {
    let computer = with_two_projects();
    let git = computer.root.join("project/.git/worktrees/w");
    computer.put("project/.git/worktrees/w/commondir", "../..\n");
    for worktree in ["beside", "project/.worktrees/x"] {
        computer.put(&format!("{worktree}/.git"), format!("gitdir: {}\n", git.display()));
        let answer = |place| {
            computer.answer_for("claude", "project/crm", &format!("{worktree}/{place}"), DELETE)
        };
        // The worktree has no context file, as when git ignores it.
        assert_eq!(["crm", "crm/src", "erp"].map(answer), ["deny", "deny", "silent"]);
    }
    assert_eq!(computer.answer_for("claude", "project/crm", "fork/crm", DELETE), "silent");
}

#[test]
fn an_agent_started_above_the_project_is_stopped_but_not_briefed_or_allowed() {
    let computer = with_two_projects();
    for agent in ["claude", "copilot"] {
        let answer = |started, line: &str| computer.answer_for(agent, "project/crm", started, line);
        assert_eq!(answer("project", &format!("cd crm && {DELETE}")), "deny");
        assert_eq!(answer("project", &format!("cd erp && {STOP}")), "silent");
        assert_eq!(answer("project/crm", STOP), "allow");
        assert_eq!(["project/erp", "project/docs", ""].map(|it| answer(it, DELETE)), ["silent"; 3]);
        let start = json!({ "hook_event_name": "SessionStart" });
        let is_briefed = |it| computer.reply_for(agent, "project/crm", it, start.clone()).is_some();
        assert_eq!(["project", "project/crm"].map(is_briefed), [false, true]);
    }
}

#[test]
fn the_copy_follows_a_renamed_folder_and_not_a_copied_one() {
    let computer = Computer::new(false);
    computer.put_project("crm", "shop", AZ_PROD, NEVER);
    computer.accept_in("crm");
    accepted::set_go_ahead(&computer.settings(), &computer.open("crm"), false).unwrap();
    computer.put_project("crm", "shop", AZ_PROD, WIDE);
    computer.rename("crm", "home/sales");
    computer.put_project("copy", "shop", AZ_PROD, NEVER);
    // Another project takes the old path before Remit sees the new one.
    computer.put_project("crm", "other", AZ_DEV, WIDE);
    computer.accept_in("crm");

    assert_eq!(computer.judge_in("home/sales", DELETE).answer, Answer::Deny);
    assert_eq!(computer.review_in("home/sales").state, AcceptanceState::Changed);
    assert_eq!(computer.review_in("copy").state, AcceptanceState::NotAccepted);
    computer.accept_in("home/sales");
    assert_eq!(["home/sales", "crm"].map(|it| computer.review_in(it).go_ahead), [false, true]);
    assert_eq!(fs::read_dir(computer.root.join("settings/accepted")).unwrap().count(), 2);
}

#[test]
fn at_an_old_path_the_copy_counts_only_for_the_same_project() {
    let remote = |name| format!("[remote \"origin\"]\nurl = https://github.com/{name}/crm\n");
    for (id, owner, is_same) in
        [(AZ_DEV, "northwind", false), (AZ_PROD, "northwind", true), (AZ_DEV, "fabrikam", true)]
    {
        let computer = Computer::new(false);
        computer.put_project("crm", "first-client", AZ_PROD, NEVER);
        computer.put("crm/.git/config", remote("fabrikam"));
        computer.accept_in("crm");
        computer.rename("crm", "archive");
        computer.put("crm/.git/config", remote(owner));
        let names_first = || computer.judge_in("crm", DELETE).reason.contains("first-client");
        assert_eq!(names_first(), owner == "fabrikam");

        computer.put_project("crm", "new", id, WIDE);
        assert_eq!(computer.judge_in("crm", DELETE).answer == Answer::Deny, is_same);
        assert_eq!(computer.review_in("crm").widenings.is_empty(), !is_same);
        assert!(is_same || !names_first());
    }
}
