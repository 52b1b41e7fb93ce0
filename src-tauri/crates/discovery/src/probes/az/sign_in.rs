//! Every sign-in that Remit may run with az. Some tenants forbid a code, so the browser comes first.

use remit_process::{SignInCommand, SignInProgram, Slot};

use super::commands::PROGRAM;
use crate::sign_in_offer::SignInMethod::{Browser, Link};
use crate::sign_in_offer::{SignInOffer, SignInTable};

const TENANT: Slot = Slot::guid("tenant", "The login's tenant, as a GUID");

static BROWSER: SignInCommand =
    SignInCommand::new("Sign in", "login --output none [--tenant {tenant}]", &[TENANT]);
static CODE: SignInCommand = SignInCommand::new(
    "Sign in with a code",
    "login --use-device-code --output none [--tenant {tenant}]",
    &[TENANT],
);

pub(super) static TABLE: SignInTable = SignInTable {
    allowed: SignInProgram { program: &PROGRAM, commands: &[&BROWSER, &CODE] },
    first: || offer("One of this account’s subscriptions becomes az’s default.", &[]),
    another: || {
        offer("az’s default subscription changes, unless this account reaches it too.", &[])
    },
};

/// az keeps its default subscription only if the sign-in lists it again.
pub(super) fn again(tenant: &str, has_default: bool) -> Option<SignInOffer> {
    let change = if has_default {
        "Your default subscription stays the same, as long as this account still reaches it."
    } else {
        "az’s default subscription changes to one in this tenant."
    };
    offer(change, &[tenant])
}

fn offer(change: &'static str, tenant: &[&str]) -> Option<SignInOffer> {
    TABLE.offer(Some(change), &[(Browser, &BROWSER), (Link, &CODE)], tenant)
}
