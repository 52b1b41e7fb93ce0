//! What names and text give away without being parsed.

use remit_model::sounds_like_production;

use super::Verdict;
use crate::commands::{Effect, purpose};
use crate::paths::name_of;

const SECRET_WORDS: &[&str] = &["TOKEN", "SECRET", "PASSWORD", "CREDENTIALS", "APIKEY", "PAT"];
#[rustfmt::skip]
const SECRET_ENDINGS: &[&str] = &[
    "API_KEY", "ACCESS_KEY", "ACCESS_KEY_ID", "PRIVATE_KEY", "ROLE_KEY", "AWS_PROFILE", "TF_ACC",
    "KUBECONFIG", "TENANT_ID", "SUBSCRIPTION_ID", "ACCOUNT_ID", "CONNECTION_STRING",
];
/// As in `UPDATE_SNAPSHOTS=1`, `INSTA_UPDATE=always` and `TRYBUILD=overwrite`.
#[rustfmt::skip]
const REWRITE_WORDS: &[&str] = &[
    "UPDATE", "BLESS", "OVERWRITE", "REGEN", "REGENERATE", "REWRITE", "RECORD", "ACCEPT", "FIX",
    "AUTOFIX", "WRITE", "GOLDEN",
];

fn is_secret_name(name: &str) -> bool {
    name.contains('_')
        && (name.split('_').any(|word| SECRET_WORDS.contains(&word))
            || SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending)))
        || ["KUBECONFIG", "TOKEN", "PASSWORD"].contains(&name)
}

/// The variables that a text mentions outside its comments.
pub(super) fn variables(text: &str) -> Verdict {
    let code = text.lines().filter(|line| {
        !line.trim_start().starts_with(['#', '/', '*']) || line.trim_start().starts_with("/usr")
    });
    let mut names =
        code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    // Only the name is shown, and it has to look like one.
    let is_name = |name: &str| name.len() < 48 && !name.contains(|c: char| c.is_ascii_lowercase());
    match names.find(|name| name.len() > 4 && is_name(name) && is_secret_name(name)) {
        Some(name) => Verdict::new(Effect::NeedsCredentials, &format!("the variable {name}")),
        None => Verdict::default(),
    }
}

pub(super) fn assignment(name: &str, value: &str) -> Verdict {
    let upper = name.to_uppercase();
    let is_off =
        ["", "0", "no", "false", "none", "off", "never"].contains(&value.to_lowercase().as_str());
    let says_rewrite = upper.split('_').any(|word| REWRITE_WORDS.contains(&word))
        && !upper
            .split('_')
            .any(|word| ["NO", "DISABLE", "SKIP", "DONT", "NOTIFIER"].contains(&word));
    if (says_rewrite && !is_off && name == upper) || ["overwrite", "bless"].contains(&value) {
        return Verdict::new(Effect::Writes, &format!("the variable {name}"));
    }
    let words: Vec<&str> = value.split_whitespace().collect();
    let is_short_flag =
        |word: &&str| ["-w", "-u", "-a", "-A", "-i"].contains(word) && !upper.contains("LDFLAGS");
    if super::tools::by_flags("a variable with", &words).effect != Effect::Check
        || words.iter().any(is_short_flag)
    {
        return Verdict::unknown(&format!("the flags in {name}"));
    }
    remote_address(value)
}

pub(super) fn remote_address(text: &str) -> Verdict {
    let host = text.split_once("://").map(|(_, rest)| rest.rsplit('@').next().unwrap_or(rest));
    match host {
        Some(host)
            if !["localhost", "127.0.0.1", "[::1]", "/"].iter().any(|it| host.starts_with(it)) =>
        {
            Verdict::unknown("an address on another computer")
        }
        _ => Verdict::default(),
    }
}

/// Tests of these kinds often reach real services, which their runner does not show.
pub(super) fn names_live_tests(name: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "e2e", "acceptance", "testacc", "integration", "integ", "smoke", "remote",
        "staging", "cloud",
    ];
    let words = purpose::words(name);
    let is_excluded = words
        .iter()
        .any(|word| ["not", "no", "skip", "exclude", "ignore"].contains(&word.as_str()));
    let is_named = words.iter().any(|word| WORDS.contains(&word.as_str()));
    !is_excluded && (is_named || sounds_like_production(name))
}

pub(super) fn holds_live_tests(folder: &str) -> bool {
    let name = name_of(folder);
    name.contains("e2e") || name.starts_with("integration")
}
