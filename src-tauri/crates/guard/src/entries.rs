//! Finds a target's entries in the context file, and applies their two lists. No I/O.

use remit_model::common::{ANY_WRITE, READ_CONFIGURATION, READ_SECRETS};
use remit_model::wording::Meaning;
use remit_model::{Action, CatalogueAction, Engagement, Entry, sounds_like_production};

use super::ruling::{Environment, Why};
use super::{Place, Target};
use crate::Tool;

const UNKNOWN_PROFILE: &str = "nothing on this computer shows that its profile leads to an account in the file. Discover again in Remit";

/// One reason for each entry that the target may be.
pub(super) fn rule(
    cli: &'static Tool,
    engagement: &Engagement,
    action: &CatalogueAction,
    target: &Target,
    resources: &[String],
) -> Vec<Why> {
    if cli.reads_are_free && !action.writes && action.id != READ_SECRETS.id {
        return vec![Why::FreeRead(cli.platform.name)];
    }
    let is_harmless = action.id == READ_CONFIGURATION.id;
    let untold = |cause| vec![if is_harmless { Why::UntoldRead } else { Why::Untold(cause) }];
    let place = match target {
        Target::At(place) => place,
        Target::Untold(cause) => return untold(cause),
    };
    let (mut reasons, mut doubt) = (Vec::new(), None);
    for entry in &engagement.entries {
        let Some(link) = link(cli, entry, place) else { continue };
        match (apply(cli, entry, action), link) {
            // An entry that may be the target can forbid, but not allow.
            (Why::Allowed(_), Link::ProfileName) => doubt = Some(UNKNOWN_PROFILE),
            (Why::Allowed(at), Link::UnknownPlatform) => reasons.push(Why::OtherPlatform(at)),
            (Why::Allowed(at), Link::Certain)
                if !is_harmless
                    && !entry.stage.is_guarded()
                    && resources.iter().any(|name| may_be_production(name, entry, engagement)) =>
            {
                reasons.push(Why::SoundsLikeProduction(at));
            }
            (why, _) => reasons.push(why),
        }
    }
    if let Some(cause) = doubt.filter(|_| reasons.is_empty()) {
        return untold(cause);
    }
    match (reasons.is_empty(), place.is_assumed) {
        (false, _) => reasons,
        (true, true) => untold("no entry names the default profile"),
        (true, false) => {
            let noun = if place.names.is_empty() && place.login.is_some() {
                "profile"
            } else {
                cli.platform.noun
            };
            let name = place.names.iter().chain(&place.login).chain(&place.ids).next();
            vec![Why::Unlisted {
                platform: cli.platform.name,
                noun,
                name: name.cloned().unwrap_or_default(),
            }]
        }
    }
}

/// Buckets are often named after their project or account.
fn may_be_production(resource: &str, own: &Entry, engagement: &Engagement) -> bool {
    let named_after = |entry: &Entry| {
        let id = entry.id.as_deref().unwrap_or_default().to_lowercase();
        if resource.contains(&id) { id.len() } else { 0 }
    };
    let guarded = engagement.entries.iter().filter(|entry| entry.stage.is_guarded());
    // `app-dev-assets` holds both `app` and `app-dev`.
    sounds_like_production(resource) || guarded.map(named_after).max() > Some(named_after(own))
}

/// How an entry comes to be a call's target.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Certain,
    /// Only by the name of a local profile, which leads elsewhere on another computer.
    ProfileName,
    /// Its Platform is none that Remit knows.
    UnknownPlatform,
}

/// Ids decide wherever both sides have one, since clients' environments often share a name.
fn link(cli: &Tool, entry: &Entry, place: &Place) -> Option<Link> {
    let platform = remit_model::platform(entry.platform.as_deref()).cli;
    if platform.is_some_and(|other| other != cli.name) {
        return None;
    }
    let is_unknown = platform.is_none() && entry.platform.is_some();
    let found = if is_unknown { Link::UnknownPlatform } else { Link::Certain };
    let same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
    let written: Vec<&String> = entry.id.iter().chain(&entry.url).collect();
    let ids: Vec<String> =
        written.iter().filter_map(|text| (cli.platform.parse_id)(text)).collect();
    if !ids.is_empty() && !place.ids.is_empty() {
        return ids.iter().any(|id| place.ids.contains(id)).then_some(found);
    }
    let login = entry.login.as_ref().map(|login| {
        login.name.as_deref().unwrap_or(login.kind.strip_prefix("profile ").unwrap_or(&login.kind))
    });
    if login.is_some() && login == place.login.as_deref() {
        return Some(Link::ProfileName);
    }
    if !ids.is_empty() {
        return place.names.iter().any(|name| same(name, &entry.name)).then_some(found);
    }
    // In `DEV (fab-dev)`, "DEV" is only a title unless the entry says that it is on this platform.
    let title = (written.is_empty() || platform.is_some()).then_some(&entry.name);
    let is_its_name = |name: &String| entry.id.iter().chain(title).any(|known| same(name, known));
    if place.ids.iter().chain(&place.names).any(is_its_name) {
        return Some(found);
    }
    place.login.iter().any(is_its_name).then_some(Link::ProfileName)
}

fn apply(cli: &Tool, entry: &Entry, known: &CatalogueAction) -> Why {
    let at = Environment { name: entry.name.clone(), stage: entry.stage.label() };
    // A write of unknown kind may be any of them.
    let actions: Vec<Action> = if known.id == ANY_WRITE.id {
        let writes = cli.platform.catalogue.iter().filter(|it| it.writes && it.id != known.id);
        writes.map(|it| it.action()).collect()
    } else {
        vec![known.action()]
    };
    let restrictions = entry.restrictions();
    for action in &actions {
        let mut rules = restrictions.covering(action).peekable();
        if rules.peek().is_some() {
            let is_named =
                !action.writes || rules.any(|rule| !Meaning::of(rule).covers_any_write());
            let label = if is_named { &action.label } else { ANY_WRITE.label };
            return Why::Forbidden(at, label.to_owned());
        }
    }
    let granted = entry.granted();
    if !actions.iter().all(|action| granted.iter().any(|it| it.id == action.id)) {
        return Why::NotAuthorized(at);
    }
    match restrictions.unclear().next().filter(|_| known.writes) {
        Some(rule) => Why::HeldBack(at, rule.label.clone()),
        None => Why::Allowed(at),
    }
}
