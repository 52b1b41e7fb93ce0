//! The level that Remit gives every built-in role, for `scripts/measure-roles`. See docs/azure.md.

use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;

use super::*;
use crate::probes::tests::tally::Tally;

fn patterns<'a>(permission: &'a Value, list: &str) -> impl Iterator<Item = &'a str> {
    permission[list].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// Which of the operations a role covers. This shares no code with the probe.
fn covered<'a>(role: &Value, operations: &'a BTreeSet<String>) -> Vec<&'a String> {
    let mut covered = Vec::new();
    for permission in role["permissions"].as_array().unwrap() {
        for lists in [["actions", "notActions"], ["dataActions", "notDataActions"]] {
            let [named, excepted] = lists.map(|list| {
                let glob = |it: &str| regex::escape(&it.to_lowercase()).replace(r"\*", ".*");
                let whole = patterns(permission, list).map(|it| format!("(?s-u)^{}$", glob(it)));
                regex::bytes::RegexSet::new(whole).unwrap()
            });
            covered.extend(operations.iter().filter(|operation| {
                named.is_match(operation.as_bytes()) && !excepted.is_match(operation.as_bytes())
            }));
        }
    }
    covered
}

#[tokio::test]
#[ignore = "needs the role data: scripts/measure-roles"]
async fn measure_built_in_roles() {
    let folder = std::env::var_os("ROLE_DATA").expect("ROLE_DATA names the data's folder");
    let file = std::fs::read(Path::new(&folder).join("azure/built-in-roles-raw.json")).unwrap();
    let roles: Vec<Value> = serde_json::from_slice(&file).unwrap();
    let mut operations = BTreeSet::new();
    for permission in roles.iter().flat_map(|role| role["permissions"].as_array().unwrap()) {
        let named = patterns(permission, "actions").chain(patterns(permission, "dataActions"));
        operations.extend(named.filter(|it| !it.contains('*')).map(str::to_lowercase));
    }
    let named_reader = Regex::new(r"(?i)\b(reader|viewer)\b").unwrap();
    let named_writer =
        Regex::new(r"(?i)\b(contributor|owner|admin|administrator|operator|writer)\b").unwrap();

    let mut tally = Tally::default();
    for role in &roles {
        let name = role["roleName"].as_str().unwrap();
        let az = Az::holding([grant(ANN, CUSTOM, WHOLE)])
            .prints("/roleDefinitions/", json!({ "properties": role }));
        let reach = az.open().grants().await.reach;
        let covered = covered(role, &operations);
        let is_plain_read = reach.access == Access::Read && reach.beyond.is_empty();
        let shows_write = reach.beyond.iter().any(|more| more.access >= Access::Write);
        let is_write = reach.access >= Access::Write;
        let seen = format!("{name}: {}", summary(&reach));

        tally.result(&reach);
        if covered.iter().any(|it| it.ends_with("/write") || it.ends_with("/delete")) {
            tally.expect("writes or deletes, so is not plain read", !is_plain_read, &seen);
        }
        // A `*` may cover changes that no role spells out.
        let is_open_ended = role["permissions"].as_array().unwrap().iter().any(|permission| {
            let mut named =
                patterns(permission, "actions").chain(patterns(permission, "dataActions"));
            named.any(|pattern| pattern.contains('*') && !pattern.to_lowercase().ends_with("/read"))
        });
        if !is_open_ended && !covered.is_empty() && covered.iter().all(|it| it.ends_with("/read")) {
            tally.expect("only reads, so shows no write", !is_write && !shows_write, &seen);
        }
        if named_writer.is_match(name) {
            tally.note("is named a writer, so is not plain read", !is_plain_read, &seen);
        } else if named_reader.is_match(name) {
            tally.expect("is named a reader, so is not write", !is_write, &seen);
            tally.note("is named a reader, so shows no write beside it", !shows_write, &seen);
        }
    }
    tally.finish(&format!("Azure: {} roles, {} operations", roles.len(), operations.len()));
}
