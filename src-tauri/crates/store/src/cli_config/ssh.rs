//! The host that an alias in `~/.ssh/config` stands for. No key is opened, and no `Match exec` run.

use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use crate::read::settings_text;

/// With those that are included.
const MOST_FILES: usize = 64;

#[derive(Debug, PartialEq)]
pub struct Host {
    /// In lower case. The alias itself if nothing renames it.
    pub name: String,
    /// It is reached through another, so `localhost` would not be this computer.
    pub has_proxy: bool,
}

/// `file` is the one that `-F` names. `None` if the host depends on a condition that is not read.
pub fn resolve(alias: &str, home: &Path, file: Option<&Path>) -> Option<Host> {
    let mut search = Search { alias, home, name: None, has_proxy: false, files_left: MOST_FILES };
    search.read(file.unwrap_or(&home.join(".ssh/config")))?;
    let name = search.name.map_or(alias.to_owned(), |name| name.replace("%h", alias));
    Some(Host { name: name.to_lowercase(), has_proxy: search.has_proxy })
}

struct Search<'a> {
    alias: &'a str,
    home: &'a Path,
    name: Option<String>,
    has_proxy: bool,
    files_left: usize,
}

impl Search<'_> {
    /// As in ssh, the first value that applies wins.
    fn read(&mut self, file: &Path) -> Option<()> {
        self.files_left = self.files_left.checked_sub(1)?;
        // `None` under a `Match` that cannot be decided.
        let mut applies = Some(true);
        for line in settings_text(file).unwrap_or_default().lines() {
            let words = line.split([' ', '\t', '=', '"']).filter(|word| !word.is_empty());
            let words = Vec::from_iter(words.take_while(|word| !word.starts_with('#')));
            let Some((keyword, values)) = words.split_first() else { continue };
            match (keyword.to_lowercase().as_str(), values) {
                ("host", patterns) => applies = Some(self.is_among(patterns)),
                ("match", ["all"]) => applies = Some(true),
                ("match", ["host" | "originalhost", patterns, further @ ..]) => {
                    let fits = self.is_among(&Vec::from_iter(patterns.split(',')));
                    applies = (!fits || further.is_empty()).then_some(fits);
                }
                ("match", _) => applies = None,
                _ if applies == Some(false) => {}
                ("hostname", [name, ..]) if self.name.is_none() => {
                    applies?;
                    self.name = Some((*name).to_owned());
                }
                ("proxyjump" | "proxycommand", [value, ..]) => self.has_proxy |= *value != "none",
                ("include", patterns) => {
                    let name_before = self.name.clone();
                    for file in patterns.iter().flat_map(|it| included_files(it, self.home)) {
                        self.read(&file)?;
                    }
                    if self.name != name_before {
                        applies?;
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    fn is_among(&self, patterns: &[&str]) -> bool {
        let fits = |pattern: &str| WildMatch::new(pattern).matches(self.alias);
        patterns.iter().any(|pattern| fits(pattern))
            && !patterns.iter().any(|pattern| pattern.strip_prefix('!').is_some_and(fits))
    }
}

/// Only the file's own name may hold a wildcard. A pattern as wide as `*` may take in keys, which
/// are told by their names.
fn included_files(pattern: &str, home: &Path) -> Vec<PathBuf> {
    let path = match pattern.strip_prefix("~/") {
        Some(below_home) => home.join(below_home),
        None => home.join(".ssh").join(pattern),
    };
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !name(&path).contains(['*', '?']) {
        return vec![path];
    }
    let wanted = WildMatch::new(&name(&path));
    let is_key = |file: &Path| {
        remit_model::is_one_of("id_*|*.pem|*.key|*.ppk|*.pub", &name(file))
            || file.with_file_name(name(file) + ".pub").exists()
    };
    let entries = std::fs::read_dir(path.with_file_name("")).into_iter().flatten().flatten();
    let files = entries.take(1_000).map(|entry| entry.path());
    let mut files = Vec::from_iter(files.filter(|it| wanted.matches(&name(it)) && !is_key(it)));
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use remit_test_support::folder_with;

    use super::*;

    #[test]
    fn the_first_host_name_that_applies_wins() {
        let config = "\u{feff}Include conf.d/*\r\nHost web-? !web-9 # the shop\r\n\tHOSTNAME=%h.Shop.example\r\n\
            Host inner\n HostName localhost\n ProxyJump web-1\n\
            Match host db exec true\n HostName db.example\n\
            Host loop\n Include config\n\
            Host web-1 oak\n HostName later.example";
        let home = folder_with(&[
            (".ssh/config", config),
            (".ssh/conf.d/wren", "Host oak\n  HostName \"oak.wren.example\""),
            (".ssh/conf.d/id_ed25519", "Host *\n  HostName read.example"),
        ]);
        let host = |alias| resolve(alias, home.path(), None);
        let name = |alias| host(alias).map(|host| host.name);
        assert_eq!(name("web-1").unwrap(), "web-1.shop.example");
        assert_eq!(name("web-9").unwrap(), "web-9");
        assert_eq!(name("oak").unwrap(), "oak.wren.example");
        assert_eq!(host("inner"), Some(Host { name: "localhost".to_owned(), has_proxy: true }));
        assert_eq!(name("db"), None);
        assert_eq!(name("loop"), None);
    }
}
