use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use remit_model::ErrorKind;
use serde_json::Value;
use tempfile::TempDir;

use super::edit::SHOWN_PATH;
use super::settings::FOLDER;
use super::*;

struct Scratch {
    root: TempDir,
    project: Project,
    program: PathBuf,
}

impl Scratch {
    fn with(settings: Option<&[u8]>) -> Self {
        let root = tempfile::tempdir().unwrap();
        let program = root.path().join(
            format!("Ann's \"apps\" $x/remit{}", std::env::consts::EXE_SUFFIX)
                .replace('"', if cfg!(windows) { "" } else { "\"" }),
        );
        fs::create_dir(root.path().join("project")).unwrap();
        let scratch =
            Self { project: Project::open(&root.path().join("project")).unwrap(), root, program };
        put(&scratch.program, b"");
        #[cfg(unix)]
        fs::set_permissions(&scratch.program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
        settings.inspect(|bytes| put(&scratch.file(), bytes));
        scratch
    }

    fn file(&self) -> PathBuf {
        self.project.folder().join(SHOWN_PATH)
    }

    fn text(&self) -> Option<String> {
        fs::read_to_string(self.file()).ok()
    }

    fn status(&self) -> Enforcement {
        let (managed, user) = (self.root.path().join("managed"), self.root.path().join("user"));
        status::status(&self.project, Some(&self.program), &managed, &user)
    }

    fn on(&self) {
        AGENT.install(&self.project, &self.program).unwrap();
    }
}

fn put(file: &Path, bytes: &[u8]) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

fn check_round_trip(before: Option<&str>) {
    let scratch = Scratch::with(before.map(str::as_bytes));
    assert_eq!(scratch.status(), Enforcement::Off, "{before:?}");
    let preview = AGENT.preview_install(&scratch.project, &scratch.program).unwrap();
    assert_eq!((scratch.text().as_deref(), preview.creates_file), (before, before.is_none()));

    scratch.on();
    let on = scratch.text().unwrap();
    assert_eq!(scratch.status(), Enforcement::On, "{on}");
    assert!(preview.added.len() > 5 && preview.added.iter().all(|line| on.contains(line)), "{on}");
    scratch.on();
    assert_eq!(scratch.text().unwrap(), on);

    let undo = AGENT.preview_uninstall(&scratch.project).unwrap();
    assert_eq!((undo.removed.len(), undo.deletes_file), (preview.added.len(), before.is_none()));
    assert!(!format!("{preview:?}{undo:?}").contains("private"));
    AGENT.uninstall(&scratch.project).unwrap();
    assert_eq!(scratch.text().as_deref(), before);
    assert_eq!(scratch.file().parent().unwrap().exists(), before.is_some());
}

#[test]
fn on_then_off_leaves_every_byte() {
    check_round_trip(None);
    let other = r#"{"matcher":"Bash","hooks":[{"type":"command","command":"private guard"}]}"#;
    for text in [
        "",
        " \r\n",
        "\u{feff}",
        "{}",
        "{\n}\n",
        r#"{"hooks": {}}"#,
        "{\n  \"hooks\": {\n  }\n}",
        r#"{"hooks":{"PreToolUse":[ ]},"env":{"A":"private"}}"#,
        r#"{"hooks":{"Stop":[]}}"#,
        r#"{"hooks":{"Stop":[]},"hooks":{}}"#,
        "\u{feff}{\r\n\t\"env\" : { \"Zürich\":\"private \\u00e9\" } ,\r\n\r\n\t\"n\": 1.50e0\r\n}",
        &format!(
            "{{\n    \"hooks\": {{\n        \"PreToolUse\": [\n            {other}\n        ]\n    }}\n}}\n\n"
        ),
    ] {
        check_round_trip(Some(text));
    }
}

#[test]
fn an_empty_folder_that_was_there_stays() {
    let scratch = Scratch::with(None);
    let folder = scratch.project.folder().join(FOLDER);
    fs::create_dir(&folder).unwrap();
    scratch.on();
    scratch.on();
    assert_eq!(scratch.status(), Enforcement::On);
    AGENT.uninstall(&scratch.project).unwrap();
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 48, ..remit_test_support::seeded() })]

    #[test]
    fn any_spacing_comes_back(shape in 0..4usize, blanks in prop::collection::vec("( |\t|\n|\r\n){0,3}", 16)) {
        let shapes = [r#"_{_"a"_:_1_}_"#, r#"_{_"hooks"_:_{_}_}_"#, r#"{_"hooks":_{_"PreToolUse"_:_[_]_}_,_"a":[]_}"#, r#"{"hooks":{"PreToolUse":_[_{_}_,_{}_]_}_}_"#];
        let text: String = shapes[shape].split('_').zip(blanks).map(|(part, blank)| format!("{part}{blank}")).collect();
        check_round_trip(Some(&text));
    }
}

#[test]
fn off_keeps_what_was_added_since() {
    let scratch = Scratch::with(None);
    scratch.on();
    let mut settings: Value = serde_json::from_str(&scratch.text().unwrap()).unwrap();
    settings["permissions"] = serde_json::json!({ "allow": ["Bash(ls)"] });
    settings["hooks"]["PreToolUse"][0]["hooks"].as_array_mut().unwrap().push("mine".into());
    put(&scratch.file(), settings.to_string().as_bytes());
    AGENT.uninstall(&scratch.project).unwrap();
    settings["hooks"]["PreToolUse"][0]["hooks"].as_array_mut().unwrap().remove(0);
    assert_eq!(scratch.text().unwrap(), settings.to_string());
}

#[test]
fn notices_a_hook_that_cannot_work_and_repairs_it() {
    let mut scratch = Scratch::with(Some(b"{}"));
    scratch.on();
    let (old, new) =
        (scratch.program.clone(), scratch.root.path().join(scratch.program.file_name().unwrap()));
    fs::rename(&old, &new).unwrap();
    scratch.program = new;
    assert!(
        matches!(scratch.status(), Enforcement::Moved { from, can_repair: true } if from.contains("apps"))
    );
    scratch.on();
    put(&scratch.file(), scratch.text().unwrap().replace("Bash|", "").as_bytes());
    assert_eq!(scratch.status(), Enforcement::Altered);
    scratch.on();
    assert_eq!(scratch.status(), Enforcement::On);

    let disabled_by = || match scratch.status() {
        Enforcement::Disabled { setting, file } => {
            format!("{setting} {}", Path::new(&file).file_name().unwrap().display())
        }
        other => format!("{other:?}"),
    };
    put(&scratch.root.path().join("user"), br#"{"disableAllHooks": true}"#);
    assert_eq!(disabled_by(), "disableAllHooks user");
    put(&scratch.file().with_file_name("settings.json"), br#"{"disableAllHooks": false}"#);
    assert_eq!(disabled_by(), "On");
    put(&scratch.root.path().join("managed"), br#"{"allowManagedHooksOnly": true}"#);
    assert_eq!(disabled_by(), "allowManagedHooksOnly managed");
    AGENT.uninstall(&scratch.project).unwrap();
    assert_eq!(scratch.text().unwrap(), "{}");
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let (deep, large) = ("[".repeat(100_000), " ".repeat(300_000));
    let cases: [(&[u8], &str); 9] = [
        (b"{\n// private\n}", "line 2"),
        (br#"{"private": 1,}"#, "line 1"),
        (b"[]", "JSON object"),
        (b"null", "JSON object"),
        (br#"{"hooks": "private"}"#, "not an object"),
        (br#"{"hooks": {"PreToolUse": {}}}"#, "not a list"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
        (deep.as_bytes(), "line 1"),
        (large.as_bytes(), "256 KiB"),
    ];
    for (bytes, expected) in cases {
        let scratch = Scratch::with(Some(bytes));
        let Enforcement::Unreadable { cause, .. } = scratch.status() else { panic!("{expected}") };
        assert!(cause.contains(expected) && !cause.contains("\"private"), "{cause}");
        assert!(
            AGENT.install(&scratch.project, &scratch.program).is_err()
                && AGENT.uninstall(&scratch.project).is_err()
        );
        assert_eq!(fs::read(scratch.file()).unwrap(), bytes);
    }
}

#[test]
fn an_outside_change_is_never_overwritten() {
    for after in [Some("{}".to_owned()), None] {
        let scratch = Scratch::with(Some(b"{ }"));
        let file = SettingsFile::read(&scratch.project).unwrap();
        put(&scratch.file(), b"{\"a\": 1}");
        assert_eq!(file.write(&scratch.project, after).unwrap_err().kind, ErrorKind::ChangedOnDisk);
        assert_eq!(scratch.text().unwrap(), "{\"a\": 1}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_project() {
    for (target, is_inside) in [("../elsewhere", false), ("shared", true)] {
        let scratch = Scratch::with(None);
        let folder = scratch.project.folder().join(target);
        fs::create_dir(&folder).unwrap();
        std::os::unix::fs::symlink(target, scratch.project.folder().join(FOLDER)).unwrap();
        assert_eq!(AGENT.install(&scratch.project, &scratch.program).is_ok(), is_inside);
        assert_eq!(folder.join(settings::FILE).exists(), is_inside);

        let leftover = folder.join(".remit-saving-Ab12Cd");
        put(&leftover, b"");
        AGENT.remove_leftovers(&scratch.project);
        assert_eq!(leftover.exists(), !is_inside);
    }
}
