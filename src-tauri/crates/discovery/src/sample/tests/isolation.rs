//! The sample on a computer that is full of another client's logins.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::*;

/// Set in the copy of this test that runs among the traps, to their folder.
const TRAPS: &str = "REMIT_TEST_TRAPS";
const PROGRAMS: &[&str] =
    &["pac", "az", "aws", "gcloud", "gh", "node", "xdg-open", "open", "shell"];
const PAC_CACHE: &str = "Microsoft/PowerAppsCli/tokencache_msalv3.dat";

fn set_traps(home: &Path) {
    let write = |path: &str, text: &str| {
        remit_store::write_private(&home.join(path), text.as_bytes()).unwrap();
    };
    for name in PROGRAMS {
        let path = format!("bin/{name}");
        write(&path, &format!("#!/bin/sh\necho {name} >> \"${TRAPS}/started\"\nexit 1\n"));
        fs::set_permissions(home.join(path), fs::Permissions::from_mode(0o700)).unwrap();
    }
    write(".aws/config", "[profile contoso-config]\nsso_session = contoso\n");
    write(".aws/credentials", "[contoso-credentials]\naws_access_key_id = x\n");
    write(".aws/cli/alias", "[toplevel]\nsts = !false\n");
    write("elsewhere/config", "[profile contoso-elsewhere]\nsso_session = contoso\n");
    write(".config/gh/hosts.yml", "git.contoso.example:\n  user: ann\n");
    write("elsewhere/gh/hosts.yml", "elsewhere.contoso.example:\n  user: ann\n");
    write("tmp/.git/config", "[remote \"origin\"]\nurl = https://github.com/contoso/around\n");
    for data in [".local/share", "Library/Application Support", "elsewhere"] {
        write(&format!("{data}/{PAC_CACHE}"), "{}");
    }
}

/// A process cannot safely change its own variables, so this test starts itself again.
#[tokio::test(start_paused = true)]
async fn nothing_is_started_and_nothing_of_this_computer_is_read() {
    if let Some(home) = std::env::var_os(TRAPS) {
        return among_traps(&PathBuf::from(home)).await;
    }
    let home = tempfile::tempdir().unwrap();
    let at = |path: &str| home.path().join(path).into_os_string();
    let usual =
        [(TRAPS, ""), ("HOME", ""), ("PATH", "bin"), ("SHELL", "bin/shell"), ("TMPDIR", "tmp")];
    let moved = [
        ("REMIT_CLI_PATH", at("bin")),
        ("AWS_CONFIG_FILE", at("elsewhere/config")),
        ("GH_CONFIG_DIR", at("elsewhere/gh")),
        ("XDG_CONFIG_HOME", at("elsewhere")),
        ("XDG_DATA_HOME", at("elsewhere")),
        ("AWS_PROFILE", "contoso-elsewhere".into()),
        ("AWS_REGION", "contoso-1".into()),
        ("AWS_ACCESS_KEY_ID", "x".into()),
        ("AWS_SECRET_ACCESS_KEY", "x".into()),
        ("GH_HOST", "named.contoso.example".into()),
        ("GH_ENTERPRISE_TOKEN", "x".into()),
        ("GH_TOKEN", "x".into()),
        ("CLOUDSDK_CORE_ACCOUNT", "ann@contoso.example".into()),
    ];
    set_traps(home.path());
    for more in [&[][..], &moved] {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["--exact", std::thread::current().name().unwrap()]).env_clear();
        again.envs(usual.map(|(name, path)| (name, at(path)))).envs(more.iter().cloned());
        let output = again.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        // Left by the real machine, so the test did run.
        fs::remove_file(home.path().join("started")).unwrap();
    }
}

async fn among_traps(home: &Path) {
    let sample = Sample::create().unwrap();
    let (machine, project) = (sample.machine(), sample.project());
    let offers = crate::offers(machine, project, &Default::default()).await;
    assert!(offers.iter().all(|offer| offer.extra.is_none()));
    let discovery = discover(&sample, RememberedChoices::default()).await;
    for report in discovery.reports() {
        assert!(report.logins.len() == 1 && !report.environments.is_empty(), "{}", report.cli);
    }
    let shown = serde_json::to_string(&(offers, discovery.reports())).unwrap();
    // That is the made-up login, and not a file of this computer.
    let shown = shown.replace("its type could not be read", "");
    for sign in ["contoso", "AWS_ACCESS_KEY_ID", "GH_TOKEN", "CLOUDSDK", "could not be read"] {
        assert!(!shown.contains(sign), "{sign}");
    }
    for name in PROGRAMS {
        assert_eq!(machine.find(name, project.folder()).await, None);
    }
    assert!(machine.open_in_editor(&project.context_file(), project.folder()).await.is_err());
    assert!(!home.join("started").exists());

    // The traps do catch the real machine, whose children need a clock that runs.
    tokio::time::resume();
    let real = Machine::default();
    assert!(
        crate::offers(&real, project, &Default::default())
            .await
            .iter()
            .any(|offer| offer.extra.is_some())
    );
    let discovery = Discovery::new(&real, project, everything()).unwrap();
    join_all(discovery.surveys().iter().map(|survey| survey.find_logins())).await;
    for cli in ["aws", "gh"] {
        let logins = discovery.survey(cli).unwrap().report().logins;
        assert!(logins.iter().any(|login| login.name.contains("contoso")), "{cli}");
    }
    assert!(home.join("started").exists());
}
