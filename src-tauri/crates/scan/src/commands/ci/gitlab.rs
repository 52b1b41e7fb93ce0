//! GitLab's jobs, put into the shape that GitHub's and Azure's share.

use remit_tasks::{entries, strings};
use serde_json::{Map, Value, json};

const MOST_PARENTS: usize = 16;

/// The files of this project that `document` includes.
pub(super) fn includes(document: &Value) -> Vec<&str> {
    let include = &document["include"];
    let listed = include.as_array().map_or(std::slice::from_ref(include), Vec::as_slice);
    listed
        .iter()
        .filter_map(|it| it.as_str().or(it["local"].as_str()))
        .filter(|it| !it.contains("://"))
        .collect()
}

/// `document` has the included files' keys too.
pub(super) fn as_workflow(document: &Value) -> Value {
    let jobs =
        entries(document).filter(|(name, _)| !name.starts_with('.')).filter_map(|(name, own)| {
            let job = with_parents(document, own);
            let is_for_tags =
                strings(&job["only"]) == ["tags"] || job["rules"][0]["if"] == "$CI_COMMIT_TAG";
            if job["script"].is_null() || job["when"] == "manual" || is_for_tags {
                return None;
            }
            let before = [&job, &document["default"], document]
                .into_iter()
                .find_map(|it| it.get("before_script"));
            // They run in one shell, so a `cd` holds for the lines after it.
            let script =
                before.into_iter().chain([&job["script"]]).flat_map(lines).collect::<Vec<_>>();
            let job = json!({
                "stage": job["stage"],
                "environment": job["environment"],
                "continue-on-error": job["allow_failure"],
                "variables": job["variables"],
                "steps": [{ "run": script.join("\n") }],
            });
            Some((name.to_owned(), job))
        });
    json!({ "variables": document["variables"], "jobs": jobs.collect::<Map<_, _>>() })
}

/// A job's own keys win over those of what it `extends`.
fn with_parents(document: &Value, job: &Value) -> Value {
    let (mut merged, mut queue) = (json!({ "variables": {} }), vec![job]);
    for _ in 0..MOST_PARENTS {
        let Some(next) = queue.pop() else { break };
        for (key, value) in
            entries(next).filter(|(key, _)| merged.get(key).is_none()).collect::<Vec<_>>()
        {
            merged[key] = value.clone();
        }
        for (name, value) in entries(&next["variables"]) {
            if merged["variables"].get(name).is_none() {
                merged["variables"][name] = value.clone();
            }
        }
        queue.extend(strings(&next["extends"]).into_iter().map(|name| &document[name]));
    }
    merged
}

/// An anchor puts a list inside the list.
fn lines(script: &Value) -> Vec<&str> {
    script
        .as_array()
        .map_or_else(|| strings(script), |items| items.iter().flat_map(strings).collect())
}
