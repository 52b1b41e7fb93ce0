//! A subscription's state, and what it says about its stage.

use std::collections::BTreeMap;

use remit_model::{Sign, Stage, plain};
use remit_process::{Failure, Runner};
use serde::Deserialize;

use super::calls::call;
use super::commands;
use crate::probes::Grants;

/// Quota ids of the offers whose terms rule out production. Any sign of production still wins.
const DEV_TEST_OFFERS: &[(&str, &str)] =
    &[("MSDN_2014-09-01", "Visual Studio"), ("MSDNDevTest_2014-09-01", "Dev/Test")];

/// As Azure has it now. az's own list dates from the sign-in.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Subscription {
    display_name: String,
    pub state: String,
    tags: Option<BTreeMap<String, Option<String>>>,
    subscription_policies: Option<SubscriptionPolicies>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubscriptionPolicies {
    quota_id: Option<String>,
}

impl Subscription {
    pub(super) async fn read(runner: &Runner, id: &str) -> Result<Self, Failure> {
        call(runner, &commands::SUBSCRIPTION, &[id]).await
    }

    pub(super) fn signs(self) -> impl Iterator<Item = Sign> {
        let tags = self.tags.into_iter().flatten();
        let tags = tags.map(|(key, value)| Sign::Tag { key, value: value.unwrap_or_default() });
        let quota = self.subscription_policies.and_then(|policies| policies.quota_id);
        let offer = DEV_TEST_OFFERS.iter().find(|(id, _)| Some(*id) == quota.as_deref());
        let offer = offer.map(|(_, name)| Sign::Type { name: (*name).into(), stage: Stage::Dev });
        [Sign::name(self.display_name)].into_iter().chain(tags).chain(offer)
    }
}

/// In any other state Azure refuses to create, change or run anything, but still deletes.
pub(super) fn cap_by_state(state: &str, grants: &mut Grants) {
    if ["Enabled", "PastDue"].contains(&state) {
        return;
    }
    let state = plain(state).to_lowercase();
    let note = format!(
        "The subscription is {state}, so nothing can be created or changed, whatever the roles \
         say. Deleting still works."
    );
    grants.cap_at_reading(note, "only to delete");
}
