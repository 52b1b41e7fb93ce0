use super::*;
use crate::policy::classify;
use crate::posture::Stage;

/// Each login's name, with `!` if it needs its own tick and `x` if it cannot be probed.
async fn marked(aws: Fake) -> Result<String, Failure> {
    let opened = aws.open();
    let mark = |login: &Login| match (&login.unusable, &login.caution) {
        (Some(_), _) => format!("{} x", login.name),
        (_, Some(_)) => format!("{} !", login.name),
        _ => login.name.clone(),
    };
    let logins = opened.probe.logins().await?;
    assert_eq!(opened.calls_with(""), [""; 0]);
    Ok(logins.iter().map(mark).collect::<Vec<_>>().join(", "))
}

#[tokio::test]
async fn profiles_that_start_a_program_or_need_a_code() {
    let cases = [
        ("[profile a]\n[default]\nregion = x\n[sso-session s]\n[b]", "[c]", "a, c"),
        ("[profile a]\nCredential_Process: x", "", "a !"),
        ("[profile 'a b']\n", "[a b]\ncredential_process = x", "a b !"),
        (
            "[profile a]\nsource_profile = b\n[profile b]\nsource_profile =\n  c",
            "[c]\ncredential_process=x",
            "a !, b !, c !",
        ),
        ("[DEFAULT]\ncredential_process = x\n[profile a]", "[b]", "a !, b"),
        ("[profile a]\nregion = x\n  [profile b]\ncredential_process = x", "", "a !"),
        ("[profile a]\n# credential_process = x\nsource_profile = a", "", "a"),
        (
            "[profile a]\nsource_profile = b\n[profile b]\nrole_arn = r\nmfa_serial = m",
            "",
            "a x, b x",
        ),
        ("[profile a]\nmfa_serial = m", "", "a"),
        ("", "[-a]\n[a&b]\n[a\"b]\n[a|b]\n[本番]", "-a x, a\"b x, a&b x, a|b x, 本番"),
    ];
    for (config, credentials, expected) in cases {
        let aws = Fake::new().file("config", config).file("credentials", credentials);
        assert_eq!(marked(aws).await.unwrap(), expected, "{config}");
    }
}

#[tokio::test]
async fn where_the_files_are_and_when_they_are_no_use() {
    let moved = |path| Fake::new().file("other", "[profile b]").variable("AWS_CONFIG_FILE", path);
    assert_eq!(marked(moved("~/.aws/other")).await.unwrap(), "b");
    assert_eq!(marked(moved("~/missing")).await, Err(Failure::SignedOut));
    for path in ["other", "~/$CLIENT/config"] {
        let failure = marked(moved(path)).await.unwrap_err();
        assert_eq!(failure.detail(), Some("AWS_CONFIG_FILE must be a full path."));
    }
    let failure = marked(Fake::new().file("credentials", "private words")).await.unwrap_err();
    assert_eq!(failure.detail(), Some("aws’s credentials file could not be read."));
}

#[tokio::test]
async fn keys_in_the_environment_are_a_login_without_a_profile() {
    let id_only = || Fake::new().variable("AWS_ACCESS_KEY_ID", "id");
    let both = || id_only().variable("AWS_SECRET_ACCESS_KEY", "key");
    assert_eq!(marked(id_only()).await.unwrap(), "work");
    assert_eq!(marked(both()).await.unwrap(), "AWS_ACCESS_KEY_ID, work");
    let opened = both().open();
    assert!(opened.listing().await.unwrap().environments[0].active);
    assert_eq!(opened.calls_with("--profile"), [""; 0]);
}

#[tokio::test]
async fn a_command_that_an_alias_replaces_is_not_run() {
    let cases = [
        ("[toplevel]\nwhoami = sts get-caller-identity\n[command s3]\nsts = !x", 2),
        ("[command  iam]\nList-Account-Aliases = !x", 1),
        ("[toplevel]\niam = !x", 1),
        ("[toplevel]\nsts =\n  !x", 0),
        ("[DEFAULT]\nget-caller-identity = !x\n[command sts]", 0),
        ("damaged", 0),
    ];
    for (aliases, calls) in cases {
        let opened = Fake::new().file("cli/alias", aliases).open();
        assert_eq!(opened.listing().await.is_ok(), calls > 0, "{aliases}");
        assert_eq!(opened.calls_with("").len(), calls, "{aliases}");
    }
}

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
        let aws = Fake::new().file("config", &format!("[profile {profile}]"));
        let aws = aws.prints("list-account-aliases", json!({ "AccountAliases": aliases }));
        let account = aws.open().listing().await.unwrap().environments.remove(0);
        let verdict = classify(&account.signs);
        assert_eq!((&*account.name, verdict.stage, verdict.check), (name, stage, needs_a_look));
        assert_eq!(verdict.reason.contains("could not be read"), aliases.is_none());
    }
}

#[tokio::test]
async fn errors_in_both_forms() {
    let cases = [
        (r#"{"Code": "NoCredentials", "Message": "Unable"}"#, "SignedOut"),
        (
            "{\n  \"Code\": \"ExpiredToken\",\n  \"Message\": \"old\"\n}",
            "Expired(\"(ExpiredToken) old",
        ),
        ("\nAn error occurred (ExpiredToken) when calling", "Expired"),
        ("The SSO session associated with this profile has expired", "Expired"),
        ("aws: [ERROR]: An error occurred (ForbiddenException)", "Refused(\"An error"),
        ("Read timeout on endpoint URL", "Offline"),
        ("Error when retrieving credentials from custom-process: private", "Other(\"The profile’s"),
        ("Unknown options: --cli-connect-timeout", "Other(\"Unknown options"),
    ];
    for (stderr, start) in cases {
        let failure = Fake::new().fails("sts ", stderr).open().listing().await.unwrap_err();
        assert!(format!("{failure:?}").starts_with(start), "{failure:?}");
    }
    let stranger = Fake::new().is("arn:aws:iam::999999999999:root").open();
    assert_eq!(stranger.listing().await.unwrap_err(), Failure::Garbled);
    assert_eq!(stranger.probe.runner.surprises().len(), 1);
}
