//! Everything that Remit may ask of az.
//!
//! Roles come from `az rest` rather than `az role assignment list`: it behaves the same in every
//! version, never asks Graph (which answers for the default tenant, whoever's that is), and
//! takes its tenant from the subscription in the URL.

use remit_process::{Program, Shape, Slot};

use super::install;

const SUBSCRIPTION_ID: Slot = Slot::guid("subscription", "A subscription's id, as a GUID");
const IDENTITY: Slot = Slot::guid("identity", "The login's object id, as a GUID");
const ROLE_ID: Slot = Slot::guid("role", "A role definition's id, as a GUID");
const NEXT_PAGE: Slot = Slot {
    name: "next-page",
    means: "A `name=value` that the previous page's `nextLink` adds. The link itself is never called.",
    accepts: |pair| {
        let is_plain = pair.chars().all(|c| c.is_ascii_graphic() && c != '@');
        is_plain && pair.split_once('=').is_some_and(|(name, _)| !name.is_empty())
    },
};

macro_rules! get {
    ($path:literal, $parameters:literal) => {
        concat!(
            "rest --method get --output json --url /subscriptions/{subscription}",
            $path,
            " --url-parameters ",
            $parameters
        )
    };
}

pub(super) static ACCOUNTS: Shape =
    Shape::new("List the logins stored on this computer", "account list --all --output json", &[]);
pub(super) static CLOUD: Shape =
    Shape::new("See which Azure cloud az is set to", "cloud show --output json", &[]);
pub(super) static TOKEN: Shape = Shape::new(
    "Get a token, to read its claims",
    "account get-access-token --subscription {subscription} --output json",
    &[SUBSCRIPTION_ID],
);
pub(super) static SIGNED_IN_USER: Shape = Shape::new(
    "Ask for the user’s id, if the token does not show it",
    "ad signed-in-user show --output json",
    &[],
);
pub(super) static SUBSCRIPTION: Shape = Shape::new(
    "Read a subscription’s state, offer and tags",
    get!("", "api-version=2022-12-01"),
    &[SUBSCRIPTION_ID],
);
pub(super) static ASSIGNMENTS: Shape = Shape::new(
    "List the login’s roles",
    get!(
        "/providers/Microsoft.Authorization/roleAssignments",
        "api-version=2022-04-01 $filter=assignedTo('{identity}') {next-page}..."
    ),
    &[SUBSCRIPTION_ID, IDENTITY, NEXT_PAGE],
);
pub(super) static DEFINITION: Shape = Shape::new(
    "Read what a role permits",
    get!("/providers/Microsoft.Authorization/roleDefinitions/{role}", "api-version=2022-04-01"),
    &[SUBSCRIPTION_ID, ROLE_ID],
);
pub(super) static DENIALS: Shape = Shape::new(
    "List deny assignments",
    get!(
        "/providers/Microsoft.Authorization/denyAssignments",
        "api-version=2022-04-01 {next-page}..."
    ),
    &[SUBSCRIPTION_ID, NEXT_PAGE],
);
pub(super) static ELIGIBILITIES: Shape = Shape::new(
    "List roles that the login could activate",
    get!(
        "/providers/Microsoft.Authorization/roleEligibilityScheduleInstances",
        "api-version=2020-10-01 $filter=asTarget() {next-page}..."
    ),
    &[SUBSCRIPTION_ID, NEXT_PAGE],
);
pub(super) static PERMISSIONS: Shape = Shape::new(
    "List the login’s permissions, if its roles cannot be listed",
    get!("/providers/Microsoft.Authorization/permissions", "api-version=2022-04-01 {next-page}..."),
    &[SUBSCRIPTION_ID, NEXT_PAGE],
);

pub(super) static PROGRAM: Program = Program {
    name: "az",
    shapes: &[
        &ACCOUNTS,
        &CLOUD,
        &TOKEN,
        &SUBSCRIPTION,
        &ASSIGNMENTS,
        &DEFINITION,
        &DENIALS,
        &ELIGIBILITIES,
        &SIGNED_IN_USER,
        &PERMISSIONS,
    ],
    set_env: &[
        ("AZURE_DEFAULTS_GROUP", ""),
        ("AZURE_EXTENSION_USE_DYNAMIC_INSTALL", "no"),
        ("AZURE_AUTO-UPGRADE_ENABLE", "false"),
        ("AZURE_CORE_COLLECT_TELEMETRY", "false"),
        ("AZURE_CORE_SURVEY_MESSAGE", "false"),
        ("AZURE_CORE_ERROR_RECOMMENDATION", "off"),
        ("AZURE_CORE_NO_COLOR", "true"),
        ("AZURE_LOGGING_ENABLE_LOG_FILE", "false"),
    ],
    // With this set, az answers an expired login by opening a browser and waiting.
    remove_env: &["COPILOT_AGENT_SESSION_ID"],
    parallel: 3,
    install_folders: install::FOLDERS,
    invocation: install::invocation,
};
