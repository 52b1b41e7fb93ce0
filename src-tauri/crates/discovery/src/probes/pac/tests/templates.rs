//! The simpler queries, where privileges cannot be read.

use super::*;
use crate::probes::tests::fake::summaries;

const ROLE: &str = "33333333-3333-3333-3333-333333333333";
const OTHER: &str = "44444444-4444-4444-4444-444444444444";
const NONE: &str = "No results returned.";
const DENIED: &str = "Error: Principal user is missing prvReadRole privilege";

/// The query for privileges finds nothing. The answers are for direct roles, team roles and the
/// two templates.
async fn grants_after(answers: &[&str]) -> Grants {
    grants_from(Pac::new(), &[&[NONE], answers].concat()).await
}

async fn check(answers: &[&str], expected: &str) {
    let grants = grants_after(answers).await;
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
        check(
            &[&printed, NONE, &table(ROLE, name)],
            &format!("admin [{name} / System Administrator] notes: 0"),
        )
        .await;
    }
}

#[tokio::test]
async fn pages_add_up() {
    let pages = format!("{}\n{}{ROLE} Boss", table(OTHER, "Basic User"), table(ROLE, "Boss"));
    check(
        &[&pages, NONE, &table(ROLE, "Boss")],
        "admin [Boss / System Administrator; Basic User] notes: 0",
    )
    .await;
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
    let grants = grants_after(&[NONE, &held, NONE, &held]).await;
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
    check(&[DENIED, &held, &held], "admin [Boss / System Administrator (through a team)] notes: 1")
        .await;
}

#[tokio::test]
async fn somebody_elses_answer_is_thrown_away() {
    let held = table(ROLE, "Boss");
    let theirs = format!("Connected as jo{USER}\n\n{held}");
    check(&[&held, NONE, &theirs], "unknown [] notes: 1").await;
}

#[tokio::test]
async fn where_privileges_fail_a_customizers_other_roles_may_hold_more() {
    let (own, other) = (table(ROLE, "System Customizer"), table(OTHER, "Security"));
    let grants =
        grants_from(Pac::new(), &["Error: No such link.", &other, &own, NONE, NONE, NONE, &own])
            .await;
    assert_eq!(
        grants.reach.describe(),
        "write (confirmed); possibly more, through roles that could not be read"
    );
    assert_eq!(summaries(&grants), ["System Customizer (through a team)", "Security"]);
    assert!(grants.notes[0].ends_with("Error: No such link."), "{:?}", grants.notes);
}
