//! Google's token endpoint, Resource Manager and IAM, as far as Remit uses them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::super::secret::random_secret;
use super::super::server::{Parameters, path_segments, query_parameters};
use super::{GoogleFault, GoogleRequest, data, permissions};

type ApiResponse = (StatusCode, Value);

#[derive(Default)]
pub(super) struct GoogleApi {
    pub requests: Mutex<Vec<GoogleRequest>>,
    /// Every refresh and access token, with its owner.
    pub owners: Mutex<HashMap<String, String>>,
    pub faults: Mutex<HashMap<String, GoogleFault>>,
}

impl GoogleApi {
    pub fn router(self: &Arc<Self>) -> Router {
        Router::new().fallback(handle).with_state(Arc::clone(self))
    }

    pub fn issue(&self, owner: &str) -> String {
        let token = random_secret(64);
        self.owners.lock().unwrap().insert(token.clone(), owner.to_owned());
        token
    }

    fn answer(&self, caller: &str, path: &str, query: &Parameters, body: &str) -> ApiResponse {
        let fault = self.faults.lock().unwrap().get(caller).copied();
        let found = match (&path_segments(path)[..], fault) {
            (["token"], Some(GoogleFault::Revoked)) => return bad_grant(json!({})),
            (["token"], Some(GoogleFault::NeedsReauthentication)) => {
                return bad_grant(json!({ "error_subtype": "invalid_rapt" }));
            }
            (["token"], _) => {
                Some(json!({ "access_token": self.issue(caller), "expires_in": 3600 }))
            }
            (_, Some(GoogleFault::TokenRejected)) => return error(401, "UNAUTHENTICATED"),
            (_, Some(GoogleFault::Throttled)) => return error(429, "RESOURCE_EXHAUSTED"),
            (_, Some(GoogleFault::ApiOff)) => return api_off(),
            (["v1", "projects"], _) => Some(page_of_projects(caller, fault, query)),
            (["v3", "effectiveTags"], _) => query.get("parent").map(|parent| data::tags(parent)),
            (["v1", name @ ..], _) if name.contains(&"roles") => data::role(&name.join("/")),
            ([.., last], _) => match last.split_once(':') {
                Some((id, "getIamPolicy")) => data::policy(id),
                Some((id, "testIamPermissions")) => Some(test_permissions(caller, id, body)),
                Some((id, "getAncestry")) => Some(data::ancestry(id)),
                Some((account, "generateAccessToken")) => {
                    let token = self.issue(&account.replace("%40", "@"));
                    Some(json!({ "accessToken": token, "expireTime": "2999-01-01T00:00:00Z" }))
                }
                _ => (*last == data::UNLISTED).then(|| data::project(last)),
            },
            _ => None,
        };
        found.map_or_else(|| error(403, "PERMISSION_DENIED"), |body| (StatusCode::OK, body))
    }
}

async fn handle(
    State(api): State<Arc<GoogleApi>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> (StatusCode, Json<Value>) {
    const READS_BY_POST: [&str; 5] =
        ["/token", ":getIamPolicy", ":getAncestry", ":generateAccessToken", ":testIamPermissions"];
    let bearer = headers.get("authorization").and_then(|value| value.to_str().ok());
    let shown = format!("{} {body}", bearer.unwrap_or_default());
    let owners = api.owners.lock().unwrap().clone();
    let caller = owners.into_iter().find(|(token, _)| shown.contains(token)).map(|(_, who)| who);
    let is_read = method == Method::GET
        || (method == Method::POST && READS_BY_POST.iter().any(|end| uri.path().ends_with(end)));
    api.requests.lock().unwrap().push(GoogleRequest {
        caller: caller.clone(),
        path: uri.path().to_owned(),
        state_changing: !is_read,
        has_quota_project: headers.contains_key("x-goog-user-project"),
    });
    let (status, body) = match caller {
        Some(_) if !is_read => error(400, "FAILED_PRECONDITION"),
        Some(caller) => api.answer(&caller, uri.path(), &query_parameters(&uri), &body),
        None => error(401, "UNAUTHENTICATED"),
    };
    (status, Json(body))
}

fn test_permissions(caller: &str, project: &str, body: &str) -> Value {
    let request: Value = serde_json::from_str(body).expect("JSON");
    let mut asked = request["permissions"].as_array().expect("a list").clone();
    let held = permissions::held(caller, project);
    asked.retain(|permission| held.contains(permission));
    if asked.is_empty() { json!({}) } else { json!({ "permissions": asked }) }
}

fn page_of_projects(caller: &str, fault: Option<GoogleFault>, query: &Parameters) -> Value {
    let scripts = if fault == Some(GoogleFault::SixHundredScripts) { 600 } else { 0 };
    let scripts = (0..scripts).map(|number| data::project(&format!("sys-{number:026}")));
    let all: Vec<Value> = scripts.chain(data::projects(caller)).collect();
    let number = |name: &str| query.get(name).and_then(|value| value.parse::<usize>().ok());
    let start = number("pageToken").unwrap_or(0);
    let end = all.len().min(start + number("pageSize").unwrap_or(500));
    let mut page = json!({ "projects": all[start..end] });
    if end < all.len() {
        page["nextPageToken"] = json!(end.to_string());
    }
    page
}

fn bad_grant(mut body: Value) -> ApiResponse {
    body["error"] = json!("invalid_grant");
    body["error_description"] = json!("Token has been expired or revoked.");
    (StatusCode::BAD_REQUEST, body)
}

fn error(code: u16, status: &str) -> ApiResponse {
    let body = json!({ "error": { "code": code, "status": status, "message": "No." } });
    (StatusCode::from_u16(code).expect("a status code"), body)
}

/// gcloud offers to enable the API when it recognises this wording.
fn api_off() -> ApiResponse {
    let (status, mut body) = error(403, "PERMISSION_DENIED");
    body["error"]["message"] = json!(
        "Cloud Resource Manager API has not been used in project 123456 before or it is disabled. \
         Enable it by visiting https://console.developers.google.com/apis/api/\
         cloudresourcemanager.googleapis.com/overview?project=123456 then retry. If you enabled \
         this API recently, wait a few minutes for the action to propagate to our systems and retry."
    );
    body["error"]["details"] = json!([{
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        "reason": "SERVICE_DISABLED",
        "domain": "googleapis.com",
    }]);
    (status, body)
}
