//! What the agent may do: stages, the cautious first draft, edits and their warnings. No I/O.

mod area;
mod changes;
mod choice;
mod derive;
mod edit;
mod facts;
mod findings;
mod lists;
mod refresh;
mod retype;
mod roles;
mod row_edit;
mod spread;
mod state;
mod traces;
mod warnings;

pub use area::Area;
pub use changes::{Change, ChangeKind};
pub(crate) use choice::Choices;
pub use edit::Edit;
pub use facts::Difference;
pub use lists::drafted_entry;
pub(crate) use lists::labels;
pub use refresh::{Refresh, Unchecked};
pub(crate) use roles::{ListedRole, claims, claims_more, place, role_field, without_addresses};
pub use row_edit::{EntryEdit, List};
pub use state::{Draft, Row};
pub(crate) use warnings::{role_permits, warnings};

#[cfg(test)]
mod tests;
