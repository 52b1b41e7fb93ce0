//! The part of Microsoft Graph that az uses to turn names into object ids and back.

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::SignedInAs;
use super::cloud::{Call, equals_clause, error, not_found, read_only, unauthenticated};
use super::directory::{PRINCIPALS, Principal, PrincipalKind};
use crate::loopback::server::path_segments;

const GET_BY_IDS: [&str; 3] = ["v1.0", "directoryObjects", "getByIds"];

pub fn is_read(call: &Call) -> bool {
    call.method == Method::GET
        || (call.method == Method::POST && path_segments(call.uri.path()) == GET_BY_IDS)
}

pub fn answer(call: &Call) -> Response {
    if !is_read(call) {
        return read_only();
    }
    let Some(caller) = call.caller else {
        return unauthenticated();
    };
    let route = path_segments(call.uri.path());
    let filter = call.query.get("$filter").map_or("", String::as_str);
    let mut principals = PRINCIPALS.iter().filter(|p| p.tenant == caller.tenant);
    match route[..] {
        ["v1.0", "me"] if caller.who != SignedInAs::User => {
            let message = "/me request is only valid with delegated authentication flow.";
            error(StatusCode::BAD_REQUEST, "BadRequest", message)
        }
        _ if caller.who != SignedInAs::User => {
            let message = "Insufficient privileges to complete the operation.";
            error(StatusCode::FORBIDDEN, "Authorization_RequestDenied", message)
        }
        ["v1.0", "me"] => {
            Json(principals.find(|p| p.id == caller.oid).map(to_json)).into_response()
        }
        ["v1.0", "users"] => {
            let wanted = equals_clause(filter, "userPrincipalName");
            list(
                principals.filter(
                    |p| matches!(p.kind, PrincipalKind::User { upn } if wanted == Some(upn)),
                ),
            )
        }
        ["v1.0", "servicePrincipals"] => list(principals.filter(
            |p| matches!(p.kind, PrincipalKind::App { app_id } if filter.contains(app_id)),
        )),
        _ if route == GET_BY_IDS => list(principals.filter(|p| call.body.contains(p.id))),
        _ => not_found(),
    }
}

fn list<'a>(principals: impl Iterator<Item = &'a Principal>) -> Response {
    let value: Vec<Value> = principals.map(to_json).collect();
    Json(json!({ "value": value })).into_response()
}

fn to_json(principal: &Principal) -> Value {
    let mut object = match principal.kind {
        PrincipalKind::User { upn } => {
            json!({ "@odata.type": "#microsoft.graph.user", "userPrincipalName": upn })
        }
        PrincipalKind::Group => json!({ "@odata.type": "#microsoft.graph.group" }),
        PrincipalKind::App { app_id } => json!({
            "@odata.type": "#microsoft.graph.servicePrincipal",
            "appId": app_id,
            "servicePrincipalNames": [app_id],
        }),
    };
    object["id"] = json!(principal.id);
    object["displayName"] = json!(principal.name);
    object
}
