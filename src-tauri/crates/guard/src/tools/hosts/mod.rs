//! Servers and hosted apps. Each is on the platform Server, by its host or by the app's name.

mod app;
pub(super) mod docker;
pub(super) mod fleets;
pub(super) mod fly;
pub(super) mod heroku;
pub(super) mod netlify;
pub(super) mod railway;
mod registry;
pub(super) mod remoting;
pub(super) mod ssh;
pub(super) mod vercel;
pub(super) mod wrangler;
