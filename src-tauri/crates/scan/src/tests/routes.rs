use remit_guard::connection::{self, Computer};
use remit_guard::{Answer, CLAUDE_CODE};
use remit_store::{Settings, Variables};

use super::*;
use crate::repository::Repository;
use crate::routes::{Setting, find};

const DEV: &str = "11111111-1111-4111-8111-111111111111";
const PROD: &str = "22222222-2222-4222-8222-222222222222";
const CONTEXT_FILE: (&str, &str) = (
    ".ravenclaude/environment-context.md",
    "## Active environments

- **Web Dev** (`$DEV`)
  - **Platform:** Azure
  - **Stage:** DEV
  - **Pre-authorized action categories:** read configuration, deploy code

- **Web** (`$PROD`)
  - **Platform:** Azure
  - **Stage:** PROD
  - **Forbidden (always require explicit user OK):** any write
  - **Never:** delete

- **Sales** (`https://fab-live.crm.dynamics.com`)
  - **Platform:** Power Platform
  - **Stage:** PROD
  - **Forbidden (always require explicit user OK):** any write
",
);
const DATAVERSE: &str =
    r#"{"mcpServers": {"crm": {"url": "https://fab-live.crm.dynamics.com/api/mcp"}}}"#;
const DEPLOY_PROD: (&str, &str) = (
    "scripts/deploy-prod.ps1",
    "\u{feff}$url = 'https://fab-live.crm.dynamics.com'\r\npac solution import --path a.zip --environment $url\r\n",
);

/// A path that starts with `~/` is in the home folder. `$DEV` and `$PROD` stand for the ids.
struct World {
    _folder: TempDir,
    setting: Setting,
}

impl World {
    fn new(files: Project) -> Self {
        let placed = |(path, text): &(&str, &str)| {
            let path = path
                .strip_prefix("~/")
                .map_or(format!("project/{path}"), |it| format!("home/{it}"));
            (path, text.replace("$DEV", DEV).replace("$PROD", PROD))
        };
        let files = Vec::from_iter(
            files.iter().chain(&[("README.md", ""), ("~/.claude/x", "")]).map(placed),
        );
        let folder =
            folder_with(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text))));
        let root = dunce::canonicalize(folder.path()).unwrap();
        let variables = Variables::only_home(root.join("home"));
        let computer =
            Computer::simulated(variables.clone(), Settings::in_folder(&root.join("settings")));
        let project = remit_store::Project::open(&root.join("project")).unwrap();
        Self { _folder: folder, setting: Setting { project, variables, computer } }
    }

    /// With the context file, and Claude Code connected.
    fn connected(files: Project) -> Self {
        let world = Self::new(&[files, &[CONTEXT_FILE]].concat());
        connection::connect(CLAUDE_CODE, &world.setting.project, &world.setting.computer).unwrap();
        world
    }

    fn routes(&self) -> Routes {
        let files = Files::project(self.setting.project.folder());
        let repository = Repository::new(files.clone(), walk::walk(&files));
        find(&repository, &self.setting)
    }

    /// Each as `name → environment`, with its first environment, in the alphabet's order.
    fn first_environments(&self, kind: RouteKind) -> Vec<String> {
        let routes = self.routes().routes.into_iter().filter(|it| it.kind == kind);
        let mut lines =
            Vec::from_iter(routes.map(|it| format!("{} → {}", it.name, it.environments[0].name)));
        lines.sort();
        lines
    }

    /// Each as `name → environments: coverage answer`.
    #[track_caller]
    fn check(&self, expected: &[&str]) {
        let line = |it: &Route| {
            let environments = Vec::from_iter(it.environments.iter().map(|it| it.name.as_str()));
            let answer = it.answer.map(|it| format!(" {it:?}")).unwrap_or_default();
            format!("{} → {}: {:?}{answer}", it.name, environments.join(", "), it.coverage)
        };
        assert_eq!(Vec::from_iter(self.routes().routes.iter().map(line)), expected);
    }
}

#[test]
fn scripts_and_tasks_lead_where_the_guard_says_and_production_comes_first() {
    let tasks = r#"{"scripts": {
        "test": "jest",
        "build:prod": "vite build --mode production",
        "deploy:dev": "az webapp deploy -n web --subscription $DEV",
        "nuke": "az group delete -n web --subscription $PROD",
        "deploy": "echo 'no deploy'",
        "status": "az account show",
        "deploy:org": "sf project deploy start"
    }}"#;
    World::connected(&[
        DEPLOY_PROD,
        ("package.json", tasks),
        ("fix-accounts.sh", "az webapp restart -n web --subscription $PROD"),
        ("scripts/format.sh", "prettier --write ."),
        ("scripts/seed.py", "URL = 'https://fab-live.crm.dynamics.com'"),
        ("scripts/deploy.py", "import boto3"),
        ("src/deploy.ts", "export const deploy = 1"),
        ("tests/deploy.sh", "az group delete -n web"),
    ])
    .check(&[
        "scripts/deploy-prod.ps1 → Sales: Stopped Ask",
        "scripts/seed.py → Sales: Stopped Ask",
        "fix-accounts.sh → Web: Stopped Ask",
        "npm run nuke → Web: Stopped Deny",
        "scripts/deploy.py → unknown: Unseen",
        "npm run deploy:org → unknown: Unseen",
        "npm run deploy:dev → Web Dev: LetThrough Silent",
    ]);
}

#[test]
fn a_script_whose_default_is_dev_is_not_said_to_reach_only_dev() {
    let by_stage = "case \"${1:-dev}\" in\n dev) S=$DEV;;\n prod) S=$PROD;;\nesac\naz webapp deploy -n web --subscription \"$S\"";
    let by_id =
        "param($Subscription = '$DEV')\naz webapp deploy -n web --subscription $Subscription";
    World::connected(&[("deploy.sh", by_stage), ("release.ps1", by_id)]).check(&[
        "deploy.sh → Web, unknown, Web Dev: Stopped Ask",
        "release.ps1 → unknown, Web Dev: Stopped Ask",
    ]);
}

#[test]
fn a_script_is_found_in_any_encoding_that_powershell_saves() {
    let world = World::connected(&[]);
    let call = format!("\r\naz group delete -n web --subscription {PROD}\r\n");
    let utf_16 =
        Vec::from_iter(format!("\u{feff}{call}").encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [("a.ps1", utf_16), ("b.ps1", [b"# Z\xfcrich", call.as_bytes()].concat())]
    {
        std::fs::write(world.setting.project.folder().join(name), bytes).unwrap();
    }
    world.check(&["a.ps1 → Web: Stopped Deny", "b.ps1 → Web: Stopped Deny"]);
}

#[test]
fn infrastructure_folders_are_judged_with_each_of_their_environments() {
    let main = "variable \"id\" {}\nprovider \"azurerm\" {\n subscription_id = var.id\n}\n";
    World::connected(&[
        ("infra/main.tf", main),
        ("infra/outputs.tf", ""),
        ("infra/envs/a.tfvars", "id = \"$DEV\""),
        ("infra/envs/b.tfvars", "id = \"$PROD\""),
        ("infra/modules/web/main.tf", ""),
        ("bicep/main.bicep", ""),
        ("examples/one/main.tf", main),
    ])
    .check(&["infra → Web, unknown, Web Dev: Stopped Ask", "bicep → unknown: Stopped Ask"]);
}

#[test]
fn a_server_is_covered_only_in_the_agents_that_have_it_and_are_connected() {
    let codex = "[mcp_servers.orders]\ncommand = 'ops'\nargs = ['$PROD']";
    let vs_code =
        r#"{"servers": {"azure": {"command": "azmcp"}, /* local */ "notes": {"command": "x"},}}"#;
    let others = r#"{"mcpServers": {"contoso": {"url": "https://contoso.crm.dynamics.com/api/mcp"},
        "mine": {"command": "dataverse", "args": ["https://fab-live.crm.dynamics.com"]}}}"#;
    let world = World::connected(&[
        (".mcp.json", DATAVERSE),
        (".cursor/mcp.json", DATAVERSE),
        (".codex/config.toml", codex),
        (".vscode/mcp.json", vs_code),
        (".gemini/settings.json", "{"),
        ("~/.claude.json", others),
        ("~/.cursor/x", ""),
    ]);
    world.check(&[
        "crm → Sales: Stopped Ask",
        "orders → Web: NotConnected Ask",
        "mine → Sales: Stopped Ask",
        "azure → unknown: NotConnected",
        "notes → unknown: Unseen",
    ]);
    let Routes { routes, route_notes, .. } = world.routes();
    assert_eq!(routes[0].agents, ["Claude Code", "GitHub Copilot", "Cursor"]);
    assert_eq!(
        routes[0].guard,
        "Remit holds its changes for your OK in Claude Code. Not connected, and so not protected: Cursor."
    );
    assert_eq!(
        route_notes,
        [".gemini/settings.json could not be read, so what it sets up is not listed."]
    );
}

#[test]
fn permissions_are_named_by_their_programs() {
    let claude = r#"{"permissions": {"defaultMode": "bypassPermissions", "allow": [
        "Bash(pwsh:*)", "Bash(az *)", "Bash(pac solution:*)", "Bash(pwsh ./scripts/deploy-prod.ps1)",
        "mcp__crm", "Bash(npm test)", "Bash(git status:*)", "Bash(gh pr view:*)", "Bash(ls:*)",
        "Bash(python3 -m pytest:*)", "Bash(kubectl get pods:*)", "Read(*)"
    ]}}"#;
    let rules = "# prefix_rule(pattern=[\"aws\"])\nprefix_rule(\n  pattern = [\"gcloud\"],\n)\nprefix_rule(pattern=[\"az\"], decision=\"prompt\")";
    let world = World::connected(&[
        DEPLOY_PROD,
        (".mcp.json", DATAVERSE),
        (".claude/settings.json", claude),
        (".codex/rules/a.rules", rules),
        (".codex/config.toml", "sandbox_mode = 'danger-full-access'"),
        (".gemini/settings.json", r#"{"tools": {"allowed": ["run_shell_command(node)"]}}"#),
        (".cursor/cli.json", r#"{"permissions": {"allow": ["Shell(terraform)"]}}"#),
        (
            ".vscode/settings.json",
            r#"{"chat.tools.terminal.autoApprove": {"/^npx\\b/": true, "aws": false}}"#,
        ),
    ]);
    let all = world.routes().routes.into_iter().filter(|it| it.kind == RouteKind::Permission);
    let line = |it: Route| {
        format!("{} {} → {}: {:?}", it.agents[0], it.name, it.environments[0].name, it.coverage)
    };
    assert_eq!(
        Vec::from_iter(all.map(line)),
        [
            "Claude Code crm → Sales: Stopped",
            "Claude Code scripts/deploy-prod.ps1 → Sales: Stopped",
            "Codex Any command → unknown: NotConnected",
            "Claude Code az → unknown: EachCall",
            "GitHub Copilot npx → unknown: NotConnected",
            "Claude Code pwsh → unknown: Partial",
            "Gemini CLI node → unknown: NotConnected",
            "Codex gcloud → unknown: NotConnected",
            "Cursor terraform → unknown: NotConnected",
            "Claude Code pac → unknown: EachCall",
        ]
    );
    let bypass = r#"{"permissions": {"defaultMode": "bypassPermissions"}}"#;
    World::connected(&[("~/.claude/settings.json", bypass)])
        .check(&["Any command → unknown: Partial"]);
}

#[test]
fn no_protection_is_claimed_without_a_connected_agent_or_a_context_file() {
    let files = [DEPLOY_PROD, (".mcp.json", DATAVERSE)];
    World::new(&[files[0], files[1], CONTEXT_FILE]).check(&[
        "crm → Sales: NotConnected Ask",
        "scripts/deploy-prod.ps1 → Sales: NotConnected Ask",
    ]);
    World::new(&files)
        .check(&["crm → unknown: NotChecked", "scripts/deploy-prod.ps1 → unknown: NotChecked"]);
    let switched_off = (".claude/settings.json", r#"{"disableAllHooks": true}"#);
    let route = World::connected(&[DEPLOY_PROD, switched_off]).routes().routes.remove(0);
    assert_eq!((route.coverage, route.answer), (Coverage::NotConnected, Some(Answer::Ask)));
}

/// The planted value is a plain word, which no scrubber would catch afterwards.
#[test]
fn no_value_of_a_servers_or_an_agents_settings_is_shown() {
    let servers = r#"{"mcpServers": {
        "crm": {"url": "https://planted.crm.dynamics.com/api/mcp?planted", "headers": {"planted": "planted"}},
        "db": {"command": "planted", "args": ["postgres://planted:planted@planted.example/planted"]},
        "azure": {"command": "azmcp", "env": {"AZURE_SUBSCRIPTION_ID": "planted"}, "envFile": "planted"},
        "aws": {"command": "awslabs", "env": {"AWS_PROFILE": "planted"}}
    }}"#;
    let rules = r#"{"env": {"A": "planted"}, "permissions": {"allow": [
        "Bash(KEY=planted az group delete -n planted --subscription planted)", "Bash(planted:*)",
        "Bash(./planted-deploy.sh)", "Bash(npm run deploy -- planted)", "mcp__crm__planted", "mcp__planted",
        "Bash(psql -h planted.example -c 'drop table planted')", "Bash(planted pac solution import:*)"
    ]}}"#;
    let routes =
        World::connected(&[(".mcp.json", servers), (".claude/settings.json", rules)]).routes();
    assert!(routes.routes.len() >= 8, "{routes:#?}");
    let mut scan = scanned(&[]);
    scan.routes = routes;
    let shown = scan.markdown() + &serde_json::to_string(&scan).unwrap();
    assert!(!shown.to_lowercase().contains("planted"), "{shown}");
}

#[test]
fn past_the_limit_the_rest_is_said_to_be_unchecked() {
    let paths = Vec::from_iter((0..35).map(|number| format!("ops/deploy-{number}.sh")));
    let routes = World::new(&Vec::from_iter(paths.iter().map(|it| (it.as_str(), "")))).routes();
    assert_eq!(routes.routes.len(), 30);
    assert_eq!(routes.route_notes, ["Only 30 of 35 scripts that may deploy were checked."]);
}

#[test]
fn production_is_found_in_default_and_nested_variables_and_in_a_base_with_a_provider() {
    let main = "variable \"id\" {}\nprovider \"azurerm\" {\n subscription_id = var.id\n}\n";
    let world = World::connected(&[
        ("a/main.tf", main),
        ("a/terraform.tfvars", "id = \"$PROD\""),
        ("a/dev.tfvars", "id = \"$DEV\""),
        ("b/main.tf", main),
        ("b/terraform.tfvars", "id = \"$DEV\""),
        ("b/environments/prod/prod.tfvars", "id = \"$PROD\""),
        ("b/modules/web/main.tf", ""),
        ("platform/base/main.tf", "provider \"azurerm\" {\n subscription_id = \"$PROD\"\n}\n"),
    ]);
    world.check(&[
        "a → Web, Web Dev: Stopped Ask",
        "b → Web, Web Dev: Stopped Ask",
        "platform/base → Web: Stopped Ask",
    ]);
    assert_eq!(
        world.routes().route_notes,
        ["Modules and bases were not checked on their own: b/modules/web."]
    );
}

#[test]
fn a_permission_is_a_route_however_its_rule_is_written() {
    let script = "scripts/deploy-prod.ps1 → Sales";
    let table: [(&str, &[&str]); 16] = [
        ("Bash(pwsh -NoProfile -ExecutionPolicy Bypass -Command:*)", &["pwsh → unknown"]),
        ("Bash(powershell.exe -ExecutionPolicy Bypass -File:*)", &["powershell → unknown"]),
        ("Bash(bash -o pipefail -c:*)", &["bash → unknown"]),
        ("Bash(./scripts/*)", &[script, "scripts/x.cmd → Sales"]),
        ("Bash(pwsh scripts/*)", &[script]),
        (r"PowerShell(.\scripts\deploy-*)", &[script]),
        (r"PowerShell(& .\scripts\deploy-prod.ps1:*)", &[script]),
        (r"PowerShell(.\scripts\deploy-prod.ps1)", &[script]),
        (r"PowerShell(cmd /c scripts\x.cmd)", &["scripts/x.cmd → Sales"]),
        (r"PowerShell(.\scripts\x.cmd)", &["scripts/x.cmd → Sales"]),
        ("Bash(npm run sync)", &["npm → Sales"]),
        ("mcp__Dataverse_Prod", &["Dataverse Prod → Sales"]),
        ("Bash(cat scripts/*)", &[]),
        ("Bash(./tools/*)", &[]),
        ("Bash(pwsh -ExecutionPolicy Bypass -Command Get-Date:*)", &[]),
        ("Bash(python3 -m pytest:*)", &[]),
    ];
    let servers = DATAVERSE.replace("\"crm\"", "\"Dataverse Prod\"");
    let found = table.map(|(rule, _)| {
        let settings = serde_json::json!({ "permissions": { "allow": [rule] } }).to_string();
        let world = World::connected(&[
            DEPLOY_PROD,
            ("scripts/x.cmd", "mytool https://fab-live.crm.dynamics.com"),
            ("package.json", r#"{"scripts": {"sync": "pwsh scripts/deploy-prod.ps1"}}"#),
            (".mcp.json", &servers),
            (".claude/settings.json", &settings),
        ]);
        format!("{rule}: {}", world.first_environments(RouteKind::Permission).join("; "))
    });
    assert_eq!(found, table.map(|(rule, routes)| format!("{rule}: {}", routes.join("; "))));
}

#[test]
fn what_starts_a_route_is_a_route() {
    let tasks = r#"{"scripts": {
        "sync": "pwsh scripts/deploy-prod.ps1", "go": "npm run sync", "lint": "cat scripts/deploy-prod.ps1"
    }}"#;
    let world = World::connected(&[
        DEPLOY_PROD,
        ("package.json", tasks),
        ("Makefile", "all: ship\nship:\n\tpwsh scripts/deploy-prod.ps1\n"),
        ("scripts/all.ps1", "& $PSScriptRoot/deploy-prod.ps1"),
        ("nightly.sh", "npm run go"),
    ]);
    assert_eq!(
        world.first_environments(RouteKind::Script),
        ["nightly.sh → Sales", "scripts/all.ps1 → Sales", "scripts/deploy-prod.ps1 → Sales"]
    );
    assert_eq!(
        world.first_environments(RouteKind::Task),
        ["make all → Sales", "make ship → Sales", "npm run go → Sales", "npm run sync → Sales"]
    );
}

#[test]
fn batch_files_and_scripts_in_hidden_folders_are_searched() {
    let import =
        "@echo off\r\npac solution import --environment https://fab-live.crm.dynamics.com\r\n";
    let deploy = "az webapp deploy -n web --subscription $PROD";
    let world = World::connected(&[
        ("scripts/import-solution.cmd", import),
        ("src/My Tools/Fix.BAT", import),
        ("build.cmd", "REM not for https://fab-live.crm.dynamics.com\r\nmsbuild\r\n"),
        (".github/scripts/deploy-prod.sh", deploy),
        (".claude/worktrees/a/deploy-prod.sh", deploy),
    ]);
    assert_eq!(
        world.first_environments(RouteKind::Script),
        [
            ".github/scripts/deploy-prod.sh → Web",
            "scripts/import-solution.cmd → Sales",
            "src/My Tools/Fix.BAT → Sales"
        ]
    );
}

#[test]
fn the_dataverse_proxy_leads_to_the_environment_in_its_connection_url() {
    let id = "33333333-3333-4333-8333-333333333333";
    let context = CONTEXT_FILE.1.replace("https://fab-live.crm.dynamics.com", id);
    let url = format!(
        "https://make.powerautomate.com/environments/{id}/connections?apiName=a&connectionName=b"
    );
    let servers = serde_json::json!({ "mcpServers": { "proxy": {
        "command": "Microsoft.PowerPlatform.Dataverse.MCP", "args": ["--ConnectionUrl", url]
    }}});
    World::new(&[(CONTEXT_FILE.0, &context), (".mcp.json", &servers.to_string())])
        .check(&["proxy → Sales: NotConnected Ask"]);
}
