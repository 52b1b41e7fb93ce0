//! Which subscription az takes a name or an id to mean, by `azureProfile.json`. Tokens are in other
//! files.

use remit_model::is_guid;
use remit_shell::UNKNOWN;
use serde::Deserialize;

use crate::tools::ToolCall;
use crate::tools::target::{self, KnownTarget, NO_DEFAULT, Target, UNREADABLE, UnknownTarget};

pub(crate) const TENANT: Target = Err(UnknownTarget("it reaches beyond any one subscription"));
/// In one argument. Each costs a read of the profile.
const MOST_IDS: usize = 64;

#[derive(Deserialize)]
struct Profile {
    #[serde(default)]
    subscriptions: Vec<Subscription>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subscription {
    id: String,
    name: Option<String>,
    #[serde(default)]
    is_default: bool,
}

impl Subscription {
    fn is_called(&self, id_or_name: &str) -> bool {
        self.id.eq_ignore_ascii_case(id_or_name)
            || self.name.as_ref().is_some_and(|it| it.to_lowercase() == id_or_name.to_lowercase())
    }

    fn target(&self) -> Target {
        let names = Vec::from_iter(self.name.clone());
        Ok(KnownTarget { ids: vec![self.id.to_lowercase()], names, ..KnownTarget::default() })
    }
}

pub(crate) fn default(call: &ToolCall) -> Target {
    call.ensure_default_unchanged("az")?;
    let mut defaults = read_profile(call)?;
    defaults.retain(|subscription| subscription.is_default);
    if let [only] = &defaults[..] { only.target() } else { Err(NO_DEFAULT) }
}

pub(crate) fn named(call: &ToolCall, id_or_name: &str) -> Target {
    let mut matching = read_profile(call).unwrap_or_default();
    matching.retain(|subscription| subscription.is_called(id_or_name));
    match &matching[..] {
        [] if is_guid(id_or_name) => target::with_id(id_or_name),
        [] => target::with_name(id_or_name),
        // A subscription is listed once for each login that reaches it.
        [first, rest @ ..] if rest.iter().all(|other| other.id == first.id) => first.target(),
        _ => Err(UnknownTarget("several subscriptions have that name")),
    }
}

pub(crate) fn in_resource_id(call: &ToolCall, text: &str) -> Vec<Target> {
    let ids = target::ids_after(text, "subscriptions/").into_iter();
    // A Service Bus topic has `subscriptions` too, but not by GUID.
    let ids = ids.filter(|id| is_guid(id) || id.contains(UNKNOWN));
    ids.take(MOST_IDS).map(|id| named(call, id)).collect()
}

fn read_profile(call: &ToolCall) -> Result<Vec<Subscription>, UnknownTarget> {
    let folder = call.path_or_usual("AZURE_CONFIG_DIR", ".azure")?;
    let text = call.read_settings(&folder.join("azureProfile.json"))?;
    if text.is_empty() {
        return Ok(Vec::new());
    }
    Ok(serde_json::from_str::<Profile>(&text).map_err(|_| UNREADABLE)?.subscriptions)
}
