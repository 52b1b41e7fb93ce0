use super::*;
use crate::probes::tests::fake::summaries;

const ROLE: &str = "33333333-3333-3333-3333-333333333333";
const OTHER: &str = "44444444-4444-4444-4444-444444444444";
const NONE: &str = "No results returned.";
const DENIED: &str = "Error: Principal user is missing prvReadRole privilege";

/// The answers are for direct roles, team roles and the two templates. None may be left over.
async fn grants_at(url: &str, answers: &[&str]) -> Grants {
    let connected = |answer: &&str| match answer.starts_with("Connected") {
        true => answer.to_string(),
        false => format!("Connected as {USER}\nConnected to... Fab Dev\n\n{answer}"),
    };
    let answers = Arc::new(Mutex::new(Vec::from_iter(answers.iter().rev().map(connected))));
    let left = Arc::clone(&answers);
    let pac = Pac::new()
        .says("admin list --json", typed("Fab Dev", url, "Sandbox"))
        .on("fetch", move || prints(lock(&left).pop().expect("no more calls")));
    let grants = pac.open().grants().await;
    assert_eq!(*lock(&answers), [""; 0]);
    grants
}

async fn check(answers: &[&str], expected: &str) {
    let grants = grants_at(URL, answers).await;
    let roles = summaries(&grants).join("; ");
    let notes = grants.notes.len();
    assert_eq!(format!("{} [{roles}] notes: {notes}", grants.reach.access.word()), expected);
}

fn table(id: &str, name: &str) -> String {
    format!("roleid                               name\n{id} {name}\n")
}

/// https://github.com/microsoft/powerplatform-build-tools/issues/1482
#[tokio::test]
async fn columns_may_move_touch_or_shift() {
    let name = "Správce systému";
    for printed in [
        table(&ROLE.to_uppercase(), name),
        format!("name            roleid\r\n{name} {ROLE}  \r\n"),
        format!("nameroleid\n{name}{ROLE}"),
        format!("roleidname\n{ROLE}{name}"),
        format!("roleid                               note name\n{ROLE} {name}"),
    ] {
        check(&[&printed, NONE, &table(ROLE, name)], &format!("admin [{name}] notes: 0")).await;
    }
}

#[tokio::test]
async fn pages_add_up() {
    let pages = format!("{}\n{}{ROLE} Boss", table(OTHER, "Basic User"), table(ROLE, "Boss"));
    check(&[&pages, NONE, &table(ROLE, "Boss")], "admin [Basic User; Boss] notes: 0").await;
}

#[tokio::test]
async fn a_level_needs_a_held_role_that_has_the_template() {
    let named = table(OTHER, "System Administrator");
    let unproven = "unknown [System Administrator] notes: 1";
    check(&[&named, NONE, NONE, NONE], unproven).await;
    check(&[&named, NONE, &table(ROLE, "System Administrator"), NONE], unproven).await;
    check(&[&named, NONE, DENIED, NONE], unproven).await;
    check(&[&named, NONE, &format!("Error: no role {OTHER}"), NONE], unproven).await;
    check(&[&named, NONE, &format!("name roleid\nError: no role {OTHER}"), NONE], unproven).await;
    check(&[&named, NONE, &table(&OTHER[..30], ""), NONE], unproven).await;

    let posing = format!("name roleid\n{ROLE} {OTHER}");
    let expected = format!("unknown [{ROLE}] notes: 1");
    check(&[&posing, NONE, &table(ROLE, "System Administrator"), NONE], &expected).await;
}

#[tokio::test]
async fn the_customizer_writes_and_earns_the_broad_set() {
    let held = table(ROLE, "Systemanpasser");
    let grants = grants_at(URL, &[NONE, &held, NONE, &held]).await;
    assert_eq!(
        (grants.reach.describe().as_str(), grants.earns_broad_set),
        ("write (confirmed)", true)
    );
    assert_eq!(
        grants.roles[0].evidence,
        format!("pac env fetch --environment {URL} --xmlFile {{file}}")
    );
}

#[tokio::test]
async fn nothing_read_is_unknown() {
    check(&[NONE, "roleid name"], "unknown [] notes: 1").await;
    check(&[DENIED, DENIED], "unknown [] notes: 2").await;
    check(&["Error: AADSTS50076: A second factor is needed."], "unknown [] notes: 1").await;
}

#[tokio::test]
async fn one_refusal_loses_nothing_else() {
    let held = table(ROLE, "Boss");
    check(&[DENIED, &held, &held], "admin [Boss (through a team)] notes: 1").await;
}

#[tokio::test]
async fn somebody_elses_answer_is_thrown_away() {
    let held = table(ROLE, "Boss");
    let theirs = format!("Connected as jo{USER}\n\n{held}");
    check(&[&held, NONE, &theirs], "unknown [] notes: 1").await;
}

#[tokio::test]
async fn only_a_dataverse_address_is_connected_to() {
    for url in ["https://fab.example", "https://dynamics.com.example", "https://notdynamics.com"] {
        let unsafe_value = Failure::UnsafeValue("environment-url").note("Roles held directly");
        assert_eq!(grants_at(url, &[]).await.notes, [unsafe_value]);
    }
}

#[test]
fn every_query_is_for_the_caller_and_selects_only_id_and_name() {
    let queries = Vec::from_iter(commands::PROGRAM.shapes.iter().filter_map(|shape| shape.file));
    assert_eq!(queries.len(), 6);
    for query in queries {
        assert!(query.contains("eq-userid") && !query.contains("top="));
        assert_eq!(query.matches("<attribute ").count(), 2);
        let closed = query.matches("/>").count() + 2 * query.matches("</").count();
        assert_eq!(query.matches('<').count(), closed, "{query}");
    }
}
