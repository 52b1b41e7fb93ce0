//! Asking real language servers what they can do for a project.

mod model;

use std::path::Path;

use tokio_util::sync::CancellationToken;

pub use model::{Answer, Feature, Plan, Report, Row, StackReport, Status, Target};

use super::inventory::{DeclaredServer, LspSettings};
use crate::process::{Consent, Machine};

/// The tick that lets language servers start, as [`Consent`] names it.
pub const CONSENT: &str = crate::process::LANGUAGE_SERVERS;

/// What [`probe`] would start. Starts no server itself.
pub async fn plan(
    _machine: &Machine,
    _project: &Path,
    _targets: &[Target],
    _settings: &LspSettings,
    _declared: &[DeclaredServer],
) -> Vec<Plan> {
    Vec::new()
}

/// The report before consent. Reads nothing.
pub fn unprobed(
    _targets: &[Target],
    settings: &LspSettings,
    _declared: &[DeclaredServer],
) -> Report {
    let (status, reason) = match settings.enabled {
        true => (Status::Unavailable, "not probed"),
        false => (Status::Disabled, "lsp.enabled is false"),
    };
    let row = |feature: Feature| Row {
        feature,
        status,
        use_case: feature.use_case(),
        reason: Answer::unavailable(feature, reason).reason,
        stacks: Vec::new(),
    };
    Report { features: Feature::ALL.map(row).into(), stacks: Vec::new() }
}

/// Without [`CONSENT`] this is [`unprobed`]. `project` is a real path.
pub async fn probe(
    _machine: &Machine,
    _consent: &Consent,
    _project: &Path,
    targets: &[Target],
    settings: &LspSettings,
    declared: &[DeclaredServer],
    _cancel: &CancellationToken,
) -> Report {
    unprobed(targets, settings, declared)
}
