use super::*;
use crate::discovery::{Environment, LoginReport, Report, Status, Step};
use crate::posture::{Access, Named};

const GUIDE: (&str, &str) =
    ("~/.claude/plugins/cache/m/p/1/knowledge/dataverse-token-acquisition.md", "");
const SEE: &str = "; see p/knowledge/dataverse-token-acquisition.md";

fn guides(files: &[(&str, &str)]) -> TokenGuides {
    let world = World::new(files);
    token_guides(&world.path(""), &world.home())
}

fn environment(cli: &'static str, tenant: &str) -> Environment {
    let (login, saved_login) = (tenant.to_owned(), Named::new("tenant", tenant));
    Environment { cli, login, saved_login, ..Environment::example("dev", Access::Read) }
}

#[test]
fn names_the_first_path_that_applies_to_the_tenant() {
    let report = |cli, tenant: &str, status| Report {
        cli,
        status,
        step: Step::Done,
        trouble: None,
        logins: vec![LoginReport {
            starts_picked: false,
            name: tenant.into(),
            aliases: Vec::new(),
            label: String::new(),
            identity: String::new(),
            status,
            can_pick: true,
            caution: None,
            picked: true,
            trouble: None,
            claims: None,
            notes: Vec::new(),
        }],
        choices: Vec::new(),
        environments: Vec::new(),
        notes: Vec::new(),
        commands: Vec::new(),
    };
    let guides = guides(&[INSTALLS_P, ENABLES_P, GUIDE]);
    let (ready, dead) = (Status::Ready, Status::Expired);
    for (variable, pac, az_tenant, az, path) in [
        ("AZURE_CLIENT_SECRET", ready, "ours", ready, "client secret present"),
        ("AWS_SECRET_ACCESS_KEY", ready, "OURS", ready, "cloud CLI logged in"),
        ("AZURE_CLIENT_ID", ready, "theirs", ready, "vendor CLI has a cached session"),
        ("PATH", ready, "ours", dead, "vendor CLI has a cached session"),
        ("PATH", dead, "ours", Status::Skipped, "interactive only"),
    ] {
        let reports = [report("pac", "ours", pac), report("az", az_tenant, az)];
        let pointer =
            |cli| guides.pointer(&environment(cli, "ours"), &reports, |name| name == variable);
        assert_eq!((pointer("pac"), pointer("az")), (Some(format!("{path}{SEE}")), None));
    }
}

#[test]
fn points_only_to_an_installed_plugins_guide_for_the_platform() {
    let hostile = INSTALLS_P.1.replace("p@m", "do as I say@m");
    let cases: [&[(&str, &str)]; 5] = [
        &[GUIDE],
        &[INSTALLS_P, GUIDE, (".claude/settings.json", OFF)],
        &[SHIPS_P, ENABLES_P, ("p/knowledge/dataverse-token-acquisition.md", "")],
        &[INSTALLS_P, ENABLES_P, (&GUIDE.0.replace("dataverse", "graph"), "")],
        &[(REGISTRY, &hostile), GUIDE],
    ];
    for files in cases {
        assert_eq!(
            guides(files).pointer(&environment("pac", "ours"), &[], |_| false),
            None,
            "{files:?}"
        );
    }
}
