//! Against the real git.

use super::ConnectionState::*;
use super::*;

const UNSEEN: &str = "ls-files --others --modified --exclude-standard";

#[test]
fn git_sees_no_file_of_any_agent_in_a_checkout_a_subfolder_or_a_worktree() {
    let mut scratch = Scratch::new();
    scratch.git("project", "init -q");
    scratch.git("project", "commit -q --allow-empty -m first");
    scratch.git("project", "worktree add -q ../other");
    let odd_subfolder = format!("project/#{ODD}{{a,b}}");
    for project in ["project", &odd_subfolder, "other"] {
        scratch.open(project);
        for agent in AGENTS {
            scratch.connect(agent);
            scratch.expect_in_place(agent);
            let is_in_project = scratch.project.folder().join(agent.setup.project_file).exists();
            assert_eq!(is_in_project, agent.name == "claude" && project != odd_subfolder);
        }
    }
    assert_eq!(scratch.git("project", UNSEEN), "");
    // The worktree's files stay hidden when the main checkout's rules go.
    scratch.open("project");
    AGENTS.iter().for_each(|agent| scratch.disconnect(agent));
    assert_eq!(scratch.git("other", UNSEEN), "");
}

#[test]
fn the_rule_is_previewed_and_is_not_added_for_an_ignored_file() {
    let scratch = Scratch::new();
    scratch.git("project", "init -q");
    scratch.put("project/.gitignore", ".claude/\n");
    let preview = |name| preview_connect(agent(name), &scratch.project, &scratch.computer).unwrap();
    assert_eq!(preview("claude").len(), 1);
    scratch.put("project/.gitignore", "");
    let rule = preview("claude").remove(0);
    assert_eq!(
        (rule.file.as_str(), rule.added[1].as_str()),
        (".git/info/exclude", "/.claude/settings.local.json")
    );
}

#[test]
fn a_tracked_file_is_untouched_and_the_hook_goes_to_the_users_own() {
    for (agent, setting) in
        AGENTS.iter().zip(["", "--object-format=sha256", "--index-version=4", "--split-index", ""])
    {
        let scratch = Scratch::new();
        if setting.contains("sha") {
            scratch.git("project", &format!("init -q {setting}"));
        }
        scratch.track_file_of(agent);
        if setting.contains("index") {
            scratch.git("project", &format!("update-index {setting}"));
        }
        let before = scratch.everything();
        scratch.connect(agent);
        scratch.expect_in_place(agent);
        assert!(scratch.text(&users_file_of(agent)).contains("--only"));
        assert_eq!(scratch.text(&file_of(agent)), "{\"version\": 1}");
        scratch.disconnect(agent);
        assert_eq!(scratch.everything(), before);
    }
}

#[test]
fn a_file_that_git_comes_to_see_is_noticed_and_repaired() {
    let (scratch, claude) = (Scratch::new(), agent("claude"));
    scratch.put(&file_of(claude), "{}");
    scratch.connect(claude);
    scratch.git("project", "init -q");
    scratch.expect(claude, NeedsRepair, "git does not ignore it");
    scratch.connect(claude);
    scratch.expect(claude, Connected, "");

    scratch.git("project", "add -f .");
    scratch.expect(claude, NeedsRepair, "tracked by git");
    scratch.connect(claude);
    scratch.expect(claude, Connected, "");
    assert_eq!(scratch.text(&file_of(claude)), "{}");
    assert!(!scratch.text("project/.git/info/exclude").contains("Remit"));

    scratch.git("project", "rm -q -f --cached -r .");
    scratch.connect(claude);
    assert!(!scratch.root.join("home/.claude").exists());
}

#[test]
fn a_rule_that_takes_the_file_back_sends_the_hook_to_the_users_own() {
    let (scratch, claude) = (Scratch::new(), agent("claude"));
    scratch.git("project", "init -q");
    scratch.put("project/.gitignore", ".claude/*\n!.claude/settings.local.json\n");
    scratch.connect(claude);
    assert_eq!(scratch.git("project", UNSEEN), ".gitignore\n");
    assert!(scratch.text(&users_file_of(claude)).contains("--only"));
}

#[test]
fn a_file_in_a_repository_of_its_own_is_left_alone() {
    let (scratch, claude) = (Scratch::new(), agent("claude"));
    scratch.git("project", "init -q");
    scratch.git("project", "init -q .claude");
    scratch.connect(claude);
    scratch.expect(claude, Connected, "");
    assert_eq!(scratch.git("project/.claude", UNSEEN), "");
}

#[test]
fn a_worktree_has_the_status_of_the_hook_that_runs_there() {
    for agent in AGENTS {
        let mut scratch = Scratch::new();
        scratch.git("project", "init -q");
        scratch.git("project", "commit -q --allow-empty -m first");
        scratch.git("project", "worktree add -q ../other");
        scratch.connect(agent);
        scratch.open("other");
        scratch.expect_in_place(agent);
        assert!(test_command(agent, &scratch.project, &scratch.computer).is_ok());
        fs::remove_dir_all(scratch.root.join("apps")).unwrap();
        scratch.install_remit("elsewhere");
        scratch.expect(agent, NeedsRepair, "has moved");
    }
}

#[test]
fn the_hook_of_a_renamed_folder_is_removed_and_that_of_a_missing_drive_stays() {
    for (agent, connects) in AGENTS.iter().zip([true, false].into_iter().cycle()) {
        let mut scratch = Scratch::new();
        for folder in ["mnt/usb/on-drive", "mount-point/on-share", "old-name"] {
            scratch.open(folder);
            scratch.track_file_of(agent);
            scratch.connect(agent);
        }
        fs::remove_dir_all(scratch.root.join("mnt/usb")).unwrap();
        scratch.put("mnt/other", "");
        fs::remove_dir_all(scratch.root.join("mount-point/on-share")).unwrap();
        fs::rename(scratch.root.join("old-name"), scratch.root.join("new-name")).unwrap();
        scratch.open("new-name");
        scratch.expect(agent, NotConnected, "");

        let preview = if connects { preview_connect } else { preview_disconnect };
        let changes = preview(agent, &scratch.project, &scratch.computer).unwrap();
        assert!(changes[0].removed.concat().contains("old-name"));
        if connects {
            scratch.connect(agent)
        } else {
            scratch.disconnect(agent)
        }
        let text = scratch.text(&users_file_of(agent));
        let left = ["on-drive", "on-share", "old-name", "new-name"].map(|it| text.contains(it));
        assert_eq!(left, [true, true, false, connects]);
    }
}

#[test]
fn the_main_checkout_can_switch_off_a_worktrees_hook() {
    let (mut scratch, claude) = (Scratch::new(), agent("claude"));
    scratch.git("project", "init -q");
    scratch.git("project", "commit -q --allow-empty -m first");
    scratch.git("project", "worktree add -q ../other");
    scratch.put(&file_of(claude), r#"{"disableAllHooks":true}"#);
    scratch.open("other");
    scratch.connect(claude);
    scratch.expect(claude, Blocked, "disableAllHooks");
}

#[test]
fn the_home_folders_hook_is_for_that_folder_only() {
    let (mut scratch, cursor) = (Scratch::new(), agent("cursor"));
    scratch.open("home");
    let before = scratch.everything();
    scratch.connect(cursor);
    scratch.expect(cursor, Connected, "");
    assert!(scratch.text(&users_file_of(cursor)).contains("--only"));
    scratch.disconnect(cursor);
    assert_eq!(scratch.everything(), before);
}

#[test]
fn an_empty_git_folder_is_no_repository() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.root.join(".git")).unwrap();
    scratch.connect(agent("copilot"));
    assert!(scratch.root.join(file_of(agent("copilot"))).exists());
    assert_eq!(fs::read_dir(scratch.root.join(".git")).unwrap().count(), 0);
}

#[test]
fn a_broken_or_made_up_repository_is_refused() {
    let endless = [&b"DIRC\0\0\0\x02\xff\xff\xff\xff"[..], &[0; 100]].concat();
    let cases: [(&str, &[u8], &str); 4] = [
        ("project/.git/index", b"", "cannot be read"),
        ("project/.git/index", b"not an index", "cannot be read"),
        ("project/.git/index", &endless, "cannot be read"),
        ("project/.git", b"gitdir: ../home", "no repository"),
    ];
    for (file, bytes, cause) in cases {
        let scratch = Scratch::new();
        scratch.put(file, bytes);
        if file.ends_with("index") {
            scratch.put("project/.git/config", "");
        }
        let before = scratch.everything();
        scratch.expect(agent("claude"), Unreadable, cause);
        assert!(connect(agent("claude"), &scratch.project, &scratch.computer).is_err());
        assert_eq!(scratch.everything(), before);
    }
}
