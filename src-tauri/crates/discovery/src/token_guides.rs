//! Points from the draft to an installed plugin's guide to getting a token.

use remit_model::Environment;

use crate::probes::PROBES;
use crate::{Report, Status};

/// Each as `plugin/knowledge/file.md`.
#[derive(Default)]
pub(crate) struct TokenGuides(pub Vec<String>);

/// What a guide calls its platform: `p/knowledge/dataverse-token-acquisition.md` gives `dataverse`.
fn subject(guide: &str) -> Option<&str> {
    let (plugin, file) = guide.split_once("/knowledge/")?;
    match file.strip_suffix("token-acquisition.md")? {
        "" => Some(plugin),
        prefix => prefix.strip_suffix('-'),
    }
}

impl TokenGuides {
    /// The text of an entry's "Token acquisition". `is_set` tells whether a variable has a value.
    pub(crate) fn pointer(
        &self,
        found: &Environment,
        reports: &[Report],
        is_set: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let is_ready = |cli: &str, login: &str| {
            let mut logins = reports.iter().filter(|it| it.cli == cli).flat_map(|it| &it.logins);
            logins.any(|it| it.status == Status::Ready && it.answers_to(login))
        };
        let token_guide = &PROBES.iter().find(|probe| probe.program.name == found.cli)?.token_guide;
        let is_about_it = |name| token_guide.names.contains(&name);
        let guide = self.0.iter().find(|guide| subject(guide).is_some_and(is_about_it))?;
        let is_signed_in = is_ready(found.cli, &found.login);
        let is_cloud_ready = |cli| {
            if cli == found.cli {
                return is_signed_in;
            }
            tenant(found).is_some_and(|tenant| is_ready(cli, tenant))
        };
        let path = if token_guide.secret_variables.iter().any(|name| is_set(name)) {
            "client secret present"
        } else if token_guide.cloud_cli.is_some_and(is_cloud_ready) {
            "cloud CLI logged in"
        } else if is_signed_in {
            "vendor CLI has a cached session"
        } else {
            "interactive only"
        };
        Some(format!("{path}; see {guide}"))
    }
}

fn tenant(environment: &Environment) -> Option<&str> {
    let login = &environment.saved_login;
    login.name.as_deref().filter(|_| login.kind == "tenant")
}

#[cfg(test)]
mod tests {
    use remit_model::{Access, Named};

    use super::*;
    use crate::{LoginReport, Step};

    const SEE: &str = "; see p/knowledge/dataverse-token-acquisition.md";

    fn environment(cli: &'static str, tenant: &str) -> Environment {
        let (login, saved_login) = (tenant.to_owned(), Named::new("tenant", tenant));
        Environment { cli, login, saved_login, ..Environment::example("dev", Access::Read) }
    }

    #[test]
    fn names_the_first_path_that_applies_to_the_tenant() {
        let report = |cli, tenant: &str, status| Report {
            cli,
            status,
            step: Step::Done,
            trouble: None,
            progress: crate::Progress::Ready,
            another_sign_in: None,
            can_skip_connecting: false,
            unconnected: Vec::new(),
            logins: vec![LoginReport {
                told_apart_by: Vec::new(),
                starts_picked: false,
                is_used_elsewhere: false,
                name: tenant.into(),
                aliases: Vec::new(),
                label: String::new(),
                identity: String::new(),
                status,
                can_pick: true,
                caution: None,
                picked: true,
                trouble: None,
                claims: None,
                notes: Vec::new(),
            }],
            choices: Vec::new(),
            environments: Vec::new(),
            notes: Vec::new(),
            commands: Vec::new(),
        };
        let guides = TokenGuides(vec!["p/knowledge/dataverse-token-acquisition.md".to_owned()]);
        let (ready, dead) = (Status::Ready, Status::Expired);
        for (variable, pac, az_tenant, az, path) in [
            ("AZURE_CLIENT_SECRET", ready, "ours", ready, "client secret present"),
            ("AWS_SECRET_ACCESS_KEY", ready, "OURS", ready, "cloud CLI logged in"),
            ("AZURE_CLIENT_ID", ready, "theirs", ready, "vendor CLI has a cached session"),
            ("PATH", ready, "ours", dead, "vendor CLI has a cached session"),
            ("PATH", dead, "ours", Status::Skipped, "interactive only"),
        ] {
            let reports = [report("pac", "ours", pac), report("az", az_tenant, az)];
            let pointer =
                |cli| guides.pointer(&environment(cli, "ours"), &reports, |name| name == variable);
            assert_eq!((pointer("pac"), pointer("az")), (Some(format!("{path}{SEE}")), None));
        }
    }

    #[test]
    fn a_guide_for_another_platform_is_not_pointed_to() {
        let guides = TokenGuides(vec!["p/knowledge/graph-token-acquisition.md".to_owned()]);
        assert_eq!(guides.pointer(&environment("pac", "ours"), &[], |_| false), None);
    }
}
