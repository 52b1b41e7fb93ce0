//! Which az Remit finds when its search is not pinned.
//!
//! Every test has a fake in `~/.local/bin`, which is searched before the system's folders, and
//! keeps those off the PATH. So a real az cannot win.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use remit_tests::Sandbox;
use remit_tests::sandbox::{quoted, write};

use crate::support::{az_and_gh, remit};

/// A signed-out az that records which one it is.
pub fn plant(sandbox: &Sandbox, folder: &Path, label: &str) -> PathBuf {
    let record = quoted(sandbox.root().join("found").display());
    sandbox.install(&folder.join("az"), &format!("echo -n {label} > {record}; echo '[]'"));
    folder.to_owned()
}

fn unpinned() -> Sandbox {
    let sandbox = Sandbox::new();
    plant(&sandbox, &sandbox.home().join(".local/bin"), "home");
    sandbox.remove_env("REMIT_CLI_PATH");
    sandbox.add_env([("PATH", sandbox.bin().display().to_string())]);
    sandbox
}

/// A login shell whose start-up files run `before`, and add a folder with an az to the PATH.
pub fn with_login_shell(before: &str, after: &str) -> Sandbox {
    let sandbox = unpinned();
    let folder = quoted(plant(&sandbox, &sandbox.root().join("from shell"), "shell").display());
    let shell = sandbox.root().join("shell");
    let body = format!("{before}\nPATH=$PATH:{folder} /bin/sh -c \"${{@: -1}}\"\n{after}");
    sandbox.install(&shell, &body);
    sandbox.add_env([("SHELL", shell.display().to_string())]);
    sandbox
}

#[track_caller]
pub fn found(sandbox: &Sandbox) -> String {
    remit(sandbox, "discover --yes --only az").exits(0).says("Nobody is signed in");
    fs::read_to_string(sandbox.root().join("found")).unwrap()
}

#[test]
fn the_inherited_path_then_the_login_shells_then_the_usual_folders() {
    let sandbox = with_login_shell("", "");
    plant(&sandbox, &sandbox.bin(), "inherited");
    assert_eq!(found(&sandbox), "inherited");
    fs::remove_file(sandbox.bin().join("az")).unwrap();
    assert_eq!(found(&sandbox), "shell");
    fs::remove_file(sandbox.root().join("from shell/az")).unwrap();
    assert_eq!(found(&sandbox), "home");
}

#[test]
fn a_noisy_login_shell_is_still_understood() {
    let noise = r"printf 'Welcome\nPATH=/nowhere\n\033[1m\377'; echo oops >&2";
    assert_eq!(found(&with_login_shell(noise, "echo logout; exit 1")), "shell");
}

#[test]
fn a_daemon_that_keeps_the_login_shells_output_open_costs_nothing() {
    let daemon = r#"/usr/bin/setsid /bin/sh -c ': > ~/detached; exec /bin/sleep 600' & started $!
        until [[ -e ~/detached ]]; do :; done"#;
    assert_eq!(found(&with_login_shell(daemon, "")), "shell");
}

#[test]
fn real_shells_give_the_path_that_their_start_up_files_set() {
    // The whole PATH, so that the system's own start-up files cannot bring in a real az.
    let set = "PATH=~/'from shell'";
    let set_in_csh = r#"setenv PATH "${HOME}/from shell""#;
    for (shell, file, text) in [
        ("bash", ".bash_profile", set),
        ("bash", ".bash_profile", &format!(r#"{set}; trap 'echo "$BASH_COMMAND"' DEBUG"#)),
        ("bash", ".bash_profile", &format!("{set}; [[ $- != *i* ]] || exec /bin/sh")),
        ("dash", ".profile", set),
        ("zsh", ".zprofile", set),
        ("zsh", ".zshrc", &format!("{set}; echo Welcome; /bin/sleep 600 &")),
        ("fish", ".config/fish/config.fish", "status is-interactive; and set PATH ~/'from shell'"),
        ("tcsh", ".tcshrc", set_in_csh),
        ("tcsh", ".login", set_in_csh),
    ] {
        let shell = format!("/usr/bin/{shell}");
        assert!(Path::new(&shell).exists(), "{shell} is missing: run scripts/test");
        let sandbox = unpinned();
        plant(&sandbox, &sandbox.home().join("from shell"), "shell");
        write(&sandbox.home().join(file), format!("{text}\n"));
        sandbox.add_env([("SHELL", &shell)]);
        assert_eq!(found(&sandbox), "shell", "{shell}: {text}");
    }
}

#[test]
fn a_login_shell_that_hangs_or_fails_is_passed_over_and_ended() {
    for start_up in ["/bin/sleep 600 & started $!; wait", "exit 1"] {
        let sandbox = with_login_shell(start_up, "");
        assert_eq!(found(&sandbox), "home");
        assert_eq!(sandbox.running_children(), [0; 0]);
    }
}

#[test]
fn a_login_shell_that_hangs_only_when_interactive_is_asked_as_a_script() {
    let sandbox = with_login_shell("[[ $2 != -i ]] || { /bin/sleep 600 & started $!; wait; }", "");
    assert_eq!(found(&sandbox), "shell");
    assert_eq!(sandbox.running_children(), [0; 0]);
}

#[test]
fn nothing_starts_from_the_project_or_a_relative_entry() {
    let sandbox = with_login_shell("", "");
    let tools = plant(&sandbox, &sandbox.project().join("tools"), "project");
    plant(&sandbox, &sandbox.project(), "project");
    plant(&sandbox, &sandbox.root().join("sibling"), "relative");
    sandbox.install(&tools.join("printenv"), "");
    let linked_folder = sandbox.root().join("linked");
    symlink(&tools, &linked_folder).unwrap();
    symlink(tools.join("az"), sandbox.bin().join("az")).unwrap();

    let absolute = [tools, linked_folder, sandbox.bin()].map(|it| it.display().to_string());
    sandbox.add_env([("PATH", format!(".::tools:../sibling:{}", absolute.join(":")))]);
    let label = found(&sandbox);
    assert!(!sandbox.calls().iter().any(|call| call.starts_with("printenv")));
    assert_eq!(label, "shell");
}

#[test]
fn a_pinned_search_looks_nowhere_else_and_says_why_it_refuses_the_project() {
    let sandbox = with_login_shell("", "");
    plant(&sandbox, &sandbox.bin(), "inherited");
    let tools = plant(&sandbox, &sandbox.project().join("tools"), "project");
    sandbox.add_env([("REMIT_CLI_PATH", tools.display().to_string())]);
    let ran = remit(&sandbox, "discover --yes --json").exits(0).says("inside the project folder");
    assert_eq!(az_and_gh(&ran.json()), ["not-installed"; 2]);
    assert_eq!(sandbox.calls(), [""; 0]);
}
