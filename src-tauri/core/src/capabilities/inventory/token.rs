//! Points from the draft to an installed plugin's guide to getting a token. The guide is not read.

use std::path::Path;

use super::places::Places;
use super::{ClaudeHome, State, installed};
use crate::capabilities::files::Files;
use crate::discovery::{Environment, Report, Status};
use crate::probes::CLIS;

#[derive(Debug, Clone, Default)]
pub struct TokenGuides {
    /// A CLI, and its guide as `plugin/knowledge/file.md`.
    guides: Vec<(&'static str, String)>,
}

/// A repository's own plugins never count: the draft is read as instructions.
pub fn token_guides(project_folder: &Path, home: &ClaudeHome) -> TokenGuides {
    let root = dunce::canonicalize(project_folder).unwrap_or_else(|_| project_folder.to_owned());
    let files = Files::project(&root);
    let Some(places) = Places::new(&files, home) else { return TokenGuides::default() };
    let enabled = places.enabled_plugins();
    let mut guides = Vec::new();
    for plugin in installed::find(&places, &enabled).0 {
        let is_a_name = plugin.name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let knowledge = plugin.folder.folder("knowledge").filter(|_| is_a_name);
        for file in knowledge.iter().flat_map(|folder| folder.entries()) {
            if let Some(cli) = subject(&file.name(), &plugin.name).filter(|_| !file.is_folder())
                && matches!(plugin.open(&enabled).owner.state, State::Available | State::NotEnabled)
            {
                guides.push((cli, format!("{}/knowledge/{}", plugin.name, file.name())));
            }
        }
    }
    guides.sort();
    TokenGuides { guides }
}

fn subject(file: &str, plugin: &str) -> Option<&'static str> {
    let name = match file.strip_suffix("token-acquisition.md")? {
        "" => plugin,
        prefix => prefix.strip_suffix('-')?,
    };
    CLIS.iter().find(|cli| cli.token_guide.names.contains(&name)).map(|cli| cli.program.name)
}

impl TokenGuides {
    /// The text of an entry's "Token acquisition". `is_set` tells whether a variable has a value.
    pub(crate) fn pointer(
        &self,
        found: &Environment,
        reports: &[Report],
        is_set: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let answers = |cli: &str, login: &str| {
            let mut logins = reports.iter().filter(|it| it.cli == cli).flat_map(|it| &it.logins);
            logins.any(|it| it.status == Status::Ready && it.answers_to(login))
        };
        let (_, guide) = self.guides.iter().find(|(cli, _)| *cli == found.cli)?;
        let platform = &CLIS.iter().find(|cli| cli.program.name == found.cli)?.token_guide;
        let is_signed_in = answers(found.cli, &found.login);
        let cloud_answers = |cli| match cli == found.cli {
            true => is_signed_in,
            false => tenant(found).is_some_and(|tenant| answers(cli, tenant)),
        };
        let path = if platform.secret_variables.iter().any(|name| is_set(name)) {
            "client secret present"
        } else if platform.cloud_cli.is_some_and(cloud_answers) {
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
