use Stage::{Dev, Prod, Test, Unclassified};

use super::words::section;
use super::*;

#[track_caller]
fn check(signs: &[Sign], stage: Stage, needs_a_look: bool) {
    let found = classify(signs);
    assert_eq!((found.stage, found.check), (stage, needs_a_look), "{signs:?}: {}", found.reason);
}

/// Bars part the names.
#[track_caller]
fn check_names(names: &str, stage: Stage, needs_a_look: bool) {
    let differs = |name: &&str| {
        let found = classify(&[Sign::name(*name)]);
        (found.stage, found.check) != (stage, needs_a_look)
    };
    let wrong: Vec<&str> = names.split('|').filter(differs).collect();
    assert!(wrong.is_empty(), "not {stage:?} with check {needs_a_look}: {wrong:?}");
}

fn tag(key: &str, value: &str) -> Sign {
    Sign::Tag { key: key.into(), value: value.into() }
}

#[test]
fn production() {
    check_names(
        "fab-prod|pRoD|PRODUCTION|Go Live|app_prd_01|FabProd|prd01|dev-prod|pr\u{200b}od|canon-prod|\
         Producción|PRODUCCION|Produc\u{327}a\u{303}o|Produktivsystem|Produktionsumgebung|\
         productieomgeving|本番|販売管理本番環境|生产环境|ＰＲＯＤ|CANLI|Прод|tuotanto-dev",
        Prod,
        false,
    );
    check_names(
        "fabprod|stfabprdweu01|fablive|sub-pro-001|ContosoPRO|prj-p-dev-portal|app_p|P|운영계|\
         dev-exploitatie|dev-производство|dev-proizvodnja|test-skarp",
        Prod,
        true,
    );
}

#[test]
fn a_name_that_holds_prod_or_live_is_production_until_the_user_says_otherwise() {
    check_names(
        "product-dev|delivery|nonprod|NonProd|pre-prod|non-prd|Vorproduktion|olive-test|非本番",
        Prod,
        true,
    );
    // No word of the table may hide them.
    let table = include_str!("words.txt");
    for word in table.split(['|', ',', '\n', '*']).map(str::trim) {
        for name in [format!("{word}prod"), format!("live{word}"), format!("dev {word}")] {
            if name.contains("prod") || name.contains("live") {
                assert_eq!(classify(&[Sign::name(&name)]).stage, Prod, "{name}");
            }
        }
    }
}

#[test]
fn test_and_dev() {
    check_names(
        "fab-uat|QA2|Staging|Dev/Test|DevTest|UAT Köln|ContosoUAT|ERP QAS|Abnahme|Testumgebung|\
         recette|homologação|HOMOLOGACAO|acceptatie|acceptatieomgeving|Pruebas|testmiljø|\
         検証環境|販売テスト|测试|테스트 환경",
        Test,
        false,
    );
    check_names(
        "fab-dev|Sandbox|dev01|sbx_ann|ContosoDev|FabDevEnv|acc-dev|Entwicklung|\
         Entwicklungsumgebung|Développement|developpement|desarrollo|開発環境|开发|Разработка",
        Dev,
        false,
    );
}

#[test]
fn a_word_with_other_meanings_is_offered_and_not_settled() {
    check_names("app-stg|sit|Sales ACC|int-01|app-t-weu|prj-n-app|TestRail|contosouat", Test, true);
    check_names(
        "dev-ops|DevPortal|contosodev|prj-d-app|app-des|Business Development|事業開発|開発部",
        Dev,
        true,
    );
    for word in section("probably test").chain(section("probably dev")) {
        assert_eq!(
            classify(&[Sign::name(format!("fab {word}"))]).settled(),
            Unclassified,
            "{word}"
        );
        assert_eq!(
            classify(&[tag("env", word.trim_matches('-'))]).settled(),
            Unclassified,
            "{word}"
        );
    }
}

#[test]
fn names_that_say_nothing() {
    check_names(
        "|unclassified|DevOps|devices|latest|contest|backstage|BackStage|non-dev|Ma\u{fffd}test|R&D|\
         T-Mobile|Contoso D365|contoso-d365|Gestion des contrats|Accounting|internal|Website|\
         Provisioning|コンテスト|9f1acc2e-5b7d-4f20-8c46-a1e9037d2b84",
        Unclassified,
        false,
    );
}

#[test]
fn a_faint_sign_of_production_holds_dev_back() {
    check_names("sub-pr-dev-tools|p-dev-portal|dev-dr|prj-c-dev-tools|sap-p01-dev", Dev, true);
    assert_eq!(
        classify(&[Sign::name("dev-dr")]).reason,
        "The name “dev-dr” contains “dev”. But “dr” in the name “dev-dr” may mean production."
    );
}

#[test]
fn an_environment_tag_that_is_not_plainly_dev_or_test_holds_the_writes_back() {
    let keys = "Environment|env|ENV_NAME|fab:environment|123/stage|Entorno|Tipo de ambiente|\
        Umgebung|Umgebungstyp|omgeving|Environnement|Miljø|Środowisko|Среда|環境|环境类型|환경|\
        AppEnvironment|EnvironmentCode|type d'environnement|Environments|EnvironmentTier|\
        Environment Classification|env_group|Envrionment|Entorn|Okolje|محیط";
    for key in keys.split('|') {
        let tagged = |value| classify(&[Sign::name("sub-dev-tools"), tag(key, value)]);
        for value in ["Producción", "PRO", "P", "p", "PRD", "本番", "non-prod"] {
            assert_eq!(tagged(value).stage, Prod, "{key}: {value}");
        }
        for value in ["PR", "Shared", "blue", "", "A", "int", "未定", "was dev", "Dev + Shop"] {
            assert_eq!(tagged(value).settled(), Unclassified, "{key}: {value}");
        }
        for value in ["dev", "Desarrollo", "D", "Dev-01", "Entorno de desarrollo", "開発環境"] {
            assert_eq!(tagged(value).settled(), Dev, "{key}: {value}");
        }
    }
}

#[test]
fn tags_and_types() {
    let dev = || Sign::name("fab-dev");
    check(&[dev(), tag("Environment", "Production")], Prod, false);
    check(&[Sign::name("fab-prod"), tag("env", "dev")], Prod, false);
    check(&[Sign::name("delivery"), tag("env", "prod")], Prod, false);
    check(&[dev(), tag("DeploymentStage", "uat")], Test, false);
    check(&[Sign::name("Payments"), tag("Umgebung", "Abnahme")], Test, false);
    check(&[dev(), tag("tier", "prod")], Prod, true);
    check(&[dev(), tag("tier", "P")], Dev, true);
    check(&[dev(), tag("Uso", "PRO")], Dev, true);
    check(&[dev(), tag("isProduction", "true")], Prod, true);
    check(&[dev(), tag("ProductionEnvironment", "yes")], Prod, true);
    check(&[dev(), tag("production", "false"), tag("product", "crm")], Dev, false);
    check(&[dev(), tag("owner", "Dr P. Oliver"), tag("EnvironmentOwner", "Ann")], Dev, false);
    check(&[dev(), tag("environments", "dev, prod")], Prod, true);
    check(&[dev(), tag("ENVNAME", "prod01")], Prod, false);
    check(&[tag("env", "dev"), tag("Criticality", "Production workload")], Prod, true);
    check(&[Sign::name("Payments"), tag("MigrationStage", "test")], Test, true);
    check(&[tag("123/environment", "Development"), tag("budget", "non-prod")], Dev, false);
    check(&[tag("team", "dev")], Unclassified, false);

    let sandbox = || Sign::Type { name: "Sandbox".into(), stage: Dev };
    check(&[Sign::name("ContosoUAT"), sandbox()], Test, false);
    check(&[Sign::name("Contoso PRO"), sandbox()], Prod, true);
    check(&[dev(), Sign::Type { name: "Default".into(), stage: Prod }], Prod, false);
}

#[test]
fn any_other_tag_that_hints_at_production_holds_the_writes_back() {
    let settled = |text: &str| {
        let (key, value) = text.split_once(": ").unwrap();
        classify(&[Sign::name("sub-dev-tools"), tag(key, value)]).settled()
    };
    let hints = "Prod: enabled|Produktiv: wahr|IsProd: はい|Production: partly|IsDev: false|\
        NonProd: no|ProductionData: copied|Tier: P1|Fase: Exploitatie|Lifecycle: Operational|\
        Criticality: Business Critical|Uso: Производство";
    for text in hints.split('|') {
        assert!(settled(text).is_guarded(), "{text}");
    }
    let others = "IsProd: false|Produktiv: nein|NonProd: true|IsDev: yes|Product: n/a|Tier: web|\
        EnvironmentOwner: Ann|environment/region: west|backstage.io/component: shop|Postage Rate: 2";
    for text in others.split('|') {
        assert_eq!(settled(text), Dev, "{text}");
    }
}

#[test]
fn weak_evidence_never_settles_dev_or_test() {
    let above = |text: &str| Sign::Above { what: "The management group", text: text.into() };
    check(&[Sign::ProfileName("dev".into())], Dev, true);
    check(&[Sign::ProfileName("dev".into()), Sign::name("fab-dev")], Dev, false);
    check(&[Sign::name("fab-dev"), Sign::Unread("its tags")], Dev, true);
    check(&[Sign::name("fab-dev"), Sign::ProdOrNothing("")], Unclassified, false);
    check(&[Sign::name("fab-prod"), Sign::ProdOrNothing("")], Prod, false);
    check(&[Sign::name("Payments"), above("corp-dev")], Unclassified, false);
    check(&[Sign::name("fab-dev"), above("corp-prod")], Prod, true);
    check(&[Sign::name("fab-dev"), above("corp-nonprod")], Dev, false);
}

#[test]
fn resources_and_scripts() {
    let production = "fablive-assets|contosolive|datalive|rg-prod|stfabprdweu01|storeproduction|\
        deploy-PROD.sh|app.live.json|prj-p-assets|rg-crm-pro|canon-prod|products-prod|本番.sh";
    for name in production.split('|') {
        assert!(sounds_like_production(name), "{name}");
    }
    let ordinary = "reproduce.sh|reproduction.ps1|product-images|products|producer|delivery|\
        keepalive.sh|liveness|oliver-dev|rg-nonprod|stfabnonprod01|pre-prod|non_production|\
        app-pr-123|provision.sh|p95.sh";
    for name in ordinary.split('|') {
        assert!(!sounds_like_production(name), "{name}");
    }
}

/// The figures in docs/discovery.md.
#[test]
fn names_from_public_guides() {
    let (mut right, mut unclassified, mut too_strict) = (0, 0, 0);
    let lines = include_str!("guides.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (label, names) = line.split_once('|').unwrap();
        for name in names.split('|') {
            let found = classify(&[Sign::name(name)]);
            if found.stage.label().eq_ignore_ascii_case(label) {
                right += 1;
            } else if found.stage == Unclassified {
                unclassified += 1;
            } else {
                assert_eq!((found.stage, found.check), (Prod, true), "{name}");
                too_strict += 1;
            }
        }
    }
    assert_eq!((right, unclassified, too_strict), (47, 14, 3));
}
