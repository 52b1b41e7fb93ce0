//! Azure Resource Manager: tenants, subscriptions, paging and who may ask about what.

use std::sync::atomic::Ordering;

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::authorization::{self, RequestedScope};
use super::cloud::{Call, Caller, Cloud, error, not_found, read_only, unauthenticated};
use super::directory::{SUBSCRIPTIONS, Subscription, TENANTS};
use super::grants::can_see;
use super::{AzureFault, SignedInAs, set_ups};
use crate::loopback::server::path_segments;

pub async fn answer(cloud: &Cloud, call: &Call) -> Response {
    if call.method != Method::GET {
        return read_only();
    }
    let Some(caller) = call.caller else {
        return unauthenticated();
    };
    if !call.query.contains_key("api-version") {
        let message = "The api-version query parameter is required for all requests.";
        return error(StatusCode::BAD_REQUEST, "MissingApiVersionParameter", message);
    }
    if cloud.fault() == AzureFault::Forbidden {
        return forbidden(caller, call);
    }
    // ARM ignores the case of paths.
    let path = call.uri.path().to_lowercase();
    match path_segments(&path)[..] {
        ["tenants"] => page(cloud, call, tenants(caller)),
        ["subscriptions"] => page(cloud, call, subscriptions(cloud, caller)),
        ["subscriptions", id, ref rest @ ..] => {
            in_subscription(cloud, call, caller, id, rest).await
        }
        _ => not_found(),
    }
}

async fn in_subscription(
    cloud: &Cloud,
    call: &Call,
    caller: Caller,
    id: &str,
    route: &[&str],
) -> Response {
    let Some(subscription) =
        SUBSCRIPTIONS.iter().chain(set_ups::SUBSCRIPTIONS).find(|known| known.id == id)
    else {
        let message = format!("The subscription '{id}' could not be found.");
        return error(StatusCode::NOT_FOUND, "SubscriptionNotFound", &message);
    };
    if subscription.tenant != caller.tenant {
        let message = "The access token is from the wrong issuer.";
        return error(StatusCode::UNAUTHORIZED, "InvalidAuthenticationTokenTenant", message);
    }
    if !can_see(caller.oid, subscription) {
        return forbidden(caller, call);
    }
    let (resource_group, route) = match route {
        [] => return Json(subscription_json(subscription)).into_response(),
        ["resourcegroups", name, rest @ ..] => (Some(*name), rest),
        _ => (None, route),
    };
    let ["providers", "microsoft.authorization", route @ ..] = route else {
        return not_found();
    };
    let requested = RequestedScope { caller, subscription, resource_group };
    authorization::answer(cloud, call, &requested, route).await
}

fn tenants(caller: Caller) -> Vec<Value> {
    TENANTS
        .iter()
        .filter(|tenant| caller.who == SignedInAs::User || tenant.id == caller.tenant)
        .map(|tenant| {
            json!({
                "id": format!("/tenants/{}", tenant.id),
                "tenantId": tenant.id,
                "displayName": tenant.name,
                "defaultDomain": tenant.domain,
            })
        })
        .collect()
}

fn subscriptions(cloud: &Cloud, caller: Caller) -> Vec<Value> {
    let has_set_ups = cloud.has_common_set_ups.load(Ordering::Relaxed);
    SUBSCRIPTIONS
        .iter()
        .chain(if has_set_ups { set_ups::SUBSCRIPTIONS } else { &[] })
        .filter(|subscription| can_see(caller.oid, subscription))
        .map(subscription_json)
        .collect()
}

fn subscription_json(subscription: &Subscription) -> Value {
    let mut body = json!({
        "id": format!("/subscriptions/{}", subscription.id),
        "subscriptionId": subscription.id,
        "tenantId": subscription.tenant,
        "displayName": subscription.name,
        "state": subscription.state,
        "managedByTenants": [],
        "subscriptionPolicies": { "quotaId": subscription.quota_id },
    });
    if let Some(environment) = subscription.environment_tag {
        body["tags"] = json!({ "environment": environment });
    }
    body
}

pub fn forbidden(caller: Caller, call: &Call) -> Response {
    let message = format!(
        "The client with object id '{}' does not have authorization to read '{}'.",
        caller.oid,
        call.uri.path()
    );
    error(StatusCode::FORBIDDEN, "AuthorizationFailed", &message)
}

pub fn page(cloud: &Cloud, call: &Call, items: Vec<Value>) -> Response {
    let start = match call.query.get("$skipToken") {
        None => Some(0),
        Some(token) => token.strip_prefix("offset=").and_then(|n| n.parse().ok()),
    };
    let Some(start) = start.filter(|&start| start <= items.len()) else {
        let message = "The skip token is not valid.";
        return error(StatusCode::BAD_REQUEST, "InvalidSkipToken", message);
    };
    let end = match cloud.fault() {
        AzureFault::TwoItemsPerPage => items.len().min(start + 2),
        _ => items.len(),
    };
    let mut body = json!({ "value": items[start..end] });
    if end < items.len() {
        body["nextLink"] = json!(next_link(cloud, call, end));
    }
    Json(body).into_response()
}

/// The token needs percent-decoding, as ARM's base64 ones do.
fn next_link(cloud: &Cloud, call: &Call, offset: usize) -> String {
    let query = call.uri.query().unwrap_or_default().split('&');
    let kept: Vec<&str> = query.filter(|pair| !pair.contains("skipToken=")).collect();
    format!(
        "{}{}?{}&$skipToken=offset%3D{offset}",
        cloud.arm_url,
        call.uri.path().trim_start_matches('/'),
        kept.join("&")
    )
}
