//! Undoing what an AppImage's launcher does to the environment.
//!
//! It points PATH, LD_LIBRARY_PATH, PYTHONHOME and many more into the image, whose libraries suit
//! only Remit. Python, for one, does not start with them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// A child would take these to be about itself.
const ABOUT_THE_IMAGE: &[&str] = &["APPIMAGE", "ARGV0", "OWD"];
/// Set over whatever the user had.
const FORCED: &[(&str, &str)] = &[
    ("GDK_BACKEND", "x11"),
    ("GTK_THEME", "Adwaita:light"),
    ("GTK_THEME", "Adwaita:dark"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

/// The variables that a child must not inherit as they are; `None` removes one.
pub(super) fn corrections() -> Vec<(OsString, Option<OsString>)> {
    let Some(image) = image() else { return Vec::new() };
    let correct = |(name, value): (OsString, OsString)| {
        let own = without(&image, &name, &value);
        (own.as_ref() != Some(&value)).then_some((name, own))
    };
    env::vars_os().filter_map(correct).collect()
}

/// A variable as it was before the launcher ran.
pub(super) fn users_own(name: &str) -> Option<OsString> {
    let value = env::var_os(name)?;
    match image() {
        Some(image) => without(&image, name.as_ref(), &value),
        None => Some(value),
    }
}

/// Where it is mounted or unpacked. Other programs use the name APPDIR too.
fn image() -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os("APPDIR")?);
    let is_image = env::var_os("APPIMAGE").is_some() || folder.join("AppRun").exists();
    (is_image && folder.is_absolute() && folder.parent().is_some()).then_some(folder)
}

/// A variable's value without what the launcher put in it. `None` if nothing is left.
fn without(image: &Path, name: &OsStr, value: &OsStr) -> Option<OsString> {
    if ABOUT_THE_IMAGE.iter().any(|&about| name == about)
        || FORCED.iter().any(|&forced| name == forced.0 && value == forced.1)
    {
        return None;
    }
    let (inside, mut own): (Vec<_>, Vec<_>) =
        env::split_paths(value).partition(|entry| entry.starts_with(image));
    if inside.is_empty() {
        return Some(value.to_owned());
    }
    // Left where the user had no value. It would stand for the working directory.
    own.retain(|entry| !entry.as_os_str().is_empty());
    env::join_paths(own).ok().filter(|own| !own.is_empty())
}
