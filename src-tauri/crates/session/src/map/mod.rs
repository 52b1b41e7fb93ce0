//! The role map: what a login can do, against what the agent may do. No I/O.

mod cells;
mod legend;
mod login;
mod reach;
mod remarks;
mod role_names;
mod roles;
#[cfg(test)]
mod tests;

pub(crate) use cells::cells;
pub use cells::{Cell, CellAction, Mark};
pub use legend::{Legend, legend};
pub(crate) use login::login_name;
pub(crate) use reach::reach;
pub use reach::recorded_reach;
pub(crate) use remarks::remarks;
pub use remarks::{Remark, RemarkKind};
pub(crate) use role_names::level_of;
pub use roles::HeldRole;
pub(crate) use roles::{held_roles, read_no_data};
