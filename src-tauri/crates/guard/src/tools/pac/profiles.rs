//! pac's `authprofiles_v2.json`, which describes its profiles. Tokens and secrets are in other files.

use std::collections::BTreeMap;

use remit_model::platforms::power_platform::parse_id;
use serde::Deserialize;

use crate::tools::target::{KnownTarget, NO_DEFAULT, Target, UNREADABLE, UnknownTarget};
use crate::tools::{ToolCall, dataverse};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Profiles {
    /// The selected profile of each kind.
    current: Option<BTreeMap<String, Option<Profile>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Profile {
    resource: Option<String>,
    environment_id: Option<String>,
    friendly_name: Option<String>,
}

pub(super) fn current_environments(call: &ToolCall) -> Result<Vec<Target>, UnknownTarget> {
    call.ensure_default_unchanged("pac")?;
    let folder = if cfg!(target_os = "macos") {
        call.home()?.join("Library/Application Support")
    } else {
        let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" };
        call.path_or_usual(variable, ".local/share")?
    };
    let text = call.read_settings(&folder.join("Microsoft/PowerAppsCli/authprofiles_v2.json"))?;
    if text.is_empty() {
        return Err(NO_DEFAULT);
    }
    let profiles: Profiles = serde_json::from_str(&text).map_err(|_| UNREADABLE)?;
    let current = profiles.current.unwrap_or_default().into_values().flatten();
    let targets: Vec<Target> = current.filter_map(environment_of).map(Ok).collect();
    if targets.is_empty() { Err(NO_DEFAULT) } else { Ok(targets) }
}

fn environment_of(profile: Profile) -> Option<KnownTarget> {
    let url = profile.resource.filter(|url| dataverse::is_url(url))?;
    let mut target = dataverse::environment(&url).ok()?;
    target.ids.extend(profile.environment_id.as_deref().and_then(parse_id));
    if let Some(name) = profile.friendly_name {
        target.names.insert(0, name);
    }
    Some(target)
}
