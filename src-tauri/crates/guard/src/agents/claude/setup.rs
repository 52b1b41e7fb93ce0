use remit_model::Error;
use remit_store::ClaudeHome;
use serde_json::{Value, json};

use super::protocol::PROTOCOL;
use crate::agents::setup::{
    Holds, HookCommand, HookEvent, Installed, Setup, System, WorkingFolder, check_switch, read_json,
};

pub(super) const SETUP: Setup = Setup {
    project_file: ".claude/settings.local.json",
    loads_project_file: |_, _| true,
    user_folder: |variables| Some(ClaudeHome::of(variables).config?.path),
    user_file: "settings.json",
    allows_comments: false,
    has_version: false,
    has_groups: true,
    events: &[
        HookEvent::deciding("PreToolUse", PROTOCOL.guarded_tool_names),
        HookEvent::briefing("SessionStart"),
        HookEvent::briefing("SubagentStart"),
    ],
    handler,
    working_folder: WorkingFolder::Variable("CLAUDE_PROJECT_DIR"),
    uses_login_shell: false,
    check,
    programs: &["claude"],
    holds: Holds {
        allows: true,
        asks: true,
        was_run: true,
        notes: &[
            "Claude Code skips a settings file that has a value of the wrong type. Remit checks the \
             common settings, and cannot know them all.",
            "It runs no hook until you trust the folder, or when started with --bare or --safe-mode.",
        ],
    },
};

type HasType = fn(&Value) -> bool;

/// Settings whose value, if it has another type, makes Claude Code skip their whole file.
const TYPES: &[(&str, HasType, &[&str])] = &[
    (
        "an object",
        Value::is_object,
        &["env", "permissions", "sandbox", "enabledPlugins", "statusLine", "attribution"],
    ),
    (
        "a list",
        Value::is_array,
        &[
            "permissions.allow",
            "permissions.ask",
            "permissions.deny",
            "permissions.additionalDirectories",
            "enabledMcpjsonServers",
            "disabledMcpjsonServers",
        ],
    ),
    (
        "text",
        Value::is_string,
        &["model", "outputStyle", "language", "apiKeyHelper", "permissions.defaultMode"],
    ),
    (
        "true or false",
        Value::is_boolean,
        &[
            "disableAllHooks",
            "includeCoAuthoredBy",
            "enableAllProjectMcpServers",
            "alwaysThinkingEnabled",
            "respectGitignore",
            "spinnerTipsEnabled",
            "sandbox.enabled",
        ],
    ),
    ("a number", Value::is_number, &["cleanupPeriodDays"]),
];

fn handler(command: &HookCommand) -> Value {
    let mut handler = json!({ "type": "command", "command": command.native() });
    if command.system == System::Windows {
        // Otherwise it is Git Bash or PowerShell, whichever is installed.
        handler["shell"] = json!("powershell");
        // Copilot CLI runs this hook too, and picks by these.
        handler["bash"] = json!(command.sh);
        handler["powershell"] = json!(command.powershell);
    }
    if command.may_fail_closed {
        handler["onFailure"] = json!("block");
    }
    handler
}

fn check(hook: &Installed) -> Result<(), Error> {
    for (expected, has_type, names) in TYPES {
        let value = |name: &str| hook.settings.pointer(&format!("/{}", name.replace('.', "/")));
        if let Some(name) = names.iter().find(|name| value(name).is_some_and(|it| !has_type(it))) {
            return hook.skipped("Claude Code", &format!("“{name}” is not {expected}"));
        }
    }
    let managed = ClaudeHome::of(hook.variables).managed_settings();
    // In order of precedence.
    let files = [
        managed,
        Some(hook.root().join(SETUP.project_file)),
        Some(hook.project.join(SETUP.project_file)),
        Some(hook.project.join(".claude/settings.json")),
        hook.in_user_folder(SETUP.user_file),
    ];
    check_switch(&files[..1], read_json, "allowManagedHooksOnly", true)?;
    check_switch(&files, read_json, "disableAllHooks", true)
}
