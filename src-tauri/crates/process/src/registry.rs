//! The PATH that a program started now would get. Remit's own is as old as Remit's start.

use std::env;
use std::ffi::OsString;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use winreg::{HKCU, HKLM, RegKey};

const OF_THE_COMPUTER: &str = r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment";
const OF_THE_USER: &str = "Environment";

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("%([^%;]+)%").expect("valid pattern"));

pub(super) fn paths() -> impl Iterator<Item = OsString> {
    let keys = [HKLM.open_subkey(OF_THE_COMPUTER), HKCU.open_subkey(OF_THE_USER)];
    keys.into_iter().flatten().filter_map(|key| path_in(&key))
}

/// An installer may have added both a variable and an entry that names it.
pub(super) fn path_in(key: &RegKey) -> Option<OsString> {
    let expand = |found: &Captures| {
        let value = env::var(&found[1]).ok().or_else(|| key.get_value(&found[1]).ok());
        value.unwrap_or_else(|| found[0].to_owned())
    };
    let path: String = key.get_value("Path").ok()?;
    Some(VARIABLE.replace_all(&path, expand).into_owned().into())
}
