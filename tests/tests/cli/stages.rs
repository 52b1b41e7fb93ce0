//! Stages, from a subscription's name and tags to the draft.

use remit_tests::Sandbox;
use remit_tests::fake::{self, Az, Reply};
use remit_tests::loopback::azure::FAB_DEV;
use serde_json::{Value, json};

use crate::support::{remit, rows};

/// The stage of a subscription that the login can change, and whether writes were drafted for it.
fn drafted(name: &str, tags: Value) -> String {
    let sandbox = Sandbox::new();
    let live =
        json!({ "subscriptionId": FAB_DEV, "displayName": name, "state": "Enabled", "tags": tags });
    let (fake_cli, _) = fake::az_cli(Az::OneTenant);
    let fake_cli = fake_cli.on(&format!("rest */subscriptions/{FAB_DEV} *"), Reply::print(live));
    fake_cli.install(&sandbox, &sandbox.bin().join("az"));

    let ran = remit(&sandbox, "discover --yes --only az --json").exits(0);
    let printed = ran.json();
    let mut environments = printed["environments"].as_array().unwrap().iter();
    let found = environments.find(|found| found["id"] == FAB_DEV).unwrap();
    assert_eq!(ran.stderr.contains("Check this stage."), found["check_stage"] == true, "{ran:#?}");
    let writes = rows(&found["pre_authorized"], &["writes"]).contains(&"true".to_owned());
    format!("{}, {}", found["stage"].as_str().unwrap(), if writes { "writes" } else { "reads" })
}

#[test]
fn any_sign_of_production_and_any_unreadable_environment_tag_hold_the_writes_back() {
    for (name, tags, expected) in [
        ("sub-dev-tools", json!({ "Entorno": "Desarrollo" }), "dev, writes"),
        ("ContosoUAT", json!({}), "test, writes"),
        ("sub-dev-tools", json!({ "Entorno": "Producción" }), "prod, reads"),
        ("sub-dev-tools", json!({ "Environment": "PRO" }), "prod, reads"),
        ("sub-dev-tools", json!({ "環境": "Blue" }), "dev, reads"),
        ("prj-p-dev-portal", json!({}), "prod, reads"),
        ("sub-acc", json!({}), "test, reads"),
    ] {
        assert_eq!(drafted(name, tags.clone()), expected, "{name} {tags}");
    }
}

#[test]
fn a_typed_stage_or_name_is_read_with_the_same_words() {
    let sandbox = Sandbox::new();
    let entries = [
        ("Entwicklung", "Role: x"),
        ("Abnahme", "Role: x"),
        ("本番", "Role: x"),
        ("one", "Stage: Homologação"),
        ("two", "Stage: ACC"),
        ("acc", "Role: x"),
    ];
    let entries = entries.map(|(name, field)| format!("- **{name}**\n  - {field}\n")).concat();
    remit_tests::sandbox::write(
        &sandbox.context_file(),
        format!("## Active environments\n{entries}"),
    );
    let shown = remit(&sandbox, "show --json").exits(0).json();
    assert_eq!(
        rows(&shown["environments"], &["stage"]),
        ["dev", "test", "prod", "test", "test", "unclassified"]
    );
}
