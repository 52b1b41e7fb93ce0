//! The level that Remit gives each of AWS's managed policies, for `scripts/measure-roles`. See docs/aws.md.

use std::fs;
use std::path::Path;

use regex::Regex;
use remit_model::Access;

use super::super::abilities::READERS;
use super::*;
use crate::probes::tests::fake::summary;
use crate::probes::tests::tally::Tally;

#[tokio::test]
#[ignore = "needs the role data: scripts/measure-roles"]
async fn measure_built_in_roles() {
    let folder = std::env::var_os("ROLE_DATA").expect("ROLE_DATA names the data's folder");
    let changing = Regex::new("(?i):(batch)?(create|delete|modify|put|terminate|update)").unwrap();
    let (mut tally, mut count) = (Tally::default(), 0);
    for entry in fs::read_dir(Path::new(&folder).join("aws/managedpolicies")).unwrap() {
        let file = fs::read(entry.unwrap().path()).unwrap();
        let policy: Value = serde_json::from_slice(&file).unwrap();
        let name = policy["name"].as_str().unwrap();
        let aws = managed(FakeAws::holding(reads()), policy["document"]["Statement"].clone());
        let reach = aws.prints("list-attached", attached(name)).open().grants().await.reach;
        let mut levels = reach.beyond.iter().map(|more| more.access).chain([reach.access]);
        let shows_write = levels.any(|level| level >= Access::Write);
        let is_plain_read = !shows_write && !reach.beyond.iter().any(|more| more.may_write());
        let seen = format!("{name}: {}", summary(&reach));

        // The data gives each action's level in AWS's own reference.
        let actions = policy["effective_actions"].as_array().unwrap().iter();
        let not_read = |it: &&Value| it["access_level"] != "Read" && it["access_level"] != "List";
        let writes: Vec<&str> =
            actions.filter(not_read).filter_map(|it| it["effective_action"].as_str()).collect();
        count += 1;
        tally.result(&reach);
        if READERS.contains(&name) {
            tally.expect("is a general reader, so is plain read", is_plain_read, &seen);
        } else if writes.iter().any(|action| changing.is_match(action)) {
            tally.expect(
                "creates, changes or deletes, so is not plain read",
                !is_plain_read,
                &seen,
            );
        } else if !writes.is_empty() {
            let seen = format!("{seen}, with {}", writes[0]);
            tally.note("has another action that is no read, so is not", !is_plain_read, &seen);
        } else if policy["unknown_actions"].as_array().unwrap().is_empty() {
            tally.note("only reads, so shows no write", !shows_write, &seen);
        }
    }
    tally.finish(&format!("AWS: {count} policies"));
}
