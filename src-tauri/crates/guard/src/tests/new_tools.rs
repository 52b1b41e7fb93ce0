//! What must still hold when a program that runs other programs becomes a tool.

use super::computer::AZ_PROD;
use super::*;
use crate::tools::{Effects, TOOLS};

/// The real tools, and two that take every call of theirs for local.
fn with_kubectl_and_git() -> Tools {
    static KUBECTL: Tool = Tool::new("kubectl", |_| Effects::default());
    static GIT: Tool = Tool::new("git", |_| Effects::default());
    Tools([TOOLS.0, &[&KUBECTL, &GIT]].concat().leak())
}

fn reason(command: &str) -> String {
    let computer = Computer::new(false);
    let request = Request::typed(&command.replace("$AZ_PROD", AZ_PROD));
    let surroundings = computer.surroundings(computer.root.join("project"));
    judge_with(with_kubectl_and_git(), &request, &surroundings).reason
}

#[test]
fn a_call_inside_a_tools_arguments_is_still_found() {
    for command in [
        "kubectl exec web -- az group delete -n a --subscription $AZ_PROD",
        "kubectl exec web -- sh -c 'az group delete -n a --subscription $AZ_PROD'",
        "git rebase -x 'az group delete -n a --subscription $AZ_PROD' main",
        "git submodule foreach az group delete -n a --subscription $AZ_PROD",
        "ssh host 'kubectl exec web -- az group delete -n a --subscription $AZ_PROD'",
    ] {
        assert!(reason(command).contains("az-prod (PROD) forbids"), "{command}");
    }
    assert_eq!(
        reason("git commit -m 'az group delete -n a'"),
        "This git call is help, or stays on this computer."
    );
}

#[test]
fn one_tool_can_still_change_anothers_default() {
    assert!(reason("gh pr create -f").contains("is pre-authorized"));
    let changed = reason("git remote set-url origin git@github.com:fabrikam/crm; gh pr create -f");
    assert!(changed.contains("the same command changes the default"), "{changed}");
}

#[test]
fn a_tool_can_still_change_a_protected_file() {
    assert!(reason("git checkout -- .ravenclaude").contains("may change the context file"));
}
