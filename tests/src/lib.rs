pub mod fake;
pub mod loopback;
pub mod sandbox;
pub mod window;

pub use sandbox::{Sandbox, built};
pub use window::Window;
