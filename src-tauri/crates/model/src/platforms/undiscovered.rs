//! The platforms that no probe discovers. Users add their environments by hand, or from what the
//! project's own files name.

use crate::{CatalogueAction, Platform, common, host_and_path};

pub const DATABASE: Platform = Platform {
    name: "Database",
    noun: "host",
    nouns: "hosts",
    parse_id: parse_host,
    catalogue: &catalogue([
        "List the tables, or look at which migrations have run",
        "Query rows, or dump the database",
        "Run a migration, or change a table’s definition",
        "Insert or update rows",
        "Delete rows, drop a table or reset the database",
        "Create a user, or grant a right",
        "Look at password hashes or stored credentials",
    ]),
    ..Platform::OTHER
};

pub const SERVER: Platform = Platform {
    name: "Server",
    catalogue: &catalogue([
        "Look at a service’s status, settings and logs",
        "Download a file, or fetch records from its API",
        "Upload a build, restart a service or change its settings",
        "Send a change to its API",
        "Remove files, or destroy the app",
        "Add a user or a key",
        "Show the app’s variables or key files",
    ]),
    ..DATABASE
};

pub const KUBERNETES: Platform = Platform {
    name: "Kubernetes",
    also_called: &["k8s"],
    noun: "context",
    nouns: "contexts",
    parse_id: |name| Some(name.trim().to_lowercase()).filter(|name| !name.is_empty()),
    catalogue: &catalogue([
        "List pods and look at their logs",
        "Copy a file out of a pod",
        "Apply a manifest, scale or upgrade a release",
        "Copy a file into a pod",
        "Delete a resource, or uninstall a release",
        "Bind a role",
        "Show a secret’s values",
    ]),
    ..Platform::OTHER
};

/// They share their actions, and differ in the examples.
const fn catalogue(examples: [&'static str; 7]) -> [CatalogueAction; 8] {
    [
        common::READ_CONFIGURATION.such_as(examples[0]),
        common::READ_DATA.such_as(examples[1]),
        common::DEPLOY_CODE.such_as(examples[2]),
        common::WRITE_DATA.such_as(examples[3]),
        common::DELETE.such_as(examples[4]),
        common::MANAGE_ACCESS.such_as(examples[5]),
        common::READ_SECRETS.such_as(examples[6]),
        common::ANY_WRITE,
    ]
}

/// A host, or a hosted app's name, from `db.example.com`, `deploy@web-1:22`, `tcp:db,1433`,
/// `db\SQLEXPRESS` or a URL.
pub fn parse_host(text: &str) -> Option<String> {
    let text = text.trim();
    let text =
        text.get(..4).filter(|it| it.eq_ignore_ascii_case("tcp:")).map_or(text, |_| &text[4..]);
    let text = text.strip_prefix("//").unwrap_or(text);
    let host = match text.split_once('[').and_then(|(_, rest)| rest.split_once(']')) {
        Some((ipv6, _)) if ipv6.contains(':') => return Some(ipv6.to_lowercase()),
        _ => host_and_path(text).0,
    };
    let host = host.split([',', '\\', ';']).next()?.trim_end_matches('.');
    let is_in_host = |c: char| c.is_alphanumeric() || "-._".contains(c);
    (!host.is_empty() && host.chars().all(is_in_host)).then(|| host.to_owned())
}

#[cfg(test)]
mod tests {
    use super::parse_host;

    #[test]
    fn a_host_is_the_same_however_it_is_written() {
        for text in [
            "DB.example.com.",
            "ann@db.example.com:22",
            "tcp:db.example.com,1433",
            "db.example.com\\SQL",
            "postgres://ann:pw@db.example.com:5432/shop?a=b",
        ] {
            assert_eq!(parse_host(text).as_deref(), Some("db.example.com"), "{text}");
        }
        assert_eq!(parse_host("redis://[::1]:6379").as_deref(), Some("::1"));
        assert_eq!(parse_host("the shop’s server"), None);
    }
}
