//! ARM's `Microsoft.Authorization` provider and its `$filter` clauses.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use super::AzureFault;
use super::arm::{forbidden, page};
use super::cloud::{Call, Caller, Cloud, equals_clause, error, not_found};
use super::directory::{Listing, Subscription, includes};
use super::grants::{ELIGIBILITIES, Grant, assignments, deny_assignments};
use super::roles::{self, role};

/// Who asks, and about which scope.
pub struct RequestedScope<'a> {
    pub caller: Caller,
    pub subscription: &'static Subscription,
    pub resource_group: Option<&'a str>,
}

pub async fn answer(
    cloud: &Cloud,
    call: &Call,
    requested: &RequestedScope<'_>,
    route: &[&str],
) -> Response {
    let Subscription { id: subscription, listing, .. } = *requested.subscription;
    let filter = call.query.get("$filter").map_or("", String::as_str);
    let items = match (route, cloud.fault()) {
        (["roleassignments"], AzureFault::Stall) => std::future::pending().await,
        (["roleassignments"], _) if take_throttled_turn(cloud) => return throttled(),
        (["roledefinitions", ..], AzureFault::RoleDefinitionsForbidden) => {
            return forbidden(requested.caller, call);
        }
        (["roleeligibilityscheduleinstances"], AzureFault::NoPimLicence) => {
            return no_pim_licence();
        }
        (["roleassignments" | "roledefinitions" | "denyassignments", ..], _)
            if listing == Listing::Refused =>
        {
            return forbidden(requested.caller, call);
        }
        (["roleassignments"], _) if listing == Listing::Empty => Some(Vec::new()),
        (["roleassignments"], _) => {
            select(assignments(), requested, filter, |grant| grant.as_assignment(subscription))
        }
        (["roleeligibilityscheduleinstances"], _) => {
            select(ELIGIBILITIES.iter(), requested, filter, |grant| {
                grant.as_eligibility(subscription)
            })
        }
        (["permissions"], _) => {
            select(assignments(), requested, "atScope() and asTarget()", |grant| {
                role(grant.role).permissions()
            })
        }
        (["denyassignments"], _) => {
            matches!(filter, "" | "atScope()").then(|| deny_assignments(requested.subscription))
        }
        (["roledefinitions"], _) => definitions(subscription, filter),
        (["roledefinitions", id], _) => return definition(subscription, id),
        _ => return not_found(),
    };
    match items {
        Some(items) => page(cloud, call, items),
        None => {
            let message = format!("The filter '{filter}' is not supported.");
            error(StatusCode::BAD_REQUEST, "UnsupportedQuery", &message)
        }
    }
}

/// `None` when the filter has a clause that ARM does not know.
fn select(
    grants: impl Iterator<Item = &'static Grant>,
    requested: &RequestedScope,
    filter: &str,
    to_json: impl Fn(&Grant) -> Value,
) -> Option<Vec<Value>> {
    let mut selected = Vec::new();
    for grant in grants {
        let mut keep = match requested.resource_group {
            None => grant.scope.touches(requested.subscription),
            group => grant.scope.covers(requested.subscription, group),
        };
        for clause in filter.split(" and ").filter(|clause| !clause.is_empty()) {
            keep &= satisfies(grant, requested, clause)?;
        }
        if keep {
            selected.push(to_json(grant));
        }
    }
    Some(selected)
}

fn satisfies(grant: &Grant, requested: &RequestedScope, clause: &str) -> Option<bool> {
    if let Some(oid) = equals_clause(clause, "principalId") {
        return Some(grant.principal == oid);
    }
    match clause {
        "atScope()" => Some(grant.scope.covers(requested.subscription, requested.resource_group)),
        "asTarget()" => Some(includes(grant.principal, requested.caller.oid)),
        _ => {
            let oid = clause.strip_prefix("assignedTo('")?.strip_suffix("')")?;
            Some(includes(grant.principal, oid))
        }
    }
}

fn definitions(subscription: &str, filter: &str) -> Option<Vec<Value>> {
    let name = equals_clause(filter, "roleName");
    let role_type = equals_clause(filter, "type");
    if !filter.is_empty() && name.is_none() && role_type.is_none() {
        return None;
    }
    let matching = roles::all()
        .filter(|role| role.exists_in(subscription))
        .filter(|role| name.is_none_or(|name| role.name.eq_ignore_ascii_case(name)))
        .filter(|role| role_type.is_none_or(|role_type| role.role_type() == role_type));
    Some(matching.map(|role| role.to_json(subscription)).collect())
}

fn definition(subscription: &str, id: &str) -> Response {
    let mut available = roles::all().filter(|role| role.exists_in(subscription));
    match available.find(|role| role.id == id) {
        Some(role) => Json(role.to_json(subscription)).into_response(),
        None => {
            let message = format!("The role definition with ID '{id}' does not exist.");
            error(StatusCode::NOT_FOUND, "RoleDefinitionDoesNotExist", &message)
        }
    }
}

fn take_throttled_turn(cloud: &Cloud) -> bool {
    match &mut *cloud.fault.lock().unwrap() {
        AzureFault::Throttled(remaining @ 1..) => {
            *remaining -= 1;
            true
        }
        _ => false,
    }
}

fn throttled() -> Response {
    let message = "Too many requests. Please try again after '1' seconds.";
    let response = error(StatusCode::TOO_MANY_REQUESTS, "TooManyRequests", message);
    ([(header::RETRY_AFTER, "1")], response).into_response()
}

fn no_pim_licence() -> Response {
    let message = "The tenant needs a Microsoft Entra ID P2 or Governance license.";
    error(StatusCode::BAD_REQUEST, "AadPremiumLicenseRequired", message)
}
