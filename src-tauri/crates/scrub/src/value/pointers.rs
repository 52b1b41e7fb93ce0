//! Values that say where a secret is kept: `secretref:db`, `vault:kv/shop#pw`, `var.db_password`.

use remit_model::is_one_of;

use crate::text::vocabulary::{is_known, is_store};
use crate::text::{
    has_digit, is_all_digits, is_any_case_of, is_hex, is_jumbled, looks_issued, pieces,
};

/// Objects from which code reads its settings.
const HOLDERS: &str = "var|local|module|data|each|env|environ|process|os|secret|secrets|setting|\
    settings|config|cfg|conf|args|opts|options|params|props|self|this|ctx|creds|\
    credentials|vault|kv";
/// Parts of a name which say that a secret is kept under it.
const SECRET_WORDS: [&str; 6] = ["pass", "pw", "secret", "key", "token", "pat"];
/// Stores whose names people also put in passwords.
const EVERYDAY_STORES: &str =
    "aws|azure|bw|chamber|env|fd|file|gcp|keeper|kv|op|ref|secret|secrets|sm|vault";

pub(crate) fn is_pointer(value: &str) -> bool {
    has_pointer_form(value) && !may_be_chosen(value)
}

/// `Secret:Otter7` has a pointer's form, but could as well be the password.
pub(crate) fn is_doubtful_pointer(value: &str) -> bool {
    let is_template = is_one_of("((*|@{*|env:*", value);
    (is_template || has_pointer_form(value)) && may_be_chosen(value)
}

/// Whether it ends as passwords do, in a word and a number.
///
/// After a store that is no everyday word, only `keyvault:Otter7` does: not `keyvault:otter7` or
/// `keyvault:DbPassword7`. Elsewhere `secret:otter7`, `Secret:Otter` and `Secret.Otter.77` do too,
/// but not `secret:dbpass7`, `vault:sql-01` or `vault:kv/shop/db7`.
fn may_be_chosen(value: &str) -> bool {
    let (head, _) = value.split_once([':', '/']).unwrap_or_default();
    let is_only_a_store = |word| is_store(word) && !is_any_case_of(EVERYDAY_STORES, word);
    let is_clear = head.split(['+', '-', '_', '.']).any(is_only_a_store);
    let unversioned = match value.rsplit_once(':') {
        Some((start, version)) if is_version(version) => start,
        _ => value,
    };
    let path = unversioned.trim_matches(['(', ')', '{', '}', '@', '/']);
    let name = path.rsplit([':', '/', '.', '@']).next().unwrap_or_default();
    if value.contains("://") || value.contains('#') || path.contains('(') || name.len() >= 32 {
        return false;
    }

    let lower = name.to_ascii_lowercase();
    let says_secret = SECRET_WORDS.iter().any(|word| lower.contains(word));
    let is_capitalised = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    if is_clear {
        return is_capitalised && has_digit(name) && !says_secret;
    }
    // A longer path is a folder's or a vault's, whatever it ends in.
    if path.matches('/').count() > 1 {
        return false;
    }
    let is_short = path.split([':', '/', '.']).count() <= 2;
    if is_capitalised {
        let is_one_word = pieces(name).count() == 1 && !is_known(name);
        return has_digit(name)
            || (is_short && is_one_word && value.starts_with(char::is_uppercase));
    }
    if name.len() > 1 && is_all_digits(name) {
        return true;
    }
    let is_numbered =
        name.rsplit_once(['-', '_']).is_some_and(|(_, last)| last.len() <= 3 || !has_digit(last));
    is_short && has_digit(name) && !says_secret && !is_numbered
}

fn has_pointer_form(value: &str) -> bool {
    // As in `--secrets db=keyvaultref:…`
    let named = value.split_once('=').filter(|(name, _)| is_lower_name(name));
    points(value) || named.is_some_and(|(_, rest)| rest.contains("ref:") && points(rest))
}

fn points(value: &str) -> bool {
    let is_in_name = |it: &u8| it.is_ascii_alphanumeric() || b"_-+.".contains(it);
    let (head, rest) = value.split_at(value.bytes().take_while(is_in_name).count());
    match rest.as_bytes() {
        // An address, in which a store may use ids of any shape: `op://Shop/…/password`.
        [b':', b'/', b'/', ..] => names_a_store(head) && !rest.contains('@'),
        // Google's `db:latest` and `db-pass:3`.
        [b':', ..] if is_version(&rest[1..]) && !is_store(head) => {
            is_secrets_name(head) || (rest == ":latest" && is_lower_name(head))
        }
        [b':', ..] => names_a_store(head) && is_path(&rest[1..]),
        [b'/', ..] => (head.is_empty() || names_a_store(head)) && is_path(rest),
        // A template's function: `@parameters('db')`.
        [b'@', ..] if let ("", Some((name, _))) = (head, rest[1..].split_once('(')) => {
            is_known(name) || is_store(name)
        }
        // Vercel's `@db-pass`, `sm@db` and `db@azurekeyvault`.
        [b'@', ..] if head.is_empty() => is_secrets_name(&rest[1..]),
        [b'@', ..] => (head == "sm" || rest.ends_with("keyvault")) && is_lower_name(&rest[1..]),
        [] => is_member(head) || is_cmdlet(head),
        _ => false,
    }
}

/// `secretref`, `KeyVault`, `ref+awsssm`.
fn names_a_store(scheme: &str) -> bool {
    scheme.split(['+', '-', '_', '.']).any(is_store)
}

fn is_version(text: &str) -> bool {
    text == "latest" || (text.len() <= 2 && text.parse::<u8>().is_ok())
}

/// `db-main` or `dbpass`, but not `fabrikam`.
fn is_secrets_name(name: &str) -> bool {
    is_lower_name(name)
        && (name.contains(['-', '_']) || SECRET_WORDS.iter().any(|word| name.contains(word)))
}

/// Without the number that ends so many passwords, unless it is set off: `db`, `db-01`, not `db01`.
fn is_lower_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
        && (name.contains(['-', '_']) || !has_digit(name))
        && !is_random(name)
}

/// Names, versions and what joins them. A symbol that passwords have, or a random part, is neither.
pub(crate) fn is_path(path: &str) -> bool {
    // Amazon names the secrets that it manages `rds!…`.
    let path = path.strip_prefix("rds!").unwrap_or(path);
    let is_name = |part: &str| {
        let is_version = part.len() == 32 && is_hex(part) && path.len() > part.len();
        part.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-.".contains(&it))
            && (is_version || !is_random(part))
    };
    path.contains(char::is_alphanumeric) && path.split(['/', ':', '#', '?', '=', ',']).all(is_name)
}

/// A short name such as `fabsqlpwd` can look as random as a key does.
fn is_random(name: &str) -> bool {
    (name.len() >= 20 || is_jumbled(name))
        && looks_issued(name)
        && !pieces(name).any(|it| it.len() > 4 && is_known(it))
}

/// Code that reads a setting: `var.db`, `process.env.DB`, `random_password.db.result`.
fn is_member(value: &str) -> bool {
    let Some((owner, rest)) = value.split_once('.') else { return false };
    let is_holder = |word| is_any_case_of(HOLDERS, word);
    let is_resource = owner.contains('_') && rest.contains('.');
    let is_code = pieces(owner).any(is_holder) || is_resource || rest == "value";
    // `Secret.Walrus7` is a password.
    let is_chosen = !rest.contains(['.', '_'])
        && (owner.starts_with(char::is_uppercase) || rest.ends_with(char::is_numeric));
    is_code && !is_chosen && rest.starts_with(char::is_alphabetic) && is_path(value)
}

/// `Get-AzKeyVaultSecret`
fn is_cmdlet(value: &str) -> bool {
    value.split_once('-').is_some_and(|(verb, noun)| {
        is_one_of("Get|Read|Import|ConvertTo|ConvertFrom|Invoke", verb)
            && noun.bytes().all(|it| it.is_ascii_alphabetic())
            && pieces(noun).any(|it| is_known(it) || ["Host", "Content", "Clixml"].contains(&it))
    })
}
