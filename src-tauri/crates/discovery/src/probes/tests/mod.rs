//! What must hold for every CLI, and the stand-in that each one's own tests use.

pub(super) mod fake;
mod manual;

use std::path::Path;

use super::*;

#[test]
fn every_folder_has_the_same_files() {
    let steps = ["logins.rs", "environments.rs", "roles.rs"];
    for Cli { program, .. } in CLIS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/probes").join(program.name);
        let own = ["calls.rs", "commands.rs"].iter().chain(&steps);
        let tests = steps.iter().map(|file| folder.join("tests").join(file));
        for file in own.map(|file| folder.join(file)).chain(tests) {
            assert!(file.is_file(), "{} is missing", file.display());
        }
    }
}
