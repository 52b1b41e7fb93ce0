//! A token's claims. The input is tried as a whole token, and as the payload of one.

use base64::Engine;
use base64::engine::general_purpose::{URL_SAFE, URL_SAFE_NO_PAD};
use remit_discovery::fuzzing::claims;
use serde_json::{Map, Value, json};

use crate::{Target, assert_one_visible_line};

pub(crate) const TARGET: Target = Target {
    name: "claims",
    seeds,
    check: |text, _| check(text),
    work: |text| drop(claims(&token(text))),
};

fn token(payload: &str) -> String {
    format!("header.{}.signature", URL_SAFE_NO_PAD.encode(payload))
}

fn seeds() -> Vec<String> {
    let payloads = [
        json!({ "aud": "https://management.example/", "scp": "Files.Read  Mail.Send", "aio": "x" }),
        json!({ "iat": 1_773_480_600, "nbf": "1773480600", "exp": 1.5e300, "oid": { "a": "é" } }),
        json!({ "wids": ["62e90394-69f5-4237-9190-012177145e10", 1, null], "roles": [["a"]] }),
        json!({ "_claim_names": { "groups": "src1" }, "hasgroups": true, "upn": "a\nb" }),
    ];
    let payloads = payloads.map(|payload| payload.to_string());
    payloads
        .iter()
        .map(|it| token(it))
        .chain(payloads.clone())
        .chain(["a.b.c.d.e".into()])
        .collect()
}

fn check(text: &str) {
    let table = claims(&token(text));
    let payload: Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
    for row in &table.rows {
        assert!(payload.contains_key(row.claim) || row.claim == "groups", "{row:?} is made up");
    }
    let has_tenant = payload.get("tid").is_some_and(|tenant| !tenant.is_null());
    assert_eq!(table.rows.iter().any(|row| row.claim == "tid"), has_tenant);
    assert_eq!(claims(&format!("a.{}.c", URL_SAFE.encode(text))), table, "padding matters");

    for row in table.rows.iter().chain(&claims(text).rows) {
        row.values.iter().for_each(|value| assert_one_visible_line(value));
    }
}
