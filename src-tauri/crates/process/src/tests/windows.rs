use std::fs;

use winreg::HKCU;

use super::Step::*;
use super::*;
use crate::{command, registry};

/// A folder with an awkward name, and files in it that are named like the tool.
fn installed(files: &[(&str, &str)]) -> (tempfile::TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("Jürgen Müller (x86) 本番");
    fs::create_dir(&folder).unwrap();
    for (ending, text) in files {
        fs::write(folder.join(format!("{}{ending}", TOOL.name)), text).unwrap();
    }
    (root, folder)
}

fn find(path: impl Into<std::ffi::OsString>) -> Result<PathBuf, Failure> {
    SearchPath::new(Some(path.into())).find(&TOOL, Path::new(r"C:\no project"))
}

/// <https://github.com/djc/gcp_auth/pull/113>
#[test]
fn finds_only_what_windows_can_start() {
    for (endings, expected) in [
        (&["", ".cmd", ".ps1"][..], Some("cmd")),
        (&["", ".bat"], Some("bat")),
        (&[".cmd", ".exe"], Some("exe")),
        (&["", ".js", ".vbs", ".ps1"], None),
    ] {
        let (_root, folder) =
            installed(&Vec::from_iter(endings.iter().map(|&ending| (ending, "#!/bin/sh\n"))));
        let expected = expected.map(|ending| folder.join(TOOL.name).with_extension(ending));
        assert_eq!(find(&folder).ok(), expected, "{endings:?}");
    }
}

#[tokio::test]
async fn a_cmd_launcher_gets_its_arguments_and_gives_its_exit_code() {
    let (_root, folder) = installed(&[(".cmd", "@echo off\r\necho %1 %2\r\nexit /b 3\r\n")]);
    let args = vec!["list".into(), "my profile".into()];
    let output = finish(ChildSpec { file: find(folder).unwrap(), args, ..job(&[]) }).await.unwrap();
    assert_eq!((output.exit, output.stdout.trim()), (Some(3), r#"list "my profile""#));
}

#[tokio::test]
async fn a_cmd_launcher_gets_an_ampersand_in_quotes() {
    let (_root, folder) = installed(&[(".cmd", "@echo off\r\necho %*\r\n")]);
    let args = vec!["--profile".into(), "R&D/Admin".into()];
    let output = finish(ChildSpec { file: find(folder).unwrap(), args, ..job(&[]) }).await.unwrap();
    assert_eq!(output.stdout.trim(), r#"--profile "R&D/Admin""#);
}

/// <https://github.com/ora-space/desktop/issues/31>
#[tokio::test(flavor = "multi_thread")]
async fn cancelling_a_cmd_launcher_ends_its_program() {
    let (root, folder) = installed(&[(".cmd", "@echo off\r\n\"%REMIT_TEST_ACTOR%\" %*\r\n")]);
    let (file, cancel) = (root.path().join("file"), CancellationToken::new());
    let mut job = job(&[Hold(file.clone())]);
    let actor = std::mem::replace(&mut job.file, find(folder).unwrap());
    job.env.push(("REMIT_TEST_ACTOR", Some(actor.into())));
    let running = tokio::spawn(child::run(job, cancel.clone()));
    wait_until_held(&file);

    cancel.cancel();

    assert_eq!(running.await.unwrap().err(), Some(Failure::Cancelled));
    assert_holder_ends(&file);
}

/// <https://github.com/block/buzz/issues/2490>
#[test]
fn every_command_asks_for_no_console_window() {
    let command = command::new(Path::new("any"));
    let flags = command.get_wrap::<process_wrap::tokio::CreationFlags>();
    assert_eq!(flags.map(|flags| flags.0), Some(0x0800_0000));
}

#[test]
fn reads_the_path_that_an_installer_left_in_the_registry() {
    let (_root, folder) = installed(&[(".cmd", "")]);
    let name = format!(r"Software\remit-test-{}", std::process::id());
    let (key, _) = HKCU.create_subkey(&name).unwrap();
    key.set_value("REMIT_TEST_HOME", &folder.as_os_str()).unwrap();
    key.set_value("Path", &r"%systemroot%\x;%REMIT_TEST_UNSET%\bin;%REMIT_TEST_HOME%").unwrap();
    let path = registry::path_in(&key);
    HKCU.delete_subkey(name).unwrap();

    let system = env::var("SystemRoot").unwrap();
    let expected = format!(r"{system}\x;%REMIT_TEST_UNSET%\bin;{}", folder.display());
    assert_eq!(path, Some(expected.clone().into()));
    assert!(find(expected).unwrap().starts_with(folder));
}

#[tokio::test]
async fn searches_the_registrys_path_though_its_own_is_older() {
    let mut job = job(&[PrintSearchPath]);
    job.env.extend([("PATH", Some(r"C:\old".into())), ("REMIT_CLI_PATH", None)]);
    let path = acted(&finish(job).await.unwrap().stdout).to_lowercase();
    assert!(path.starts_with(r"c:\old;") && path.contains(r"\system32;"), "{path}");
}
