//! The hook's command line, in real shells.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use super::*;
use crate::agents::setup::WorkingFolder;

/// The exit code, and what was printed, when `agent` works in `folder`.
fn run(scratch: &Scratch, shell: &[&str], agent: &'static Agent, folder: &str) -> (i32, String) {
    let text = test_command(agent, &scratch.project, &scratch.computer).unwrap().pop().unwrap();
    let program = scratch.computer.program().unwrap().path();
    let hidden = program.with_extension("hidden");
    let (folder, is_gone) = folder.strip_suffix(", gone").map_or((folder, false), |it| (it, true));
    if is_gone {
        fs::rename(program, &hidden).unwrap();
    }
    let folder = scratch.root.join(folder);
    fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(shell[0]);
    command
        .args(&shell[1..])
        .arg("-c")
        .arg(text)
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .env("HOME", scratch.root.join("home"));
    command.envs([
        ("POWERSHELL_TELEMETRY_OPTOUT", "1"),
        ("POWERSHELL_UPDATECHECK", "Off"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ]);
    match agent.setup.working_folder {
        WorkingFolder::Current => command.current_dir(&folder),
        WorkingFolder::Variable(name) => command.current_dir("/").env(name, &folder),
        WorkingFolder::InEvent => command.current_dir(
            folder.ancestors().find(|it| it.join(".git").exists()).unwrap_or("/".as_ref()),
        ),
    };
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _ = write!(child.stdin.take().unwrap(), "{}", json!({ "cwd": folder }));
    let output = child.wait_with_output().unwrap();
    if is_gone {
        fs::rename(&hidden, program).unwrap();
    }
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// Odd paths stay text, and a missing program stops calls in its own project only.
fn check(shell: &[&str], system: System, agent: &'static Agent) {
    // PowerShell takes a backslash for a separator on any system.
    let odd = if system == System::Windows { ODD.replace('\\', "") } else { ODD.to_owned() };
    let mut scratch = Scratch::named(&odd);
    scratch.computer.system = system;
    scratch.connect(agent);
    let call = format!("guard\n--agent\n{}\n", agent.name);
    assert_eq!(run(&scratch, shell, agent, "project"), (0, call.clone()), "{shell:?}");
    let (code, message) = run(&scratch, shell, agent, "project, gone");
    assert!(
        code == 2
            && message.contains("connect again")
            && message.contains(agent.setup.project_file),
        "{shell:?} {message}"
    );

    if let Some(field) = agent.setup.reason_field {
        let printed: Value = serde_json::from_str(message.lines().next().unwrap()).unwrap();
        assert!(printed[field].as_str().unwrap().contains("connect again"));
    }

    scratch.track_file_of(agent);
    scratch.connect(agent);
    let only = format!("{call}--only\n{}\n", scratch.project.folder().display());
    assert_eq!(run(&scratch, shell, agent, "project"), (0, only), "{shell:?}");
    let codes = ["project, gone", "project/app, gone", "project-2, gone"]
        .map(|it| run(&scratch, shell, agent, it).0);
    assert_eq!(codes, [2, 2, 0], "{shell:?} {}", agent.name);

    if system == System::Unix {
        scratch.git("project", "commit -q -m first");
        scratch.git("project", "worktree add -q ../worktree");
        assert_eq!(run(&scratch, shell, agent, "worktree/app, gone").0, 2, "{}", agent.name);
    }
}

#[test]
fn the_unix_form_holds_in_sh_and_in_each_login_shell_that_is_installed() {
    AGENTS.iter().for_each(|agent| check(&["sh"], System::Unix, agent));
    check(&["bash"], System::Unix, agent("copilot"));
    for shell in ["bash", "zsh", "fish"].iter().filter_map(|name| which::which(name).ok()) {
        check(&[shell.to_str().unwrap()], System::Unix, agent("codex"));
    }
}

#[test]
#[ignore = "needs the real PowerShell: run scripts/test --all"]
fn the_windows_form_holds_in_powershell() {
    let pwsh = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../target/tools/powershell/bin/pwsh");
    let shell = ["unshare", "--net", "--map-root-user", pwsh, "-NoProfile"];
    for agent in ["claude", "copilot", "codex"].map(agent) {
        check(&shell, System::Windows, agent);
    }
}

/// Gemini CLI replaces `$HOME` and `${A:-b}` anywhere in its settings.
#[test]
fn no_path_reads_as_a_variable() {
    for system in [System::Unix, System::Windows] {
        let mut scratch = Scratch::new();
        scratch.computer.system = system;
        scratch.connect(agent("gemini"));
        let text = scratch.text(&file_of(agent("gemini")));
        assert!(text.contains("HOME") && !text.contains("$HOME") && !text.contains("${"), "{text}");
    }
}
