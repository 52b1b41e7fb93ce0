//! Where discovery saw a login lead, for a login whose own settings do not say.
//!
//! An AWS profile with plain keys names no account, and its name proves nothing: `default` is
//! another account on each computer. So this is kept outside the project, under a hash of the
//! login's name and settings. Once those change, it is no longer found.

use std::collections::BTreeMap;
use std::path::Path;

use remit_model::{Environment, Result};
use remit_store::{Settings, Variables};
use serde::{Deserialize, Serialize};

use super::launchers::cli_called;
use super::{Invocation, Surroundings};

pub(super) const FILE: &str = "logins.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Logins {
    /// Environments' ids.
    leads_to: BTreeMap<String, String>,
}

/// Call it when discovery has just found these. It writes nothing unless a login needs it.
pub fn remember_logins(
    settings: &Settings,
    variables: &Variables,
    found: &[Environment],
) -> Result<()> {
    remember(&Surroundings::on(variables, Path::new(""), settings), found)
}

pub(super) fn remember(surroundings: &Surroundings, found: &[Environment]) -> Result<()> {
    let (settings, mut seen) = (&surroundings.settings, BTreeMap::new());
    for environment in found {
        let Some(describe) = cli_called(environment.cli).and_then(|it| it.describe_login) else {
            continue;
        };
        for call in &remit_shell::calls(environment.cli)? {
            let call = Invocation { call, surroundings, switched: false };
            if let Some(description) = describe(&call, &environment.saved_login) {
                seen.insert(remit_scrub::fingerprint(&description), environment.id.clone());
            }
        }
    }
    let known: Logins = settings.read(FILE).unwrap_or_default();
    if seen.iter().any(|(login, id)| known.leads_to.get(login) != Some(id)) {
        settings.change(FILE, |logins: &mut Logins| logins.leads_to.extend(seen))?;
    }
    Ok(())
}

impl Invocation<'_> {
    /// The id of the environment that discovery reached through the login so described.
    pub(crate) fn discovered(&self, description: &str) -> Option<String> {
        let mut logins: Logins = self.surroundings.settings.read(FILE).ok()?;
        logins.leads_to.remove(&remit_scrub::fingerprint(description))
    }
}
