//! Made-up secrets, built when a test runs so that no file holds one.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::json;

pub const BASE62: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
pub const HEX: &str = "0123456789abcdef";

pub fn drawn(alphabet: &str, length: usize, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| char::from(alphabet.as_bytes()[rng.usize(..alphabet.len())])).collect()
}

pub fn random_run(length: usize) -> String {
    drawn(BASE62, length, 7)
}

pub fn jwt(claims: &serde_json::Value) -> String {
    let part = |json: &serde_json::Value| URL_SAFE_NO_PAD.encode(json.to_string());
    format!(
        "{}.{}._{}-",
        part(&json!({"typ": "JWT", "alg": "RS256"})),
        part(claims),
        random_run(40)
    )
}
