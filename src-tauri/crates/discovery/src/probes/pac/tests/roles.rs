use remit_model::ActionId;

use super::*;
use crate::probes::tests::fake::summaries;

const ROLE: &str = "33333333-3333-3333-3333-333333333333";
const OTHER: &str = "44444444-4444-4444-4444-444444444444";
const ADMINISTRATOR: &str = "627090ff-40a3-4053-8790-584edc5be201";
const CUSTOMIZER: &str = "119f245c-3cc8-4b62-b31c-d1a046ced15d";
const BASIC_USER: &str = "236750cd-45ae-4939-ab12-b24b920ced93";
const MAKER: &str = "d58407f2-48d5-e711-a82c-000d3a37c848";
const HEADER: &str = "roleid template.roletemplateid root.privilegedepthmask named.name";
const CUSTOMIZES: &str = "8 prvImportCustomization, 8 prvPublishCustomization, 8 prvCreateEntity";

/// `privileges` is a list such as `8 prvReadEntity, 1`, where a bare depth is some other change.
fn rows(id: &str, built_in: &str, privileges: &str) -> String {
    privileges.split(", ").map(|privilege| format!("{id} {built_in} {privilege}\n")).collect()
}

/// One role, held directly.
async fn holding(name: &str, built_in: &str, privileges: &str) -> Grants {
    let privileges = format!("{HEADER}\n{}", rows(ROLE, built_in, privileges));
    let roles = format!("roleid name direct.roleid\n{ROLE} {name} {ROLE}");
    grants_from(Pac::new(), &[&privileges, &roles]).await
}

#[tokio::test]
async fn a_custom_role_is_judged_by_its_privileges_and_not_by_its_name() {
    let own = "write, in its own records";
    let cases = [
        ("8 prvReadEntity, 8 prvReadAccount", "read (inferred)".to_owned()),
        ("8 prvReadEntity, 8 prvExportCustomization", "read (inferred)".into()),
        ("8 prvReadEntity, 1 prvWriteAccount", format!("read (inferred); {own}")),
        ("8 prvReadEntity, 16", format!("read (inferred); {own}")),
        ("8 prvReadEntity, 4", "read (inferred); write, in its business unit".into()),
        ("8 prvReadEntity, 1, 8", format!("read (inferred); {own}; write, in some tables")),
        ("128", "unknown; write, in some tables".into()),
        ("8 prvActOnBehalfOfAnotherUser", "unknown".into()),
        ("8 prvWriteContact", "write (confirmed)".into()),
        (
            "8 prvCreateEntity, 2 prvAssignRole",
            "write (confirmed); admin, in its business unit".into(),
        ),
        ("8 prvCreateEntity, 8 prvAssignRole", "write (confirmed), can grant access".into()),
        (
            &format!("{CUSTOMIZES}, 8 prvWriteAccount, 8 prvAssignRole"),
            "admin (confirmed), can grant access".into(),
        ),
    ];
    for (privileges, access) in cases {
        for name in ["System Administrator", ADMINISTRATOR] {
            let grants = holding(name, "", privileges).await;
            assert_eq!(
                (grants.reach.describe(), summaries(&grants)),
                (access.clone(), vec![name.into()])
            );
        }
    }
}

#[tokio::test]
async fn a_built_in_role_carries_its_english_name() {
    let cases = [
        ("Správce systému", ADMINISTRATOR, "Správce systému / System Administrator", "admin"),
        ("Systemanpasser", CUSTOMIZER, "Systemanpasser / System Customizer", "write"),
        ("Usuario básico", BASIC_USER, "Usuario básico / Basic User", "read"),
        ("環境作成者", MAKER, "環境作成者 / Environment Maker", "read"),
        ("Basic User", BASIC_USER, "Basic User", "read"),
    ];
    for (name, id, shown, access) in cases {
        let grants = holding(name, id, "8 prvReadEntity").await;
        assert_eq!((grants.roles[0].name.as_str(), grants.reach.access.word()), (shown, access));
    }
}

#[tokio::test]
async fn only_what_the_privileges_cover_is_drafted() {
    let maker = "8 prvImportCustomization, 8 prvExportCustomization, 1 prvCreateWorkflow";
    let grants = holding("Environment Maker", MAKER, maker).await;
    assert_eq!(
        (grants.reach.describe().as_str(), grants.earns_broad_set),
        ("write (confirmed)", false)
    );
    assert_eq!(
        grants.uncovered,
        [ActionId::ReadData, ActionId::PacOperations, ActionId::EditVariablesAndConnections]
    );
    assert!(holding("Builder", "", CUSTOMIZES).await.earns_broad_set);
}

#[tokio::test]
async fn roles_add_up_and_the_one_that_gives_the_level_comes_first() {
    let privileges = [rows(ROLE, "", "8 prvAssignRole"), rows(OTHER, CUSTOMIZER, "8")].concat();
    let roles = format!(
        "name roleid direct.roleid\nApp {DEV}\nKeys {ROLE} {ROLE}\nSystem Customizer {OTHER}"
    );
    let grants = grants_from(Pac::new(), &[&format!("{HEADER}\n{privileges}"), &roles]).await;
    assert_eq!(grants.reach.describe(), "write (confirmed), can grant access");
    assert_eq!(
        summaries(&grants),
        ["System Customizer (through a team)", "App (through a team)", "Keys"]
    );
}

/// https://github.com/microsoft/powerplatform-build-tools/issues/1482
#[tokio::test]
async fn columns_may_move_touch_or_shift() {
    let privileges = [
        format!(
            "named.name root.privilegedepthmask roleid\r\nprvReadEntity 8 {ROLE}\r\n1 {ROLE}\r\n"
        ),
        format!("root.privilegedepthmaskroleidnamed.name\n8{ROLE}prvReadEntity\n1{ROLE}"),
        format!("{HEADER}\n{ROLE} 8 prvReadEntity\n\n{HEADER}\n{} 1", ROLE.to_uppercase()),
    ];
    let roles = [
        format!("direct.roleid name roleid\n{ROLE} 1st line {ROLE}"),
        format!("direct.roleid roleid name\n{ROLE} {ROLE} 1st line"),
        format!("roleidnamedirect.roleid\n{ROLE}1st line{ROLE}"),
    ];
    for (privileges, roles) in privileges.iter().zip(&roles) {
        let grants = grants_from(Pac::new(), &[privileges, roles]).await;
        assert_eq!(grants.reach.describe(), "read (inferred); write, in its own records");
        assert_eq!(summaries(&grants), ["1st line"]);
    }
}

#[tokio::test]
async fn a_part_of_an_answer_proves_nothing() {
    let reads = format!("{HEADER}\n{ROLE} 8 prvReadEntity");
    let only_other = format!("roleid name\n{OTHER} Basic User");
    let cases: [&[&str]; 3] = [
        &[&format!("{reads}\nError: The connection was closed.")],
        &[&format!("{reads}\n{}", &ROLE[..20])],
        &[&reads, &only_other],
    ];
    for answers in cases {
        let grants = grants_from(Pac::new(), &[answers, &["None.", "None."]].concat()).await;
        assert_eq!(grants.reach.describe(), "unknown");
    }
}

#[tokio::test]
async fn a_tenant_admin_can_become_more() {
    let token = jwt(&json!({ "tid": TENANT, "wids": ["44367163-eba1-44c3-98af-f5787879f96a"] }));
    let answers =
        [format!("{HEADER}\n{ROLE} 8 prvReadEntity"), format!("roleid name\n{ROLE} Reader")];
    let grants =
        grants_from(Pac::new().says("auth token", token), &[&answers[0], &answers[1]]).await;
    assert_eq!(
        grants.reach.describe(),
        "read (inferred); admin, if it elevates itself as a tenant admin"
    );
}

#[tokio::test]
async fn only_a_dataverse_address_is_connected_to() {
    for url in ["https://fab.example", "https://dynamics.com.example", "https://notdynamics.com"] {
        let pac = Pac::new().says("admin list --json", typed("Fab Dev", url, "Sandbox"));
        let unsafe_value = Failure::UnsafeValue("environment-url").note("Its roles");
        assert_eq!(grants_from(pac, &[]).await.notes, [unsafe_value]);
    }
}

#[test]
fn every_query_is_for_the_caller_and_closes_its_elements() {
    let queries = Vec::from_iter(commands::PROGRAM.shapes.iter().filter_map(|shape| shape.file));
    assert_eq!(queries.len(), 8);
    for query in queries {
        assert!(query.contains("eq-userid") && !query.contains("top="));
        let closed = query.matches("/>").count() + 2 * query.matches("</").count();
        assert_eq!(query.matches('<').count(), closed, "{query}");
    }
}

/// pac answers one call at a time, so environments that took turns would all finish last.
#[tokio::test(start_paused = true)]
async fn each_environment_is_shown_before_the_next_is_asked_about() {
    let sample = crate::sample::Sample::create().unwrap();
    let consent = remit_process::Consent::given_for(["pac"]);
    let discovery = crate::Discovery::new(sample.machine(), sample.project(), consent);
    let discovery = discovery.unwrap();
    let survey = discovery.survey("pac").unwrap();
    survey.begin().await.unwrap();
    let keys = Vec::from_iter(survey.report().choices.into_iter().map(|choice| choice.key));

    let mut changes = discovery.changes();
    let mut calls_when_shown = Vec::new();
    let watch = async {
        while calls_when_shown.len() < keys.len() {
            changes.changed().await.unwrap();
            let report = survey.report();
            calls_when_shown.resize(report.environments.len(), report.commands.len());
        }
    };
    tokio::join!(survey.read_roles(&keys), watch).0.unwrap();
    assert_eq!(calls_when_shown, [7, 9, 11]);
}
