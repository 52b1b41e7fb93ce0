//! Which repository gh takes a name, a URL or a folder to mean.

use remit_model::platforms::github::repository_id;
use remit_shell::UNKNOWN;
use remit_store::git::Repository;

use crate::{Invocation, Place, Target};

pub(super) fn at(id: Option<String>) -> Target {
    match id {
        Some(id) if !id.contains([UNKNOWN, '{']) => {
            let names = id.split_once('/').map(|(_, name)| name.to_owned()).into_iter().collect();
            Target::At(Place { ids: vec![id], names, ..Place::default() })
        }
        Some(_) => Target::COMPUTED,
        None => Target::Untold("it does not name the repository’s owner"),
    }
}

pub(super) fn host(call: &Invocation) -> String {
    let named = call.variable("GH_HOST").unwrap_or_else(|_| Some(UNKNOWN.to_string()));
    named.unwrap_or_else(|| "github.com".to_owned())
}

pub(super) fn named(call: &Invocation, text: &str) -> Target {
    if text.starts_with(UNKNOWN) { Target::COMPUTED } else { at(repository_id(text, &host(call))) }
}

/// Every repository that gh might choose, since only hosts.yml says which hosts it knows.
pub(super) fn default(call: &Invocation) -> Result<Vec<Target>, Target> {
    if let Some(name) = call.variable("GH_REPO")? {
        return Ok(vec![named(call, &name)]);
    }
    call.ensure_not_switched()?;
    if call.variable("GIT_DIR")?.is_some() {
        return Err(Target::COMPUTED);
    }
    let folder = dunce::canonicalize(call.folder()?).map_err(|_| Target::NO_DEFAULT)?;
    let mut remotes =
        Repository::around(&folder).ok_or(Target::NO_DEFAULT)?.named_remotes("gh-resolved");
    let preferred = ["upstream", "github", "origin"];
    remotes.sort_by_key(|(name, _, chosen)| {
        (chosen.is_none(), preferred.iter().position(|it| it == name).unwrap_or(preferred.len()))
    });
    let (host, mut targets) = (host(call), Vec::new());
    for (_, remote, chosen) in remotes {
        let path = chosen.as_deref().filter(|chosen| *chosen != "base").unwrap_or(&remote.path);
        targets.push(at(repository_id(path, &remote.host)));
        if chosen.is_some() || remote.host.eq_ignore_ascii_case(&host) {
            break;
        }
    }
    if targets.is_empty() { Err(Target::NO_DEFAULT) } else { Ok(targets) }
}
