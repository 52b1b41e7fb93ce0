use remit_model::classify;

use super::*;

const REJECTED: &str = "Error: An unknown argument --json was passed.";

/// A dev or test stage that is marked "check this" ends in `?`.
async fn stages(replies: &[(&str, &str)]) -> Vec<String> {
    let listed = pac(replies).listing().await.unwrap().environments;
    let stage = |it: &ListedEnvironment| {
        let classification = classify(&it.signs);
        let mark =
            if classification.check && !classification.stage.is_guarded() { "?" } else { "" };
        format!("{}: {}{mark}", it.name, classification.stage.label())
    };
    listed.iter().map(stage).collect()
}

#[tokio::test]
async fn the_stage_follows_type_name_and_address() {
    let cases = [
        ("Development", "org1", "Production", "PROD"),
        ("Development", "org1", "Default", "PROD"),
        ("Sales", "org1", "Sandbox", "DEV"),
        ("Sales", "org1", "developer", "DEV"),
        ("Sales UAT", "org1", "Sandbox", "TEST"),
        ("Prod copy", "org1", "Sandbox", "PROD"),
        ("Sales", "fab-live", "Sandbox", "PROD"),
        ("Sales", "org1", "Trial", "unclassified"),
        ("Sales", "org1", "Teams", "unclassified"),
        ("Sales Dev", "org1", "SubscriptionBasedTrial", "DEV"),
        ("Development", "fab-dev", "Výroba", "unclassified"),
        ("Development", "fab-dev", "", "unclassified"),
        ("Live", "org1", "", "PROD"),
    ];
    for (name, host, kind, stage) in cases {
        let types = typed(name, &format!("https://{host}.crm.dynamics.com/"), kind);
        let found = stages(&[("env list --json", "[]"), ("admin list --json", &types)]).await;
        assert_eq!(found, [format!("{name}: {stage}")], "{kind}");
    }
}

/// https://github.com/MicrosoftDocs/power-platform/issues/1678
#[tokio::test]
async fn only_admin_list_gives_a_type() {
    let own = json!([{
        "FriendlyName": "Fab Dev", "EnvironmentUrl": URL, "Type": "Sandbox",
        "EnvironmentIdentifier": {"Id": DEV, "Type": "Sandbox"},
    }]);
    for nothing in ["", "[]", "Error: Forbidden"] {
        let found =
            stages(&[("env list --json", &own.to_string()), ("admin list --json", nothing)]).await;
        assert_eq!(found, ["Fab Dev: DEV?"]);
    }
}

#[tokio::test]
async fn without_a_type_the_name_is_a_guess_but_the_default_environment_is_known() {
    let default_id = format!("Default-{TENANT}");
    let cases = [
        ("Fab UAT", DEV, false, "TEST?"),
        ("Fab Prod", DEV, false, "PROD"),
        ("Sales", DEV, false, "unclassified"),
        ("Fab Dev", DEV, true, "PROD"),
        ("Fab Dev", &default_id, false, "PROD"),
    ];
    for (name, id, is_default, stage) in cases {
        let own = json!([{
            "FriendlyName": name, "EnvironmentUrl": "https://org1.crm.dynamics.com",
            "EnvironmentIdentifier": {"Id": id, "IsDefault": is_default},
        }]);
        let found =
            stages(&[("env list --json", &own.to_string()), ("admin list --json", "")]).await;
        assert_eq!(found, [format!("{name}: {stage}")]);
    }
}

#[tokio::test]
async fn json_is_found_among_prose() {
    let types = typed("Fab Dev", URL, "Production");
    let update = "A newer version of Microsoft.PowerApps.CLI has been found.";
    for printed in [
        format!("\u{feff}{types}"),
        format!("Connected as {USER}\r\n[09:30:00] Listing...\n[1] done\n{types}\r\n"),
        format!("{update}\n{types}\n{update}"),
    ] {
        assert_eq!(stages(&[("admin list --json", &printed)]).await, ["Fab Dev: PROD"]);
    }
}

#[tokio::test]
async fn a_table_gives_a_type_only_from_a_whole_row() {
    let row = |rest: &str| format!("*      Fab Dev {DEV} {URL}/ {rest}");
    let whole = row(&format!("Sandbox {ORGANIZATION}"));
    let cases = [
        (whole.clone(), "Fab Dev: DEV"),
        (row("Sandbox"), "Fab Dev: unclassified"),
        (row(ORGANIZATION), "Fab Dev: unclassified"),
        (row(&format!("Sandbox Production {ORGANIZATION}")), "Fab Dev: unclassified"),
        (format!("Live, no database {OBJECT} Production\n{whole}"), "Fab Dev: DEV"),
        // Names that pose as a row.
        (format!("{whole}\nx {DEV} {URL}/ Production {ORGANIZATION}"), "Fab Dev: PROD"),
    ];
    for (rows, expected) in cases {
        let table = format!(
            "Connected as {USER}\nActive Environment Environment ID Environment Url\n{rows}"
        );
        assert_eq!(
            stages(&[("admin list --json", REJECTED), ("admin list", &table)]).await,
            [expected]
        );
    }
}

#[tokio::test]
async fn a_login_is_proven_only_by_a_listing_that_parses() {
    let refused = "Error: Forbidden";
    let cases: [(&[_], _); 4] = [
        (&[("env list --json", "[]"), ("admin list --json", "")], None),
        (&[("env list --json", refused)], None),
        (
            &[("env list --json", refused), ("admin list --json", "")],
            Some(Failure::Refused(refused.into())),
        ),
        (
            &[("env list --json", ""), ("env list", ""), ("admin list --json", "")],
            Some(Failure::Garbled),
        ),
    ];
    for (replies, expected) in cases {
        assert_eq!(pac(replies).listing().await.unwrap().unproven, expected);
    }
}

#[tokio::test]
async fn a_listing_made_as_somebody_else_is_dropped() {
    let theirs =
        format!("Connecté en tant que bo@other.example\n{}", typed("Other", URL, "Sandbox"));
    for replies in [
        [("env list --json", "[]"), ("admin list --json", &theirs)],
        [("env list --json", "Connected as bo@other.example\n[]"), ("admin list --json", "[]")],
        [
            ("env list --json", "An update is out.\n\nConnected as bo@other.example\nError: No."),
            ("admin list --json", "[]"),
        ],
    ] {
        assert_eq!(pac(&replies).listing().await.err(), Some(Failure::Switched));
    }
}
