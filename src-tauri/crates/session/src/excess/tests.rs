use remit_model::{ActionId, platforms};

use super::enough::BUILT_IN_ROLES;
use super::*;
use crate::draft::Draft;

const OWNER: &str = "admin (confirmed), can grant access, can read secrets";
const READ: &str = "read configuration";

fn staged(stage: &str, platform: &str, role: &str, access: &str, allowed: &str) -> DraftEntry {
    let text = format!(
        "## Active environments\n- **Shop** (`shop-1`)\n  - Platform: {platform}\n  - Login: tenant t\n  \
         - Stage: {stage}\n  - Role: {role}\n  - Access: {access}\n  - Pre-authorized: {allowed}\n"
    );
    Draft::from_saved(remit_context_file::parse(&text).unwrap().engagement).entries.remove(0)
}

fn excess(platform: &str, role: &str, access: &str, allowed: &str) -> Option<ExcessAccess> {
    excess_access(&staged("PROD", platform, role, access, allowed))
}

#[test]
fn an_owner_who_may_only_read_is_told_to_ask_for_reader() {
    let found = excess("Azure", "Owner", OWNER, READ).unwrap();
    assert!(found.is_shown);
    assert_eq!(found.enough, "The built-in role Reader would be enough.");
    assert_eq!(
        found.request,
        "Hello,\n\nWe use an AI coding agent with the Azure subscription “Shop” (shop-1), which is \
         production. Without asking, the agent may only read configuration. Its login can also \
         make changes, give others access and read secrets.\n\nPlease set up a separate login for \
         the agent, and give it only this there: the built-in role Reader.\n\nChecking commands cannot show what each program does once \
         the agent has started it. A narrower login is the only protection that covers that \
         too.\n\nThank you."
    );
}

#[test]
fn unclassified_counts_as_production_and_dev_and_test_do_not() {
    let at = |stage| excess_access(&staged(stage, "Azure", "Owner", OWNER, READ));
    assert_eq!([at("DEV"), at("TEST")], [None, None]);
    assert!(at("unclassified").unwrap().request.contains("which we treat as production"));
}

#[test]
fn only_a_confirmed_level_with_nothing_beyond_it_is_fine() {
    assert_eq!(excess("Azure", "Reader", "read (confirmed)", READ), None);
    assert_eq!(excess("AWS", "ViewOnlyAccess", "read (confirmed)", READ), None);
    assert_eq!(excess("GitHub", "read", "read (confirmed)", READ), None);
    assert_eq!(excess("Azure", "none", "none (confirmed)", "none"), None);

    for (platform, role, access, is_shown, said) in [
        ("Azure", "Reader", "read", false, "as recorded, not verified"),
        ("Azure", "Reader", "read (inferred)", false, "not confirmed in full"),
        ("Azure", "unknown", "unknown", false, "is not known"),
        ("Azure", "Owner", "unknown", false, "may be able to make changes as Owner"),
        ("Azure", "Owner", "read (confirmed)", false, "may be able to make changes as Owner"),
        (
            "Azure",
            "Reader",
            "read (inferred); possibly more, through a group",
            false,
            "do more through a group",
        ),
        (
            "Azure",
            "Reader, Key Vault Administrator",
            "read (confirmed)",
            false,
            "do more as Key Vault",
        ),
        ("Azure", "Reader, Storage Blob Data Reader", "read (confirmed)", false, "business data"),
        (
            "Azure",
            "Reader, Owner (on resource group a)",
            "read (confirmed)",
            true,
            "make changes on resource group a",
        ),
        (
            "Azure",
            "Reader, Owner (eligible, not active)",
            "read (confirmed)",
            true,
            "once Owner is activated",
        ),
        ("Azure", "Reader", "read (confirmed), can grant access", true, "give others access"),
        (
            "Google Cloud",
            "roles/viewer",
            "read (confirmed), can read secrets",
            true,
            "read secrets",
        ),
        ("Power Platform", "Auditor", "read (confirmed)", false, "may be able to read secrets"),
        ("Database", "unknown", "unknown", false, "Remit reads no roles on this platform"),
        ("Salesforce", "sysadmin", "admin", true, "make changes"),
    ] {
        let found = excess(platform, role, access, READ).expect(access);
        assert_eq!(found.is_shown, is_shown, "{found:?}");
        assert!(found.statement.contains(said), "{found:?}");
    }
}

#[test]
fn a_custom_writer_is_not_said_to_exceed_the_changes_that_go_ahead() {
    let writer =
        |role| excess("Azure", role, "write (confirmed)", "read configuration, deploy code");
    assert!(writer("Contributor").unwrap().is_shown);
    assert!(!writer("Shop Deployer").unwrap().is_shown);
}

#[test]
fn each_platform_names_the_fewest_roles_or_says_that_none_fits() {
    for (platform, allowed, said) in [
        ("AWS", READ, "role ViewOnlyAccess would be enough."),
        ("AWS", "read configuration, read data", "role ReadOnlyAccess would be enough."),
        (
            "AWS",
            "read configuration, deploy code",
            "for a part of its work. No built-in role fits “deploy code”.",
        ),
        ("Azure", "read configuration, deploy code", "roles Reader and Website Contributor would"),
        (
            "Azure",
            "read configuration, deploy code, create and change resources",
            "role Contributor would",
        ),
        (
            "Azure",
            "read configuration, rotate the logs",
            "Remit knows no built-in role for “rotate the logs”.",
        ),
        ("Azure", "none", "The agent needs no role there."),
        ("Google Cloud", READ, "role roles/viewer would"),
        ("GitHub", "none", "role Read would"),
        ("GitHub", "push branches", "role Write would"),
        (
            "Power Platform",
            READ,
            "No built-in role fits “read configuration”. That takes a custom security role",
        ),
        (
            "Power Platform",
            "read configuration, import solutions",
            "role System Customizer would be enough.",
        ),
        ("Kubernetes", READ, "role view would"),
        ("Database", READ, "Remit knows no built-in role"),
    ] {
        let enough = excess(platform, "Boss", OWNER, allowed).unwrap().enough;
        assert!(enough.contains(said), "{platform}, {allowed}: {enough}");
    }
}

#[test]
fn a_permission_that_a_restriction_beats_earns_no_role() {
    let allowed = "read configuration, deploy code\n  - Forbidden: any write";
    let found = excess("Azure", "Owner", OWNER, allowed).unwrap();
    assert_eq!(found.enough, "The built-in role Reader would be enough.");
}

#[test]
fn nobody_is_asked_for_the_role_that_the_login_has() {
    let found =
        excess("GitHub", "write, organization member", "write (confirmed)", "push branches");
    let found = found.unwrap();
    assert!(found.is_shown && found.enough.starts_with("It already has"), "{found:?}");
    assert!(found.request.contains("A ruleset") && !found.request.contains("Please set up"));

    let roles = "System Customizer, Basic User";
    let found = excess("Power Platform", roles, "write (confirmed)", "import solutions").unwrap();
    assert!(found.enough.starts_with("It has System Customizer, which would be"), "{found:?}");
}

#[test]
fn a_platforms_table_has_every_action_of_its_catalogue_and_no_other() {
    for (name, roles) in &BUILT_IN_ROLES.iter().chunk_by(|role| role.platform) {
        let platform = platforms().find(|it| it.name == name).expect(name);
        let words =
            |ids: Vec<ActionId>| ids.into_iter().map(<&str>::from).sorted().dedup().join(" ");
        let own = platform.catalogue.iter().map(|it| it.id).filter(|&id| id != ActionId::AnyWrite);
        assert_eq!(words(roles.flat_map(|it| it.actions.clone()).collect()), words(own.collect()));
    }
}
