use super::*;

#[tokio::test]
async fn a_command_that_an_alias_replaces_is_not_run() {
    let cases = [
        ("[toplevel]\nwhoami = sts get-caller-identity\n[command s3]\nsts = !x", 3),
        ("[command  iam]\nList-Account-Aliases = !x", 2),
        ("[toplevel]\niam = !x", 2),
        ("[toplevel]\nsts =\n  !x", 0),
        ("[DEFAULT]\nget-caller-identity = !x\n[command sts]", 0),
        ("damaged", 0),
    ];
    for (aliases, calls) in cases {
        let opened = FakeAws::new().file(".aws/cli/alias", aliases).open();
        assert_eq!(opened.listing().await.is_ok(), calls > 0, "{aliases}");
        assert_eq!(opened.calls_with("").len(), calls, "{aliases}");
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
        let failure = FakeAws::new().fails("sts ", stderr).open().listing().await.unwrap_err();
        assert!(format!("{failure:?}").starts_with(start), "{failure:?}");
    }
    let stranger = FakeAws::new().is("arn:aws:iam::999999999999:root").open();
    assert_eq!(stranger.listing().await.unwrap_err(), Failure::Garbled);
    assert_eq!(stranger.runner.surprises().len(), 1);
}
