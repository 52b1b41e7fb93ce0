//! Where gh keeps `config.yml` and `hosts.yml`.

use std::path::PathBuf;

use crate::Variables;

/// `path_in` gives the path that a variable holds, unless that is unset or empty.
pub fn config_folder(path_in: impl Fn(&str) -> Option<PathBuf>) -> Option<PathBuf> {
    let below = |variable, folder| Some(path_in(variable)?.join(folder));
    below("GH_CONFIG_DIR", "")
        .or_else(|| below("XDG_CONFIG_HOME", "gh"))
        .or_else(|| below("AppData", "GitHub CLI").filter(|_| cfg!(windows)))
        .or_else(|| below(Variables::HOME, ".config/gh"))
}
