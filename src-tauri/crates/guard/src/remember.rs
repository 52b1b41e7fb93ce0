//! Hands what discovery has found to [`known_logins`].

use std::path::Path;

use remit_model::{Environment, Result};
use remit_shell::Call;
use remit_store::{Settings, Variables};

use crate::known_logins;
use crate::surroundings::Surroundings;
use crate::tools::{TOOLS, ToolCall};

/// Call it when discovery has just found these. It writes nothing unless a login needs it.
pub fn remember_logins(
    settings: &Settings,
    variables: &Variables,
    found: &[Environment],
) -> Result<()> {
    let surroundings = Surroundings::in_project(Path::new(""), variables.clone(), settings.clone());
    // A call that sets no variable and changes no folder sees the settings that discovery saw.
    let plain_call = Call::default();
    let call = ToolCall::new(&plain_call, &surroundings);
    for environment in found {
        if let Some(describe) = TOOLS.named(environment.cli).and_then(|tool| tool.describe_login)
            && let Some(description) = describe(&call, &environment.saved_login)
        {
            known_logins::store(settings, &description, &environment.id)?;
        }
    }
    Ok(())
}
