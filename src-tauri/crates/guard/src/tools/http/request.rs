//! One web request, whichever program sends it.

use remit_model::{host_and_path, is_one_of};
use remit_shell::UNKNOWN;

use crate::tools::{ToolCall, files};

/// The names of headers and of a URL's parameters.
const CREDENTIALS: &str = "*auth*|*key|*token*|*secret*|*password*|cookie|*session*|*signature*|sig|code|jwt|*credential*|*bypass*";
/// The address itself is the key, and even a GET deploys.
const DEPLOY_HOOKS: &str = "api.vercel.com/v*/integrations/deploy/*|api.netlify.com/build_hooks/*|api.render.com/deploy/*|api.cloudflare.com/*/deploy_hooks/*|webhooks.amplify.*|forge.laravel.com/*/deploy/http*|envoyer.io/deploy/*|*/api/v1/deploy|*/api/stacks/webhooks/*";
const OTHER_HOOKS: &str = "hooks.*|*.webhook.office.com/*|discord*.com/api/webhooks/*|api.telegram.org/bot*|*/deploy*hook*|*/webhook/*|*/webhooks/*|*/hooks/*";

#[derive(Clone, Default)]
pub(super) struct Request {
    /// In lower case.
    pub method: String,
    pub url: String,
    /// As `Name: value`.
    pub headers: Vec<String>,
    /// A flag gives it a user, a cookie or a certificate.
    pub signs_in: bool,
    /// `@name` stands for a file, and `@-` for standard input.
    pub body: String,
    pub prints_headers: bool,
}

impl Request {
    pub(super) fn is_read(&self) -> bool {
        is_one_of("get|head|options|propfind", &self.method) && !self.is_deploy_hook()
    }

    pub(super) fn has_credentials(&self) -> bool {
        let is_credential = |text: &str| {
            let name = text.split([':', '=']).next().unwrap_or(text).trim();
            is_one_of(CREDENTIALS, &name.to_lowercase())
        };
        let path = host_and_path(&self.url).1;
        let query = path.split_once('?').unwrap_or_default().1;
        self.signs_in
            || self.url[..self.url.len() - path.len()].contains('@')
            || self.headers.iter().any(|it| it.starts_with([UNKNOWN, '@']) || is_credential(it))
            || query.split('&').any(is_credential)
            || self.body.split('&').any(|it| !it.contains(['{', ' ']) && is_credential(it))
            || self.is_deploy_hook()
            || (!self.is_read() && is_one_of(OTHER_HOOKS, &self.address()))
    }

    pub(super) fn is_deploy_hook(&self) -> bool {
        is_one_of(DEPLOY_HOOKS, &self.address())
    }

    /// The host and the path in lower case, without a query or a last slash.
    pub(super) fn address(&self) -> String {
        let (host, path) = host_and_path(&self.url);
        let path = path.split(['?', '#']).next().unwrap_or(path).trim_end_matches('/');
        host + &path.to_lowercase()
    }

    /// Whether its body can be seen, and holds no GraphQL mutation.
    pub(super) fn only_queries(&self, call: &ToolCall) -> bool {
        self.is_body_without(call, "mutation|nmutation|persistedquery")
    }

    /// False if the body cannot be seen. In JSON, `\n` puts an `n` before a line's first word.
    pub(super) fn is_body_without(&self, call: &ToolCall, words: &str) -> bool {
        let body = match self.body.strip_prefix('@') {
            Some("-") => call.input().map(|input| input.text.clone()),
            Some(file) => call.path(file).and_then(|file| files::text(&file)).ok().flatten(),
            None => Some(self.body.clone()),
        };
        let body = body.unwrap_or_default().to_lowercase();
        // A computed value within a query is harmless, but it may also be the whole query.
        let start = body.split(UNKNOWN).next().unwrap_or_default();
        let is_seen = !body.contains(UNKNOWN) || start.matches(['{', '(']).count() > 1;
        let mut all = body.split(|c: char| !c.is_alphanumeric());
        is_seen && !body.is_empty() && !all.any(|word| is_one_of(words, word))
    }
}
