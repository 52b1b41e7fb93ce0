//! What names and text give away without being followed.

use regex::regex;
use remit_model::{is_one_of, sounds_like_production};
use remit_shell::UNKNOWN;

use super::{Assessment, Effect, rules};
use crate::commands::purpose::{has_any, words};
use crate::names::is_end_to_end;
use crate::paths::{folder_of, name_of};

const SECRET_WORDS: &str = "TOKEN|SECRET|PASSWORD|CREDENTIALS|APIKEY|PAT";
const SECRET_NAMES: &str = "*API_KEY|*ACCESS_KEY|*ACCESS_KEY_ID|*PRIVATE_KEY|*ROLE_KEY|\
    *AWS_PROFILE|*TF_ACC|*KUBECONFIG|*TENANT_ID|*SUBSCRIPTION_ID|*ACCOUNT_ID|*CONNECTION_STRING|\
    CONNECTIONSTRINGS_*";
/// As in `TOKEN_TIME=256`.
const SETTINGS_OF_SECRETS: &str = "*_TIME|*_TIMEOUT|*_TTL|*_LIFETIME|*_EXPIRY|*_EXPIRATION|\
    *_SECONDS|*_MINUTES|*_HOURS|*_DAYS|*_LENGTH|*_LIMIT|*_COUNT|*_SIZE";
/// As in `UPDATE_SNAPSHOTS=1` and `INSTA_UPDATE=always`.
const REWRITE_WORDS: &str =
    "UPDATE|BLESS|OVERWRITE|REGEN|REGENERATE|REWRITE|RECORD|ACCEPT|FIX|AUTOFIX|WRITE|GOLDEN";
/// As in `TRYCMD=dump` and `VCR_MODE=record`.
const REWRITE_VALUES: &str =
    "overwrite|bless|dump|record|rerecord|update|accept|approve|rewrite|regenerate|new_episodes";

fn has_part(name: &str, alternatives: &str) -> bool {
    name.split('_').any(|part| is_one_of(alternatives, part))
}

/// The name will be shown, so it has to look like a variable's and not like a value.
pub(in crate::commands) fn is_secret_name(name: &str) -> bool {
    if !(5..48).contains(&name.len()) || name.contains(|c: char| c.is_ascii_lowercase()) {
        false
    } else if name.contains('_') {
        (has_part(name, SECRET_WORDS) && !is_one_of(SETTINGS_OF_SECRETS, name))
            || is_one_of(SECRET_NAMES, name)
    } else {
        is_one_of("KUBECONFIG|TOKEN|PASSWORD", name)
    }
}

/// In shell, Python or JavaScript. A line that starts with a path is mistaken for one.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '/', '*'])
}

/// Whether a text mentions a secret's variable outside its comments.
pub(super) fn secret_variables(text: &str) -> Assessment {
    let code = text.lines().filter(|it| !is_comment(it) || it.trim_start().starts_with("/usr"));
    let mut names =
        code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    match names.find(|name| is_secret_name(name)) {
        Some(name) => Assessment::new(Effect::NeedsCredentials, &format!("the variable {name}")),
        None => Assessment::default(),
    }
}

pub(super) fn assignment(name: &str, value: &str) -> Assessment {
    let upper = name.to_uppercase();
    let is_off = value.is_empty() || is_one_of("0|no|false|none|off|never", &value.to_lowercase());
    let name_says_rewrite = name == upper
        && has_part(name, REWRITE_WORDS)
        && !has_part(name, "NO|DISABLE|SKIP|DONT|NOTIFIER");
    if (name_says_rewrite && !is_off) || is_one_of(REWRITE_VALUES, &value.to_lowercase()) {
        return Assessment::new(Effect::Writes, &format!("the variable {name}"));
    }
    // The variable may become any program's flags. A linker's `-w` only drops debugging data.
    let flags: Vec<&str> = value.split_whitespace().collect();
    let has_short_flag =
        flags.iter().any(|it| is_one_of("-w|-u|-a|-A|-i", it)) && !upper.contains("LDFLAGS");
    if has_short_flag || rules::by_flags("a variable with", &flags).effect != Effect::Check {
        return Assessment::unknown(&format!("the flags in {name}"));
    }
    remote_address(value)
}

pub(super) fn redirection(file: &str) -> Assessment {
    if is_one_of("/dev/*|/tmp/*", file) || file.eq_ignore_ascii_case("nul") {
        Assessment::default()
    } else if file.starts_with(UNKNOWN) {
        Assessment::unknown("output to a file named by a variable")
    } else {
        Assessment::new(Effect::Writes, "output redirected to a file")
    }
}

pub(super) fn wrapper(name: &str) -> Assessment {
    match name {
        "sudo" | "doas" | "su" => Assessment::new(Effect::NeedsCredentials, name),
        "watch" => Assessment::new(Effect::NeverEnds, name),
        _ => Assessment::default(),
    }
}

pub(super) fn remote_address(text: &str) -> Assessment {
    let host = text.split_once("://").and_then(|(_, rest)| rest.rsplit('@').next());
    if host.is_some_and(|host| !is_one_of("localhost*|127.0.0.1*|[::1]*|/*", host)) {
        return Assessment::unknown("an address on another computer");
    }
    Assessment::default()
}

/// Tests of some kinds often reach real services, which their runner does not show. `name` is a
/// task's name or a test runner's arguments.
pub(super) fn live_tests(name: &str, folder: &str) -> Assessment {
    const BROAD: &str = "e2e|acceptance|integration|integ|smoke";
    const LIVE: &str = "testacc|remote|staging|cloud|live";
    let meant = without_exclusions(name);
    let (words, folder_name) = (words(&meant), name_of(folder));
    if has_any(&words, LIVE)
        || sounds_like_production(&meant)
        || is_one_of("Live*Test*|*LiveTests", folder_name)
    {
        Assessment::live_tests()
    } else if has_any(&words, BROAD)
        || is_one_of("integration*|*.Integration*|*IntegrationTests", folder_name)
        || is_end_to_end(folder)
        || name.split(' ').any(|it| it.ends_with("proj") && is_end_to_end(folder_of(it)))
    {
        Assessment::broad_tests()
    } else {
        Assessment::default()
    }
}

/// `Category=Live&`, of `Category=Live&Category!=Slow`. What follows a word such as `not` or
/// `--ignore` goes too.
fn without_exclusions(text: &str) -> String {
    let text = regex!(r"![=~]?\s*\w+|--no-[\w-]+").replace_all(text, " ");
    let exclusion = regex!(r"(?i:\b(not|no|skip|exclude|ignore))([^a-z]|$)|Skip|Exclude|Ignore");
    text[..exclusion.find(&text).map_or(text.len(), |it| it.start())].to_owned()
}

/// A program, goal or executor that no table has. `text` is all that it was called with.
pub(super) fn unknown_tool(cause: &str, text: &str) -> Assessment {
    const CHANGES: &str = "*deploy*|publish*|release|push|upload|send|sync|rsync|import|apply|up|\
        migrat*|seed|reset|drop|delete|destroy|remove|clean*|install|update|upgrade|bump|fix|write|\
        format|fmt|gen|generate|codegen|init|create|exec|serve|server|start|dev|watch|login|\
        curl|wget|http|https|docker|jib|remote|staging|cloud|live";
    if has_any(&words(text), CHANGES) || sounds_like_production(text) || text.contains(UNKNOWN) {
        Assessment::unknown(cause)
    } else {
        Assessment::unfamiliar(cause)
    }
}
