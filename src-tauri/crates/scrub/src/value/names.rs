//! Names of products, terms and resources that look like a chosen password.

use crate::text::vocabulary::{is_known, look_up};
use crate::text::{Characters, is_any_case_of, pieces};

/// `Route53`, `Windows11`, `AzureCLI@2`.
pub(crate) fn is_product(value: &str) -> bool {
    let is_product_word = |word: &str| look_up(word).is_product;
    let is_familiar = |word: &str| is_product_word(word) || is_known(word);
    // A pipeline's task or a package with its version, and Lambda@Edge.
    if let Some((name, version)) = value.split_once('@') {
        let is_task = version.len() == 1
            && version.starts_with(|c: char| c.is_ascii_digit())
            && pieces(name).count() > 1
            && pieces(name).any(is_familiar)
            && name.bytes().all(|it| it.is_ascii_alphabetic());
        let is_package = is_product_word(name)
            && version.split('.').all(|it| it.len() <= 2 && it.parse::<u8>().is_ok());
        return is_task || is_package || value == "Lambda@Edge";
    }
    let Some(digit) = value.find(|c: char| c.is_ascii_digit()) else { return false };
    let (name, version) = value.split_at(digit);
    value.bytes().all(|it| it.is_ascii_alphanumeric() || b".-".contains(&it))
        && !version.starts_with("123")
        && pieces(name).last().is_some_and(is_product_word)
        && pieces(value).all(|word| word.len() <= 2 || is_familiar(word))
}

/// `1Password`, `Argon2id`, `AES-256`, `90d`, `14-character`.
pub(crate) fn is_term(value: &str) -> bool {
    const TERMS: &str = "1password*|argon2*|oauth*|base64*|base32*|sha1*|sha2*|sha5*|sha-*|aes-*|\
        aes1*|aes2*|fido2*|pbkdf2*|office365*|dynamics365*|microsoft365*|auth0*|ed25519*|rsa-*|\
        x.509*|utf-8*|scram-*|iso27*|pkcs*|ntlmv*";
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || "-+<>=~.".contains(c));
    let number_length = value.len() - unit.len();
    let is_amount = (1..=5).contains(&number_length) && (unit.len() < 3 || is_known(unit));
    let is_short = value.len() < 4 || (value.len() == 4 && !value.contains(char::is_lowercase));
    is_short || is_amount || is_any_case_of(TERMS, value)
}

/// `INC-1234`
pub(crate) fn is_ticket(value: &str) -> bool {
    value.contains('-') && !value.contains(char::is_lowercase) && pieces(value).count() == 1
}

/// A ticket, or a name with several familiar words: `kv-prod-01`.
pub(crate) fn is_resource(value: &str) -> bool {
    is_ticket(value) || pieces(value).filter(|it| is_known(it)).count() > 1
}

pub(crate) fn is_joined(value: &str) -> bool {
    value.contains(['-', '_', '.', '/'])
}

/// For a value of words and digits: `Summer2024`, `hunter2` and `Blue-Horse7`, but not
/// `kv-prod-01` or `INC0012345`.
pub(crate) fn is_typical_password(value: &str) -> bool {
    let Characters { has_syntax, has_symbol, .. } = Characters::of(value);
    let is_capitalised = value.starts_with(char::is_uppercase);
    value.len() >= 6
        && value.chars().filter(|c| c.is_lowercase()).count() >= 2
        && !(has_syntax || has_symbol)
        && (!is_joined(value) || (is_capitalised && !pieces(value).any(is_known)))
        && !is_term(value)
}
