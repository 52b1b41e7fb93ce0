//! Where the programs and installers under test are.

use std::env;
use std::path::PathBuf;

fn own_profile() -> PathBuf {
    let test = env::current_exe().expect("the test's own path");
    test.ancestors().nth(2).expect("target/<profile>/deps").to_owned()
}

/// One of the workspace's binaries, which `scripts/test` builds first. `REMIT_PROFILE` lets a debug
/// build of the tests run another build of Remit.
pub fn built(name: &str) -> PathBuf {
    let own = own_profile();
    let folder = env::var_os("REMIT_PROFILE").map_or(own.clone(), |it| own.with_file_name(it));
    let binary = folder.join(name);
    assert!(binary.exists(), "{} is missing: run scripts/test", binary.display());
    binary
}

/// The one that `scripts/package` built last.
pub fn installer(extension: &str) -> PathBuf {
    let files = own_profile().with_file_name("installers").read_dir().into_iter().flatten();
    let mut files = files.map(|entry| entry.expect("a file").path());
    files
        .find(|file| file.extension().is_some_and(|it| it == extension))
        .unwrap_or_else(|| panic!("there is no {extension}: run scripts/package"))
}
