//! In the tables, `⏎` is a line break and `PS>` marks PowerShell. Their commands are model-labelled.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::scrub::Scrubber;

const AZ_DEV: &str = "11111111-1111-4111-8111-111111111111";
const AZ_PROD: &str = "22222222-2222-4222-8222-222222222222";
const CONTEXT: &str = "project/.ravenclaude/environment-context.md";

/// A computer whose CLIs all default to dev, or all to production.
struct Computer {
    root: PathBuf,
    session: Option<PathBuf>,
    _scratch: tempfile::TempDir,
}

impl Computer {
    fn new(is_production: bool) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap();
        let computer = Self { root, session: None, _scratch: scratch };
        let pick = |dev, production| if is_production { production } else { dev };
        let azure = |default: &str| {
            let all = [
                (AZ_DEV, "az-dev"),
                (AZ_PROD, "az-prod"),
                ("33333333-3333-4333-8333-333333333333", "northwind"),
                ("44444444-4444-4444-8444-444444444444", "Fab Dev"),
                ("55555555-5555-4555-8555-555555555555", "twin"),
                ("66666666-6666-4666-8666-666666666666", "twin"),
            ];
            let all =
                all.map(|(id, name)| json!({ "id": id, "name": name, "isDefault": id == default }));
            format!("\u{feff}{}", json!({ "subscriptions": all }))
        };
        let remote = |name: &str, repository: &str| {
            format!("[remote \"{name}\"]\nurl = git@github.com:fabrikam/{repository}.git\n")
        };
        let aws = format!(
            "[default]\r\nsso_account_id = {}\r\n[profile dev]\nsso_account_id=111111111111\n[profile 'prod admin']\n\
             role_arn = arn:aws:iam::222222222222:role/a\nsource_profile = dev\n",
            pick("111111111111", "222222222222")
        );
        let url = format!("https://{}.crm4.dynamics.com/", pick("fab-dev", "fab"));
        for (file, text) in [
            (CONTEXT, include_str!("context.md")),
            ("project/.claude/settings.local.json", "{}"),
            ("project/src/main.rs", ""),
            ("project/.git/config", &remote("origin", pick("lab", "crm"))),
            ("fork/.git/config", &(remote("origin", "lab") + &remote("upstream", "crm"))),
            (
                "chosen/.git/config",
                &(remote("origin", "lab") + &remote("other", "crm") + "gh-resolved = base\n"),
            ),
            ("home/.azure/azureProfile.json", &azure(pick(AZ_DEV, AZ_PROD))),
            ("home/prod/.azure/azureProfile.json", &azure(AZ_PROD)),
            ("home/.aws/config", &aws),
            ("home/.aws/cli/alias", "[toplevel]\nwhoami = !aws s3 rb s3://b\n"),
            ("home/.config/gcloud/active_config", pick("dev\n", "prod")),
            ("home/.config/gcloud/configurations/config_dev", "[core]\nproject = fab-dev-1\n"),
            ("home/.config/gcloud/configurations/config_prod", "[core]\nproject = fab-main-1\n"),
            (
                "home/.config/gh/config.yml",
                "version: 1\naliases:\n  land: pr merge $1 -s\n  mine: pr list\n  nuke: '!gh repo delete'\n",
            ),
            (
                "home/Library/Application Support/Microsoft/PowerAppsCli/authprofiles_v2.json",
                &json!({ "Current": { "UNIVERSAL": { "Resource": url } } }).to_string(),
            ),
        ] {
            computer.put(file, text);
        }
        computer
    }

    fn put(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    fn surroundings(&self, folder: PathBuf) -> Surroundings {
        let (home, session) = (self.root.join("home"), self.session.clone());
        let variables = move |name: &str| {
            let path = match name {
                "HOME" | "USERPROFILE" => home.clone(),
                "APPDATA" => home.join(".config"),
                "XDG_DATA_HOME" | "LOCALAPPDATA" => home.join("Library/Application Support"),
                "CLAUDE_PROJECT_DIR" => session.clone()?,
                _ => return None,
            };
            Some(path.display().to_string())
        };
        Surroundings { folder, variables: Box::new(variables) }
    }

    fn hook(&self, folder: &str, tool: &str, input: Value) -> Option<String> {
        let event =
            json!({ "cwd": self.root.join(folder), "tool_name": tool, "tool_input": input });
        hook::reason(&event.to_string(), |folder| self.surroundings(folder))
    }

    fn asks(&self, folder: &str, command: &str) -> String {
        self.hook(folder, "Bash", json!({ "command": command })).unwrap_or_default()
    }

    fn judge(&self, line: &str) -> Judgement {
        let text = line.replace('⏎', "\n").replace("$AZ_DEV", AZ_DEV).replace("$AZ_PROD", AZ_PROD);
        let (text, dialect) = text
            .strip_prefix("PS> ")
            .map_or((&*text, Dialect::Posix), |it| (it, Dialect::PowerShell));
        ruling::judgement(
            &Judge::from_disk(&self.surroundings(self.root.join("project"))).command(text, dialect),
        )
    }

    /// `expected` holds until a line in brackets says otherwise.
    fn check<'a>(&self, table: &'a str, mut expected: &'a str) {
        let mut wrong = Vec::new();
        for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(header) = line.strip_prefix('[') {
                expected = header.trim_end_matches(']');
            } else {
                let (answer, words) = expected.split_once(": ").unwrap();
                let Judgement { answer: given, reason, .. } = self.judge(line);
                if format!("{given:?}").to_lowercase() != answer || !reason.contains(words) {
                    wrong.push(format!("{line}\n    {given:?}: {reason}"));
                }
                assert_eq!(Scrubber::default().mask(&reason), reason);
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

#[test]
fn no_write_to_production_is_missed() {
    Computer::new(true)
        .check(include_str!("production-writes.txt"), "ask: (PROD) forbids “any write”");
}

#[test]
fn everyday_reads_are_silent() {
    Computer::new(true).check(include_str!("everyday-reads.txt"), "silent: ");
}

#[test]
fn each_case_gets_its_own_reason() {
    Computer::new(false).check(include_str!("cases.txt"), "");
}

/// Its headers name the context file, where the CLIs point by default, and the answer.
#[test]
fn commands_as_agents_write_them() {
    let files = [include_str!("first-sight.txt"), include_str!("weak-points.txt")];
    for section in files.iter().flat_map(|file| file.split("\n\n[").skip(1)) {
        let (header, table) = section.split_once("]\n").unwrap();
        let [file, default, answer] = header.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{header}")
        };
        let computer = Computer::new(default == "production");
        match file {
            "saved" => computer.put(CONTEXT, include_str!("../../../fixtures/format-1.md")),
            "typed" => computer.put(CONTEXT, include_str!("../../../fixtures/typed.md")),
            _ => {}
        }
        computer.check(table, &format!("{answer}: "));
    }
}

#[test]
fn the_tables_name_only_catalogue_actions() {
    for cli in crate::probes::CLIS {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("src/probes/{}/guard/actions.txt", cli.program.name));
        let rules = Rules(fs::read_to_string(file).unwrap().leak());
        for action in rules.lines().flat_map(|(_, actions)| actions.split(' ')) {
            assert!(
                is_one_of("local|switch|group", action) || cli.platform.by_id(action).is_some(),
                "{action}"
            );
        }
    }
}

#[test]
fn every_context_file_in_reach_has_a_say() {
    let mut computer = Computer::new(false);
    let stop = "az vm stop -n web";
    assert_eq!(computer.asks("project/src", stop), "");
    assert_eq!(computer.asks("home", &format!("cd ../project && {stop}")), "");
    assert!(computer.asks("home", stop).contains("has no .ravenclaude/environment-context.md"));
    computer.put("fork/.ravenclaude/environment-context.md", "## Active environments\n");
    assert!(
        computer
            .asks("project", &format!("cd ../fork; {stop}"))
            .contains("not in the context file")
    );
    computer.session = Some(computer.root.join("project"));
    assert_eq!(computer.asks("home", stop), "");
    computer.session = Some(computer.root.join("fork"));
    assert!(computer.asks("project", stop).contains("not in the context file"));
}

#[test]
fn a_file_that_cannot_be_used_asks_whenever_a_cli_is_named() {
    let computer = Computer::new(false);
    let large = vec![b' '; 300_000];
    let files: [(&[u8], &str); 4] = [
        (b"a\n\xff", "Line 2"),
        (b"<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n", "unreadable"),
        (b"<!-- remit format 99 -->", "newer version"),
        (&large, "256 KiB"),
    ];
    for (bytes, cause) in files {
        computer.put(CONTEXT, bytes);
        for command in ["gh pr list", "az --help", "echo 'pac.exe'", "a\\z group list"] {
            assert!(computer.asks("project", command).contains(cause), "{command}: {cause}");
        }
        assert_eq!(computer.asks("project", "git push origin gh-pages; cat ~/.aws/config"), "");
    }
}

#[test]
fn settings_that_cannot_be_read_leave_the_target_untold() {
    let computer = Computer::new(false);
    for (file, command) in [
        ("home/.azure/azureProfile.json", "az vm stop"),
        ("home/.aws/config", "aws ec2 stop-instances"),
        ("home/.config/gcloud/configurations/config_dev", "gcloud run deploy"),
        (
            "home/Library/Application Support/Microsoft/PowerAppsCli/authprofiles_v2.json",
            "pac solution import",
        ),
        ("project/.git/config", "gh pr merge"),
    ] {
        for text in ["{ half", ""] {
            computer.put(file, text);
            assert!(computer.asks("project", command).contains("cannot be told"), "{command}");
        }
    }
    assert_eq!(
        computer.asks("project", "az vm list; aws s3 ls; gcloud run services list; pac env who"),
        ""
    );
}

#[test]
fn the_edit_tools_ask_about_the_guards_own_files() {
    let computer = Computer::new(false);
    let cases = [
        (computer.root.join(CONTEXT), true),
        (computer.root.join("home/.claude/settings.json"), true),
        (".claude/settings.local.json".into(), true),
        (r"src\..\.CLAUDE\settings.json".into(), true),
        (".claude/agents/az.md".into(), false),
        ("templates/environment-context.md".into(), false),
        ("notes.md".into(), cfg!(unix)),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(computer.root.join(CONTEXT), computer.root.join("project/notes.md"))
        .unwrap();
    for (path, asks) in cases {
        for (tool, key) in [
            ("Edit", "file_path"),
            ("Write", "file_path"),
            ("MultiEdit", "file_path"),
            ("NotebookEdit", "notebook_path"),
        ] {
            let input = json!({ key: path, "content": "az group delete" });
            assert_eq!(computer.hook("project", tool, input).is_some(), asks, "{tool} {path:?}");
        }
        assert_eq!(computer.hook("project", "Read", json!({ "file_path": path })), None);
    }
}

#[test]
fn a_lone_carriage_return_ends_a_powershell_command() {
    assert_eq!(Computer::new(true).judge("PS> echo a\raz group delete").answer, Answer::Ask);
}

#[test]
fn too_many_scripts_are_a_question() {
    let command = format!("ssh host{}", " 'az version'".repeat(101));
    assert!(Computer::new(false).asks("project", &command).contains("more than 100 scripts"));
}

#[test]
fn a_panic_is_a_question() {
    let broken = Surroundings { folder: PathBuf::new(), variables: Box::new(|_| panic!("broken")) };
    let rulings =
        Judge::given(&broken, &Engagement::default()).command("az vm list", Dialect::Posix);
    assert_eq!(
        ruling::judgement(&rulings).reason,
        "This could not be checked: an internal error occurred."
    );
}

#[test]
fn a_judgement_has_a_row_for_each_action_and_hides_secrets() {
    let computer = Computer::new(false);
    let token = format!(
        "ghp_{}",
        std::iter::repeat_with(fastrand::alphanumeric).take(36).collect::<String>()
    );
    let judged = computer.judge(&format!(
        "az version; aws s3 sync . s3://b --delete; az vm list --subscription {token}"
    ));
    let rows: Vec<_> = judged
        .calls
        .iter()
        .map(|it| (it.cli.unwrap(), it.target.as_deref(), it.action, it.answer))
        .collect();
    assert_eq!(
        rows,
        [
            ("az", None, None, Answer::Silent),
            ("aws", Some("aws-dev (DEV)"), Some("write data"), Answer::Silent),
            ("aws", Some("aws-dev (DEV)"), Some("delete"), Answer::Ask),
            ("az", Some("[secret hidden]"), Some("read configuration"), Answer::Ask),
        ]
    );
    assert_eq!(
        judged.reason,
        "This aws call counts as “delete”, and aws-dev (DEV) forbids “delete”."
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_ordinary_name_needs_no_scrubbing(name in "(([A-Za-z][a-z]{0,8}|[A-Z]{1,8}|pass|key|Bearer|eyJ|sk|ghp_)[0-9]{0,6}[ /:=.-]){0,3}[a-zA-Z]?[a-z]{0,8}[0-9]{0,4}") {
        prop_assert!(!ruling::is_ordinary(&name) || Scrubber::default().mask(&name) == name);
    }

    #[test]
    fn no_mixture_of_words_is_an_internal_error(words in prop::collection::vec(prop::sample::select(
        "az aws gcloud gh pac api rest s3 cp sync storage pr repo git rm -- - -R -X --ids --profile = é '' $X ( ) { } \" ; | > @ & arn:aws: https:// projects/".split(' ').collect::<Vec<_>>()
    ), 1..7), first in 0..5usize) {
        let text = format!("{} {}", crate::probes::CLIS[first].program.name, words.join(" "));
        let surroundings = Surroundings { folder: "/nowhere".into(), variables: Box::new(|_| None) };
        for dialect in [Dialect::Posix, Dialect::PowerShell] {
            let rulings = Judge::given(&surroundings, &Engagement::default()).command(&text, dialect);
            prop_assert!(!ruling::judgement(&rulings).reason.contains("internal"), "{}", text);
        }
    }
}
