//! Programs that send any web request. `clients` reads each one's arguments as a [`Request`], and
//! the request's host decides who knows what it means:
//!
//! | Host | Judged as |
//! |---|---|
//! | This computer, or any that is only read without credentials | Nothing |
//! | Resource Manager, Microsoft Graph, Key Vault | `az rest` |
//! | Dataverse | Its Web API |
//! | api.github.com | `gh api` |
//! | A Google API that names a project | `google` |
//! | Any other | `server` |

mod clients;
mod google;
mod request;
mod server;

use remit_model::{host_and_path, is_one_of};
use request::Request;

use super::az::rest;
use super::target::with_host;
use super::{Effects, Tool, ToolCall, dataverse, gh};

pub(super) static CURL: Tool = client("curl", "-X*|--request|-d|--data*|--json|-F|-T");
pub(super) static WGET: Tool = client("wget", "--method|--post-*");
pub(super) static CMDLETS: Tool = Tool {
    other_names: &["invoke-restmethod", "invoke-webrequest", "irm", "iwr"],
    ..client("Invoke-RestMethod", "-Method|-method")
};
pub(super) static HTTPIE: Tool = Tool {
    other_names: &["http", "https", "xh", "xhs"],
    ..client("httpie", "POST|PUT|PATCH|DELETE")
};

const AZURE_HOSTS: &str = "management.azure.com|management.usgovcloudapi.net|management.chinacloudapi.cn|graph.microsoft.com|*.vault.azure.net";

const fn client(name: &'static str, counts_with: &'static str) -> Tool {
    Tool { counts_with, ..Tool::new(name, effects) }
}

fn effects(call: &ToolCall) -> Effects {
    let mut all = Effects::default();
    for request in clients::requests(call) {
        if with_host(&request.url).is_none() {
            continue;
        }
        if request.is_read() && !request.has_credentials() {
            all.is_public_read = true;
        } else {
            let effects = of_request(call, &request);
            all.is_public_read |= effects.is_public_read;
            all.steps.extend(effects.steps);
        }
    }
    all
}

fn of_request(call: &ToolCall, request: &Request) -> Effects {
    let Request { method, url, .. } = request;
    let (host, path) = host_and_path(url);
    if dataverse::is_url(url) {
        dataverse::request_effects(method, url)
    } else if is_one_of(AZURE_HOSTS, &host) {
        rest::request_effects(call, method, url, &[&request.body], None)
    } else if is_one_of("api.github.com|uploads.github.com", &host) {
        gh::api::request_effects(call, method, &host, path, || request.only_queries(call))
    } else {
        google::effects(request).unwrap_or_else(|| server::effects(call, request))
    }
}

/// The hosts to which a call sends its credentials. `None` if it is no request, has none, or prints
/// them too, as `curl -v` does.
pub(crate) fn hosts_given_credentials(call: &ToolCall) -> Option<Vec<String>> {
    let requests = clients::requests(call);
    let is_quiet = |it: &Request| it.has_credentials() && !it.prints_headers;
    (!requests.is_empty() && requests.iter().all(is_quiet))
        .then(|| requests.iter().map(|it| host_and_path(&it.url).0).collect())
}
