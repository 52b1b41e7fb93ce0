use proptest::prelude::*;

use super::*;

#[track_caller]
fn describes(fields: &str, expected: &str) {
    let text = format!("---\nname: a\n{fields}\n---\ndescription: body\n");
    let line = format!("agent a (project){expected}");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let long = text.clone() + &"é\n".repeat(9000);
    for bytes in [text.into_bytes(), windows.into_bytes(), utf16, long.into_bytes()] {
        let world = World::new(&[]);
        world.write(".claude/agents/x.md", bytes);
        assert_eq!(lines(&world.inventory(), &world.files()), [line.as_str()], "{fields}");
    }
}

/// https://github.com/QwenLM/qwen-code/pull/4870
#[test]
fn reads_every_style_of_yaml_text() {
    describes("description: >\n  one\n  two", ": one two");
    describes("description: |-\n  one: 1\n\n  two", ": one: 1 two");
    describes("description: one\n  two", ": one two");
    describes(r#"description: "say \"hi\"\n\u00e9 #1""#, r#": say "hi" é #1"#);
    let usual = "for: [d, e]\n\ncases:\n  - name: f\n    g:\n    - 'h'\ni:\n  [\n    j,\n  ]";
    describes(&format!("description: \"b: — §\"\n{usual}"), ": b: — §");
    describes("x: &text shared\ndescription: *text", ": shared");
    describes("description: in\u{200b}vis\u{202e}ible", ": invisible");
    describes(&format!("x: {}\ndescription: late", "y".repeat(20_000)), ": late");
    describes(&format!("description: {}", "é".repeat(2001)), &format!(": {}…", "é".repeat(2000)));
}

/// https://github.com/sudoprivacy/sudocode/pull/480
#[test]
fn reads_only_the_top_level_description() {
    describes("inputs:\n  description: no\ndescription: yes\nx:\n  - description: no", ": yes");
}

#[test]
fn retries_with_values_quoted() {
    describes("description: Use when: it's broken #1", ": Use when: it's broken #1");
    describes("description: `code` first\ntools: *", ": `code` first");
    describes("description: D\nargument-hint: [a] [b]", ": D");
    describes("description: D\ntools:\n\t- Read", ": D");
}

#[test]
fn says_where_a_comment_cuts_the_description() {
    describes("description: a #b", ": a | Its description is cut at “ #”; quotes would keep it.");
}

/// https://github.com/anthropics/claude-code/issues/11205
#[test]
fn gives_the_true_cause_for_an_agent_that_will_not_load() {
    let refused = |text: &str, cause: &str| {
        let agents = World::new(&[(".claude/agents/a.md", text)]).inventory().agents;
        assert_eq!(
            (agents[0].state, agents[0].note.as_deref()),
            (ItemState::WillNotLoad, Some(cause))
        );
    };
    refused(
        "---\nname: a\ndescription: one\ntwo\nmodel: x\n---\n",
        "Its frontmatter is not valid YAML at line 4.",
    );
    refused(&format!("\n{A}"), "Its frontmatter does not start on the first line.");
    refused("---\nname: a\ndescription: A\n", "Its frontmatter has no closing “---”.");
    refused("Text", "It has no frontmatter.");
    refused(UNNAMED, "Its frontmatter has no name.");
    refused("---\nname: a\ndescription:\n---", "Its frontmatter has no description.");
    refused(&A.replace(": a", ": x:a"), "Its name may not hold “:” or start with “-”.");
    refused(&A.replace(": a", ": -a"), "Its name may not hold “:” or start with “-”.");
}

#[test]
fn names_agents_by_frontmatter_skills_by_folder_and_commands_by_path() {
    check(
        &[
            (".claude/agents/team/file.md", A),
            (".claude/agents/README.md", "About"),
            (".claude/agents/notes.txt", B),
            (".claude/skills/folder/SKILL.md", A),
            (".claude/skills/folder/examples/x/SKILL.md", B),
            (".claude/skills/plain/SKILL.md", "\n## Title\ntext"),
            (".claude/commands/README.md", "# About"),
            (".claude/commands/git/push.md", A),
            (".claude/commands/kit/SKILL.md", B),
            (".claude/commands/kit/notes.md", A),
        ],
        &[
            "agent a (project): A",
            "skill folder (project): A",
            "skill plain (project): Title",
            "command README (project): About",
            "command git:push (project): A",
            "command kit (project): B",
        ],
    );
}

/// https://github.com/gitbutlerapp/gitbutler/pull/14999
#[test]
fn leaves_out_skills_that_claude_code_does_not_see() {
    check(
        &[
            (".agents/skills/a/SKILL.md", A),
            (".codex/skills/a/SKILL.md", A),
            (".claude/skills/README.md", "About"),
            (".claude/skills/group/a/SKILL.md", A),
            (".claude/skills/loose.md", A),
            (".claude/skills/synced/SKILL.md", A),
        ],
        &[
            "! .claude/skills/group/a/SKILL.md: It is too deep to load from the skills folder: only one level is searched.",
            "! .claude/skills/loose.md: It will not load: a skill is a file named SKILL.md in a folder of its own.",
            "! .claude/skills/synced/SKILL.md: It will not load: Claude Code reserves the folder name “synced”.",
        ],
    );
    #[cfg(target_os = "linux")]
    check(
        &[(".claude/skills/a/skill.md", A)],
        &["! .claude/skills/a/skill.md: It will not load: the name must be SKILL.md, in capitals."],
    );
}

#[test]
fn the_project_wins_among_agents_and_the_user_among_skills() {
    check(
        &[
            (".claude/agents/a.md", A),
            ("~/.claude/agents/a.md", A),
            (".claude/agents/b.md", B),
            ("managed/.claude/agents/b.md", B),
            (".claude/skills/a/SKILL.md", A),
            ("~/.claude/skills/a/SKILL.md", A),
            (".claude/skills/b/SKILL.md", B),
            ("~/.claude/commands/b.md", B),
        ],
        &[
            "agent b (managed): B",
            "agent a (project): A",
            "agent b (project) [shadowed]: B | Shadowed by the managed agent in <managed>/.claude/agents/b.md.",
            "agent a (user) [shadowed]: A | Shadowed by the project agent in .claude/agents/a.md.",
            "skill a (user): A",
            "skill a (project) [shadowed]: A | Shadowed by the user skill in ~/.claude/skills/a/SKILL.md.",
            "skill b (project): B",
            "command b (user) [shadowed]: B | Shadowed by the project skill in .claude/skills/b/SKILL.md.",
        ],
    );
}

#[test]
fn an_agent_that_will_not_load_shadows_nothing() {
    check(
        &[(".claude/agents/a.md", UNNAMED), ("~/.claude/agents/a.md", A)],
        &[
            "agent a (project) [will not load]: D | Its frontmatter has no name.",
            "agent a (user): A",
        ],
    );
}

#[test]
fn looks_up_to_the_top_of_the_repository_and_no_further() {
    let world = World::new(&[
        ("app/.claude/agents/a.md", A),
        (".claude/agents/a.md", A),
        ("../.claude/agents/b.md", B),
    ]);
    let agents = read(&Files::project(&world.path("app")), &world.home()).agents;
    let found: Vec<_> =
        agents.iter().map(|it| (&*it.evidence.path, it.evidence.line, it.state)).collect();
    assert_eq!(
        found,
        [
            (".claude/agents/a.md", Some(3), ItemState::Available),
            ("../.claude/agents/a.md", Some(3), ItemState::Shadowed)
        ]
    );
}

#[test]
fn the_home_folder_as_a_project_counts_once() {
    let world = World::new(&[("~/.claude/agents/a.md", A)]);
    let files = Files::project(&world.root.join("home"));
    assert_eq!(lines(&read(&files, &world.home()), &files), ["agent a (user): A"]);
}

#[test]
fn skills_in_subfolders_load_on_demand() {
    let world =
        World::new(&[(".claude/skills/a/SKILL.md", A), ("ui/.claude/skills/b/SKILL.md", B)]);
    let (files, mut inventory) = (world.files(), world.inventory());
    let folders = [".claude".into(), "ui/.claude".into(), world.path("ui/.claude")];
    nested_skills(&files, &folders, &mut inventory);
    assert_eq!(
        lines(&inventory, &files),
        ["skill a (project): A", "skill b (project) [on demand]: B"]
    );
}

/// https://github.com/anthropics/claude-code/issues/31056
#[cfg(unix)]
#[test]
fn follows_links_and_counts_their_target_once() {
    World::new(&[("shared/agents/a.md", A), ("kit/SKILL.md", B), ("~/dotfiles/a.md", A)])
        .link(".claude", "shared")
        .link("shared/skills/b", "../../kit")
        .link("shared/skills/c", "../../kit")
        .link("~/.claude/commands", "../dotfiles")
        .check(&["agent a (project): A", "skill b (project): B", "command a (user): A"]);
}

/// https://github.com/gitbutlerapp/gitbutler/pull/14993
#[test]
fn explains_links_that_git_checked_out_as_text() {
    check(
        &[
            (".claude/skills", "../.agents/skills"),
            (".agents/skills/a/SKILL.md", A),
            (".claude/agents/b.md", "../../docs/b.md"),
            ("docs/b.md", B),
        ],
        &[
            "agent b (project) [will not load]: B | It is behind a link that git checked out as a text file.",
            "skill a (project) [will not load]: A | It is behind a link that git checked out as a text file.",
            "! .claude/agents/b.md: It is a link that git checked out as a text file, so it is not followed.",
            "! .claude/skills: It is a link that git checked out as a text file, so it is not followed.",
        ],
    );
}

proptest! {
    #![proptest_config(remit_test_support::seeded())]

    #[test]
    fn the_body_after_its_first_line_changes_nothing(
        yaml in r#"((name: |description: |  |\t|---|)[ab:#&*'"\[{>é ]{0,6}\n){0,6}"#,
        rest in "(description: z\n|text\n|---\n){0,3}",
    ) {
        let start = format!("---\n{yaml}---\nfirst\n");
        prop_assert_eq!(frontmatter::read(&start), frontmatter::read(&format!("{start}{rest}")));
    }
}
