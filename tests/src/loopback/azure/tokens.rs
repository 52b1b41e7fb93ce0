//! Issues tokens. Their signatures are random, because az checks none.

use serde_json::{Value, json};

use super::SignedInAs;
use super::cloud::{Caller, Cloud};
use super::ids::*;
use crate::loopback::secret::{encode, jwt, random_secret, seconds_now};

pub const LIFETIME_SECONDS: u64 = 3600;

pub fn access_token(cloud: &Cloud, caller: Caller, audience: &str, app_id: &str) -> String {
    let mut claims = common_claims(cloud, caller, audience);
    claims["appid"] = json!(app_id);
    if caller.who == SignedInAs::User {
        claims["idtyp"] = json!("user");
        claims["scp"] = json!("user_impersonation");
        claims["name"] = json!(USER_NAME);
        claims["unique_name"] = json!(USER_UPN);
        if caller.tenant == HOME_TENANT {
            claims["upn"] = json!(USER_UPN);
            claims["wids"] = json!([GLOBAL_ADMINISTRATOR_WID, EVERY_MEMBER_WID]);
        } else {
            // A guest has neither a UPN nor her home tenant's directory roles.
            claims["email"] = json!(USER_UPN);
            claims["idp"] = json!(issuer(cloud, HOME_TENANT));
        }
    } else {
        claims["idtyp"] = json!("app");
        claims["roles"] = json!([APP_ROLE]);
    }
    let token = jwt(&claims);
    let mut issued = cloud.access_tokens.lock().unwrap();
    issued.insert(token.clone(), caller);
    token
}

pub fn id_token(cloud: &Cloud, caller: Caller, client_id: &str) -> String {
    let mut claims = common_claims(cloud, caller, client_id);
    claims["preferred_username"] = json!(USER_UPN);
    claims["name"] = json!(USER_NAME);
    let token = jwt(&claims);
    cloud.id_tokens.lock().unwrap().push(token.clone());
    token
}

pub fn refresh_token(cloud: &Cloud) -> String {
    let token = format!("1.A{}.{}", random_secret(53), random_secret(200));
    cloud.refresh_tokens.lock().unwrap().push(token.clone());
    token
}

/// Names the home account in every tenant, which is how az ties them to one login.
pub fn client_info() -> String {
    encode(&json!({ "uid": USER_OID, "utid": HOME_TENANT }))
}

pub fn issuer(cloud: &Cloud, tenant: &str) -> String {
    format!("{}/{tenant}/v2.0", cloud.login_url)
}

fn common_claims(cloud: &Cloud, caller: Caller, audience: &str) -> Value {
    let now = seconds_now();
    json!({
        "aud": audience,
        "iss": issuer(cloud, caller.tenant),
        "iat": now,
        "nbf": now,
        "exp": now + LIFETIME_SECONDS,
        "tid": caller.tenant,
        "oid": caller.oid,
        "sub": caller.oid,
    })
}
