//! A request to a host whose API Remit does not know. The method and the path's last part decide.

use remit_model::platforms::undiscovered::SERVER;
use remit_model::{ActionId, is_one_of};

use super::request::Request;
use crate::tools::target::{COMPUTED, Target, ids_after, with_host};
use crate::tools::{Effects, ToolCall};

const STATUS_PARTS: &str = "*health*|livez|readyz|ready|live|up|ping|status|version|metrics|info|whoami|_cat|_cluster|_mapping|_settings|openapi*|swagger*|.well-known|deployments|logs";
const SEARCHES: &str = "search|_search|_msearch|multi-search|multi_search|_count|_mget|_analyze";
/// These work something out and store nothing.
const COMPUTATIONS: &str = "*/completions|*/embeddings|*generatecontent|api.anthropic.com/v1/messages*|api.openai.com/v1/responses|*/validate|*/lint";
const TOKEN_REQUESTS: &str = "*auth*/token|*auth*/access_token|*/connect/token|*/openid-connect/token|*/login|*/signin|*/sign-in|*/sign_in|*/authenticate";
const CHANGING_WORDS: &str = "*mutation|*insert|*update|*upsert|*delete|*drop|*alter|*create|*truncate|*merge|*grant|*revoke|*replace|call|exec*|into|set|remove";
const DELETING_PARTS: &str = "delete*|_delete*|*-delete|destroy|drop|truncate|wipe|reset|flush*";
const ACCESS_PARTS: &str = "roles|permissions|api-keys|api_keys|apikeys|access_tokens|_security";
/// Their first label is the name of a hosted app.
const APP_HOSTS: &str =
    "*.fly.dev|*.herokuapp.com|*.vercel.app|*.netlify.app|*.workers.dev|*.pages.dev|*.onrender.com";
/// The hosting companies' own APIs, and what stands before an app's name in their paths.
const APP_PATHS: [(&str, &str); 5] = [
    ("api.machines.dev/*|api.heroku.com/*", "/apps/"),
    ("api.vercel.com/*|api.cloudflare.com/*/pages/*", "/projects/"),
    ("api.cloudflare.com/*", "/workers/scripts/"),
    ("api.netlify.com/*", "/sites/"),
    ("api.render.com/*", "/services/"),
];
/// By custom these lead to this computer.
const LOCAL_NAMES: &str = "*.test/*|*.ddev.site/*|*.lndo.site/*|*localtest.me/*|*lvh.me/*";

pub(super) fn effects(call: &ToolCall, request: &Request) -> Effects {
    let address = request.address();
    let action = action(call, request, &address);
    let is_read = matches!(action, ActionId::ReadConfiguration | ActionId::ReadData);
    if is_read && !request.has_credentials() {
        return Effects { is_public_read: true, ..Effects::default() };
    }
    let target = target(request, &address);
    // Anyone may send this, so nothing shows that the host is the client's. One that is computed
    // may be production's, or a hook.
    let needs_entry = target.is_ok()
        && (!request.has_credentials() || is_one_of(LOCAL_NAMES, &format!("{address}/")));
    let mut effects = Effects::on(&SERVER, &[action], &[target]);
    effects.steps.iter_mut().for_each(|step| step.needs_entry = needs_entry);
    effects
}

fn action(call: &ToolCall, request: &Request, address: &str) -> ActionId {
    let parts: Vec<&str> = address.split('/').skip(1).collect();
    let has_part = |names| parts.iter().any(|part| is_one_of(names, part));
    let last = parts.last().copied().unwrap_or_default();
    let is_graphql = is_one_of("graphql*|gql", last) || address.starts_with("graphql.");
    let asks_for_token = is_one_of(TOKEN_REQUESTS, address) || request.body.contains("grant_type=");
    match request.method.as_str() {
        _ if request.is_deploy_hook() => ActionId::DeployCode,
        _ if request.is_read() && is_one_of("config-vars|secrets", last) => ActionId::ReadSecrets,
        _ if request.is_read() && (is_hosting_api(address) || has_part(STATUS_PARTS)) => {
            ActionId::ReadConfiguration
        }
        _ if request.is_read() => ActionId::ReadData,
        "post" if asks_for_token || is_one_of(COMPUTATIONS, address) => ActionId::ReadConfiguration,
        "post" if is_one_of(SEARCHES, last) => ActionId::ReadData,
        "post" if is_graphql && request.only_queries(call) => ActionId::ReadData,
        "post" if is_one_of("query|queries|sql|_sql", last) => {
            let is_read = request.is_body_without(call, CHANGING_WORDS);
            if is_read { ActionId::ReadData } else { ActionId::AnyWrite }
        }
        "delete" => ActionId::Delete,
        _ if is_one_of(DELETING_PARTS, last) => ActionId::Delete,
        _ if has_part(ACCESS_PARTS) => ActionId::ManageAccess,
        "post" | "put" | "patch" if is_hosting_api(address) || last.ends_with("deploy") => {
            ActionId::DeployCode
        }
        "post" | "put" | "patch" => ActionId::WriteData,
        _ => ActionId::AnyWrite,
    }
}

fn is_hosting_api(address: &str) -> bool {
    APP_PATHS.iter().any(|(api, _)| is_one_of(api, address))
}

fn target(request: &Request, address: &str) -> Target {
    let mut target = with_host(&request.url).unwrap_or(Err(COMPUTED))?;
    let host = target.ids.first().cloned().unwrap_or_default();
    let mut apps = APP_PATHS.iter().filter(|(api, _)| is_one_of(api, address));
    let in_path = apps.find_map(|(_, before)| ids_after(address, before).first().copied());
    let in_host = host.split('.').next().filter(|_| is_one_of(APP_HOSTS, &host));
    target.ids.extend(in_path.or(in_host).map(str::to_owned));
    // An App Service is deployed to, and a Supabase database reached, under a second name.
    if host.ends_with(".scm.azurewebsites.net") {
        target.ids.push(host.replace(".scm.", "."));
    } else if host.ends_with(".supabase.co") {
        target.ids.push(format!("db.{host}"));
    }
    target.is_web_address = true;
    Ok(target)
}
