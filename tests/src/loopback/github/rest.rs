//! The REST routes, as each kind of token sees them.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::TokenKind;
use super::api::Account;
use super::data::{Access, Repo, SAML_ORGANIZATION};
use crate::loopback::server::Parameters;

/// Far below GitHub's 100, so that every test pages.
const LARGEST_PAGE: usize = 3;

pub fn answer(account: &Account, route: &[&str], query: &Parameters) -> Response {
    match route {
        [] => ok(json!({ "current_user_url": format!("{}/user", account.host.api_url) })),
        ["user", ..] if account.kind == TokenKind::App => {
            error(StatusCode::FORBIDDEN, "Resource not accessible by integration")
        }
        ["user"] => ok(json!({
            "login": account.login,
            "id": 1001,
            "type": "User",
            "site_admin": false,
            "name": "Ann Dev",
        })),
        ["user", "repos"] => page(account, route, query, &listed_repos(account)),
        ["user", "memberships", "orgs"] if account.kind.sees_public_data_only() => error(
            StatusCode::FORBIDDEN,
            "You need at least read:org scope or user scope to list your organizations.",
        ),
        ["user", "memberships", "orgs"] => page(account, route, query, &memberships(account)),
        ["repos", owner, name, rest @ ..] => in_repo(account, &format!("{owner}/{name}"), rest),
        _ => not_found(),
    }
}

fn visible_repos(account: &Account) -> impl Iterator<Item = &'static Repo> {
    let public_only = account.kind.sees_public_data_only();
    let repos = account.host.repos.iter();
    repos.filter(move |repo| !(repo.private && public_only))
}

fn needs_saml(account: &Account, organization: &str) -> bool {
    account.kind == TokenKind::Saml && organization == SAML_ORGANIZATION
}

fn listed_repos(account: &Account) -> Vec<Value> {
    visible_repos(account)
        .filter(|repo| repo.listed && !needs_saml(account, repo.owner()))
        .map(|repo| repo.to_json(account.host, repo.access))
        .collect()
}

fn memberships(account: &Account) -> Vec<Value> {
    if account.kind == TokenKind::FineGrained {
        return Vec::new();
    }
    let memberships = account.host.memberships.iter();
    memberships
        .filter(|(organization, _)| !needs_saml(account, organization))
        .map(|(organization, role)| {
            json!({
                "state": "active",
                "role": role,
                "organization": { "login": organization },
                "user": { "login": account.login },
            })
        })
        .collect()
}

fn in_repo(account: &Account, full_name: &str, route: &[&str]) -> Response {
    let found = visible_repos(account).find(|repo| repo.full_name.eq_ignore_ascii_case(full_name));
    let Some(repo) = found else {
        return not_found();
    };
    if needs_saml(account, repo.owner()) {
        return saml_required(account);
    }
    match route {
        // `permissions` describes a user, and an installation has none.
        [] if account.kind == TokenKind::App => ok(repo.to_json(account.host, Access::None)),
        [] => ok(repo.to_json(account.host, repo.access)),
        ["environments"] => {
            let names = repo.environments.iter();
            let environments: Vec<Value> = names.map(|name| json!({ "name": name })).collect();
            ok(json!({ "total_count": environments.len(), "environments": environments }))
        }
        _ => not_found(),
    }
}

fn page(account: &Account, route: &[&str], query: &Parameters, items: &[Value]) -> Response {
    let number = |name| query.get(name)?.parse::<usize>().ok().filter(|&n| n > 0);
    let current = number("page").unwrap_or(1);
    if account.kind == TokenKind::FailingSecondPage && current == 2 {
        return error(StatusCode::BAD_GATEWAY, "Server Error");
    }
    let per_page = number("per_page").unwrap_or(30);
    let mut pages = items.chunks(per_page.min(LARGEST_PAGE));
    let last = pages.len();
    let url = format!("{}/{}?per_page={per_page}", account.host.api_url, route.join("/"));
    let links = (last > 1).then(|| [(header::LINK, link_header(&url, current, last))]);
    let partial = (account.kind == TokenKind::Saml)
        .then_some([("x-github-sso", "partial-results; organizations=2002")]);
    let body = json!(pages.nth(current - 1).unwrap_or_default());
    (links, partial, ok(body)).into_response()
}

/// In GitHub's order, where `next` is not always first.
fn link_header(url: &str, current: usize, last: usize) -> String {
    let links: Vec<String> = [
        ("prev", current - 1, current > 1),
        ("next", current + 1, current < last),
        ("last", last, current < last),
        ("first", 1, current > 1),
    ]
    .into_iter()
    .filter(|&(_, _, applies)| applies)
    .map(|(relation, page, _)| format!("<{url}&page={page}>; rel=\"{relation}\""))
    .collect();
    links.join(", ")
}

fn saml_required(account: &Account) -> Response {
    let host = account.host.name;
    let challenge = format!("required; url=https://{host}/orgs/{SAML_ORGANIZATION}/sso");
    let message = "Resource protected by organization SAML enforcement. \
                   You must grant your OAuth token access to this organization.";
    let refusal = error(StatusCode::FORBIDDEN, message);
    ([("x-github-sso", challenge)], refusal).into_response()
}

pub fn not_found() -> Response {
    error(StatusCode::NOT_FOUND, "Not Found")
}

pub fn error(status: StatusCode, message: &str) -> Response {
    let body = json!({
        "message": message,
        "documentation_url": "https://docs.github.com/rest",
        "status": status.as_str(),
    });
    (status, ok(body)).into_response()
}

fn ok(body: Value) -> Response {
    let content_type = [(header::CONTENT_TYPE, "application/json; charset=utf-8")];
    (content_type, body.to_string()).into_response()
}
