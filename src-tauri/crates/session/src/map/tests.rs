use remit_model::{Access, ActionId, Beyond, Certainty, Environment};

use super::*;
use crate::draft::{Area, Draft, DraftEntry, Edit, EntryEdit, List, drafted_entry, labels};

fn draft(entries: &str) -> Draft {
    Draft::from_saved(
        remit_context_file::parse(&format!("## Active environments\n{entries}"))
            .unwrap()
            .engagement,
    )
}

fn entry(name: &str, platform: &str, access: &str, allowed: &str, forbidden: &str) -> String {
    let access =
        access.replacen("admin", "admin (confirmed)", 1).replace("write", "write (confirmed)");
    let access = if access == "read" { "read (confirmed)" } else { &access };
    format!(
        "- **{name}**\n  - Platform: {platform}\n  - Login: tenant t\n  - Access: {access}\n  - Pre-authorized: {allowed}\n  - Forbidden: {forbidden}\n"
    )
}

/// Read, Deploy, Data, Delete, Access, Secrets, and Other where it is used. A question mark stands
/// for a dashed outline.
fn marks(row: &DraftEntry) -> String {
    let shown = |cell: &Cell| {
        let dashed = if cell.is_unproven { "?" } else { "" };
        let partly = if cell.is_partly_never { "+Never" } else { "" };
        format!("{}{dashed}{partly}", cell.mark.word().replace(" ahead", "").replace(" access", ""))
    };
    cells(row)
        .iter()
        .filter(|it| it.area != Area::Other || !it.actions.is_empty())
        .map(shown)
        .collect::<Vec<_>>()
        .join(" ")
}

fn edited(draft: &Draft, edit: Edit) -> Draft {
    draft.edited(edit, remit_store::today()).unwrap()
}

#[test]
fn a_cell_sets_what_the_agent_may_against_what_the_login_can() {
    const ADMIN: &str = "admin, can grant access, can read secrets";
    let cases = [
        ("Azure", ADMIN, "read configuration", "any write", "Go Ask Ask Ask Ask Ask"),
        ("Azure", "read", "read configuration", "none", "Go No Ask? No No No"),
        ("Azure", "write", "read data, deploy code", "none", "Ask Some Some Ask No No"),
        ("Azure", "read", "delete", "none", "Ask No Ask? Go? No No"),
        ("Azure", "unknown", "read configuration", "none", "Go? Ask? Ask? Ask? Ask? Ask?"),
        ("Azure", "none (confirmed)", "none", "none", "No No No No No No"),
        // Forbidden wins.
        (
            "Azure",
            ADMIN,
            "deploy code, read secrets",
            "any write, read secrets",
            "Ask Ask Ask Ask Ask Ask",
        ),
        // The user's own words are never left off the map.
        ("Mainframe", "write", "seed data", "none", "Ask Ask Ask Ask No Ask? Some"),
        // Remit does not look at who can read GitHub's secrets.
        ("GitHub", "write", "none", "none", "Go Ask Go Ask No Ask?"),
    ];
    for (platform, access, allowed, forbidden, expected) in cases {
        let draft = draft(&entry("x", platform, access, allowed, forbidden));
        assert_eq!(marks(&draft.entries[0]), expected, "{platform}, {access}, {allowed}");
    }
}

/// An Azure entry with these two fields, as they stand.
fn row_with(role: &str, access: &str) -> DraftEntry {
    let fields =
        format!("  - Platform: Azure\n  - Login: t\n  - Role: {role}\n  - Access: {access}\n");
    draft(&format!("- **dev**\n{fields}")).entries.remove(0)
}

#[test]
fn only_a_confirmed_level_with_nothing_beyond_it_rules_an_action_out() {
    const OPEN: &str = "Ask Ask? Ask? Ask? Ask? Ask?";
    for (role, access, expected) in [
        // As it was while discovery's findings were at hand: Reader reads no data.
        ("Reader", "read (confirmed)", "Ask No No No No No"),
        ("Auditor", "read (confirmed)", "Ask No Ask? No No No"),
        ("Reader, Reader (on resource group a)", "read (confirmed)", "Ask No Ask? No No No"),
        ("Reader", "read (inferred)", OPEN),
        ("Reader", "read", OPEN),
        ("Granter", "read (confirmed), can grant access", "Ask Ask? Ask? Ask? Ask Ask?"),
        ("Reader", "read (inferred); write, in resource group app", OPEN),
        ("Reader, Owner (on resource group app)", "read (confirmed)", OPEN),
        (
            "Reader",
            "read (confirmed); read, in vault a; can read secrets there",
            "Ask No Ask? No No Ask?",
        ),
        ("Writer", "write (confirmed); admin, under a condition", "Ask Ask Ask Ask Ask? Ask?"),
        ("Writer, Custom (on resource group a)", "write (confirmed)", "Ask Ask Ask Ask Ask? Ask?"),
        ("Owner", "admin", "Ask Ask Ask Ask Ask? Ask?"),
    ] {
        assert_eq!(marks(&row_with(role, access)), expected, "{role}: {access}");
    }
}

#[test]
fn a_recorded_level_is_not_shown_as_all_where_a_listed_role_may_give_more() {
    for (role, shown) in [
        ("Owner (on resource group app)", "admin, on resource group app"),
        ("Owner (through a group, conditional)", "admin, under a condition"),
        ("Contributor (eligible, not active)", "write, once Contributor is activated"),
        ("Ops (on resource group app)", "possibly more, as Ops on resource group app"),
        (
            "roles/owner (through a group, possible)",
            "possibly more, if it holds roles/owner through a group",
        ),
        ("Key Vault Administrator", "possibly more, as Key Vault Administrator"),
        ("roles/cloudkms.admin", "possibly more, as roles/cloudkms.admin"),
    ] {
        let row = row_with(&format!("Reader, {role}"), "read (confirmed)");
        assert_eq!(reach(&row).clauses()[..2], ["read (inferred)", shown]);
        assert!(
            remarks(&row).iter().any(|it| it.kind == RemarkKind::Beyond && it.text.contains(shown))
        );
        assert_eq!(row.entry.reach.describe(), "read (confirmed)", "the entry is not changed");
    }
    let readers = row_with("Backup Reader, roles/viewer (possible), triage", "read (confirmed)");
    assert_eq!(reach(&readers), readers.entry.reach);
    let denied = row_with("Owner", "read (confirmed)");
    assert_eq!(reach(&denied), denied.entry.reach);
}

#[test]
fn a_row_names_its_strongest_grants_and_counts_the_rest() {
    let row =
        row_with("A", "unknown; read, in a; write, in b; write, in c; admin, in d; write, in e");
    let remark = remarks(&row).into_iter().find(|it| it.kind == RemarkKind::Beyond).unwrap();
    assert_eq!(
        remark.text,
        "The login’s access: admin, in d; write, in b; write, in c; and 2 more."
    );
}

#[test]
fn the_role_that_gives_the_level_leads() {
    for (roles, access, first) in [
        ("ReadOnlyAccess, AdministratorAccess", "admin", "AdministratorAccess"),
        ("Basic User, System Administrator", "admin", "System Administrator"),
        (
            "Basic User, Beheerder / System Administrator",
            "admin",
            "Beheerder / System Administrator",
        ),
        ("Reader, Deployer", "write", "Deployer"),
        ("Deployer, Builder", "write", "Deployer"),
        ("Owner (on resource group a), Reader", "read", "Reader"),
        ("Owner (conditional), Reader", "read", "Reader"),
        ("Owner (conditional), Reader", "write", "Owner"),
    ] {
        assert_eq!(held_roles(&row_with(roles, access))[0].name, first, "{roles}");
    }
}

#[test]
fn a_grant_on_a_part_pre_authorizes_no_write() {
    for level in [Access::None, Access::Unknown, Access::Read] {
        let mut found = Environment::example("fab-dev", level);
        let limit = "in resource group app, through ann@fabrikam.example".to_owned();
        found.reach.add_beyond(Beyond { access: Access::Admin, can_read_secrets: true, limit });
        let entry = drafted_entry(&found);
        assert_eq!(labels(entry.allowed(), ", "), "read configuration");
        assert_eq!(entry.reach.clauses()[1], "admin, in resource group app, through someone");
    }
}

#[test]
fn every_catalogue_action_is_in_one_column() {
    for platform in remit_model::platforms() {
        let cells = cells(&draft(&entry("x", platform.name, "admin", "none", "none")).entries[0]);
        assert_eq!(
            cells.iter().map(|it| it.actions.len()).sum::<usize>(),
            platform.catalogue.len() - 1
        );
        assert!(cells.iter().all(|cell| cell.actions.is_empty() == (cell.area == Area::Other)));
    }
}

#[test]
fn callouts_are_for_production() {
    let cases = [
        (
            "prod",
            "Owner (through a group), Reader (on resource group a)",
            "admin",
            "read configuration",
            Some(
                "This login is Owner in production. The agent may only read settings without asking.",
            ),
        ),
        (
            "prod",
            "Reader, Owner",
            "admin",
            "deploy code",
            Some(
                "This login has admin access in production. The agent makes only these changes without asking: deploy code.",
            ),
        ),
        (
            "misc",
            "Owner",
            "unknown",
            "none",
            Some(
                "It is not known what this login can do in what may be production. The agent must ask before everything.",
            ),
        ),
        (
            "prod",
            "Owner",
            "admin",
            "read secrets",
            Some("This login is Owner in production. The agent may read secrets without asking."),
        ),
        (
            "prod",
            "Reader, Contributor (on resource group app)",
            "read (inferred); read, in a; possibly more, as X; Write, in resource group app",
            "read configuration",
            Some(
                "This login has write access in production, in resource group app. The agent may only read settings without asking.",
            ),
        ),
        (
            "prod",
            "roles/viewer",
            "read (inferred); possibly more, through a group",
            "none",
            Some(
                "This login may be able to make changes in production, through a group. The agent must ask before everything.",
            ),
        ),
        (
            "prod",
            "Reader, Owner (eligible, not active), Reader (eligible, not active)",
            "read",
            "read configuration",
            Some(
                "This login can activate Owner in production. The agent may only read settings without asking.",
            ),
        ),
        (
            "prod",
            "Contributor, Owner (eligible, not active, on resource group app)",
            "write",
            "read configuration",
            Some(
                "This login is Contributor in production. It can activate Owner (on resource group app). The agent may only read settings without asking.",
            ),
        ),
        (
            "prod",
            "User Access Administrator",
            "read (confirmed), can grant access",
            "read configuration",
            Some(
                "This login may be able to make changes in production, by granting itself a role. The agent may only read settings without asking.",
            ),
        ),
        ("prod", "Reader, Key Vault Reader (on resource group a)", "read", "none", None),
        ("prod", "Reader", "read", "read configuration", None),
        ("dev", "Owner", "admin", "deploy code", None),
    ];
    for (name, role, access, allowed, expected) in cases {
        let draft =
            draft(&format!("{}  - Role: {role}\n", entry(name, "Azure", access, allowed, "none")));
        assert_eq!(
            remarks(&draft.entries[0])
                .iter()
                .find(|it| it.kind == RemarkKind::Callout)
                .map(|it| &it.text[..]),
            expected
        );
    }
}

#[test]
fn a_typed_role_is_never_called_confirmed() {
    let roles = |fields: &str| {
        let roles = held_roles(&draft(&format!("- **x**\n{fields}")).entries[0]);
        roles.into_iter().map(|role| (role.name, role.certainty, role.counts)).collect::<Vec<_>>()
    };
    assert_eq!(roles("  - Role: sysadmin\n  - Access: admin\n"), [("sysadmin".into(), None, true)]);
    assert_eq!(
        roles(
            "  - Login: tenant t\n  - Access: read (confirmed)\n  - Role: Owner (through a group, possible), Reader\n"
        ),
        [
            ("Reader".into(), Some(Certainty::Confirmed), true),
            ("Owner".into(), Some(Certainty::Possible), false)
        ]
    );
}

#[test]
fn a_whole_cell_is_set_at_once() {
    let prod = draft(&entry("prod", "Azure", "write", "read configuration", "any write"));
    let set = |draft: &Draft, allow| {
        edited(
            draft,
            Edit::Row {
                key: 1,
                edit: EntryEdit::SetArea {
                    area: Area::Deploy,
                    list: if allow { List::PreAuthorized } else { List::Forbidden },
                },
            },
        )
    };
    assert_eq!(marks(&set(&prod, true).entries[0]), "Go Go Ask Ask No No");
    assert_eq!(marks(&set(&set(&prod, true), false).entries[0]), marks(&prod.entries[0]));
    assert_eq!(set(&prod, false).engagement(), prod.engagement());
}

#[test]
fn a_row_applied_to_its_stage_reaches_no_other_stage_and_guesses_nothing() {
    let rows = [
        entry(
            "a dev",
            "Azure",
            "write",
            "read configuration, read data, deploy code, seed data",
            "delete, e-mail people (advice only)",
        ),
        entry("b dev", "Azure", "write", "write data", "none"),
        entry("c dev", "AWS", "write", "none", "any write"),
        entry("d dev", "GitHub", "write", "push branches, delete", "touch payments (advice only)"),
        entry("prod", "Azure", "write", "none", "any write"),
    ];
    let before = draft(&rows.concat());
    let after = edited(&before, Edit::ApplyToStage { key: 1 });
    let allowed = |at: usize| labels(after.entries[at].entry.allowed(), ", ");
    assert_eq!([allowed(1), allowed(2)], [allowed(0), allowed(0)]);
    // GitHub's own writes have no counterpart, and the row allows only part of Deploy.
    assert_eq!(allowed(3), "read configuration, read data, seed data, push branches");
    assert!(
        after.entries[..4].iter().all(|row| row
            .entry
            .forbidden
            .iter()
            .any(|it| it.label == "e-mail people (advice only)"))
    );
    assert!(
        after.entries[3]
            .entry
            .forbidden
            .iter()
            .any(|it| it.label == "touch payments (advice only)")
    );
    assert_eq!(after.entries[4].entry, before.entries[4].entry);

    let frozen = edited(
        &draft(&[entry("dev", "Azure", "write", "none", "any write"), rows[3].clone()].concat()),
        Edit::ApplyToStage { key: 1 },
    );
    assert_eq!(frozen.entries[1].entry.allowed().count(), 0);
}

#[test]
fn a_role_that_the_user_retypes_is_no_longer_confirmed() {
    for (recorded, typed, certainty) in [
        ("Owner", "Owner (until May)", Some(Certainty::Confirmed)),
        ("Reader, Owner", "owner", Some(Certainty::Confirmed)),
        ("Owner", "Reader", None),
        ("Owner (through a group, possible)", "Owner (through a group)", None),
        ("Owner (eligible, not active)", "Owner", None),
        ("Owner (on resource group a)", "Owner (on resource group b)", None),
    ] {
        let entry = entry("prod", "Azure", "admin", "none", "none");
        let before = draft(&format!("{entry}  - Role: {recorded}\n"));
        let edit = EntryEdit::SetRole { text: typed.into() };
        let after = edited(&before, Edit::Row { key: 1, edit });
        assert_eq!(held_roles(&after.entries[0])[0].certainty, certainty, "{recorded} to {typed}");
    }
}

#[test]
fn a_typed_entry_is_completed_by_hand() {
    let typed = draft(
        "- **Live** (x)\n  - Pre-authorized: reports, deploy code\n  - Forbidden: any write\n",
    );
    let edits = [
        EntryEdit::SetPlatform { platform: Some("az".into()) },
        EntryEdit::SetId { text: "https://live.example".into() },
        EntryEdit::SetAccess { access: Access::Write },
        EntryEdit::SetWrites { label: "reports".into(), writes: false },
    ];
    let after =
        edits.into_iter().fold(typed, |draft, edit| edited(&draft, Edit::Row { key: 1, edit }));
    let entry = &after.entries[0].entry;
    assert_eq!((&entry.id, entry.url.as_deref()), (&None, Some("https://live.example")));
    assert_eq!(entry.pre_authorized[1].id, Some(ActionId::DeployCode));
    assert_eq!(marks(&after.entries[0]), "Ask Ask Ask Ask Ask? Ask? Some");
}

#[test]
fn advice_is_told_apart_from_what_the_agent_must_ask_about() {
    let draft = draft(&entry("a", "Azure", "read", "none", "drop tables, be rude (advice only)"));
    let said: Vec<String> = remarks(&draft.entries[0]).into_iter().map(|it| it.text).collect();
    assert_eq!(
        said,
        ["Ask, in your own words: drop tables", "Advice to the agent, not enforced: be rude"]
    );
}

fn with_never(platform: &str, allowed: &str, never: &str) -> DraftEntry {
    let entry = entry("shop-dev", platform, "write", allowed, "none");
    draft(&format!("{entry}  - Never: {never}\n")).entries.remove(0)
}

#[test]
fn a_cell_says_never_only_where_all_of_it_is_refused() {
    for (platform, allowed, never, expected, under_the_row) in [
        ("Azure", "delete", "delete, manage access", "Ask Ask Ask Never Never No", ""),
        ("Azure", "none", "deploy code", "Ask Ask+Never Ask Ask No No", "Never: deploy code"),
        (
            "Azure",
            "read data",
            "any write",
            "Ask Never Some+Never Never Never No",
            "Never: any write",
        ),
        ("Azure", "none", "drop tables", "Ask Ask Ask Never No No", "Never: drop tables"),
        ("Azure", "delete", "delete or touch billing", "Ask Ask Ask Ask No No Ask", ""),
        ("Azure", "delete", "delete (advice only)", "Ask Ask Ask Go No No", ""),
        ("Mainframe", "none", "any write", "Ask Never Ask Never Never Ask?", ""),
        // GitHub's reads need no permission, and only a restriction stops them.
        ("GitHub", "none", "none", "Go Ask Go Ask No Ask?", ""),
        ("GitHub", "none", "read data", "Go Ask Never Ask No Ask?", ""),
    ] {
        let row = with_never(platform, allowed, never);
        assert_eq!(marks(&row), expected, "{never}");
        let remark = remarks(&row).into_iter().find(|it| it.kind == RemarkKind::Never);
        assert_eq!(remark.map(|it| it.text).unwrap_or_default(), under_the_row);
    }
}

#[test]
fn a_typed_permission_that_never_overrules_is_pointed_out() {
    let texts = remarks(&with_never("Azure", "delete", "delete")).into_iter().map(|it| it.text);
    assert_eq!(Vec::from_iter(texts), ["Never wins, so the agent is refused this — delete"]);
}

#[test]
fn a_login_is_never_named_by_a_guid() {
    const GUID: &str = "19e6b7d4-5f20-4a83-b2c9-1a1b1c1d1e1f";
    for (login, auth, name) in [
        ("tenant `{}`", "user account", "user account"),
        ("tenant `{}`", "service principal `{}`", "service principal"),
        ("tenant `shop.example`", "user account", "user account, tenant shop.example"),
        ("profile `shop`", "assumed role `Deploy`", "assumed role Deploy, profile shop"),
    ] {
        let text = format!("- **x**\n  - Login: {login}\n  - Auth mechanism: {auth}\n");
        let draft = draft(&text.replace("{}", GUID));
        assert_eq!(login_name(&draft.entries[0].entry).as_deref(), Some(name));
    }
}
