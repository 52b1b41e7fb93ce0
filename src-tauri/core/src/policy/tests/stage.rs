use Stage::{Dev, Prod, Test, Unclassified};

use crate::policy::classify;
use crate::posture::{Sign, Stage};

#[track_caller]
fn check(signs: &[Sign], stage: Stage, needs_a_look: bool) {
    let found = classify(signs);
    assert_eq!((found.stage, found.check), (stage, needs_a_look), "{signs:?}: {}", found.reason);
}

fn tag(key: &str, value: &str) -> Sign {
    Sign::Tag { key: key.into(), value: value.into() }
}

#[test]
fn names() {
    let cases: &[(Stage, bool, &[&str])] = &[
        (
            Prod,
            false,
            &[
                "fab-prod",
                "PRODUCTION",
                "Go Live",
                "app_prd_01",
                "FabProd",
                "prd01",
                "dev-prod",
                "pr\u{200b}od",
            ],
        ),
        (
            Prod,
            true,
            &[
                "product-dev",
                "delivery",
                "nonprod",
                "NonProd",
                "pre-prod",
                "non-prd",
                "fabprod",
                "pRoD",
                "pRd",
            ],
        ),
        (Test, false, &["fab-uat", "QA2", "Staging", "Dev/Test", "UAT Köln"]),
        (Dev, false, &["fab-dev", "Sandbox", "dev01", "sbx_ann"]),
        (Dev, true, &["dev-ops"]),
        (
            Unclassified,
            false,
            &[
                "",
                "DevOps",
                "devices",
                "latest",
                "contest",
                "backstage",
                "non-dev",
                "leopardprdx",
                "本番",
                "dévtest",
            ],
        ),
    ];
    for (stage, needs_a_look, names) in cases {
        names.iter().for_each(|name| check(&[Sign::name(*name)], *stage, *needs_a_look));
    }
}

#[test]
fn a_saved_stage_reads_like_any_other_name() {
    for text in ["DEV", "TEST", "PROD", "unclassified"] {
        let spaced = format!("{text} ");
        assert_eq!(classify(&[Sign::name(text)]), classify(&[Sign::name(spaced)]));
    }
}

#[test]
fn tags_and_types() {
    check(&[Sign::name("fab-dev"), tag("Environment", "Production")], Prod, false);
    check(&[Sign::name("fab-prod"), tag("env", "dev")], Prod, false);
    check(&[Sign::name("delivery"), tag("env", "prod")], Prod, false);
    check(&[Sign::name("fab-dev"), tag("DeploymentStage", "uat")], Test, false);
    check(&[Sign::name("fab-dev"), tag("tier", "prod")], Prod, true);
    check(&[Sign::name("fab-dev"), tag("isProduction", "true")], Prod, true);
    check(&[Sign::name("fab-dev"), tag("production", "false"), tag("product", "crm")], Dev, false);
    check(&[Sign::name("fab-dev"), tag("environments", "dev, prod")], Prod, true);
    check(&[Sign::name("fab-dev"), tag("ENVNAME", "prod01")], Prod, false);
    check(&[tag("env", "dev"), tag("Criticality", "Production workload")], Prod, true);
    check(&[Sign::name("Payments"), tag("MigrationStage", "test")], Test, true);
    check(&[tag("123/environment", "Development"), tag("budget", "non-prod")], Dev, false);
    check(&[tag("team", "dev")], Unclassified, false);
    check(&[Sign::name("fab-uat"), Sign::Type { name: "Sandbox".into(), stage: Dev }], Test, false);
    check(
        &[Sign::name("fab-dev"), Sign::Type { name: "Default".into(), stage: Prod }],
        Prod,
        false,
    );
}

#[test]
fn weak_evidence_never_settles_dev_or_test() {
    check(&[Sign::ProfileName("dev".into())], Dev, true);
    check(&[Sign::ProfileName("dev".into()), Sign::name("fab-dev")], Dev, false);
    check(&[Sign::name("fab-dev"), Sign::Unread("its tags")], Dev, true);
    check(&[Sign::name("fab-dev"), Sign::ProdOrNothing("")], Unclassified, false);
    check(&[Sign::name("fab-prod"), Sign::ProdOrNothing("")], Prod, false);
}
