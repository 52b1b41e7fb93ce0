//! Finds secrets in text, so that Remit neither saves nor shows one. It does no I/O.
//!
//! A [`Scrubber`] gives [`Finding`]s, and each has a [`Handling`]. A clear secret is refused, and
//! nothing is saved. A doubtful one is redacted, since a wrong refusal would lock the user out.
//!
//! ```
//! use remit_scrub::{REDACTED, Scrubber};
//!
//! let scrubber = Scrubber::default();
//! assert_eq!(scrubber.findings("Password: kept in the vault"), []);
//!
//! // This may be a password, or the name of one.
//! let saved = scrubber.scrub("Password: sql-west-7").unwrap();
//! assert_eq!(saved.as_str(), format!("Password: {REDACTED}"));
//!
//! let command = format!("sqlcmd -U ann -P Walrus{}!", 2024);
//! assert!(scrubber.scrub(&command).is_err());
//! assert_eq!(scrubber.mask(&command), "sqlcmd -U ann -P [secret hidden]");
//! ```
//!
//! Each of these modules uses only those below it:
//!
//! | Module | Says |
//! |---|---|
//! | `scrubber` | What to save or show, from the detectors, this run's tokens and clients' names |
//! | `detectors` | Where a secret may stand: in a vendor's format, after a label, in a command |
//! | `assess` | Whether the value in such a place is a secret, doubtful or harmless |
//! | `labels`, `value` | Which words announce a secret; where a value ends and what it looks like |
//! | `text` | Whether a word is familiar, and whether characters are random |

mod assess;
mod client_name;
#[cfg(test)]
mod corpus;
mod detectors;
mod finding;
mod json;
mod labels;
mod scrubber;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod value;

pub use client_name::{ClientName, Mention};
pub use finding::{Finding, HIDDEN, Handling, Kind, REDACTED, ROTATE_ADVICE};
pub use scrubber::{LARGEST_TEXT, Scrubbed, Scrubber, fingerprint};
pub use token::{SeenTokens, Token};
