//! The claim table of a Microsoft Entra access token.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use remit_model::plain;
use remit_scrub::Token;
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

const LARGEST_TOKEN: usize = 64 * 1024;
const CAVEAT: &str = "Remit decoded this token without checking its signature. Claims describe the sign-in; they are not Azure or Dataverse roles.";

/// Only these are shown. The rest includes opaque session values that belong in no window.
const MEANINGS: &[(&str, &str)] = &[
    ("aud", "The service that the token is for"),
    ("iss", "Who issued it"),
    ("tid", "The tenant"),
    ("oid", "This identity’s id in the tenant; roles are assigned to it"),
    ("upn", "The sign-in name"),
    ("idtyp", "Whether a user or an application holds it"),
    ("idp", "Who vouched for the identity; for a guest, their home tenant"),
    ("appid", "The application that asked for it"),
    ("azp", "The application that asked for it"),
    ("amr", "How the user proved who they are"),
    ("scp", "What the application may do on the user’s behalf"),
    ("roles", "Application roles in the service that the token is for"),
    ("wids", "Directory roles, which apply to the tenant rather than to subscriptions"),
    ("groups", "Groups that the identity belongs to"),
    ("iat", "When it was issued"),
    ("nbf", "When it became valid"),
    ("exp", "When it expires"),
];

const DIRECTORY_ROLES: &[(&str, &str)] = &[
    ("62e90394-69f5-4237-9190-012177145e10", "Global Administrator"),
    ("f2ef992c-3afb-46b9-b7cf-a126ee74c451", "Global Reader"),
    ("e8611ab8-c189-46e8-94e1-60213ab1f814", "Privileged Role Administrator"),
    ("7be44c8a-adaf-4e2a-84d6-ab2649e08a13", "Privileged Authentication Administrator"),
    ("c4e39bd9-1100-46d3-8c65-fb160da0071f", "Authentication Administrator"),
    ("9b895d92-2cd3-44c7-9d02-a6ac2d5ea5c3", "Application Administrator"),
    ("158c047a-c907-4556-b7ef-446551a6b5f7", "Cloud Application Administrator"),
    ("cf1c38e5-3621-4004-a7cb-879624dced7c", "Application Developer"),
    ("194ae4cb-b126-40b2-bd5b-6091b380977d", "Security Administrator"),
    ("5d6b6bb7-de71-4623-b4af-96380a352509", "Security Reader"),
    ("b1be1c3e-b65d-4f19-8427-f6fa0d97feb9", "Conditional Access Administrator"),
    ("fe930be7-5e62-47db-91af-98c3a49a38b1", "User Administrator"),
    ("fdd7a751-b60b-444a-984c-02652fe8fa1c", "Groups Administrator"),
    ("729827e3-9c14-49f7-bb1b-9608f156bbb8", "Helpdesk Administrator"),
    ("29232cdf-9323-42fd-ade2-1d097af3e4de", "Exchange Administrator"),
    ("f28a1f50-f6e7-4571-818b-6a12f2af6b6c", "SharePoint Administrator"),
    ("11648597-926c-4cf3-9c36-bcebb0ba8dcc", "Power Platform Administrator"),
    ("44367163-eba1-44c3-98af-f5787879f96a", "Dynamics 365 Administrator"),
    ("e3973bdf-4987-49ae-837a-ba8e231c7286", "Azure DevOps Administrator"),
    ("2af84b1e-32c8-42b7-82bc-daa82404023b", "Restricted Guest User"),
    ("b79fbf4d-3ef9-4689-8143-76b194e85509", "Every member of the tenant"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Claims {
    /// Empty when the token could not be decoded.
    pub rows: Vec<Claim>,
    /// What the table does not prove, or why there is none.
    pub note: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Claim {
    pub claim: &'static str,
    pub values: Vec<String>,
    pub meaning: &'static str,
}

impl Claims {
    pub fn of(token: &Token) -> Self {
        match payload(token.expose()) {
            Ok(payload) => Self { rows: rows(&payload), note: CAVEAT },
            Err(note) => Self { rows: Vec::new(), note },
        }
    }

    pub fn value(&self, claim: &str) -> Option<&str> {
        Some(self.rows.iter().find(|row| row.claim == claim)?.values.first()?)
    }

    /// By its name in [`DIRECTORY_ROLES`].
    pub(crate) fn has_directory_role(&self, name: &str) -> bool {
        let mut roles =
            self.rows.iter().filter(|row| row.claim == "wids").flat_map(|it| &it.values);
        roles.any(|shown| shown.starts_with(name))
    }
}

fn payload(token: &str) -> Result<Map<String, Value>, &'static str> {
    if token.len() > LARGEST_TOKEN {
        return Err("The token is larger than the limit of 64 KiB, so its claims are not shown.");
    }
    match token.split('.').collect::<Vec<_>>()[..] {
        [_, payload, _] => URL_SAFE_NO_PAD
            .decode(payload.trim_end_matches('='))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .ok_or("The token is malformed, so its claims cannot be shown."),
        [_, _, _, _, _] => Err("The token is encrypted, so its claims cannot be shown."),
        _ => Err("The token is opaque, so it has no claims to show."),
    }
}

fn rows(payload: &Map<String, Value>) -> Vec<Claim> {
    let has_overage = payload.contains_key("hasgroups")
        || payload.get("_claim_names").is_some_and(|names| names.get("groups").is_some());
    let row = |&(claim, meaning): &(&'static str, &'static str)| {
        let values = match payload.get(claim) {
            None if claim == "groups" && has_overage => {
                vec!["Too many to fit in the token (overage)".to_owned()]
            }
            None | Some(Value::Null) => return None,
            Some(Value::Array(values)) => values.iter().map(|value| shown(claim, value)).collect(),
            Some(Value::String(scopes)) if claim == "scp" => {
                scopes.split_whitespace().map(plain).collect()
            }
            Some(value) => vec![shown(claim, value)],
        };
        Some(Claim { claim, values, meaning })
    };
    MEANINGS.iter().filter_map(row).collect()
}

fn shown(claim: &str, value: &Value) -> String {
    let text = value.as_str().map_or_else(|| plain(&value.to_string()), plain);
    let explained = match claim {
        "iat" | "nbf" | "exp" => text
            .parse()
            .ok()
            .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok())
            .map(|time| time.strftime("%-d %b %Y, %H:%M UTC").to_string()),
        "wids" => DIRECTORY_ROLES
            .iter()
            .find(|(id, _)| id.eq_ignore_ascii_case(&text))
            .map(|(id, name)| format!("{name} ({id})")),
        _ => None,
    };
    explained.unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use remit_scrub::SeenTokens;
    use remit_test_support::jwt;
    use serde_json::json;

    use super::*;

    fn claims(token: String) -> Claims {
        Claims::of(&SeenTokens::default().admit(token))
    }

    #[test]
    fn explains_known_claims_and_drops_the_rest() {
        let table = claims(jwt(&json!({
            "aio": "opaque", "oid": "a\nb", "scp": "Files.Read user_impersonation", "exp": 1_773_480_600, "iat": "soon",
            "wids": ["62E90394-69f5-4237-9190-012177145e10", "other"], "_claim_names": {"groups": "src1"}, "roles": null,
            "tid": {"a": "b\u{202e}c"},
        })));
        let rows: Vec<_> = table
            .rows
            .iter()
            .map(|row| format!("{}: {}", row.claim, row.values.join(" | ")))
            .collect();
        assert_eq!(
            rows,
            [
                r#"tid: {"a":"bc"}"#,
                "oid: a b",
                "scp: Files.Read | user_impersonation",
                "wids: Global Administrator (62e90394-69f5-4237-9190-012177145e10) | other",
                "groups: Too many to fit in the token (overage)",
                "iat: soon",
                "exp: 14 Mar 2026, 09:30 UTC",
            ]
        );
        assert_eq!(table.note, CAVEAT);
    }

    #[test]
    fn says_why_there_is_no_table() {
        let huge = jwt(&json!({"oid": "x".repeat(LARGEST_TOKEN)}));
        let cases = [
            ("abc".into(), "opaque"),
            ("a.b.c.d.e".into(), "encrypted"),
            ("a.!.c".into(), "malformed"),
            (jwt(&json!([1])), "malformed"),
            (huge, "64 KiB"),
        ];
        for (token, cause) in cases {
            let table = claims(token);
            assert!(table.rows.is_empty() && table.note.contains(cause), "{cause}");
        }
    }
}
