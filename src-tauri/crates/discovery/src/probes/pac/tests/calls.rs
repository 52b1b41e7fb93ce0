use super::*;

#[tokio::test]
async fn an_error_on_stdout_keeps_its_words_and_nothing_around_them() {
    let banner = "Microsoft PowerPlatform CLI\nVersion: 2.13.1\n\n";
    let cases = [
        (
            "Connected to...Error: AADSTS700082: It expired.".to_owned(),
            Failure::Expired("Error: AADSTS700082: It expired.".into()),
        ),
        (
            "Error: Failed to connect to Dataverse\n\nReason AADSTS70043: Too old.".into(),
            Failure::Expired("AADSTS70043: Too old.".into()),
        ),
        (
            format!("{banner}Erreur : No such host\nis known.\nUsage: pac env list"),
            Failure::Offline("Erreur : No such host is known.".into()),
        ),
    ];
    for (printed, expected) in cases {
        assert_eq!(pac(&[("env list --json", &printed)]).listing().await.err(), Some(expected));
    }
}

#[tokio::test]
async fn a_token_in_an_error_is_masked() {
    let token = jwt(&json!({ "tid": TENANT, "oid": OBJECT }));
    let pac = pac(&[("admin list --json", &format!("Error: Forbidden for {token}"))]);
    let note = pac.listing().await.unwrap().notes.remove(0);
    assert!(note.contains("Error: Forbidden for") && !note.contains(&token[..30]), "{note}");
}

#[tokio::test(start_paused = true)]
async fn throttling_is_retried_twice() {
    for (refusals, is_listed) in [(2, true), (3, false)] {
        let left = Mutex::new(0..refusals);
        let reply = move || match lock(&left).next() {
            Some(_) => fails(0, "Error: (429) Too Many Requests"),
            None => prints("[]"),
        };
        let pac = Pac::new().on("env list --json", reply).open();
        assert_eq!(pac.listing().await.is_ok(), is_listed);
    }
}

#[tokio::test]
async fn surprising_output_reaches_the_diagnostics_without_its_words() {
    let pac = pac(&[("admin list --json", r#"[{"Fabrikam": 1}]"#)]);
    assert_eq!(pac.listing().await.unwrap().notes.len(), 1);
    assert_eq!(pac.runner.surprises(), ["Read environments’ types\n  out| [{\"xxxxxxxx\": 9}]\n"]);
}
