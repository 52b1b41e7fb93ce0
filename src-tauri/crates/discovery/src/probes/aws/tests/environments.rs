use remit_model::{Stage, classify};

use super::*;

#[tokio::test]
async fn an_alias_settles_the_stage_and_a_profiles_name_does_not() {
    let cases = [
        ("work", Some(vec!["fab-dev"]), "fab-dev", Stage::Dev, false),
        ("dev", Some(vec![]), ACCOUNT, Stage::Dev, true),
        ("dev", Some(vec!["fab-prod"]), "fab-prod", Stage::Prod, false),
        ("prod", Some(vec!["fab-dev"]), "fab-dev", Stage::Prod, false),
        ("work", Some(vec!["-a\n\"b\" | 本番"]), "-a \"b\" | 本番", Stage::Prod, false),
        ("dev", None, ACCOUNT, Stage::Dev, true),
    ];
    for (profile, aliases, name, stage, needs_a_look) in cases {
        let aws = FakeAws::new().file(".aws/config", &format!("[profile {profile}]"));
        let aws = aws.prints("list-account-aliases", json!({ "AccountAliases": aliases }));
        let account = aws.open().listing().await.unwrap().environments.remove(0);
        let classification = classify(&account.signs);
        assert_eq!(
            (&*account.name, classification.stage, classification.check),
            (name, stage, needs_a_look)
        );
        assert_eq!(classification.reason.contains("could not be read"), aliases.is_none());
    }
}

#[tokio::test]
async fn the_accounts_name_stands_in_for_an_alias() {
    // The account's name, its aliases unless they are refused, and what comes of them.
    let cases = [
        ("Orders Dev", None, "Orders Dev", Stage::Dev, false),
        ("Orders Production", None, "Orders Production", Stage::Prod, false),
        ("Orders Dev", Some(vec![]), "Orders Dev", Stage::Dev, false),
        ("Orders Production", Some(vec!["fab-dev"]), "fab-dev", Stage::Prod, false),
        ("ann@fabrikam.example", None, ACCOUNT, Stage::Unclassified, false),
    ];
    for (account_name, aliases, name, stage, needs_a_look) in cases {
        let answer = json!({ "AccountId": ACCOUNT, "AccountName": account_name });
        let aws = FakeAws::new().prints("get-account-information", answer);
        let aws = match aliases {
            Some(aliases) => {
                aws.prints("list-account-aliases", json!({ "AccountAliases": aliases }))
            }
            None => aws.fails("list-account-aliases", DENIED),
        };
        let account = aws.open().listing().await.unwrap().environments.remove(0);
        let classification = classify(&account.signs);
        assert_eq!(
            (&*account.name, classification.stage, classification.check),
            (name, stage, needs_a_look)
        );
    }
}
