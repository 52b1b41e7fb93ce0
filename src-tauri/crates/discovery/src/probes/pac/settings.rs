//! pac's own files. Reading its list of profiles is instant, while starting pac takes seconds.
//!
//! The format is not documented, so nothing depends on the file being there.

use std::collections::BTreeMap;
use std::path::PathBuf;

use remit_model::{is_guid, plain};
use remit_store::Variables;
use serde::Deserialize;

use super::profiles::PacProfile;

const LARGEST_FILE: usize = 4 * 1024 * 1024;

pub(super) fn folder(variables: &Variables) -> Option<PathBuf> {
    let data = if cfg!(windows) {
        PathBuf::from(variables.get("LOCALAPPDATA")?)
    } else if cfg!(target_os = "macos") {
        variables.home()?.join("Library/Application Support")
    } else {
        let chosen = variables.get("XDG_DATA_HOME").map(PathBuf::from);
        chosen
            .filter(|it| it.is_absolute())
            .or_else(|| Some(variables.home()?.join(".local/share")))?
    };
    Some(data.join("Microsoft/PowerAppsCli"))
}

/// `authprofiles_v2.json`, as far as it says whose each profile is.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
pub(super) struct ProfileFile {
    /// The active profile of each kind.
    current: BTreeMap<String, StoredProfile>,
    profiles: Vec<StoredProfile>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct StoredProfile {
    name: Option<String>,
    user: Option<String>,
    application_id: Option<String>,
    tenant_id: Option<String>,
}

impl ProfileFile {
    /// Empty if it is missing or not understood.
    pub(super) fn read(variables: &Variables) -> Self {
        let read = || {
            let file = folder(variables)?.join("authprofiles_v2.json");
            let bytes = remit_store::read_bytes(&file, LARGEST_FILE).ok().flatten()?;
            serde_json::from_str(&remit_store::decode(&bytes).ok()?).ok()
        };
        read().unwrap_or_default()
    }

    pub(super) fn has_same_active(&self, other: &Self) -> bool {
        self.current == other.current
    }

    /// `None` unless the file has this profile as the active one.
    pub(super) fn tenant_of_active(&self, profile: &PacProfile) -> Option<String> {
        sole_tenant(self.current.values(), profile)
    }

    pub(super) fn tenant_of(&self, profile: &PacProfile) -> Option<String> {
        sole_tenant(self.profiles.iter(), profile)
    }
}

/// A guest can have unnamed profiles in several tenants, which cannot be told apart.
fn sole_tenant<'a>(
    entries: impl Iterator<Item = &'a StoredProfile>,
    profile: &PacProfile,
) -> Option<String> {
    let mut tenants = entries.filter(|entry| entry.is(profile)).map(|entry| &entry.tenant_id);
    let first = tenants.next()?;
    if tenants.any(|other| other != first) {
        return None;
    }
    first.as_deref().filter(|id| is_guid(id)).map(str::to_ascii_lowercase)
}

impl StoredProfile {
    fn is(&self, profile: &PacProfile) -> bool {
        let mut identities = self.user.iter().chain(&self.application_id);
        plain(self.name.as_deref().unwrap_or_default()) == profile.name
            && identities.any(|identity| identity.eq_ignore_ascii_case(&profile.user))
    }
}
