//! The account that a profile leads to: by the config file, or else by what discovery saw.

use std::path::PathBuf;

use remit_model::Named;
use remit_store::cli_config::aws::profile_name;
use remit_store::cli_config::ini;

use super::is_account;
use crate::{Invocation, Target, UNREADABLE};

/// The settings that say where a profile's credentials come from. The first three hold an account.
const KEPT: &[&str] = &[
    "role_arn",
    "sso_account_id",
    "login_session",
    "credential_process",
    "credential_source",
    "source_profile",
    "sso_session",
    "sso_start_url",
    "web_identity_token_file",
    "aws_access_key_id",
    "aws_account_id",
];

struct Profile {
    account: Option<String>,
    /// Its name, its two files' paths, and those settings.
    description: String,
}

pub(super) fn account_of(call: &Invocation, name: &str) -> Result<Option<String>, Target> {
    let profile = read(call, name)?;
    Ok(profile.account.or_else(|| call.discovered(&profile.description)))
}

pub(super) fn describe(call: &Invocation, login: &Named) -> Option<String> {
    let name = login.name.as_deref().filter(|_| login.kind == "profile")?;
    let profile = read(call, name).ok()?;
    profile.account.is_none().then_some(profile.description)
}

fn read(call: &Invocation, name: &str) -> Result<Profile, Target> {
    let config = file(call, "AWS_CONFIG_FILE", "config")?;
    let sections = ini::parse(&call.settings(&config)?, KEPT).ok_or(UNREADABLE)?;
    let own = sections.into_iter().filter(|(header, _)| {
        header.contains(name) && profile_name(header).is_some_and(|it| it == name)
    });
    let mut keys: ini::Section = own.flat_map(|(_, keys)| keys).collect();
    keys.retain(|key, _| KEPT.contains(&key.as_str()));

    let value = KEPT[..3].iter().find_map(|key| keys.get(*key));
    let account = value.map(|value| value.split(':').nth(4).unwrap_or(value));
    let credentials = file(call, "AWS_SHARED_CREDENTIALS_FILE", "credentials").unwrap_or_default();
    let files = [config, credentials].map(|file| file.display().to_string());
    Ok(Profile {
        account: account.filter(|id| is_account(id)).map(str::to_owned),
        description: serde_json::json!(["aws", name, files, keys]).to_string(),
    })
}

fn file(call: &Invocation, variable: &str, usual: &str) -> Result<PathBuf, Target> {
    match call.path(variable)? {
        Some(file) => Ok(file),
        None => Ok(call.home()?.join(".aws").join(usual)),
    }
}
