//! Unsigned tokens for the claim tables. Made when asked for, so that they are never out of date
//! and no file holds anything that looks like a secret.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jiff::Timestamp;
use serde_json::json;

/// As in the transcripts.
const TENANT: &str = "fab00000-7c1e-4b52-9a3d-5e8f20c4d611";
const USER: &str = "fab00001-2d94-4e07-b6a8-91c3f5d7e022";
const GROUP: &str = "fab00002-8a35-4c61-a7f2-04b9d6e1c533";

/// Microsoft's own ids, which are the same in every tenant.
const AZ: &str = "04b07795-8ddb-461a-bbee-02f9e1bf7b46";
const PAC: &str = "9cee029c-6210-4654-90bb-17e6e9d36617";
const EVERY_MEMBER: &str = "b79fbf4d-3ef9-4689-8143-76b194e85509";

const LIFETIME_SECONDS: i64 = 3600;

/// A transcript's placeholder, then the token's audience, application and scope.
const TOKENS: &[(&str, &str, &str, &str)] = &[
    ("{az-token}", "https://management.core.windows.net/", AZ, "user_impersonation"),
    (
        "{pac-token}",
        "https://api.powerplatform.com",
        PAC,
        "EnvironmentManagement.Environments.Read",
    ),
];

pub(super) fn fill_in(printed: &str) -> String {
    let now = Timestamp::now().as_second();
    let expires = now + LIFETIME_SECONDS;
    let mut text = printed.replace("{expires}", &expires.to_string());
    for (placeholder, audience, application, scope) in TOKENS {
        let claims = json!({
            "aud": audience,
            "iss": format!("https://sts.windows.net/{TENANT}/"),
            "tid": TENANT,
            "oid": USER,
            "upn": "robin@fabrikam.example",
            "idtyp": "user",
            "appid": application,
            "amr": ["pwd", "mfa"],
            "scp": scope,
            "wids": [EVERY_MEMBER],
            "groups": [GROUP],
            "iat": now,
            "exp": expires,
        });
        let header = json!({"typ": "JWT", "alg": "none"});
        let [header, claims] = [header, claims].map(|it| URL_SAFE_NO_PAD.encode(it.to_string()));
        text = text.replace(placeholder, &format!("{header}.{claims}."));
    }
    text
}
