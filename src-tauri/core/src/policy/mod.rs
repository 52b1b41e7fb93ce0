//! What the agent may do: stages, the cautious first draft, edits and their warnings. No I/O.

mod draft;
mod edit;
mod lists;
mod stage;
mod warnings;

pub use draft::{Draft, Row};
pub use edit::{Edit, List, RowEdit};
pub use lists::drafted_entry;
pub use stage::classify;
pub(crate) use warnings::warnings;

#[cfg(test)]
mod tests;
