//! The claim table of a Microsoft Entra access token.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use remit_model::plain;
use remit_scrub::Token;
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::words::WordList;

const LARGEST_TOKEN: usize = 64 * 1024;
const CAVEAT: &str = "Remit decoded this token without checking its signature. Claims describe the sign-in; they are not Azure or Dataverse roles.";

const TABLE: &str = include_str!("claims.txt");
static MEANINGS: WordList = WordList::new(TABLE, "meanings");
static DIRECTORY_ROLES: WordList = WordList::new(TABLE, "directory roles");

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
    let row = |(claim, meaning): (&'static str, &'static str)| {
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
    MEANINGS.pairs().filter_map(row).collect()
}

fn shown(claim: &str, value: &Value) -> String {
    let text = value.as_str().map_or_else(|| plain(&value.to_string()), plain);
    let explained = match claim {
        "iat" | "nbf" | "exp" => text
            .parse()
            .ok()
            .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok())
            .map(|time| time.strftime("%-d %b %Y, %H:%M UTC").to_string()),
        "wids" => {
            let id = text.to_ascii_lowercase();
            DIRECTORY_ROLES.value_of(&id).map(|name| format!("{name} ({id})"))
        }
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
