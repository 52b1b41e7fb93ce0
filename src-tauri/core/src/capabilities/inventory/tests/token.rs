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
    let (guides, pac) = (guides(&[INSTALLS_P, ENABLES_P, GUIDE]), environment("pac", "ours"));
    let beside_az = |tenant| vec![pac.clone(), environment("az", tenant)];
    for (all, variable, path) in [
        (beside_az("ours"), "AZURE_CLIENT_SECRET", "client secret present"),
        (beside_az("OURS"), "AWS_SECRET_ACCESS_KEY", "cloud CLI logged in"),
        (beside_az("theirs"), "AZURE_CLIENT_ID", "vendor CLI has a cached session"),
        (Vec::new(), "PATH", "interactive only"),
    ] {
        assert_eq!(
            guides.pointer_for(&pac, &all, &[variable.into()]),
            Some(format!("{path}{SEE}"))
        );
    }
    assert_eq!(guides.pointer_for(&environment("az", "ours"), &beside_az("ours"), &[]), None);
}

#[test]
fn counts_only_logins_that_are_ready() {
    let report = |cli, status| Report {
        cli,
        status,
        step: Step::Done,
        trouble: None,
        logins: vec![LoginReport {
            starts_picked: false,
            name: "ours".into(),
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
    for (pac, az, path) in [
        (Status::Ready, Status::Ready, "cloud CLI logged in"),
        (Status::Ready, Status::Expired, "vendor CLI has a cached session"),
        (Status::Expired, Status::Skipped, "interactive only"),
    ] {
        let reports = [report("pac", pac), report("az", az)];
        let pointer = guides.pointer_from_reports(&environment("pac", "ours"), &reports, &[]);
        assert_eq!(pointer, Some(format!("{path}{SEE}")));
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
            guides(files).pointer_for(&environment("pac", "ours"), &[], &[]),
            None,
            "{files:?}"
        );
    }
}
