//! Tokens that a command fetches, hands to their own service and never shows. Fetching one of those
//! is no "read secrets": the request that carries it is judged instead.
//!
//! | Used at once | Still a secret that is read |
//! |---|---|
//! | `T=$(gh auth token); curl -H "Authorization: Bearer $T" https://api.github.com/user` | The same with `echo $T`, `curl -v` or another host |
//! | `aws ecr get-login-password \| docker login --password-stdin 1….dkr.ecr.….amazonaws.com` | `gh auth token \| tee t`, or a token that nothing uses |

use std::collections::HashSet;

use remit_model::{host_and_path, is_one_of};
use remit_shell::{Call, Channel};

use crate::programs::has_argument;
use crate::surroundings::Surroundings;
use crate::tools::{ToolCall, Tools, http};

const MICROSOFT: &str = "management.azure.com|management.usgovcloudapi.net|management.chinacloudapi.cn|*.microsoft.com|*.dynamics.com|*.powerplatform.com|*.powerapps.com|api.powerbi.com|dev.azure.com|*.dev.azure.com|*.vault.azure.net|*.core.windows.net|*.search.windows.net|*.servicebus.windows.net|*.scm.azurewebsites.net|*.azurecr.io|*.azconfig.io|*.openai.azure.com|*.cognitiveservices.azure.com|*.azuredatabricks.net|*.sharepoint.com|api.loganalytics.io|api.applicationinsights.io";
const GOOGLE: &str =
    "*.googleapis.com|gcr.io|*.gcr.io|*.pkg.dev|*.firebaseio.com|*.firebasedatabase.app";
/// A program and words of its call, and the hosts that its token is for.
const SOURCES: [(&str, &str); 8] = [
    ("az account get-access-token", MICROSOFT),
    ("az acr login", "*.azurecr.io"),
    ("get-azaccesstoken", MICROSOFT),
    ("pac auth token", MICROSOFT),
    ("gcloud print-access-token", GOOGLE),
    ("gcloud print-identity-token", "*.run.app|*.cloudfunctions.net"),
    ("gh auth token", "github.com|*.github.com|ghcr.io|raw.githubusercontent.com"),
    ("aws get-login-password", "*.dkr.ecr.*.amazonaws.com|public.ecr.aws"),
];
/// What these print may hold what they are given.
const FILTERS: &str = "echo|printf|cat|jq|tr|cut|head|tail|grep|base64|(expression)|-not|convertfrom-json|select-object|select|out-string|convertto-securestring|convertfrom-securestring|write-output";
const DECLARATIONS: &str = "export|local|declare|readonly|typeset";
const TESTS: &str = "test|[|if|elseif";
const REGISTRY_CLIENTS: &str = "docker|podman|nerdctl|buildah|helm|oras|crane|skopeo";

/// Whether the call at `index` fetches a token that is used at once.
pub(super) fn is_used_at_once(
    tools: Tools,
    calls: &[Call],
    index: usize,
    surroundings: &Surroundings,
) -> bool {
    let source = &calls[index];
    let (Some(own_hosts), Some(first)) = (own_hosts(source), &source.gives) else { return false };
    if writes_file(source) || has_argument(source, "--debug|--log-http") || calls.iter().any(traces)
    {
        return false;
    }
    let mut holders = HashSet::from([first.clone()]);
    let is_in_environment =
        |it: &Channel| matches!(it, Channel::Variable(name) if name.starts_with("env:"));
    let (mut is_used, mut is_exported) = (false, is_in_environment(first));
    // In a loop, a call that stands earlier may run later.
    let earlier = calls[..index].iter().filter(|call| call.repeats && source.repeats);
    for call in calls[index + 1..].iter().chain(earlier) {
        let program = call.program().unwrap_or_default();
        let assigns = call.words.is_empty() || is_one_of(DECLARATIONS, &program);
        let receivers = || receivers(call, surroundings);
        if !call.takes.iter().any(|channel| holders.contains(channel)) {
            // Any other program may show its variables.
            let is_known = assigns
                || is_one_of(FILTERS, &program)
                || tools.for_call(call).is_some_and(|tool| tool.can_be_allowed);
            if is_exported && !is_known && receivers().is_none() {
                return false;
            }
        } else if assigns && !writes_file(call) {
            is_exported |= program == "export" || call.gives.iter().any(is_in_environment);
            holders
                .extend(call.assignments.iter().map(|it| Channel::Variable(it.0.as_str().into())));
        } else if is_one_of(FILTERS, &program) && !writes_file(call) {
            let Some(next) = &call.gives else { return false };
            is_exported |= is_in_environment(next);
            holders.insert(next.clone());
        } else if receivers().is_some_and(|hosts| hosts.iter().all(|it| is_one_of(own_hosts, it))) {
            is_used = true;
        } else if !is_one_of(TESTS, &program) {
            return false;
        }
    }
    is_used
}

fn own_hosts(call: &Call) -> Option<&'static str> {
    let program = call.program()?;
    let fits = |command: &str| {
        let mut words = command.split(' ');
        words.next() == Some(&program) && words.all(|word| has_argument(call, word))
    };
    SOURCES.iter().find(|(command, _)| fits(command)).map(|(_, hosts)| *hosts)
}

/// The hosts that a request or a registry login signs in to.
fn receivers(call: &Call, surroundings: &Surroundings) -> Option<Vec<String>> {
    if is_one_of(REGISTRY_CLIENTS, &call.program()?) && has_argument(call, "login") {
        let pairs = call.words.iter().zip(call.arguments());
        let operands = pairs.filter(|(before, word)| {
            !is_one_of("-u|--username|-p|--password", &before.text)
                && !is_one_of("-*|login|registry|auth", &word.text)
        });
        let hosts = Vec::from_iter(operands.map(|(_, word)| host_and_path(&word.text).0));
        return Some(hosts).filter(|hosts| !hosts.is_empty());
    }
    http::hosts_given_credentials(&ToolCall::new(call, surroundings))
}

fn writes_file(call: &Call) -> bool {
    call.outputs.iter().any(|file| !is_one_of("/dev/null|", &file.text))
}

/// `set -x` prints each call with its arguments, and `set` or `declare -p` each variable. After
/// `export T`, any program may.
fn traces(call: &Call) -> bool {
    match call.program().as_deref() {
        Some("set") => call.arguments().is_empty() || has_argument(call, "-*x*|xtrace"),
        Some("declare" | "typeset" | "export") => call.assignments.is_empty(),
        Some("get-variable" | "gv" | "set-psdebug") => true,
        _ => false,
    }
}
