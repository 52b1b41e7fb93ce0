//! What the name of a stack, a stage, an app or a folder says of its environment.

use std::path::Path;

use remit_model::{Sign, Stage, classify, is_one_of};
use remit_shell::UNKNOWN;

/// Settings whose value names a stage.
pub(super) const STAGE_SETTINGS: &str = "env|environment|stage|env_name|environment_name";

pub(super) fn sounds_like_dev_or_test(name: &str) -> bool {
    let stage = classify(&[Sign::Name { what: "", text: name.to_owned() }]).stage;
    !name.contains(UNKNOWN) && matches!(stage, Stage::Dev | Stage::Test)
}

/// The names along a path, below its project's folder. Terragrunt's users keep every environment
/// in a folder called `live`, so that one is left out of `live/dev/vpc`.
pub(super) fn names_in_path(path: &Path) -> Vec<String> {
    let is_project = |it: &Path| it.join(".ravenclaude").exists() || it.join(".git").exists();
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut names: Vec<String> = Vec::new();
    for part in path.ancestors().take_while(|it| !is_project(it)).filter_map(Path::file_name) {
        let name = part.to_string_lossy().into_owned();
        let holds_all = is_one_of("live|*-live|*_live", &name)
            && names.iter().any(|deeper| sounds_like_dev_or_test(deeper));
        if !holds_all {
            names.push(name);
        }
    }
    names
}
