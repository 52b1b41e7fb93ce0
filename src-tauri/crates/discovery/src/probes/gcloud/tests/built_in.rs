//! The level that Remit gives every predefined role, for `scripts/measure-roles`. See docs/google-cloud.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use remit_model::Access;

use super::super::abilities::{GoogleAbilities, telling_permissions};
use super::*;
use crate::probes::tests::tally::Tally;

const CHANGING_METHODS: &[&str] =
    &["create", "delete", "insert", "patch", "setIamPolicy", "update"];

fn read(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// Each is all that some API method needs to create, change or delete.
fn changing_permissions(map: &Value) -> BTreeSet<String> {
    let mut changing = BTreeSet::new();
    for api in map["api"].as_object().unwrap().values() {
        for (method, needs) in api["methods"].as_object().into_iter().flatten() {
            let changes = CHANGING_METHODS.contains(&method.rsplit('.').next().unwrap());
            if let Some([only]) = needs["permissions"].as_array().map(Vec::as_slice)
                && changes
            {
                changing.insert(only["name"].as_str().unwrap().to_owned());
            }
        }
    }
    changing
}

#[tokio::test]
#[ignore = "needs the role data: scripts/measure-roles"]
async fn measure_built_in_roles() {
    let folder = std::env::var_os("ROLE_DATA").expect("ROLE_DATA names the data's folder");
    let folder = Path::new(&folder).join("gcp");
    let mut roles: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in fs::read_dir(folder.join("roles")).unwrap() {
        let role = read(&entry.unwrap().path());
        let permissions = serde_json::from_value(role["includedPermissions"].clone());
        roles.insert(role["name"].as_str().unwrap().to_owned(), permissions.unwrap_or_default());
    }
    let viewer = &roles["roles/viewer"];
    let changing = &changing_permissions(&read(&folder.join("map.json"))) - viewer;
    let named_reader = Regex::new("(?i)(viewer|reader)$").unwrap();
    let named_writer = Regex::new("(?i)(admin|editor|owner|writer|developer)$").unwrap();

    let mut tally = Tally::default();
    for permission in telling_permissions() {
        let exists = roles.values().any(|role| role.contains(permission));
        tally.expect("a permission that Remit asks about exists", exists, permission);
        for basic in ["roles/viewer", "roles/editor", "roles/owner"] {
            if GoogleAbilities::of_basic_role(basic).unwrap().surely_includes(permission) {
                let holds = roles[basic].contains(permission);
                tally.expect("a basic role holds its mark", holds, permission);
            }
        }
    }
    for (name, permissions) in &roles {
        let gcloud = Gcloud::holding([grant(name, ANN)]).prints(
            "iam roles describe",
            json!({"name": name, "includedPermissions": permissions}),
        );
        let reach = gcloud.open().grants().await.reach;
        let is_plain_read = reach.access == Access::Read && reach.beyond.is_empty();
        let shows_write = reach.beyond.iter().any(|more| more.access >= Access::Write);
        let is_write = reach.access >= Access::Write;
        let seen = format!("{name}: {}", summary(&reach));

        tally.result(&reach);
        if !permissions.is_disjoint(&changing) {
            tally.expect("can call a changing method, so is not plain read", !is_plain_read, &seen);
        }
        let is_within_viewer = !permissions.is_empty() && permissions.is_subset(viewer);
        if is_within_viewer {
            let is_fine = !is_write && !shows_write;
            tally.expect("is within roles/viewer, so shows no write", is_fine, &seen);
        }
        if named_writer.is_match(name) && !is_within_viewer {
            tally.note("is named a writer, so is not plain read", !is_plain_read, &seen);
        } else if named_reader.is_match(name) {
            tally.expect("is named a reader, so is not write", !is_write, &seen);
            tally.note("is named a reader, so shows no write beside it", !shows_write, &seen);
        }
    }
    tally.finish(&format!(
        "Google Cloud: {} roles, {} changing permissions",
        roles.len(),
        changing.len()
    ));
}
