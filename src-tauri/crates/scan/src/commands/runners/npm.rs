//! package.json's scripts.

use serde_json::Value;

use super::{ARGUMENTS, Runner};
use crate::text::entries;

pub(super) fn read(package: &Value, runner: &mut Runner) {
    for (name, script) in entries(&package["scripts"]) {
        if let Some(script) = script.as_str() {
            runner.task(name).scripts.push(format!("{script} {ARGUMENTS}"));
        }
    }
    runner.add_hooks("");
}
