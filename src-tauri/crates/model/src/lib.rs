//! The vocabulary: environment, identity, role, stage, access and action. No I/O.

mod access;
mod action;
pub mod ansi;
mod classifier;
mod engagement;
mod environment;
mod error;
mod lock;
mod pattern;
pub mod platforms;
mod role;
mod stage;
pub mod table;
mod text;
pub mod wording;

pub use access::{Access, Beyond, Certainty, Reach};
pub use action::{Action, ActionId, CatalogueAction, Platform, Tier, common};
pub use classifier::{classify, sounds_like_production};
pub use engagement::{Engagement, Entry, Named};
pub use environment::Environment;
pub use error::{Error, ErrorKind, Result};
pub use lock::lock;
pub use pattern::is_one_of;
pub use platforms::{platform, platforms};
pub use role::{Role, Via};
pub use stage::{Classification, Sign, Stage};
pub use text::{host_and_path, in_words, is_guid, plain};
