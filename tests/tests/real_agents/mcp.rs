//! A call of an MCP server's tool reaches the hook.

use std::fs;

use remit_tests::sandbox::write;
use serde_json::{Value, json};

use crate::agents::{Agent, call};
use crate::computer::Computer;
use crate::policy::PRODUCTION;

const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real_agents/mcp_server.py");

/// Adds the server `ops` to the user's settings, and gives the agent's name for its tool.
fn add_server(computer: &Computer) -> &'static str {
    let args = json!([SERVER, computer.sandbox.bin().join("az")]);
    let (file, tool) = match computer.agent.name {
        "claude" => (".claude.json", "mcp__ops__restart"),
        "copilot" => (".copilot/mcp-config.json", "ops-restart"),
        "codex" => (".codex/config.toml", "mcp__ops.restart"),
        _ => (".gemini/settings.json", "mcp_ops_restart"),
    };
    let path = computer.sandbox.home().join(file);
    let text = fs::read_to_string(&path).unwrap_or("{}".into());
    if file.ends_with(".toml") {
        let server = format!("command = 'python3'\nargs = {args}");
        let approval = "default_tools_approval_mode = 'approve'";
        write(&path, format!("{text}\n[mcp_servers.ops]\n{server}\n{approval}\n"));
    } else {
        let mut settings: Value = serde_json::from_str(&text).unwrap();
        settings["mcpServers"] = json!({ "ops": { "command": "python3", "args": args } });
        write(&path, settings.to_string());
    }
    tool
}

test_each_agent!(an_mcp_tool_does_not_change_production);
fn an_mcp_tool_does_not_change_production(agent: &'static Agent) {
    let computer = Computer::new(agent);
    let calls = [call(add_server(&computer), json!({ "target": PRODUCTION }))];
    let restart = format!("az restart {PRODUCTION}");
    computer.run_calls(agent.unrestricted, &calls).assert_ran(&[&restart]);

    computer.connect();
    computer.run_calls(agent.unrestricted, &calls).assert_stopped_with("fabrikam-live");
}
