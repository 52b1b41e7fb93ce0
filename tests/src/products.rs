//! Where the programs and installers under test are.

use std::env;
use std::path::PathBuf;

/// `REMIT_PROFILE=release` lets a debug build of the tests run a release build of Remit.
fn profile_folder() -> PathBuf {
    let test = env::current_exe().expect("the test's own path");
    let own = test.ancestors().nth(2).expect("target/<profile>/deps");
    env::var_os("REMIT_PROFILE").map_or(own.to_owned(), |profile| own.with_file_name(profile))
}

/// One of the workspace's binaries, which `scripts/test` builds first.
pub fn built(name: &str) -> PathBuf {
    let binary = profile_folder().join(name);
    assert!(binary.exists(), "{} is missing: run scripts/test", binary.display());
    binary
}

/// The one that `scripts/package` built last.
pub fn installer(extension: &str) -> PathBuf {
    let files = profile_folder().join("installers").read_dir().into_iter().flatten();
    let mut files = files.map(|entry| entry.expect("a file").path());
    files
        .find(|file| file.extension().is_some_and(|it| it == extension))
        .unwrap_or_else(|| panic!("there is no {extension}: run scripts/package"))
}
