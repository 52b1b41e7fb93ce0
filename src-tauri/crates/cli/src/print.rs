//! All output passes through here, and so through the scrubber.

use std::io::{self, IsTerminal, Write};

use remit_model::{Error, ErrorKind, Result};
use remit_scrub::Scrubber;
use serde::Serialize;

pub(crate) struct Printer {
    pub scrubber: Scrubber,
    pub json: bool,
}

impl Printer {
    pub(crate) fn text(&self, text: &str) -> Result<()> {
        to_stdout(self.scrubber.mask(text).trim_end())
    }

    pub(crate) fn data(&self, value: &impl Serialize) -> Result<()> {
        to_stdout(&self.scrubber.mask_json_text(value))
    }

    pub(crate) fn progress(&self, text: &str) {
        let _ = writeln!(io::stderr(), "{}", self.scrubber.mask(text));
    }

    /// False without a terminal.
    pub(crate) fn confirm(&self, question: &str) -> bool {
        if !io::stdin().is_terminal() {
            return false;
        }
        self.progress(&format!("{question} [y/N]"));
        let typed = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        ["y", "yes"].contains(&typed.trim().to_lowercase().as_str())
    }

    pub(crate) fn problem(&self, error: &Error) {
        self.progress(&format!("remit: {error}"));
        error.hint.iter().for_each(|hint| self.progress(hint));
    }
}

fn to_stdout(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` has all it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("Could not print the result: {error}.")))
        }
        _ => Ok(()),
    }
}
