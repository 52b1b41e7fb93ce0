//! `remit guard`. A hook that fails lets the command through, and exit code 2 blocks every
//! command, so this always exits 0.

use std::io::{self, Read, Write};

use remit_guard::{CLAUDE_CODE, Surroundings, hook};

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
    let mut event = Vec::new();
    // Whatever arrived before an error is still judged.
    let _ = io::stdin().take(hook::LARGEST_EVENT as u64 + 1).read_to_end(&mut event);
    let verdict = hook::verdict(CLAUDE_CODE, &event, Surroundings::inherited(CLAUDE_CODE));
    if let Some(answer) = CLAUDE_CODE.format_answer(&verdict) {
        let _ = writeln!(io::stdout(), "{answer}");
    }
}
