//! What the agent may do: stages, the cautious first draft, edits and their warnings. No I/O.

mod area;
mod changes;
mod choice;
mod copy_lists;
mod derive;
mod edit;
mod entry_edit;
mod facts;
mod findings;
mod leftover_names;
mod list_edit;
mod proposal;
mod refresh;
mod retype;
mod roles;
mod state;
mod warnings;

pub use area::Area;
pub use changes::{Change, ChangeKind};
pub(crate) use choice::ChoiceLog;
pub use edit::Edit;
pub use entry_edit::{EntryEdit, List};
pub use facts::Difference;
pub use proposal::drafted_entry;
pub(crate) use proposal::labels;
pub use refresh::{Refresh, UncheckedEntry};
pub(crate) use roles::{ListedRole, claims, claims_more, place, role_field, without_addresses};
pub use state::{Draft, DraftEntry};
pub(crate) use warnings::{role_permits, warnings};

#[cfg(test)]
mod tests;
