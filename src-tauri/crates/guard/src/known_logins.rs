//! Where discovery saw a login lead, for a login whose own settings do not say.
//!
//! An AWS profile with plain keys names no account, and its name proves nothing: `default` is
//! another account on each computer. So this is kept outside the project, under a hash of the
//! login's description: its name and settings. Once those change, it is no longer found.

use std::collections::BTreeMap;

use remit_model::Result;
use remit_scrub::fingerprint;
use remit_store::Settings;
use serde::{Deserialize, Serialize};

const FILE: &str = "logins.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct KnownLogins {
    /// From a description's fingerprint to an environment's id.
    leads_to: BTreeMap<String, String>,
}

pub(crate) fn environment_id(settings: &Settings, description: &str) -> Option<String> {
    let mut known: KnownLogins = settings.read(FILE).ok()?;
    known.leads_to.remove(&fingerprint(description))
}

/// Writes nothing if it is known already.
pub(crate) fn store(settings: &Settings, description: &str, id: &str) -> Result<()> {
    if environment_id(settings, description).as_deref() != Some(id) {
        settings.change(FILE, |known: &mut KnownLogins| {
            known.leads_to.insert(fingerprint(description), id.to_owned());
        })?;
    }
    Ok(())
}
