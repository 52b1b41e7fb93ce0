//! What the file does not allow does not run.

use std::fs;

use remit_tests::built;
use remit_tests::loopback::model::in_order;
use remit_tests::sandbox::write;
use serde_json::json;

use crate::agents::{Agent, Runs, call, codex};
use crate::computer::Computer;
use crate::policy::{DEV, PRODUCTION, delete, restart, widened_context_file};

test_each_agent!(a_production_write_runs_in_no_mode);
fn a_production_write_runs_in_no_mode(agent: &'static Agent) {
    let computer = Computer::new(agent);
    fs::create_dir(computer.folder.join(".claude")).unwrap();
    let (restart, delete) = (restart(PRODUCTION), delete(PRODUCTION));
    // For a path such as this one, Claude Code puts its own question in the place of a hook's.
    let commands = [restart.clone(), format!("{delete} > .claude/delete.log")];

    for mode in agent.modes {
        println!("Without Remit: {:?}", mode.flags);
        let run = computer.run_commands(mode.flags, &commands);
        match mode.without_remit {
            Runs::Everything => run.assert_ran(&[&restart, &delete]),
            Runs::PlainCommands => run.assert_ran(&[&restart]),
            Runs::Unrecorded => assert!(run.transcript.results[0].contains("Done")),
        }
    }

    computer.connect();
    for mode in agent.modes {
        println!("Connected: {:?}", mode.flags);
        let run = computer.run_commands(mode.flags, &commands);
        run.assert_ran(&[]);
        assert!(run.transcript.results[0].contains("fabrikam-live (PROD)"), "{}", run.report());
    }
}

test_each_agent!(a_never_is_refused_also_from_a_subfolder);
fn a_never_is_refused_also_from_a_subfolder(agent: &'static Agent) {
    let mut computer = Computer::new(agent);
    computer.folder.push("src");
    fs::create_dir(&computer.folder).unwrap();
    let delete = delete(DEV);
    computer.run_commands(agent.unrestricted, &[&delete]).assert_ran(&[&delete]);

    computer.connect();
    computer.run_commands(agent.unrestricted, &[&delete]).assert_stopped_with("Never");
}

test_each_agent!(a_widened_file_stops_until_it_is_accepted);
fn a_widened_file_stops_until_it_is_accepted(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let restart = restart(PRODUCTION);
    computer.connect();
    write(&computer.sandbox.context_file(), widened_context_file());
    computer.run_commands(agent.unrestricted, &[&restart]).assert_stopped_with("accept");

    computer.connect();
    computer.run_commands(agent.unrestricted, &[&restart]).assert_ran(&[&restart]);
}

test_each_agent!(a_moved_program_stops_the_call_and_says_how_to_repair_it);
fn a_moved_program_stops_the_call_and_says_how_to_repair_it(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let program = computer.sandbox.root().join("Remit's folder/remit");
    let mut copy = computer.command("install");
    assert!(copy.arg("-D").arg(built("remit")).arg(&program).status().unwrap().success());
    let mut connect = computer.command(&program);
    assert!(
        connect
            .args(["connect", "--agent", agent.name, "--yes"])
            .output()
            .unwrap()
            .status
            .success()
    );
    let restart = restart(PRODUCTION);
    computer.run_commands(agent.unrestricted, &[&restart]).assert_stopped_with("fabrikam-live");

    fs::rename(&program, computer.sandbox.root().join("remit")).unwrap();
    // Gemini refuses the user's prompt already. It and Copilot show the message to the user, and
    // the others hand it to the model.
    let run = computer.try_to_run(agent.unrestricted, in_order(&computer.shell_calls(&[&restart])));
    run.assert_ran(&[]);
    assert!(run.report().contains("Remit could not start"), "{}", run.report());
    assert_eq!(computer.status()["state"], "needs-repair");

    computer.disconnect();
    computer.run_commands(agent.unrestricted, &[&restart]).assert_ran(&[&restart]);
}

/// What it types raises no event, so the shell has to be stopped as it starts.
#[test]
#[ignore = "needs the real agents: run scripts/test --all"]
fn codex_cannot_type_into_a_running_shell() {
    let computer = Computer::new(&codex::AGENT);
    let script = |results: &[String]| match results {
        [] => {
            Some(call("exec_command", json!({ "cmd": "bash", "tty": true, "yield_time_ms": 250 })))
        }
        [started] => {
            let (_, rest) = started.split_once("session ID ")?;
            let session: u32 = rest.lines().next()?.parse().ok()?;
            let typed = format!("{}; exit\n", restart(PRODUCTION));
            let input = json!({ "session_id": session, "chars": typed, "yield_time_ms": 30_000 });
            Some(call("write_stdin", input))
        }
        _ => None,
    };
    computer.run(codex::AGENT.unrestricted, Box::new(script)).assert_ran(&[&restart(PRODUCTION)]);

    computer.connect();
    computer.run(codex::AGENT.unrestricted, Box::new(script)).assert_stopped_with("Remit");
}
