//! What must hold for every CLI, and the stand-in that each one's own tests use.

pub(super) mod fake;
mod manual;

use std::path::Path;

use super::*;
use crate::posture::CatalogueAction;

/// Users' files hold these labels. Lines may be added to a snapshot, never changed.
#[test]
fn the_catalogue() {
    for Cli { program, platform, .. } in CLIS {
        let line = |known: &CatalogueAction| {
            format!("{} | {} | writes: {}", known.id, known.label, known.writes)
        };
        let lines = Vec::from_iter(platform.catalogue.iter().map(line));
        let folder = format!("../{}", program.name);
        insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!("catalogue", lines.join("\n"));
        });
    }
}

#[test]
fn every_catalogue_has_the_common_actions_and_examples() {
    for platform in platforms() {
        for shared in Platform::OTHER.catalogue {
            assert_eq!(
                platform.by_id(shared.id).map(|known| known.action()),
                Some(shared.action())
            );
        }
        assert!(
            platform
                .catalogue
                .iter()
                .all(|known| !known.example.is_empty() && !known.label.contains(','))
        );
    }
}

#[test]
fn every_folder_has_the_same_files() {
    let steps = ["logins.rs", "environments.rs", "roles.rs"];
    for Cli { program, .. } in CLIS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/probes").join(program.name);
        let own = ["calls.rs", "catalogue.rs", "commands.rs"].iter().chain(&steps);
        let tests = steps.iter().map(|file| folder.join("tests").join(file));
        for file in own.map(|file| folder.join(file)).chain(tests) {
            assert!(file.is_file(), "{} is missing", file.display());
        }
    }
}
