//! The real az and gh, signed in to loopback servers.

mod aws;
mod azure;
mod gcloud;
mod github;
mod servers;
#[path = "../cli/support.rs"]
mod support;
mod window;
