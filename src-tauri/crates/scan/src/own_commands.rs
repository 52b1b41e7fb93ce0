//! Changing the commands that the user entered.

use remit_model::{Error, ErrorKind, Result, plain};
use remit_scrub::{Handling, Scrubber};
use serde::Deserialize;

use super::OwnCommand;

const LONGEST: usize = 1000;
const MOST: usize = 50;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum OwnEdit {
    /// Entering a command again changes its purpose.
    Add(OwnCommand),
    Remove {
        command: String,
    },
}

impl OwnEdit {
    /// The list after the edit. It is stored as it is, so it takes no secret.
    pub fn applied(&self, commands: &[OwnCommand], scrubber: &Scrubber) -> Result<Vec<OwnCommand>> {
        let without = |text: &str| {
            Vec::from_iter(commands.iter().filter(|it| plain(&it.command) != text).cloned())
        };
        match self {
            Self::Remove { command } => Ok(without(&plain(command))),
            Self::Add(OwnCommand { command, purpose }) => {
                let command = checked(command, scrubber)?;
                let mut commands = without(&command);
                if commands.len() >= MOST {
                    return Err(Error::bad_input(format!("The limit is {MOST} commands.")));
                }
                commands.push(OwnCommand { command, purpose: *purpose });
                Ok(commands)
            }
        }
    }
}

fn checked(typed: &str, scrubber: &Scrubber) -> Result<String> {
    if typed.chars().count() > LONGEST {
        let message = format!("The limit for a command is {LONGEST} characters.");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let command = plain(typed);
    if command.is_empty() || typed.trim().contains(['\n', '\r']) {
        return Err(Error::bad_input("Enter one command, on one line."));
    }
    match scrubber.findings(&command).iter().find(|found| found.action == Handling::Refuse) {
        None => Ok(command),
        Some(found) => {
            let message =
                format!("The command was not kept: it holds {}.", found.kind.description());
            Err(Error::new(ErrorKind::Secret, message).hint(
                "Take the secret out. If it is real, have it rotated: it may have been seen.",
            ))
        }
    }
}
