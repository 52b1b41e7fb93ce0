//! The probe, with pac's output injected. Whole layouts are in the command line's tests.

mod claims;
mod listings;
mod profiles;
mod roles;

use std::sync::Mutex;

use serde_json::json;

use super::*;
use crate::lock;
use crate::process::scripted::{fails, prints, runner_with_extras};

const TENANT: &str = "a41d7c38-02be-4f57-8c19-777788889999";
const OBJECT: &str = "01d00001-0000-4000-8000-000000000001";
const DEV: &str = "11111111-1111-1111-1111-111111111111";
const ORGANIZATION: &str = "22222222-2222-2222-2222-222222222222";
const URL: &str = "https://fab-dev.crm4.dynamics.com";
const USER: &str = "robin@fab.example";

/// A signed-in pac with one sandbox. `differs` may answer any command in its place.
fn pac_with(
    extras: &[&str],
    token_cache: Option<PathBuf>,
    differs: impl Fn(&str) -> Option<Output> + Send + Sync + 'static,
) -> PowerPlatform {
    let usual = |command: &str| match command {
        "auth list" => prints(format!("[1] * UNIVERSAL {USER} Public User Fab Dev {URL}/")),
        "auth who" => prints(format!("Tenant Id: {TENANT}\nEntra ID Object Id: {OBJECT}")),
        "env list --json" => prints(json!([
            {"FriendlyName": "Fab Dev", "EnvironmentIdentifier": {"Id": DEV}, "EnvironmentUrl": URL}
        ])),
        "admin list --json" => prints(typed("Fab Dev", URL, "Sandbox")),
        _ => fails(1, "Error: Not a valid command."),
    };
    let script = move |command: &str| differs(command).unwrap_or_else(|| usual(command));
    PowerPlatform::new(runner_with_extras(&commands::PROGRAM, extras, script), token_cache)
}

/// The same, with these commands printing these texts.
fn pac(replies: &[(&str, &str)]) -> PowerPlatform {
    let replies = Vec::from_iter(replies.iter().map(|(a, b)| (a.to_string(), b.to_string())));
    pac_with(&[], None, move |command| {
        replies.iter().find(|(asked, _)| asked == command).map(|(_, text)| prints(text))
    })
}

fn typed(name: &str, url: &str, kind: &str) -> String {
    json!([{"EnvironmentId": DEV, "EnvironmentUrl": url, "DisplayName": name, "Type": kind}])
        .to_string()
}

async fn listing(pac: &PowerPlatform) -> Result<Listing, Failure> {
    pac.environments(&pac.logins().await?[0]).await
}
