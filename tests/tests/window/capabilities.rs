//! The Capabilities screen.

use remit_tests::fake::{LanguageServer, Reply};
use remit_tests::sandbox::write;
use remit_tests::window::eventually;
use serde_json::json;

use super::*;

const PYRIGHT: &str = "pyright-langserver";
const SCRIPTS: &str = r#"{"scripts": {
"lint": "eslint .",
"test": "vitest run",
"format": "prettier --write .",
"dev": "vite"
}}"#;

fn add(sandbox: &Sandbox, path: &str, text: &str) {
    write(&sandbox.project().join(path), text);
}

fn described(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {}\n---\nText.\n", json!(description))
}

fn add_agent(sandbox: &Sandbox, name: &str, description: &str) {
    add(sandbox, &format!(".claude/agents/{name}.md"), &described(name, description));
}

/// Something of every kind, and a language server for its Python.
pub(super) fn furnished() -> Sandbox {
    let sandbox = Sandbox::new();
    add_agent(&sandbox, "code-reviewer", "Reviews code before a merge.");
    add(&sandbox, ".claude/agents/broken.md", "---\nname: broken\n---\n");
    for (name, description) in [("code-reviewer", "My own."), ("travel", "Books a Zürich trip.")] {
        let file = sandbox.home().join(format!(".claude/agents/{name}.md"));
        write(&file, described(name, description));
    }
    add(&sandbox, ".claude/skills/release/SKILL.md", &described("release", "Cuts a release."));
    add(&sandbox, ".claude/commands/standup.md", &described("standup", "Sums up yesterday."));
    add(&sandbox, "plugins/crm/.claude-plugin/plugin.json", r#"{"name": "crm"}"#);
    add(&sandbox, "plugins/crm/agents/importer.md", &described("importer", "Imports accounts."));
    add(&sandbox, ".mcp.json", "{");
    add(&sandbox, "package.json", SCRIPTS);
    add(&sandbox, "pyproject.toml", "[project]\nname = 'shapes'\n");
    add(&sandbox, "shapes/shape.py", "# A shape.\nclass Shape: pass\n");
    LanguageServer::healthy().install(&sandbox, PYRIGHT);
    sandbox
}

pub(super) async fn show_scan(window: &Window) {
    window.click("Capabilities").await;
    window.sees("Recommended workflow").await;
}

async fn scanned(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox).await;
    show_scan(&window).await;
    window
}

async fn pick(window: &Window, label: &str, option: &str) {
    window.control("", label).await.select_by_label(option).await.unwrap();
}

async fn lists(window: &Window, names: &[&str]) {
    let script =
        "return [...document.querySelectorAll('.capability strong')].map((it) => it.innerText)";
    let is_listed = async || (window.script(script).await == json!(names)).then_some(());
    eventually(&format!("a list of {names:?}"), is_listed).await;
}

async fn export(window: &Window) -> String {
    window.click("Export").await;
    window.accept_export_dialog().await;
    window.sees("Exported.").await;
    let file =
        window.script("return document.querySelector('dialog .notice code').innerText").await;
    std::fs::read_to_string(file.as_str().unwrap()).unwrap()
}

#[tokio::test]
async fn rows_lead_to_their_evidence_and_are_searched_and_filtered() {
    let sandbox = furnished();
    let window = scanned(&sandbox).await;
    for (card, text) in [
        ("Agents", "2 enabled · 1 will not load · 1 shadowed · 1 shipped, not enabled"),
        ("Agents", "Shadowed by the project agent"),
        ("Quality commands", "Recommended Only checks npm run lint"),
        ("Quality commands", "Makes changes npm run format"),
        ("Verification", "Keeps running npm run dev"),
        ("Recommended workflow", "With the code-reviewer agent"),
        ("Plugins", "The flow plugin was not found"),
        ("Warnings", ".mcp.json"),
    ] {
        window.sees_in(card, text).await;
    }
    window.click("Details of npm run lint").await;
    window.sees("Found in package.json Copy Line 2").await;
    window.click("Details of jscpd").await;
    window.sees("To install it npm install -g jscpd").await;

    window.paste_in("", "Search", " TRIP zurich").await;
    lists(&window, &["travel"]).await;
    window.click("Skills").await;
    window.sees("Other sections have 1 match.").await;
    window.click("Clear the search and filters").await;
    lists(&window, &["release", "standup"]).await;
    window.click("All sections").await;
    pick(&window, "Source", "Plugin crm").await;
    lists(&window, &["crm:importer", "crm"]).await;
    pick(&window, "Source", "Your own").await;
    lists(&window, &["travel", "code-reviewer"]).await;
    pick(&window, "State", "Shadowed").await;
    lists(&window, &["code-reviewer"]).await;
}

#[tokio::test]
async fn one_scan_serves_until_asked_again_and_never_for_another_folder() {
    let sandbox = furnished();
    let window = scanned(&sandbox).await;
    add_agent(&sandbox, "latecomer", "Came after the scan.");
    window.click("Overview").await;
    show_scan(&window).await;
    assert!(!window.text_in("").await.contains("latecomer"));
    window.click("Scan again").await;
    window.sees("latecomer").await;

    // The sample shows nothing of this computer either, and keeps nothing on it.
    window.click("Close folder").await;
    window.click("Try a sample engagement").await;
    window.sees("Sample engagement").await;
    let refusal = window.invoke("capability_report", json!({})).await.unwrap_err();
    assert_eq!(refusal["message"], "This folder has not been scanned yet.");
    show_scan(&window).await;
    let shown = window.text_in("").await;
    assert!(shown.contains("release-checker"), "{shown}");
    assert!(!shown.contains("latecomer") && !shown.contains("travel"), "{shown}");
    enter(&window, "pytest sample-only").await;
    window.sees("Entered by you").await;
    assert!(!sandbox.all_files_text().contains("sample-only"));
}

/// Keeps the next scan's result from the page until `deliver()`.
const DELAY_SCAN: &str = "const callbacks = window.__TAURI_INTERNALS__.callbacks;
    const get = callbacks.get.bind(callbacks);
    callbacks.get = (id) => {
        const callback = get(id);
        return callback && ((data) => {
            if (data?.scan && !window.deliver) window.deliver = () => callback(data);
            else callback(data);
        });
    };";

#[tokio::test]
async fn a_result_that_arrives_after_its_folder_was_left_is_dropped() {
    let sandbox = furnished();
    let window = Window::open(&sandbox).await;
    window.script(DELAY_SCAN).await;
    window.click("Overview").await;
    eventually("the View menu's shortcut", async || {
        window.press_keys(&["ctrl+4"]);
        (window.script("return !!window.deliver").await == true).then_some(())
    })
    .await;
    window.sees("Reading the project’s files").await;
    window.inspect("capabilities-loading").await;

    window.click("Close folder").await;
    window.click("Try a sample engagement").await;
    show_scan(&window).await;
    window.script("deliver()").await;
    window.click("Agents").await;
    lists(&window, &["code-reviewer", "release-checker"]).await;
}

async fn enter(window: &Window, command: &str) {
    window.click("Enter a command").await;
    window.paste_in("", "Command", command).await;
    window.click("Add").await;
}

#[tokio::test]
async fn nothing_found_is_an_answer_and_own_commands_outlast_a_restart() {
    let sandbox = Sandbox::new();
    add(&sandbox, "README.md", "# Notes\n");
    let window = scanned(&sandbox).await;
    for (card, text) in [
        ("Tech stack", "Markdown-only project"),
        ("Quality commands", "No code-related quality commands applicable"),
        ("Agents", "built-in review checklist"),
        ("Language servers", "CLI-only"),
    ] {
        window.sees_in(card, text).await;
    }
    window.inspect("capabilities-markdown-only").await;

    add(&sandbox, "main.c", "int main() {}\n");
    window.click("Scan again").await;
    window.sees("No command was found that checks").await;
    window.inspect("capabilities-no-commands").await;
    let secret = fake::jwt(&json!({"aud": "x"}));
    enter(&window, &format!("TOKEN={secret} pytest")).await;
    window.sees("The command was not kept").await;
    for (command, kind) in
        [(" ", "bad-input"), ("a\nb", "bad-input"), (&"a ".repeat(501), "too-large")]
    {
        let edit = json!({"edit": {"kind": "add", "command": command, "purpose": "test"}});
        assert_eq!(window.invoke("edit_own_commands", edit).await.unwrap_err()["kind"], kind);
    }
    window.paste_in("", "Command", "  pytest -q ").await;
    window.click("Add").await;
    window.sees_in("Quality commands", "Recommended Only checks pytest -q").await;
    assert!(!sandbox.all_files_text().contains(&secret));
    drop(window);

    let printed = || String::from_utf8(sandbox.remit(&["scan"]).stdout).unwrap();
    assert!(printed().contains("Run `pytest -q` (test)."));
    let window = scanned(&sandbox).await;
    window.sees_in("Recommended workflow", "pytest -q").await;
    window.click("Remove pytest -q").await;
    window.sees("No command was found that checks").await;
    assert!(!printed().contains("pytest"));
}

#[tokio::test]
async fn no_server_starts_before_consent_or_without_it() {
    let sandbox = furnished();
    let window = scanned(&sandbox).await;
    let refuses = async |agreed: bool| {
        let reply = window.invoke("probe_language_servers", json!({"agreed": agreed})).await;
        assert_eq!(reply.unwrap_err()["kind"], "no-consent");
    };
    window.sees_in("Language server features", "Unavailable Not probed").await;
    refuses(true).await;
    window.click("Probe language servers").await;
    window.sees("can run a project’s code").await;
    window.sees(&format!("Starts {} --stdio", sandbox.bin().join(PYRIGHT).display())).await;
    window.click("Cancel").await;
    refuses(false).await;

    // An answer covers only what was shown.
    window.click("Probe language servers").await;
    window.sees("pyright-langserver found").await;
    std::fs::remove_file(sandbox.bin().join(PYRIGHT)).unwrap();
    LanguageServer::healthy().install(&sandbox, "pylsp");
    window.click("Start and probe").await;
    window.sees("Nothing was started").await;
    assert_eq!(sandbox.calls(), [""; 0]);

    window.click("Probe language servers").await;
    window.click("Start and probe").await;
    for text in ["6 of 6 features work with pylsp", "because its plugins can import", "No plugin"] {
        window.sees_in("Language servers", text).await;
    }
    refuses(true).await;
    assert_eq!(sandbox.calls().len(), 1);
}

#[tokio::test]
async fn a_plugin_makes_a_server_that_answers_usable_by_the_agent() {
    let sandbox = furnished();
    let plugins = sandbox.home().join(".claude/plugins");
    let folder = plugins.join("cache/market/py/1.0.0");
    let server = json!({"py": {"command": PYRIGHT, "extensionToLanguage": {".py": "python"}}});
    let installed = json!({"py@market": [{"scope": "user", "installPath": folder}]});
    for (file, json) in [
        (folder.join(".claude-plugin/plugin.json"), json!({"name": "py"})),
        (folder.join(".lsp.json"), server),
        (plugins.join("installed_plugins.json"), json!({"version": 2, "plugins": installed})),
        (plugins.with_file_name("settings.json"), json!({"enabledPlugins": {"py@market": true}})),
    ] {
        write(&file, json.to_string());
    }
    let window = scanned(&sandbox).await;
    window.sees_in("Language servers", "Python Not known if the agent can use it").await;
    window.click("Probe language servers").await;
    window.click("Start and probe").await;
    window.sees_in("Language servers", "Python The agent can use it").await;

    add(&sandbox, ".claude/settings.flow.json", r#"{"lsp": {"enabled": false}}"#);
    window.click("Scan again").await;
    window.sees("switched off by lsp.enabled in .claude/settings.flow.json").await;
    window.sees_in("Language server features", "Disabled").await;
    assert!(!window.text_in("").await.contains("Probe language servers"));
}

#[tokio::test]
async fn cancelling_or_leaving_the_folder_ends_a_probe() {
    let sandbox = furnished();
    LanguageServer::healthy().on("initialize", Reply::hang()).install(&sandbox, PYRIGHT);
    let window = scanned(&sandbox).await;
    let running = async |is: bool| {
        let has_come = async || (sandbox.running_children().is_empty() != is).then_some(());
        eventually("the server to start or end", has_come).await;
    };
    for way_out in ["Cancel", "Close folder"] {
        window.click("Probe language servers").await;
        window.click("Start and probe").await;
        running(true).await;
        window.sees_in("Language server features", "Not probed").await;
        window.inspect("capabilities-probing").await;
        window.click(way_out).await;
        running(false).await;
    }
}

#[tokio::test]
async fn hostile_text_stays_text_and_the_report_leaves_with_secrets_hidden() {
    let sandbox = furnished();
    let markup = "<img src=x onerror=alert(1)> **live** | [a](https://example.com)";
    let (token, value) = (fake::jwt(&json!({"aud": "x"})), fake::random_secret(20));
    add_agent(&sandbox, "a-markup", &format!("{markup} {}", "w".repeat(900)));
    add_agent(&sandbox, "b-leaky", &format!("For Wingtip. Uses {token} and password: {value}"));
    add_agent(&sandbox, "c-key", &format!("{0}BEGIN PRIVATE KEY{0} {value}", "-".repeat(5)));
    let window = scanned(&sandbox).await;
    let client = json!({"edit": {"kind": "add", "name": "Wingtip"}});
    window.invoke("edit_clients", client).await.unwrap();
    window.sees(markup).await;
    window.click("Details of a-markup").await;
    assert_eq!(
        window.script("return document.querySelectorAll('main img, main a').length").await,
        0
    );
    window.inspect("capabilities-hostile").await;

    window.click("Copy or export").await;
    window.sees("possible secrets are hidden in this report").await;
    window.script("navigator.clipboard.writeText = async (text) => { window.copied = text }").await;
    window.click("Copy").await;
    let report = export(&window).await;
    window.inspect("capabilities-exported").await;
    assert_eq!(window.script("return window.copied").await, report);
    for part in [r"\<img src=x", "For [client]. Uses [secret hidden]", "### Recommended Workflow"] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    let seen = [report, window.received_ipc().await, window.output()].concat();
    assert!(!seen.contains(&token) && !seen.contains(&value));
    window.click("Show where").await;
    lists(&window, &["b-leaky", "c-key"]).await;
}

#[tokio::test]
async fn of_two_thousand_items_only_a_page_is_drawn_and_all_can_be_reached() {
    let sandbox = Sandbox::new();
    for number in 1..=2000 {
        add_agent(&sandbox, &format!("agent-{number:04}"), "Looks after one part of the project.");
    }
    let window = scanned(&sandbox).await;
    let draws_little = async || {
        let elements = window.script("return document.querySelectorAll('*').length").await;
        assert!(elements.as_u64().unwrap() < 1000, "{elements} elements");
    };
    window.sees_in("Agents", "1 to 6 of 2,000").await;
    draws_little().await;
    window.click_in("Agents", "Show all").await;
    window.click("Next").await;
    window.sees("51 to 100 of 2,000").await;
    draws_little().await;

    // Keys are answered from the scan that the window holds.
    let replies = window.received_ipc().await.matches("agent-2000").count();
    window.type_in("", "Search", "agent-1").await;
    window.sees("1 to 50 of 1,000").await;
    draws_little().await;
    window.type_in("", "Search", "999").await;
    lists(&window, &["agent-1999"]).await;
    assert_eq!(window.received_ipc().await.matches("agent-2000").count(), replies);

    window.click("Copy or export").await;
    assert_eq!(export(&window).await.matches("| agent-").count(), 2000);
}
