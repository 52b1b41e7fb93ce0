use super::*;

#[tokio::test]
async fn hosts_come_from_settings_and_variables_and_never_from_a_remote() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hosts.yml"), "ghe.example:\n  user: ann\n--bad:\n").unwrap();
    let gh = Gh::of(&PROBE)
        .variable("GH_CONFIG_DIR", folder.path())
        .variable("GH_HOST", "Fab.GHE.com")
        .variable("GH_TOKEN", "set")
        .remotes(&["stranger.example:a/b"]);
    let logins = gh.open().logins().await.unwrap();
    let found: Vec<_> = logins.iter().map(|it| (it.name.as_str(), it.unusable.is_none())).collect();
    assert_eq!(
        found,
        [("--bad", false), ("fab.ghe.com", true), ("ghe.example", true), ("github.com", true)]
    );
    assert_noted(
        &Gh::holding([]).variable("GITHUB_TOKEN", "set").open().listing().await.unwrap(),
        "in GITHUB_TOKEN",
    );
}

#[tokio::test]
async fn without_settings_gh_is_asked_for_its_hosts() {
    let status = |json: Value| Gh::of(&PROBE).prints("--json hosts", json).open();
    let found = status(json!({ "hosts": { "github.com": [{ "state": "error" }] } })).logins().await;
    assert_eq!(found.unwrap()[0].name, "github.com");
    assert_eq!(status(json!({ "hosts": {} })).logins().await.unwrap_err(), Failure::SignedOut);
    let old = Gh::of(&PROBE).fails("--json hosts", "unknown flag: --json").open();
    assert_eq!(old.logins().await.unwrap_err(), Failure::SignedOut);
}
