use super::*;

const GOOD: (&str, &str) = (".claude/agents/a.md", A);
const FOUND: &str = "agent a (project): A";

#[track_caller]
fn warns(path: &str, text: &str, message: &str) {
    check(&[GOOD, (path, text)], &[FOUND, &format!("! {path}: {message}")]);
}

#[test]
fn a_broken_manifest_costs_only_itself() {
    for path in [MARKETPLACE, REGISTRY, ".mcp.json", ".claude/settings.json", "~/.claude.json"] {
        warns(path, "{\n\"key\": value}", "It is not valid JSON at line 2.");
        warns(path, "[]", "It is not a JSON object.");
        let deep = format!("{{\"x\":{}{}}}", "[".repeat(64), "]".repeat(64));
        warns(path, &deep, "It nests deeper than the limit of 64.");
    }
    warns(MARKETPLACE, r#"{"plugins":7}"#, "It has no list of plugins.");
    warns(
        MARKETPLACE,
        r#"{"metadata":7,"plugins":[7,{"source":"./"}]}"#,
        "An entry with no name, or the name of an earlier one, was skipped.",
    );
    check(
        &[SHIPS_P, ("p/.claude-plugin/plugin.json", "{"), ("p/agents/a.md", A)],
        &[
            "agent p:a (shipped plugin p) [will not load]: A | Its plugin.json cannot be read.",
            "! p/.claude-plugin/plugin.json: It is not valid JSON at line 1.",
        ],
    );
}

#[test]
fn refuses_files_past_a_limit() {
    let file = ".claude/agents/b.md";
    warns(file, &(B.to_owned() + &" ".repeat(2 << 20)), "It is larger than the limit of 2 MiB.");

    let nested = |depth| {
        format!(
            "---\nname: b\ndescription: B\nx: {}{}\n---\n",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    check(&[(file, &nested(63))], &["agent b (project): B"]);
    for depth in [64, 100_000] {
        warns(file, &nested(depth), "Its frontmatter nests deeper than the limit of 64.");
    }

    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9));
    let bomb = format!("---\nk0: &k0 x\n{}---\n", (1..40).map(level).collect::<String>());
    warns(
        file,
        &bomb,
        "Its frontmatter and aliases come to more than the limit of 100,000 values.",
    );
}

#[test]
fn stops_when_plugins_ask_for_the_same_files_without_end() {
    let entries: Vec<_> = (0..500).map(|n| format!(r#"{{"name":"p{n}","source":"./"}}"#)).collect();
    let world =
        World::new(&[GOOD, (MARKETPLACE, &format!(r#"{{"plugins":[{}]}}"#, entries.join(",")))]);
    (0..500).for_each(|n| world.write(&format!("agents/{n}.txt"), ""));
    world
        .check(&[FOUND, "! .: Agents and skills were read only up to the limit of 200,000 files."]);
}

#[test]
fn a_plugins_paths_stay_in_the_repository() {
    let marketplace = r#"{"plugins":[
        {"name":"up","source":"./../home"},
        {"name":"full","source":"$HOME/"},
        {"name":"p","source":"./p","agents":["./../../home/agents/a.md","$HOME/agents/a.md"]}]}"#;
    check(
        &[(MARKETPLACE, marketplace), ("p/x", ""), ("~/agents/a.md", A)],
        &[
            "! .: It names a path that leads out of its folder, which was not read.",
            "! .claude-plugin/marketplace.json: The plugin “full” has no folder in this repository.",
            "! .claude-plugin/marketplace.json: The plugin “up” has no folder in this repository.",
            "! p: A path under “agents” is not in the plugin “p”.",
            "! p: It names a path that leads out of its folder, which was not read.",
        ],
    );
    let world = World::new(&[(".claude/agents", "../../home/agents"), ("~/agents/a.md", A)]);
    assert_eq!(world.inventory().agents, []);
}

#[cfg(unix)]
#[test]
fn links_that_loop_dangle_or_leave_are_warnings() {
    let world = World::new(&[GOOD, SHIPS_P, ("~/kit/agents/b.md", B)])
        .link(".claude/agents/gone.md", "nowhere")
        .link(".claude/agents/out.md", "../../../home/kit/agents/b.md")
        .link(".claude/agents/self", "self")
        .link(".claude/agents/up", "../..")
        .link("p", "../home/kit");
    let files = world.files();
    assert_eq!(read(&files, &world.home()).agents.len(), 1);
    let warned: Vec<String> = files.warnings().into_iter().map(|warning| warning.path).collect();
    let links = ["gone.md", "out.md", "self", "up"].map(|name| format!(".claude/agents/{name}"));
    assert_eq!(warned, [&[MARKETPLACE.to_owned()], &links[..], &["p".to_owned()]].concat());

    World::new(&[(".claude/commands/x/a.md", A), (".claude/commands/y/b.md", B)])
        .link(".claude/commands/x/y", "../y")
        .link(".claude/commands/y/x", "../x")
        .check(&["command x:a (project): A", "command x:y:b (project): B"]);
}

#[cfg(unix)]
#[test]
fn a_parent_folders_links_stay_in_the_repository() {
    let world =
        World::new(&[("app/x", ""), ("~/kit/a.md", A)]).link(".claude/agents", "../../home/kit");
    let files = Files::project(&world.path("app"));
    assert_eq!(
        lines(&read(&files, &world.home()), &files),
        ["! ../.claude/agents: It leads out of the repository, so it was not read."]
    );
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_never_opened() {
    let world = World::new(&[GOOD]);
    let pipes = [".claude/agents/pipe.md", ".claude/skills", ".mcp.json"].map(|it| world.path(it));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    world.check(&[
        FOUND,
        "! .claude/agents/pipe.md: It is not an ordinary file.",
        "! .mcp.json: It is not an ordinary file.",
    ]);
}

#[cfg(unix)]
#[test]
fn an_unreadable_folder_is_a_warning() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new(&[GOOD, (".claude/commands/b.md", B)]);
    let folder = world.path(".claude/commands");
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o000)).unwrap();
    world.check(&[
        FOUND,
        if rustix::process::geteuid().is_root() {
            "command b (project): B"
        } else {
            "! .claude/commands: It could not be read: permission denied."
        },
    ]);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn shows_no_value_from_mcp_or_settings_files() {
    let value = ["not", "for", "show"].join("-");
    let server = r#"{"s":{"command":"run VALUE","args":["VALUE"],"env":{"VALUE":"VALUE"},
        "url":"https://VALUE","extensionToLanguage":{".x":"VALUE"}}}"#
        .replace("VALUE", &value);
    let wrong = format!(
        r#"{{"enabledPlugins":"{value}","lsp":{{"enabled":"{value}","timeout":"{value}"}}}}"#
    );
    let world = World::new(&[
        INSTALLS_P,
        ENABLES_P,
        (".mcp.json", &server),
        ("~/.claude/plugins/cache/m/p/1/.mcp.json", &server),
        ("~/.claude/plugins/cache/m/p/1/.lsp.json", &server),
        ("~/.claude.json", &format!("{{\"key\": {value}}}")),
        (".claude/settings.json", &wrong),
        (".claude/settings.flow.json", &wrong),
        (".claude/commands/text-link.md", "../settings.json"),
    ]);
    #[cfg(unix)]
    let world = world.link(".claude/commands/link.md", "../settings.json");
    let files = world.files();
    let inventory = read(&files, &world.home());
    assert_eq!((inventory.mcp_servers.len(), inventory.language_servers.len()), (2, 1));
    let shown = format!("{inventory:?} {:?}", files.warnings());
    assert!(!shown.contains(&value) && !shown.contains(world.root.to_str().unwrap()), "{shown}");
}
