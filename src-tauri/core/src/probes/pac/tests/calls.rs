use super::*;

#[tokio::test]
async fn a_failure_holds_nothing_of_stdout_but_a_code() {
    let printed = "Connected to...Error: AADSTS700082: for robin";
    let failure = pac(&[("env list --json", printed)]).listing().await.err();
    assert_eq!(failure, Some(Failure::Expired("AADSTS700082".into())));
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
