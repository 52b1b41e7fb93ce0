//! package.json's scripts.

use serde_json::Value;

use crate::shell_text::ARGUMENTS;
use crate::{TaskList, entries};

pub(crate) fn read(package: &Value, list: &mut TaskList) {
    for (name, script) in entries(&package["scripts"]) {
        if let Some(script) = script.as_str() {
            list.task(name).scripts.push(format!("{script} {ARGUMENTS}"));
        }
    }
    list.add_hooks("");
}
