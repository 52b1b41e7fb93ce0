//! An environment's two lists, and their cautious first draft.

use remit_model::{Access, Action, Classification, Entry, Environment, Platform, Tier, common};

use super::{role_field, without_addresses};

pub(crate) fn labels<'a>(actions: impl IntoIterator<Item = &'a Action>, between: &str) -> String {
    actions.into_iter().map(|action| action.label.as_str()).collect::<Vec<_>>().join(between)
}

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
    let settled_non_production = !stage.stage.is_guarded() && !stage.check;
    let widest = match access {
        Access::None => None,
        Access::Admin if settled_non_production => Some(Tier::Broad),
        Access::Write
            if settled_non_production && found.is_some_and(|found| found.earns_broad_set) =>
        {
            Some(Tier::Broad)
        }
        Access::Write if settled_non_production => Some(Tier::Scoped),
        _ => Some(Tier::Configuration),
    };
    let of_tier = |wanted: &dyn Fn(Tier) -> bool| {
        platform
            .catalogue
            .iter()
            .filter(|known| wanted(known.tier))
            .map(|known| known.action())
            .collect::<Vec<_>>()
    };
    let mut pre_authorized = of_tier(&|tier| Some(tier) <= widest);
    pre_authorized.retain(|action| !found.is_some_and(|found| found.cannot(action)));
    let forbidden = if widest > Some(Tier::Configuration) {
        let mut guarded = of_tier(&|tier| tier == Tier::Guarded);
        guarded.retain(|action| !action.is(&common::ANY_WRITE));
        guarded
    } else {
        vec![common::ANY_WRITE.action(), common::READ_SECRETS.action()]
    };
    (pre_authorized, forbidden)
}
