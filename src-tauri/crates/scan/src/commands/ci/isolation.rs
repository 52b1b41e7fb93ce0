//! Whether a job is given anything with which to reach a live system.

use remit_model::is_one_of;
use remit_tasks::entries;
use serde_json::Value;

use crate::commands::effect::is_secret_name;

/// Secrets that serve CI itself, and say nothing of what a test reaches.
const SERVICE_SECRETS: &str =
    "GITHUB|GH_|CODECOV|COVERALLS|SONAR|TURBO|NX_|NPM|GRADLE|DEVELOCITY|CACHE|NUGET";
/// The inputs with which Azure's tasks take a service connection.
const CONNECTIONS: &str = "*subscription*|*serviceconnection*|*connectedservice*|*spn|*endpoint*";

/// In the names of secrets that lead to a live system.
const LIVE_SYSTEMS: &str = "*URL*|*URI|*DATABASE*|DB_*|*_DB|*CONNECTION*|*HOST*|*TENANT*|\
    *CLIENT_SECRET|*ACCESS_KEY*|*CREDENTIALS|*PASSWORD|*ACCOUNT*";

fn serves_ci(text: &str) -> bool {
    SERVICE_SECRETS.split('|').any(|it| text.to_uppercase().contains(it))
}

/// By its variables, its inputs or its own text.
pub(super) fn is_given_a_secret(step: &Value) -> bool {
    let mut in_text = step["run"].as_str().unwrap_or_default().split("secrets.").skip(1);
    has_secret(&step["env"])
        || has_secret(&step["with"])
        || in_text.any(|rest| !serves_ci(rest.split([' ', '}']).next().unwrap_or(rest)))
}

/// A job's or a pipeline's variables go to all its steps, so their names must show what they are for.
pub(super) fn names_a_live_system(variables: &Value) -> bool {
    let mut all = entries(variables);
    all.any(|(name, value)| is_secret(name, value) && is_one_of(LIVE_SYSTEMS, &name.to_uppercase()))
}

/// `values` are variables or inputs, by name.
fn has_secret(values: &Value) -> bool {
    entries(values).any(|(name, value)| is_secret(name, value))
}

/// Azure's secrets look like its other variables.
fn is_secret(name: &str, value: &Value) -> bool {
    let value = value.as_str().unwrap_or_default();
    (value.contains("secrets.")
        || (value.starts_with("$(") && is_secret_name(&name.to_uppercase())))
        && !serves_ci(value)
        && !serves_ci(name)
}

/// By what a pipeline, a job or a step declares itself. A company's own machines are often signed in.
pub(super) fn is_broken_by(node: &Value) -> bool {
    entries(node).any(|(key, value)| match key {
        "services" | "secrets" => true,
        "env" | "with" => has_secret(value),
        "run" => value.as_str().is_some_and(|it| it.contains("secrets.")),
        "inputs" => entries(value).any(|(name, _)| is_one_of(CONNECTIONS, &name.to_lowercase())),
        "variables" => value.as_array().into_iter().flatten().any(|it| it.get("group").is_some()),
        "permissions" => value["id-token"] == "write",
        "runs-on" => value.to_string().contains("self-hosted"),
        "pool" => value.get("vmImage").is_none(),
        _ => false,
    })
}

/// A condition on the branch or the event may keep it from ever running for a pull request.
pub(super) fn skips_pull_requests(node: &Value) -> bool {
    let signs = ["github.ref", "event_name", "SourceBranch", "Build.Reason"];
    let mut conditions = ["if", "condition"].into_iter().filter_map(|key| node[key].as_str());
    conditions.any(|it| signs.iter().any(|sign| it.contains(sign)))
}
