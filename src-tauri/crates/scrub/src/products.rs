//! Names of products that look like a chosen password: `Route53`, `Windows11`, `AzureCLI@2`.

use super::vocabulary::{is_known, is_product_word, pieces};

pub(super) fn is_product(value: &str) -> bool {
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
