//! gh's own files and variables. Of `hosts.yml`, which may hold tokens, only names are kept.

use std::collections::BTreeMap;
use std::path::PathBuf;

use remit_process::Failure;
use remit_store::Variables;
use remit_store::cli_config::gh::config_folder;
use serde::Deserialize;

const LARGEST_SETTINGS: usize = 2 * 1024 * 1024;

/// Each host, with its active user if that is known.
pub(super) type Hosts = BTreeMap<String, Option<String>>;

pub(super) struct GhSettings<'a>(pub &'a Variables);

impl GhSettings<'_> {
    pub(super) fn hosts(&self) -> Result<Hosts, Failure> {
        let unreadable =
            || Failure::Other("gh’s settings file, hosts.yml, could not be read.".to_owned());
        let bytes = match config_folder(|name| self.0.non_empty(name).map(PathBuf::from)) {
            Some(folder) => remit_store::read_bytes(&folder.join("hosts.yml"), LARGEST_SETTINGS)
                .map_err(|_| unreadable())?,
            None => None,
        };
        let mut hosts = parse(&bytes.unwrap_or_default()).ok_or_else(unreadable)?;
        let named = self.0.non_empty("GH_HOST").map(|host| host.to_string_lossy().to_lowercase());
        for host in named.into_iter().chain(["github.com".to_owned()]) {
            if self.token_variable(&host).is_some() {
                hosts.insert(host, None);
            }
        }
        Ok(hosts)
    }

    /// The variable whose token gh uses for this host in place of the stored login.
    pub(super) fn token_variable(&self, host: &str) -> Option<&'static str> {
        let is_cloud = host == "github.com" || host.ends_with(".ghe.com");
        let names = if is_cloud {
            ["GH_TOKEN", "GITHUB_TOKEN"]
        } else {
            ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"]
        };
        names.into_iter().find(|name| self.0.non_empty(name).is_some())
    }
}

fn parse(yaml: &[u8]) -> Option<Hosts> {
    #[derive(Deserialize)]
    struct Host {
        user: Option<String>,
    }
    let hosts: Option<BTreeMap<String, Option<Host>>> = serde_saphyr::from_slice(yaml).ok()?;
    let hosts = hosts.into_iter().flatten();
    Some(hosts.map(|(name, host)| (name.to_lowercase(), host.and_then(|host| host.user))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_names_and_users_only() {
        let yaml = b"GitHub.com:\n  users:\n    ann:\n    old: {}\n  user: ann\nghe.example:\n7.example:\n  user: 1234\n";
        let expected =
            [("7.example", Some("1234")), ("ghe.example", None), ("github.com", Some("ann"))];
        let hosts = parse(yaml).unwrap();
        assert!(hosts.iter().map(|(host, user)| (host.as_str(), user.as_deref())).eq(expected));
        assert_eq!(parse(b""), Some(Hosts::new()));
        assert_eq!(parse(b"{}\n"), Some(Hosts::new()));
        assert_eq!(parse(b"- a list"), None);
    }
}
