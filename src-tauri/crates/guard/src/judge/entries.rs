//! Whether an entry of the context file is about a call's target. No I/O.

use remit_model::platforms::github;
use remit_model::platforms::undiscovered::{DATABASE, parse_host};
use remit_model::{Entry, Platform};

use crate::tools::KnownTarget;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Match {
    ById,
    /// Another client may have an environment of that name.
    ByName,
    /// Only by the name of a local profile, which leads elsewhere on another computer.
    ByProfileName,
    /// By id or name, but the entry's Platform is none that Remit knows.
    OnUnknownPlatform,
}

/// Ids decide wherever both sides have one, since clients' environments often share a name. Names
/// are compared only where a side has none:
///
/// | Entry | Target | Match |
/// |---|---|---|
/// | ``**dev** (`1111…`)`` | id `2222…`, name `dev` | None |
/// | ``**dev** (`1111…`)`` | name `dev` | By name |
/// | ``**DEV** (`fab-dev`)`` | id `2222…`, name `fab-dev` | By name |
/// | `**dev**`, whose Login is the profile `fab` | profile `fab` | By profile name |
///
/// An entry without a Platform is tried on every platform.
pub(super) fn matches(entry: &Entry, platform: &Platform, target: &KnownTarget) -> Option<Match> {
    if target.is_web_address && is_served_at(entry, target) {
        return Some(Match::ById);
    }
    let entry_platform = entry.known_platform();
    let names_this_platform = entry_platform.name == platform.name;
    let (by_id, by_name) = match entry.platform {
        Some(_) if entry_platform.is_other() => {
            (Match::OnUnknownPlatform, Match::OnUnknownPlatform)
        }
        Some(_) if !names_this_platform => return None,
        _ => (Match::ById, Match::ByName),
    };
    let addresses: Vec<&String> = entry.id.iter().chain(&entry.url).collect();
    let ids: Vec<String> = addresses.iter().filter_map(|text| (platform.parse_id)(text)).collect();
    if !ids.is_empty() && !target.ids.is_empty() {
        return ids.iter().any(|id| target.ids.contains(id)).then_some(by_id);
    }
    if target.profile.is_some() && target.profile.as_deref() == profile_of(entry) {
        return Some(Match::ByProfileName);
    }
    if !ids.is_empty() {
        return target.names.iter().any(|name| is_same_name(name, &entry.name)).then_some(by_name);
    }
    // What stands in the brackets is a name, then. In `DEV (fab-dev)`, "DEV" is only a title
    // unless the entry says that it is on this platform.
    let mut entry_names = Vec::from_iter(&entry.id);
    if addresses.is_empty() || names_this_platform {
        entry_names.push(&entry.name);
    }
    let is_entry_name = |name: &String| entry_names.iter().any(|own| is_same_name(name, own));
    if target.ids.iter().chain(&target.names).any(is_entry_name) {
        return Some(by_name);
    }
    target.profile.iter().any(is_entry_name).then_some(Match::ByProfileName)
}

/// A database may have a web API. On GitHub the path tells repositories apart, not the host.
fn is_served_at(entry: &Entry, target: &KnownTarget) -> bool {
    let platform = entry.known_platform();
    let id = entry.id.iter().filter(|_| platform.name == DATABASE.name);
    let mut hosts = entry.url.iter().chain(id).filter_map(|address| parse_host(address));
    !platform.is_other()
        && platform.name != github::PLATFORM.name
        && hosts.any(|host| target.ids.contains(&host))
}

/// People write the Login field as ``profile `fab` ``, `profile fab` or just `fab`.
fn profile_of(entry: &Entry) -> Option<&str> {
    let login = entry.login.as_ref()?;
    login.name.as_deref().or(login.kind.strip_prefix("profile ")).or(Some(&login.kind))
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}
