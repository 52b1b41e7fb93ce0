//! kubectl and helm. Their target is a context, or else the project or account of its cluster.

mod context;
pub(super) mod helm;
mod kubeconfig;
pub(super) mod kubectl;

pub(super) use context::LOCAL_CONTEXTS;
