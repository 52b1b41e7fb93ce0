//! Made-up credentials, built at run time so that the source holds none.

use std::iter::repeat_with;
use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

pub fn random_secret(length: usize) -> String {
    repeat_with(fastrand::alphanumeric).take(length).collect()
}

/// With a random signature.
pub fn jwt(claims: &Value) -> String {
    let header = encode(&json!({ "typ": "JWT", "alg": "RS256" }));
    format!("{header}.{}.{}", encode(claims), random_secret(344))
}

/// For a token's times.
pub(crate) fn seconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).expect("a clock after 1970").as_secs()
}

pub(super) fn encode(value: &Value) -> String {
    URL_SAFE_NO_PAD.encode(value.to_string())
}
