//! `remit guard`. A hook that fails lets the command through, and exit code 2 blocks every
//! command, so this always exits 0.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;

use remit_guard::hook::{self, Hook};
use remit_guard::{Surroundings, agent_named};
use remit_process::Machine;
use remit_session::settings::FolderSettings;
use remit_store::{ClaudeHome, Project, Settings};

/// Read before clap, which exits 2 on an argument that it does not know.
pub(crate) fn is_requested() -> bool {
    let arguments: Vec<_> = std::env::args_os().skip(1).filter(|it| it != "--json").collect();
    match &arguments[..] {
        [_, only] if only == "--help" || only == "-h" => false,
        all => all.first().is_some_and(|first| first == "guard"),
    }
}

pub(crate) fn run() {
    // A panic's message may quote the command, which may hold a secret.
    std::panic::set_hook(Box::new(|_| {}));
    let hook = Hook {
        agent: value_of("--agent").and_then(|name| agent_named(name.to_str()?)),
        only: value_of("--only").map(Into::into),
        checks: |folder| recommended_checks(folder).unwrap_or_default(),
    };
    let mut event = Vec::new();
    // Whatever arrived before an error is still judged.
    let _ = io::stdin().take(hook::LARGEST_EVENT as u64 + 1).read_to_end(&mut event);
    if let Some(reply) = hook.reply(&event, Surroundings::inherited(hook.agent())) {
        let _ = writeln!(io::stdout(), "{reply}");
    }
}

fn value_of(flag: &str) -> Option<OsString> {
    std::env::args_os().skip_while(|argument| argument != flag).nth(1)
}

/// The scan reads files, and starts no program.
fn recommended_checks(folder: &Path) -> Option<Vec<String>> {
    let project = Project::open(folder).ok()?;
    let own = FolderSettings::read(&Settings::of_user(), &project).unwrap_or_default().commands;
    let (machine, home) = (Machine::without_login_shell(), ClaudeHome::default());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
    let scan = runtime.block_on(remit_scan::scan(&project, &machine, &home, &own));
    Some(scan.workflow.steps.into_iter().map(|step| step.command).collect())
}
