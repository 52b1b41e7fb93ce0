use super::*;

const CACHE: &str = "~/.claude/plugins/cache/synapti-marketplace/flow";

fn add_flow(world: &World, folder: &str) {
    let script = format!("{folder}/bin/cascade-resolve.sh");
    world.write(&script, "");
    #[cfg(unix)]
    fs::set_permissions(world.path(&script), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
}

#[test]
fn variables_move_the_users_folders() {
    let world = World::new(&[
        ("~/.claude/agents/b.md", B),
        ("~/config/agents/a.md", A),
        ("~/config/settings.json", ON),
        (
            "~/plugins/installed_plugins.json",
            r#"{"plugins":{"p@m":{"installPath":"$HOME/plugins/p"}}}"#,
        ),
        ("~/plugins/p/agents/a.md", A),
        ("~/flow.json", r#"{"lsp":{"enabled":false}}"#),
    ]);
    add_flow(&world, "~/flow");
    add_flow(&world, "plugins/flow");
    let home = ClaudeHome::new(Some(&world.root.join("home")), |name| match name {
        "CLAUDE_CONFIG_DIR" => Some("~/config".into()),
        "CLAUDE_CODE_PLUGIN_CACHE_DIR" => Some(world.path("~/plugins").into()),
        "CLAUDE_PLUGIN_ROOT" => Some(world.path("~/flow").into()),
        "FLOW_USER_SETTINGS" => Some(world.path("~/flow.json").into()),
        _ => None,
    });
    let inventory = read(&world.files(), &home);
    let paths: Vec<_> = inventory.agents.iter().map(|agent| &agent.evidence.path).collect();
    assert_eq!(
        paths,
        ["$CLAUDE_CONFIG_DIR/agents/a.md", "$CLAUDE_CODE_PLUGIN_CACHE_DIR/p/agents/a.md"]
    );
    assert!(
        matches!(inventory.flow, FlowRoot::Found { root, .. } if root == "$CLAUDE_PLUGIN_ROOT")
    );
    assert_eq!(inventory.lsp_settings.enabled_from.as_deref(), Some("$FLOW_USER_SETTINGS"));
}

#[test]
fn resolves_flows_root_as_its_scripts_do() {
    let world = World::new(&[("plugins/flow/README.md", "")]);
    #[cfg(unix)]
    world.write(&format!("{CACHE}/9.0.0/bin/cascade-resolve.sh"), "not executable");
    assert_eq!(world.inventory().flow, FlowRoot::Unavailable);
    let weakest_first = [
        "~/.claude/plugins/marketplaces/synapti-marketplace/plugins/flow",
        &format!("{CACHE}/2.9.0"),
        &format!("{CACHE}/2.10.0"),
        "plugins/flow",
    ];
    for folder in weakest_first {
        add_flow(&world, folder);
        assert!(
            matches!(world.inventory().flow, FlowRoot::Found { root, .. } if root == folder),
            "{folder}"
        );
    }
}

#[test]
fn the_first_value_in_the_cascade_wins() {
    let world = World::new(&[]);
    assert_eq!(world.inventory().lsp_settings, LspSettings::default());
    add_flow(&world, "plugins/flow");
    let weakest_first = [
        "plugins/flow/settings.json",
        "~/.claude/settings.flow.json",
        ".claude/settings.flow.json",
        ".claude/settings.flow.local.json",
    ];
    for (timeout_ms, file) in (1..).zip(weakest_first) {
        let enabled = timeout_ms % 2 == 0;
        world.write(file, format!(r#"{{"lsp":{{"enabled":{enabled},"timeout":{timeout_ms}}}}}"#));
        let (enabled_from, timeout_from) = (Some(file.to_owned()), Some(file.to_owned()));
        assert_eq!(
            world.inventory().lsp_settings,
            LspSettings { enabled, timeout_ms, enabled_from, timeout_from }
        );
    }
    for (text, expected) in [
        ("{", (false, 3)),
        (r#"{"lsp":{"enabled":null,"timeout":0}}"#, (false, 3)),
        (r#"{"lsp":{"enabled":"true","timeout":-1}}"#, (true, 3)),
        (r#"{"lsp":{"timeout":999999999}}"#, (false, 60_000)),
    ] {
        world.write(weakest_first[3], text);
        let settings = world.inventory().lsp_settings;
        assert_eq!((settings.enabled, settings.timeout_ms), expected, "{text}");
    }
}

#[test]
fn finds_language_servers_wherever_a_plugin_declares_them() {
    let server = |command| {
        format!(r#"{{"s":{{"command":"{command}","extensionToLanguage":{{".GO":"go"}}}}}}"#)
    };
    let marketplace = format!(
        r#"{{"plugins":[{{"name":"q","source":"./q","lspServers":{}}}]}}"#,
        server("entry")
    );
    let world = World::new(&[
        INSTALLS_P,
        ENABLES_P,
        ("~/.claude/plugins/cache/m/p/1/.lsp.json", &server("/opt/my tools/gopls")),
        (
            "~/.claude/plugins/cache/m/p/1/.claude-plugin/plugin.json",
            r#"{"name":"p","lspServers":"./.lsp.json"}"#,
        ),
        (MARKETPLACE, &marketplace),
        ("q/.lsp.json", r#"{"incomplete":{"command":"x"}}"#),
    ]);
    let declared = |plugin: &str, command: &str, enabled| DeclaredServer {
        plugin: plugin.into(),
        command: command.into(),
        extensions: vec![".go".into()],
        enabled,
    };
    assert_eq!(
        world.inventory().language_servers,
        [declared("p", "gopls", true), declared("q", "entry", false)]
    );
}

#[test]
fn names_mcp_servers_from_every_source() {
    let state = r#"{"mcpServers":{"own":{"url":"u"},"both":{"url":"u"}},"projects":{
        "$PROJECT/":{"mcpServers":{"here":{"command":"c"}}},
        "$HOME/":{"mcpServers":{"elsewhere":{"command":"c"}}}}}"#;
    let world = World::new(&[
        INSTALLS_P,
        ENABLES_P,
        ("~/.claude.json", state),
        (".mcp.json", r#"{"mcpServers":{"both":{"command":"c"}}}"#),
        ("~/.claude/plugins/cache/m/p/1/.mcp.json", r#"{"$schema":"s","bare":{"type":"http"}}"#),
    ]);
    let servers = world.inventory().mcp_servers;
    let found: Vec<_> = servers.iter().map(|it| (&*it.name, &*it.source)).collect();
    assert_eq!(
        found,
        [("here", "local"), ("both", "project"), ("own", "user"), ("bare", "plugin p")]
    );
}
