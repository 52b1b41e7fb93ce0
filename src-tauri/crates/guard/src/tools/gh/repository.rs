//! Which repository gh takes a name, a URL or a folder to mean.

use remit_model::platforms::github::repository_id;
use remit_shell::UNKNOWN;
use remit_store::git::Repository;

use crate::tools::ToolCall;
use crate::tools::target::{COMPUTED, KnownTarget, NO_DEFAULT, Target, UnknownTarget};

pub(super) const ACCOUNT: Target = Err(UnknownTarget("it reaches beyond any one repository"));
/// The order in which gh tries remotes, after the one that `gh repo set-default` chose.
const PREFERRED_REMOTES: [&str; 3] = ["upstream", "github", "origin"];

/// `text` is `owner/name`, which is taken to be on `host`, or `host/owner/name`, or a URL.
pub(super) fn on_host(text: &str, host: &str) -> Target {
    let id = repository_id(text, host);
    let id = id.ok_or(UnknownTarget("it does not name the repository’s owner"))?;
    if id.contains([UNKNOWN, '{']) {
        return Err(COMPUTED);
    }
    let names = Vec::from_iter(id.split_once('/').map(|(_host, name)| name.to_owned()));
    Ok(KnownTarget { ids: vec![id], names, ..KnownTarget::default() })
}

pub(super) fn default_host(call: &ToolCall) -> String {
    match call.variable("GH_HOST") {
        Ok(host) => host.unwrap_or_else(|| "github.com".to_owned()),
        Err(_) => UNKNOWN.to_string(),
    }
}

pub(super) fn named(call: &ToolCall, text: &str) -> Target {
    if text.starts_with(UNKNOWN) { Err(COMPUTED) } else { on_host(text, &default_host(call)) }
}

/// Every repository that gh might choose, since only hosts.yml says which hosts it knows.
pub(super) fn default(call: &ToolCall) -> Vec<Target> {
    candidates(call).unwrap_or_else(|cause| vec![Err(cause)])
}

fn candidates(call: &ToolCall) -> Result<Vec<Target>, UnknownTarget> {
    if let Some(name) = call.variable("GH_REPO")? {
        return Ok(vec![named(call, &name)]);
    }
    call.ensure_default_unchanged("gh")?;
    if call.variable("GIT_DIR")?.is_some() {
        return Err(COMPUTED);
    }
    let folder = dunce::canonicalize(call.folder()?).map_err(|_| NO_DEFAULT)?;
    let repository = Repository::around(&folder).ok_or(NO_DEFAULT)?;
    // `gh repo set-default` marks a remote with `gh-resolved`: `base`, or another repository.
    let mut remotes = repository.named_remotes(call.usual_home().as_deref(), "gh-resolved");
    remotes.sort_by_key(|(name, _, resolved)| {
        let preference = PREFERRED_REMOTES.iter().position(|preferred| preferred == name);
        (resolved.is_none(), preference.unwrap_or(usize::MAX))
    });
    let mut targets = Vec::new();
    for (_, remote, resolved) in remotes {
        let path = resolved.as_deref().filter(|it| *it != "base").unwrap_or(&remote.path);
        targets.push(on_host(path, &remote.host));
        let is_surely_chosen = resolved.is_some()
            || remote.host.trim_start_matches("ssh.").eq_ignore_ascii_case(&default_host(call));
        if is_surely_chosen {
            break;
        }
    }
    if targets.is_empty() { Err(NO_DEFAULT) } else { Ok(targets) }
}
