pub mod fake;
pub mod loopback;
pub mod sandbox;

pub use sandbox::{Sandbox, built};
