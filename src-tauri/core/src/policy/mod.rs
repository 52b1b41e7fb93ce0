//! What the agent may do: stages, the cautious first draft, edits and their warnings. No I/O.

mod changes;
mod draft;
mod edit;
mod lists;
mod refresh;
mod stage;
mod warnings;

pub use changes::{Change, ChangeKind, Difference};
pub use draft::{Draft, Row};
pub use edit::{Edit, List, RowEdit};
pub use lists::drafted_entry;
pub use refresh::{Refresh, Unchecked};
pub use stage::classify;
pub(crate) use warnings::warnings;

#[cfg(test)]
mod refresh_tests;
#[cfg(test)]
mod tests;
