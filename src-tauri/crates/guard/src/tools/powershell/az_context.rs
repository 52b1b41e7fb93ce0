//! The subscription of Az PowerShell's context, which is not az's. `AzureRmContext.json` may also
//! hold secrets, so nothing is kept of it but the default context's subscription.

use std::collections::HashMap;

use serde::Deserialize;

use crate::tools::ToolCall;
use crate::tools::az::subscriptions;
use crate::tools::target::{self, NO_DEFAULT, Target, UNREADABLE};

pub(super) const NAME: &str = "Az PowerShell";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Saved {
    default_context_key: String,
    contexts: HashMap<String, Context>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Context {
    subscription: Option<Subscription>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Subscription {
    id: String,
    name: Option<String>,
}

pub(super) fn current(call: &ToolCall) -> Target {
    call.chosen_default.clone().unwrap_or_else(|| {
        call.ensure_default_unchanged(NAME)?;
        saved(call)
    })
}

pub(super) fn named(call: &ToolCall, id_or_name: &str) -> Target {
    let is_called = |it: &String| it.eq_ignore_ascii_case(id_or_name);
    match saved(call) {
        Ok(saved) if saved.ids.iter().chain(&saved.names).any(is_called) => Ok(saved),
        _ => subscriptions::named(call, id_or_name),
    }
}

fn saved(call: &ToolCall) -> Target {
    let text = call.read_settings(&call.home()?.join(".Azure/AzureRmContext.json"))?;
    if text.is_empty() {
        return Err(NO_DEFAULT);
    }
    let mut saved: Saved = serde_json::from_str(&text).map_err(|_| UNREADABLE)?;
    let context = saved.contexts.remove(&saved.default_context_key);
    let subscription = context.and_then(|it| it.subscription).ok_or(NO_DEFAULT)?;
    let mut target = target::with_id(&subscription.id)?;
    target.names.extend(subscription.name);
    Ok(target)
}
