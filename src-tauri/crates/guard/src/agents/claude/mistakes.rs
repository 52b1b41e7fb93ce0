//! Mistakes that make Claude Code skip a whole settings file, and its hooks with it. Each was seen
//! in the real program. It has many more settings than are listed here.

use serde_json::Value;

type Test = fn(&Value) -> bool;

const MODES: [&str; 7] =
    ["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"];

/// What a value must be, and the settings that it is true of.
const RULES: &[(&str, Test, &str)] = &[
    ("an object", Value::is_object, "env permissions sandbox enabledPlugins"),
    ("an object or a switch", |it| it.is_object() || it.is_boolean(), "attribution"),
    (
        "a list",
        Value::is_array,
        "permissions.allow permissions.ask permissions.deny permissions.additionalDirectories \
         enabledMcpjsonServers disabledMcpjsonServers",
    ),
    ("text", Value::is_string, "model outputStyle language apiKeyHelper"),
    (
        "true or false",
        Value::is_boolean,
        "disableAllHooks includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled \
         respectGitignore spinnerTipsEnabled sandbox.enabled",
    ),
    ("a number", Value::is_number, "cleanupPeriodDays"),
    (
        "a mode that Remit knows",
        |it| MODES.iter().any(|mode| it == mode),
        "permissions.defaultMode",
    ),
    ("“disable”", |it| it == "disable", "permissions.disableBypassPermissionsMode"),
    (
        "a command with its type",
        |it| it["type"] == "command" && it["command"].is_string(),
        "statusLine",
    ),
    ("a list of switches", are_switches, "enabledPlugins"),
    // A mistake in another event's hooks costs only that hook.
    (
        "a list of well-formed hooks",
        |it| all(it, is_group),
        "hooks.PreToolUse hooks.PermissionRequest",
    ),
];

/// The first one, in words that quote no value.
pub(super) fn mistake_in(settings: &Value) -> Option<String> {
    RULES.iter().find_map(|(expected, test, names)| {
        let value = |name: &str| settings.pointer(&format!("/{}", name.replace('.', "/")));
        let name = names.split(' ').find(|name| value(name).is_some_and(|it| !test(it)))?;
        Some(format!("“{name}” is not {expected}"))
    })
}

fn are_switches(plugins: &Value) -> bool {
    plugins.as_object().is_some_and(|it| it.values().all(|on| on.is_boolean() || on.is_array()))
}

fn is_group(group: &Value) -> bool {
    group.get("matcher").is_none_or(Value::is_string) && all(&group["hooks"], is_handler)
}

fn is_handler(handler: &Value) -> bool {
    let required = match handler["type"].as_str() {
        Some("command") => "command",
        Some("prompt" | "agent") => "prompt",
        Some("http") => "url",
        Some("mcp_tool") => "tool",
        _ => return false,
    };
    let is_positive = |timeout: &Value| timeout.as_f64().is_some_and(|seconds| seconds > 0.0);
    handler[required].is_string() && handler.get("timeout").is_none_or(is_positive)
}

fn all(list: &Value, test: Test) -> bool {
    list.as_array().is_some_and(|items| items.iter().all(test))
}
