//! The account that a call's profile leads to: by its settings, or else by what discovery saw.
//!
//! aws lets the credentials file override any setting of the config file. So that file is read too,
//! for the settings that name an account. The parser keeps no other value.

use remit_model::Named;
use remit_model::platforms::aws::is_account;
use remit_shell::UNKNOWN;
use remit_store::Variables;
use remit_store::cli_config::aws::{self as config, CONFIG, CREDENTIALS};
use remit_store::cli_config::ini;

use crate::tools::ToolCall;
use crate::tools::target::{COMPUTED, KnownTarget, Target, UNREADABLE, UnknownTarget};

/// Each holds an account, alone or in an ARN.
const ACCOUNT_SETTINGS: [&str; 3] = ["role_arn", "sso_account_id", "login_session"];
/// The other settings that say where a profile's credentials come from.
const SOURCE_SETTINGS: [&str; 8] = [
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

/// `profile` is the one that the call or a project file names, if any.
pub(crate) fn account(call: &ToolCall, profile: Option<&str>) -> Target {
    call.ensure_default_unchanged("aws")?;
    let name = profile_name(call, profile)?;
    if name.contains(UNKNOWN) || name.is_empty() {
        return Err(COMPUTED);
    }
    if call.sets_variable(CREDENTIALS.variable) {
        return Err(UnknownTarget("it uses another credentials file"));
    }
    let profile = read(call, &name)?;
    let account = profile.account.or_else(|| call.id_from_discovery(&profile.description));
    let uses_other_config =
        call.sets_variable(CONFIG.variable) || call.sets_variable(Variables::HOME);
    if account.is_none() && uses_other_config {
        return Err(UnknownTarget("it uses other settings, which name no account"));
    }
    Ok(KnownTarget {
        is_assumed: account.is_none() && name == "default",
        ids: Vec::from_iter(account),
        profile: Some(name),
        ..KnownTarget::default()
    })
}

pub(super) fn describe(call: &ToolCall, login: &Named) -> Option<String> {
    let name = login.name.as_deref().filter(|_| login.kind == "profile")?;
    let profile = read(call, name).ok()?;
    profile.account.is_none().then_some(profile.description)
}

/// `--profile` beats keys in variables, which beat `AWS_PROFILE`.
fn profile_name(call: &ToolCall, given: Option<&str>) -> Result<String, UnknownTarget> {
    if let Some(name) = given {
        return Ok(name.to_owned());
    }
    for name in ["AWS_ACCESS_KEY_ID", "AWS_WEB_IDENTITY_TOKEN_FILE"] {
        if call.variable(name)?.is_some() {
            return Err(UnknownTarget("its credentials come from variables"));
        }
    }
    match (call.variable("AWS_PROFILE")?, call.variable("AWS_DEFAULT_PROFILE")?) {
        (Some(one), Some(other)) if one != other => {
            Err(UnknownTarget("two variables name different profiles"))
        }
        (one, other) => Ok(one.or(other).unwrap_or_else(|| "default".to_owned())),
    }
}

fn read(call: &ToolCall, name: &str) -> Result<Profile, UnknownTarget> {
    let path_of = |file: config::File| match call.path_in(file.variable)? {
        Some(path) => Ok(path),
        None => Ok(file.usual_path(&call.home()?)),
    };
    let config_path = path_of(CONFIG)?;
    let wanted = [&ACCOUNT_SETTINGS[..], &SOURCE_SETTINGS].concat();
    let profiles = config::profiles(&call.read_settings(&config_path)?, &wanted);
    let mut settings = profiles.ok_or(UNREADABLE)?.remove(name).unwrap_or_default();
    settings.retain(|key, _| wanted.contains(&key.as_str()));

    let credentials_path = path_of(CREDENTIALS).unwrap_or_default();
    let sections = ini::parse(&call.read_settings(&credentials_path)?, &ACCOUNT_SETTINGS);
    let own = sections.ok_or(UNREADABLE)?.into_iter().filter(|(header, _)| header == name);
    let overrides: ini::Section = own.flat_map(|(_, section)| section).collect();

    let value = ACCOUNT_SETTINGS.iter().find_map(|key| overrides.get(*key).or(settings.get(*key)));
    let account = value.map(|value| value.split(':').nth(4).unwrap_or(value));
    let paths = [config_path, credentials_path];
    let paths = paths.map(|path| path.display().to_string());
    Ok(Profile {
        account: account.filter(|id| is_account(id)).map(str::to_owned),
        // Users' `logins.json` holds this text's fingerprint, so its form must not change.
        description: serde_json::json!(["aws", name, paths, settings]).to_string(),
    })
}
