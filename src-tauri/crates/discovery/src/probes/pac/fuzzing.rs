//! One text, read as each of pac's tables, for the fuzzer.

use remit_process::Output;

use super::profiles::{self, PacProfile, ProfileDetails};
use super::{listings, query_output};

#[derive(Debug, Default, PartialEq)]
pub struct Tables {
    /// Every name that the window would show.
    pub names: Vec<String>,
    /// Those of the tenant, the environments and the roles.
    pub ids: Vec<String>,
    pub addresses: Vec<String>,
}

pub fn pac_tables(stdout: &str, user: &str) -> Tables {
    let output = Output { exit: Some(0), stdout: stdout.to_owned(), stderr: String::new() };
    let mut tables = Tables::default();
    let details = ProfileDetails::parse(stdout).unwrap_or_default();
    for profile in profiles::parse(stdout).unwrap_or_default() {
        let login = profile.login(&details);
        tables.names.extend([login.label, login.detail, profile.environment_name]);
        tables.addresses.extend(profile.environment_url);
    }
    tables.ids.extend([details.tenant, details.environment_id].into_iter().flatten());

    let [own, administered] =
        [listings::from_json, listings::from_text].map(|it| it(&output).unwrap_or_default());
    for listed in listings::merge(&own, &administered, &PacProfile::default()) {
        tables.names.push(listed.name);
        tables.ids.push(listed.id);
        tables.addresses.extend(listed.url);
    }
    for row in query_output::roles(&output, user).unwrap_or_default() {
        tables.names.push(row.name);
        tables.ids.push(row.id);
    }
    for row in query_output::privileges(&output, user).unwrap_or_default() {
        tables.ids.extend(row.ids);
    }
    tables
}
