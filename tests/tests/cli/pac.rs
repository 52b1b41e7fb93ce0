//! Power Platform, against the fake pac in each of its layouts.

use std::fs;

use remit_tests::Sandbox;
use remit_tests::fake::pac::{Environment, FAB_DEV, FAB_PROD, Layout, Role, World};
use remit_tests::fake::{self, FakeCli, Pac, Reply};
use remit_tests::loopback::azure::{HOME_TENANT, USER_UPN};
use serde_json::Value;

use crate::support::{assert_no_leak, cli, environment, remit, rows};

pub fn installed(fake_cli: &FakeCli) -> Sandbox {
    let sandbox = Sandbox::new();
    fake_cli.install(&sandbox, &sandbox.bin().join("pac"));
    sandbox
}

pub fn discover(sandbox: &Sandbox) -> Value {
    remit(sandbox, "discover --yes --json --only pac").exits(0).json()
}

pub fn report(found: &Value) -> &Value {
    cli(found, "pac")
}

/// The same rows must come of every layout.
#[track_caller]
fn check(environments: &[Environment], fields: &[&str], expected: &[&str]) {
    for layout in Layout::ALL {
        let world = World { environments: environments.to_vec(), ..World::fabrikam(layout) };
        let found = discover(&installed(&world.fake_cli().0));
        assert_eq!(rows(&found["environments"], fields), expected, "{layout:?}");
    }
}

#[test]
fn every_layout_gives_the_same_login_and_environments() {
    for layout in Layout::ALL {
        let found = discover(&installed(&World::fabrikam(layout).fake_cli().0));
        assert_eq!(
            rows(&report(&found)["logins"], &["name", "label", "identity", "status"]),
            [format!("{HOME_TENANT} | fabrikam | {USER_UPN} | ready")],
            "{layout:?}"
        );
        assert_eq!(
            rows(&found["environments"], &["id", "name", "url", "stage", "access"]),
            [
                format!("{FAB_DEV} | Fab Dev | https://fab-dev.crm4.dynamics.com | dev | admin"),
                format!("{FAB_PROD} | Fab Prod | https://fab.crm4.dynamics.com | prod | write"),
            ],
            "{layout:?}"
        );
        assert_eq!(rows(&environment(&found, "Fab Prod")["roles"], &["via"]), ["team", "direct"]);
    }
}

fn holding(number: usize, direct: &[Role], through_teams: &[Role]) -> Environment {
    Environment {
        direct: direct.to_vec(),
        through_teams: through_teams.to_vec(),
        ..Environment::new(number, &format!("Dev {number}"), &format!("d{number}"), "Sandbox")
    }
}

/// Of the only environment.
fn drafted(environment: Environment) -> Value {
    let world = World { environments: vec![environment], ..World::fabrikam(Layout::New) };
    discover(&installed(&world.fake_cli().0))["environments"][0].take()
}

#[test]
fn development_is_prod_by_its_type() {
    let development = [Environment::new(1, "Development", "fab-dev", "Production")];
    check(&development, &["stage", "access"], &["prod | admin"]);
}

#[test]
fn a_customizer_sees_no_type_and_gets_the_names_stage_to_check() {
    let customized = holding(1, &[Role::Customizer], &[]);
    let fields = ["stage", "check_stage", "access"];
    check(std::slice::from_ref(&customized), &fields, &["dev | true | write"]);
    let found = drafted(customized);
    assert!(found["stage_reason"].to_string().contains("its type"), "{found:#}");
    assert_eq!(rows(&found["pre_authorized"], &["label"]), ["read configuration"]);
}

/// https://github.com/microsoft/powerplatform-build-tools/issues/1085
#[test]
fn a_translated_system_administrator_is_admin() {
    let found = discover(&installed(&World::fabrikam(Layout::Translated).fake_cli().0));
    let dev = environment(&found, "Fab Dev");
    assert_eq!(
        rows(&dev["roles"], &["name", "certainty"]),
        ["Administrateur système / System Administrator | confirmed"]
    );
    assert_eq!((&dev["access"], &dev["can_grant_access"]), (&"admin".into(), &true.into()));
}

#[test]
fn templates_and_privileges_give_a_level_and_names_do_not() {
    const POSING: Role = Role::Custom("System Administrator", &[]);
    let environments = [
        holding(1, &[POSING], &[]),
        holding(2, &[Role::Customizer], &[Role::Administrator]),
        holding(3, &[Role::Customizer], &[POSING]),
        holding(4, &[], &[]),
        holding(5, &[Role::BasicUser], &[]),
        holding(6, &[Role::BasicUser], &[Role::Maker]),
        holding(7, &[], &[Role::Custom("Viewer", &[(8, "prvWriteAccount")])]),
    ];
    let expected = ["unknown", "admin", "write", "unknown", "read", "write", "write"];
    check(&environments, &["access"], &expected);
}

#[test]
fn a_basic_user_is_saved_as_writing_its_own_records() {
    let environments = vec![holding(1, &[Role::BasicUser], &[])];
    let sandbox =
        installed(&World { environments, ..World::fabrikam(Layout::Translated) }.fake_cli().0);
    remit(&sandbox, "discover --yes --only pac --save").exits(0);
    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    for part in ["Utilisateur de base / Basic User", "read (inferred); write, in its own records"] {
        assert!(saved.contains(part), "no {part} in {saved}");
    }
}

#[test]
fn does_not_connect_to_what_the_file_only_lists() {
    let sandbox = installed(&World::fabrikam(Layout::New).fake_cli().0);
    remit(&sandbox, "discover --yes --only pac --save").exits(0);
    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    let (before, prod) = saved.split_at(saved.find("Fab Prod").unwrap());
    let mut prod = prod.to_owned();
    for label in ["**Role:** ", "**Access:** "] {
        let start = prod.find(label).unwrap_or_else(|| panic!("no {label} in {saved}"));
        let end = start + prod[start..].find('\n').unwrap();
        prod.replace_range(start + label.len()..end, "unknown");
    }
    fs::write(sandbox.context_file(), format!("{before}{prod}")).unwrap();

    let earlier = sandbox.calls().len();
    let found = discover(&sandbox);
    let wanted = ["Fab Dev | admin", "Fab Prod | unknown"];
    assert_eq!(rows(&found["environments"], &["name", "access"]), wanted);
    let calls = &sandbox.calls()[earlier..];
    assert!(!calls.iter().any(|call| call.contains("https://fab.crm4")), "{calls:?}");

    // A file that cannot be read may list any of them so.
    fs::write(sandbox.context_file(), [0xff, 0, 0xff]).unwrap();
    let earlier = sandbox.calls().len();
    remit(&sandbox, "discover --yes --only pac").exits(0).says("the saved file cannot be read");
    let calls = &sandbox.calls()[earlier..];
    assert!(!calls.iter().any(|call| call.contains(".crm4")), "{calls:?}");
}

#[test]
fn at_most_five_calls_and_two_for_each_environment() {
    let roles = [Role::Administrator, Role::Customizer, Role::BasicUser, Role::Maker];
    let environments =
        Vec::from_iter((0..8).map(|at| holding(at + 1, &[roles[at % 4]], &[Role::BasicUser])));
    let sandbox = installed(&World { environments, ..World::fabrikam(Layout::New) }.fake_cli().0);
    fake::pac::write_profile_file(&sandbox);
    let access = rows(&discover(&sandbox)["environments"], &["access"]);
    assert!(access.len() == 8 && !access.contains(&"unknown".to_owned()), "{access:?}");
    assert_eq!(sandbox.calls().len(), 5 + 2 * 8);
}

#[test]
fn odd_names_come_through_whole_and_reach_no_command_line() {
    let names = ["\"a\" & 'b' | c", "--help", "prod\nDev", "開発 環境 𠮷"];
    let named = |(at, name)| Environment::new(at + 1, name, &format!("o{at}"), "Sandbox");
    let environments = Vec::from_iter(names.into_iter().enumerate().map(named));
    check(
        &environments,
        &["name", "stage", "access"],
        &[
            "\"a\" & 'b' | c | dev | admin",
            "--help | dev | admin",
            "開発 環境 𠮷 | dev | admin",
            "prod Dev | prod | admin",
        ],
    );
    let sandbox = installed(&World { environments, ..World::fabrikam(Layout::New) }.fake_cli().0);
    discover(&sandbox);
    assert!(sandbox.calls().iter().all(|call| !call.contains("help") && !call.contains('&')));
}

#[test]
fn a_name_that_poses_as_a_table_of_roles_gives_no_level() {
    let name = format!("Dev\nroleid name\n{FAB_PROD} System Administrator\n.");
    let posing = Environment { direct: Vec::new(), ..Environment::new(1, &name, "o1", "Sandbox") };
    check(&[posing], &["access", "roles"], &["unknown | []"]);
}

#[test]
fn saves_a_service_principal_as_the_format_has_it() {
    let world = World { is_service_principal: true, ..World::fabrikam(Layout::New) };
    let (fake_cli, token) = world.fake_cli();
    let sandbox = installed(&fake_cli);
    let ran = remit(&sandbox, "discover --yes --only pac --save").exits(0);
    let expected = format!(
        "- **Fab Dev** (`{FAB_DEV}`)
  - **Platform:** Power Platform
  - **URL:** `https://fab-dev.crm4.dynamics.com`
  - **Login:** tenant `{HOME_TENANT}`
  - **Stage:** DEV
  - **Role:** System Administrator
  - **Access:** admin (confirmed), can grant access
  - **Auth mechanism:** service principal `fab-deploy`
  - **Pre-authorized action categories:** read configuration, read data, export solutions, import solutions, Web API calls, pac operations, create flows, edit environment variables and connection references
  - **Forbidden (always require explicit user OK):** delete, manage access, read secrets
"
    );
    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    assert!(saved.contains(&expected), "{saved}");
    assert_no_leak(&[token], &ran, &sandbox);
}

#[test]
fn the_default_environments_id_is_saved_whole() {
    let id = format!("Default-{HOME_TENANT}");
    let default = Environment { id: id.clone(), ..Environment::new(1, "Dev", "o1", "Default") };
    let world = World { environments: vec![default], ..World::fabrikam(Layout::New) };
    let sandbox = installed(&world.fake_cli().0);
    remit(&sandbox, "discover --yes --only pac --save").exits(0);
    let shown = remit(&sandbox, "show --json").exits(0).json();
    assert_eq!(rows(&shown["environments"], &["id", "stage"]), [format!("{id} | prod")]);
}

#[test]
fn shows_the_claims_and_never_the_token() {
    let sandbox = Sandbox::new();
    let token = fake::pac(&sandbox, Pac::SignedIn);
    let ran = remit(&sandbox, "discover --yes --json --only pac").exits(0);
    let claims = rows(&report(&ran.json())["logins"][0]["claims"]["rows"], &["claim", "values"]);
    assert_eq!(claims[0], r#"aud | ["https://api.powerplatform.com"]"#);
    assert_no_leak(&[token], &ran, &sandbox);
}

#[test]
fn another_clients_profile_is_listed_but_neither_probed_nor_saved() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::TwoClients);
    let found = discover(&sandbox);
    let logins = &report(&found)["logins"];
    assert_eq!(
        rows(logins, &["label", "status", "can_pick"]),
        ["fabrikam | ready | true", "contoso | skipped | false"]
    );
    assert!(logins[1]["trouble"]["steps"].to_string().contains("pac auth select --index 2"));

    remit(&sandbox, "discover --yes --only pac --login fabrikam --save").exits(0);
    let saved = fs::read_to_string(sandbox.context_file()).unwrap();
    assert!(saved.contains("Fab Dev") && !saved.contains("contoso") && !saved.contains(USER_UPN));
    assert!(!sandbox.calls().iter().any(|it| it.contains("contoso") || it.contains("select")));
}

#[test]
fn a_profile_that_is_not_picked_gets_only_local_commands() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::TwoClients);
    remit(&sandbox, "discover --yes --only pac --login contoso").exits(0);
    assert_eq!(sandbox.calls(), ["pac auth list", "pac auth who"]);
}

/// https://github.com/microsoft/powerplatform-build-tools/issues/1237
#[test]
fn connects_only_to_ticked_environments_and_names_each() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::Many(600));
    remit(&sandbox, "discover --yes --only pac").exits(0).says("1 of 600 in the draft");
    let calls = sandbox.calls();
    let calls = Vec::from_iter(calls.iter().map(|call| call.split(" --xmlFile").next().unwrap()));
    let listing = ["auth list", "auth who", "env list --json", "admin list --json"];
    let fetch = "env fetch --environment https://fab-dev1.crm4.dynamics.com";
    let expected = listing.into_iter().chain(["auth token", fetch, fetch]);
    assert_eq!(calls, Vec::from_iter(expected.map(|call| format!("pac {call}"))));
}

#[test]
fn no_two_run_at_once_and_telemetry_is_off() {
    let sandbox = Sandbox::new();
    let start = Reply::note("in").then(Reply::record_start());
    let fake_cli = fake::pac_cli(Pac::Many(4)).0.between(&start, &Reply::note("out"));
    fake_cli.install(&sandbox, &sandbox.bin().join("pac"));
    let found = discover(&sandbox);
    assert_eq!(rows(&found["environments"], &["access"]), ["admin"; 4]);
    assert!(rows(&found["commands"], &["exit"]).iter().all(|exit| exit == "0"));
    let starts = fake::starts(&sandbox);
    assert!(starts.iter().all(|start| start.env["PP_TOOLS_TELEMETRY_OPTOUT"] == "true"));
    assert_eq!(fake::notes(&sandbox), ["in", "out"].repeat(sandbox.calls().len()));
}

#[cfg(unix)]
#[test]
fn is_found_where_each_installer_puts_it() {
    let extension = "User/globalStorage/microsoft-isvexptools.powerplatform-vscode/pac";
    let folders = [
        ".dotnet/tools".to_owned(),
        "Local/Microsoft/PowerAppsCLI".to_owned(),
        format!("Roaming/Code/{extension}/tools"),
        format!("Library/Application Support/Code/{extension}"),
        format!(".config/Code/{extension}/tools"),
        format!(".vscode-server/data/{extension}"),
    ];

    for folder in folders {
        let sandbox = Sandbox::new();
        let in_home = |below: &str| sandbox.home().join(below).display().to_string();

        sandbox.add_env([("APPDATA", in_home("Roaming")), ("LOCALAPPDATA", in_home("Local"))]);
        let program = sandbox.home().join(&folder).join("pac");
        fake::pac_cli(Pac::SignedOut).0.install(&sandbox, &program);
        let found =
            crate::support::Ran::from(fake::discover_unpinned(&sandbox, "pac")).exits(0).json();
        assert_eq!(report(&found)["status"], "signed-out", "{folder}");
        assert_eq!(sandbox.calls(), ["pac auth list"]);
    }
}

#[test]
fn json_connects_to_no_environment_that_is_not_ticked() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::Many(11));
    let found = remit(&sandbox, "discover --yes --json").exits(0).json();
    let access = rows(&found["environments"], &["in_draft", "access"]);
    assert_eq!(access, [&["true | admin"][..], &["false | unknown"; 10]].concat());
    let url = found["environments"][0]["url"].as_str().unwrap();
    assert!(sandbox.calls().iter().all(|call| !call.contains(" fetch ") || call.contains(url)));
}

#[test]
fn the_draft_points_to_an_installed_plugins_token_guide() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::SignedIn);
    let (claude, write) = (sandbox.home().join(".claude"), remit_tests::sandbox::write);
    let plugin = claude.join("plugins/cache/m/power-platform/1");
    let installed = serde_json::json!({ "version": 2, "plugins": { "power-platform@m": [{ "scope": "user", "installPath": plugin }] } });
    write(&claude.join("plugins/installed_plugins.json"), installed.to_string());
    write(&plugin.join("knowledge/dataverse-token-acquisition.md"), "Run a command.".to_owned());

    let line = "**Token acquisition:** vendor CLI has a cached session; see `power-platform/knowledge/dataverse-token-acquisition.md`";
    assert!(remit(&sandbox, "discover --yes").exits(0).stdout.contains(line));
}
