//! `remit`: what the window can do, for scripts and hooks. It holds no rules of its own.
//!
//! Each subcommand is a module, which calls the other crates and prints through a [`Printer`], so
//! that secrets are masked. Data goes to stdout, and progress to stderr. For example,
//! `remit check notes.md --json` prints its findings, and exits 1 if there are any.

mod activity;
mod check;
mod connect;
mod discover;
mod guard;
mod print;
mod scan;
mod show;
mod stop;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use print::Printer;
use remit_process::Machine;

/// The scan makes many small strings on several threads. See docs/performance.md.
#[cfg(not(target_os = "macos"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(
    version,
    about = "See what your cloud logins can do, and record what an AI coding agent may do with them"
)]
#[command(after_help = "Exit codes: 0 success, 1 a finding or refusal, 2 an error.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run read-only commands of the cloud CLIs and print a draft
    Discover(discover::Options),
    /// Print a project's saved file as a table
    Show {
        /// The project's folder
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Accept the saved file, and install an agent's hook
    Connect(connect::ConnectOptions),
    /// Remove the hook, leaving the agent's files as they were
    Disconnect(connect::DisconnectOptions),
    /// List what agents did in a project's environments
    Activity(activity::Options),
    /// Report what an agent has to work with in a project
    Scan(scan::Options),
    /// Look for secrets in a file
    Check {
        /// A text file of up to 16 MiB
        file: PathBuf,
    },
    /// The hook that `connect` installs: it answers an agent's event from the saved file
    Guard,
}

/// How a command that did not fail ended.
enum Outcome {
    Success,
    FindingOrRefusal,
}

fn main() -> ExitCode {
    if guard::is_requested() {
        guard::run();
        return ExitCode::SUCCESS;
    }
    run()
}

#[tokio::main]
async fn run() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let machine = match &command {
        Command::Scan(options) if !options.lsp => Machine::without_login_shell(),
        _ => Machine::default(),
    };
    let printer = Printer { scrubber: machine.scrubber(), json };
    let outcome = match command {
        Command::Discover(options) => discover::run(&options, &machine, &printer).await,
        Command::Show { dir } => show::run(&dir, &printer),
        Command::Connect(options) => connect::connect(&options, &printer),
        Command::Disconnect(options) => connect::disconnect(&options, &printer),
        Command::Activity(options) => activity::run(&options, &printer),
        Command::Scan(options) => scan::run(&options, &machine, &printer).await,
        Command::Check { file } => check::run(&file, &printer),
        Command::Guard => {
            guard::run();
            Ok(Outcome::Success)
        }
    };
    machine.shut_down().await;
    match outcome {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::FindingOrRefusal) => ExitCode::from(1),
        Err(error) => {
            printer.problem(&error);
            ExitCode::from(2)
        }
    }
}
