//! aws's own files and variables. Asking aws instead could start a profile's program.

use std::collections::BTreeMap;
use std::path::PathBuf;

use remit_process::{Failure, Shape};
use remit_store::Variables;
use remit_store::cli_config::aws::profile_name;
use remit_store::cli_config::ini;
use remit_store::cli_config::ini::Section;

const LARGEST_FILE: usize = 16 * 1024 * 1024;
/// Of every other setting, only its presence is kept.
const KEPT: &[&str] = &["region", "role_arn", "source_profile", "sso_session", "sso_start_url"];

pub(super) struct Settings<'a>(pub &'a Variables);

impl Settings<'_> {
    /// The first of these that is set.
    pub(super) fn variable(&self, names: &[&str]) -> Option<String> {
        let value = names.iter().find_map(|name| self.0.non_empty(name))?;
        Some(value.to_string_lossy().into_owned())
    }

    pub(super) fn has_keys_in_environment(&self) -> bool {
        let is_set = |name| self.variable(&[name]).is_some();
        is_set("AWS_ACCESS_KEY_ID") && is_set("AWS_SECRET_ACCESS_KEY")
    }

    /// From both files. Any setting may be in either, and the credentials file wins.
    pub(super) fn profiles(&self) -> Result<BTreeMap<String, Section>, Failure> {
        let config = read(self.path("AWS_CONFIG_FILE", "config")?, "config")?;
        let credentials =
            read(self.path("AWS_SHARED_CREDENTIALS_FILE", "credentials")?, "credentials")?;
        let configured =
            config.into_iter().filter_map(|(header, keys)| Some((profile_name(&header)?, keys)));
        let mut profiles = BTreeMap::<String, Section>::new();
        for (name, keys) in configured.chain(credentials) {
            profiles.entry(name).or_default().extend(keys);
        }
        Ok(profiles)
    }

    /// An alias can put any shell command in a built-in's place, and aws has no switch against it.
    pub(super) fn ensure_not_aliased(&self, shape: &Shape) -> Result<(), Failure> {
        let mut words = shape.template.split(' ');
        let (service, operation) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
        let aliases = read(self.home().map(|home| home.join(".aws/cli/alias")), "alias")?;
        let replaces = |(header, names): &(String, Section)| {
            let words: Vec<&str> = header.split_whitespace().collect();
            (words == ["toplevel"] && names.contains_key(service))
                || (words == ["command", service] && names.contains_key(operation))
        };
        if aliases.iter().any(replaces) {
            return Err(Failure::Other(format!(
                "An alias in ~/.aws/cli/alias replaces “aws {service} {operation}”, so Remit did not run it. Rename the alias."
            )));
        }
        Ok(())
    }

    /// As Python finds it.
    fn home(&self) -> Option<PathBuf> {
        self.0.get(Variables::HOME).map(PathBuf::from).or_else(|| self.0.home())
    }

    fn path(&self, variable: &str, usual: &str) -> Result<Option<PathBuf>, Failure> {
        let path = PathBuf::from(self.0.get(variable).unwrap_or(format!("~/.aws/{usual}").into()));
        // aws expands variables and runs in another folder, so it could read a different file.
        let is_literal = !path.to_string_lossy().contains(['$', '%']);
        match path.strip_prefix("~") {
            _ if path.as_os_str().is_empty() => Ok(None),
            Ok(below) if is_literal => Ok(self.home().map(|home| home.join(below))),
            Err(_) if is_literal && path.is_absolute() => Ok(Some(path)),
            _ => Err(Failure::Other(format!("{variable} must be a full path."))),
        }
    }
}

fn read(path: Option<PathBuf>, which: &str) -> Result<Vec<(String, Section)>, Failure> {
    let unreadable = || Failure::Other(format!("aws’s {which} file could not be read."));
    // aws ignores anything but a plain file.
    let Some(path) = path.filter(|path| path.is_file() || !path.exists()) else {
        return Ok(Vec::new());
    };
    let bytes = remit_store::read_bytes(&path, LARGEST_FILE).map_err(|_| unreadable())?;
    ini::parse(&String::from_utf8_lossy(&bytes.unwrap_or_default()), KEPT).ok_or_else(unreadable)
}
