//! aws's config, credentials and alias files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::ini::{self, Section};

pub const CONFIG: File = File { name: "config", variable: "AWS_CONFIG_FILE" };
pub const CREDENTIALS: File = File { name: "credentials", variable: "AWS_SHARED_CREDENTIALS_FILE" };
/// Below the home folder. No variable moves it.
pub const ALIAS_FILE: &str = ".aws/cli/alias";

#[derive(Clone, Copy)]
pub struct File {
    pub name: &'static str,
    /// Holds its path, if that is not the usual one.
    pub variable: &'static str,
}

impl File {
    pub fn usual_path(self, home: &Path) -> PathBuf {
        home.join(".aws").join(self.name)
    }
}

/// The config file's profiles by name, with the values of the `wanted` settings only. `None` if aws
/// would refuse the file.
pub fn profiles(config: &str, wanted: &[&str]) -> Option<BTreeMap<String, Section>> {
    let mut profiles = BTreeMap::<String, Section>::new();
    for (header, settings) in ini::parse(config, wanted)? {
        if let Some(name) = profile_name(&header) {
            profiles.entry(name).or_default().extend(settings);
        }
    }
    Some(profiles)
}

/// Whether the alias file puts a shell command in the place of a service, or of a service's
/// operation. aws has no switch against that. `None` if aws would refuse the file.
pub fn is_aliased(aliases: &str, command: &[&str]) -> Option<bool> {
    let replaces = |(header, names): &(String, Section)| match (
        &header.split_whitespace().collect::<Vec<_>>()[..],
        command,
    ) {
        (["toplevel"], [service, ..]) => names.contains_key(*service),
        (["command", aliased], [service, operation, ..]) => {
            aliased == service && names.contains_key(*operation)
        }
        _ => false,
    };
    Some(ini::parse(aliases, &[])?.iter().any(replaces))
}

/// `profile 'prod admin'` gives `prod admin`.
fn profile_name(header: &str) -> Option<String> {
    if header == "default" {
        return Some(header.to_owned());
    }
    // To shlex, but not to aws, a `#` starts a comment.
    let words = shlex::split(&header.replace(" #", r" \#"))?;
    let [kind, name] = <[String; 2]>::try_from(words).ok()?;
    kind.starts_with("profile").then_some(name)
}
