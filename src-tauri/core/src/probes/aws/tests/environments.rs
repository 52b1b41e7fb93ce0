use super::*;
use crate::policy::classify;
use crate::posture::Stage;

#[tokio::test]
async fn an_alias_settles_the_stage_and_a_profiles_name_does_not() {
    let cases = [
        ("work", Some(vec!["fab-dev"]), "fab-dev", Stage::Dev, false),
        ("dev", Some(vec![]), ACCOUNT, Stage::Dev, true),
        ("dev", Some(vec!["fab-prod"]), "fab-prod", Stage::Prod, false),
        ("prod", Some(vec!["fab-dev"]), "fab-dev", Stage::Prod, false),
        ("work", Some(vec!["-a\n\"b\" | 本番"]), "-a \"b\" | 本番", Stage::Unclassified, false),
        ("dev", None, ACCOUNT, Stage::Dev, true),
    ];
    for (profile, aliases, name, stage, needs_a_look) in cases {
        let aws = FakeAws::new().file(".aws/config", &format!("[profile {profile}]"));
        let aws = aws.prints("list-account-aliases", json!({ "AccountAliases": aliases }));
        let account = aws.open().listing().await.unwrap().environments.remove(0);
        let verdict = classify(&account.signs);
        assert_eq!((&*account.name, verdict.stage, verdict.check), (name, stage, needs_a_look));
        assert_eq!(verdict.reason.contains("could not be read"), aliases.is_none());
    }
}
