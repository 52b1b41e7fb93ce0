//! The cautious first draft of an entry, from its stage and what its login can do.

use remit_model::{
    Access, Action, ActionId, Classification, Entry, Environment, Platform, Stage, Tier, common,
    sounds_like_production,
};

use super::{has_no_probe, role_field, without_addresses};

/// The entry that Remit proposes for a discovered environment.
pub fn drafted_entry(found: &Environment) -> Entry {
    let platform = remit_model::platform(Some(found.cli));
    let (pre_authorized, forbidden) =
        drafted_lists(platform, &found.stage, found.reach.access, Some(found));
    let mut reach = found.reach.clone();
    for more in &mut reach.beyond {
        more.limit = without_addresses(&more.limit);
    }
    Entry {
        id: Some(found.id.clone()),
        url: found.url.clone(),
        platform: Some(platform.name.to_owned()),
        login: Some(found.saved_login.clone()),
        stage: found.stage.stage,
        role: Some(role_field(found)),
        reach,
        auth: Some(found.auth.clone()),
        token_acquisition: found.token_acquisition.clone(),
        pre_authorized,
        forbidden,
        ..Entry::named(&found.name)
    }
}

/// The writes by which work in a repository is proposed. None of them lands a change.
pub(crate) fn is_daily_flow(action: &Action) -> bool {
    use ActionId::{EditIssues, OpenPullRequests, PushBranches};
    matches!(action.id, Some(EditIssues | PushBranches | OpenPullRequests))
}

/// The agent works in the project's own repository all day. Its stage does not count, since nearly
/// every repository deploys to production in the end. One that is called so is another matter.
pub(super) fn earns_daily_flow(found: &Environment) -> bool {
    found.is_own_repository
        && found.reach.access >= Access::Write
        && !sounds_like_production(&found.name)
}

/// The draft uses no Never by itself. It offers these, where the entry does not refuse them yet.
pub(crate) fn never_on_offer(entry: &Entry) -> Vec<Action> {
    let mut actions = vec![common::DELETE.action(), common::MANAGE_ACCESS.action()];
    actions.retain(|action| entry.stage == Stage::Prod && !entry.refuses(action));
    actions
}

/// Pre-authorized, then forbidden. Only the environment-wide level counts: an action in the file
/// covers the whole environment, so Contributor on one resource group is drafted with reads.
pub(super) fn drafted_lists(
    platform: &Platform,
    stage: &Classification,
    access: Access,
    found: Option<&Environment>,
) -> (Vec<Action>, Vec<Action>) {
    if found.is_some_and(earns_daily_flow) && access >= Access::Write {
        let actions = platform.catalogue.iter().map(|known| known.action());
        return actions
            .filter(|action| !action.is(&common::ANY_WRITE))
            .partition(|action| platform.is_free_read(action) || is_daily_flow(action));
    }
    let may_be_production = stage.stage.is_guarded() || stage.check;
    let widest = match access {
        Access::None => None,
        _ if may_be_production => Some(Tier::Configuration),
        Access::Admin => Some(Tier::Broad),
        // No role will ever be read there, so the stage that the user confirmed decides.
        Access::Write | Access::Unknown if has_no_probe(platform) => Some(Tier::Broad),
        Access::Write if found.is_some_and(|found| found.earns_broad_set) => Some(Tier::Broad),
        Access::Write => Some(Tier::Scoped),
        Access::Read | Access::Unknown => Some(Tier::Configuration),
    };
    let within_tier = platform.catalogue.iter().filter(|known| Some(known.tier) <= widest);
    let mut pre_authorized: Vec<Action> = within_tier.map(|known| known.action()).collect();
    pre_authorized.retain(|action| !found.is_some_and(|found| found.cannot(action)));
    if widest <= Some(Tier::Configuration) {
        return (pre_authorized, vec![common::ANY_WRITE.action(), common::READ_SECRETS.action()]);
    }
    let guarded = platform.catalogue.iter().filter(|known| known.tier == Tier::Guarded);
    let forbidden = guarded.map(|known| known.action()).filter(|it| !it.is(&common::ANY_WRITE));
    (pre_authorized, forbidden.collect())
}
