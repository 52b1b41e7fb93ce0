//! The cautious first draft of an entry, from its stage and what its login can do.

use remit_model::{Access, Action, Classification, Entry, Environment, Platform, Tier, common};

use super::{role_field, without_addresses};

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

/// Pre-authorized, then forbidden. Only the environment-wide level counts: an action in the file
/// covers the whole environment, so Contributor on one resource group is drafted with reads.
pub(super) fn drafted_lists(
    platform: &Platform,
    stage: &Classification,
    access: Access,
    found: Option<&Environment>,
) -> (Vec<Action>, Vec<Action>) {
    let may_be_production = stage.stage.is_guarded() || stage.check;
    let widest = match access {
        Access::None => None,
        _ if may_be_production => Some(Tier::Configuration),
        Access::Admin => Some(Tier::Broad),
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
