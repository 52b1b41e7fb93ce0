//! One folder per CLI, all alike: its commands, its catalogue, its parsing and its roles.

mod aws;
mod az;
mod claims;
mod gcloud;
mod gh;
pub(crate) mod pac;

use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;

pub use claims::{Claim, Claims};

use crate::posture::{Named, Platform, Reach, Role, Sign};
use crate::process::{Failure, Program, Runner, Variables};

/// In the order that the window shows them.
pub(crate) static CLIS: &[&Cli] = &[&pac::CLI, &az::CLI, &aws::CLI, &gcloud::CLI, &gh::CLI];

/// Environments listed per CLI.
pub(crate) const MOST_ENVIRONMENTS: usize = 5_000;

pub fn platforms() -> impl Iterator<Item = &'static Platform> {
    CLIS.iter().map(|cli| &cli.platform)
}

/// The platform with this name or CLI, or else [`Platform::OTHER`].
pub fn platform(name: Option<&str>) -> &'static Platform {
    let is_named = |platform: &&Platform| {
        name.is_some_and(|name| {
            platform.name.eq_ignore_ascii_case(name) || platform.cli == Some(name)
        })
    };
    platforms().find(is_named).unwrap_or(&Platform::OTHER)
}

pub(crate) fn judges_secrets(platform: &Platform) -> bool {
    CLIS.iter().any(|cli| cli.platform.cli == platform.cli && cli.judges_secrets)
}

pub(crate) struct Cli {
    pub platform: Platform,
    pub program: &'static Program,
    /// The product's name and where to get it.
    pub product: &'static str,
    pub install_url: &'static str,
    /// What the user would type to sign in. Remit never runs it.
    pub sign_in: &'static str,
    /// With this many environments or fewer all start ticked; with more, only the active ones.
    pub tick_all_up_to: usize,
    /// Its probe looks at whether the roles can read secrets.
    pub judges_secrets: bool,
    /// Something that the user should know before agreeing.
    pub caution: Option<&'static str>,
    pub extra: Option<Extra>,
    /// How the guard understands its command lines.
    pub guard: &'static crate::guard::Reader,
    pub open: fn(Arc<Runner>, project: &Path) -> Box<dyn Probe>,
}

/// Something beyond the CLI's commands, which needs a tick of its own in the consent dialog.
pub(crate) struct Extra {
    /// As [`Runner::may`] asks for it.
    pub id: &'static str,
    pub label: &'static str,
    pub is_possible: fn(&Variables) -> bool,
}

/// The three steps of discovery. Each narrows what the next may touch.
#[async_trait]
pub(crate) trait Probe: Send + Sync {
    /// From local state only: the user has not yet said which client this engagement is for.
    async fn logins(&self) -> Result<Vec<Login>, Failure>;

    /// Proves a picked login with a live call and lists what it reaches.
    async fn environments(&self, login: &Login) -> Result<Listing, Failure>;

    /// Cannot fail: what is unreadable becomes a note, and the access unknown.
    async fn roles(&self, login: &Login, environment: &Listed) -> Grants;

    fn reading_roles_has_side_effects(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Login {
    /// Unique within its CLI.
    pub name: String,
    /// Further names that `--login` accepts.
    pub aliases: Vec<String>,
    pub label: String,
    pub detail: String,
    /// As the file records it.
    pub saved_as: Named,
    /// What the user would type to renew it. Built only from validated values.
    pub sign_in: String,
    /// Why it cannot be probed.
    pub unusable: Option<String>,
    /// What the user would type to make it usable. Built only from validated values.
    pub switch: Option<String>,
    /// Why it is probed only when picked by name, even if it is the only one.
    pub caution: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Listing {
    /// Names the user or principal. Shown, never saved.
    pub identity: String,
    /// The kind of identity, as the file records it.
    pub auth: Named,
    pub environments: Vec<Listed>,
    pub claims: Option<Claims>,
    pub notes: Vec<String>,
    /// Set when environments are known although no live call succeeded.
    pub unproven: Option<Failure>,
    /// Nothing cut the list short, so the login does not reach what is missing from it.
    pub is_complete: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub id: String,
    pub name: String,
    pub url: Option<String>,
    /// The CLI's default, or a remote of the project.
    pub active: bool,
    /// A word or two beside it in the list.
    pub remark: Option<String>,
    pub signs: Vec<Sign>,
}

#[derive(Debug, Default)]
pub(crate) struct Grants {
    pub reach: Reach,
    /// A role short of admin that is still meant for everything in the broad set.
    pub earns_broad_set: bool,
    pub roles: Vec<Role>,
    /// Ids in the catalogue that the roles do not cover, whatever the level. None is drafted.
    pub uncovered: Vec<&'static str>,
    pub eligible: Vec<Role>,
    /// Beyond those of the listing.
    pub signs: Vec<Sign>,
    pub notes: Vec<String>,
}

/// A role's `permits`, from the abilities that it has.
fn permits(abilities: &[(bool, &str)]) -> String {
    let held: Vec<&str> =
        abilities.iter().filter(|(held, _)| *held).map(|&(_, words)| words).collect();
    match held[..] {
        [] => "Permits only a few specific operations.".to_owned(),
        [only] => format!("Can {only}."),
        [ref most @ .., last] => format!("Can {} and {last}.", most.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::posture::CatalogueAction;

    /// Kept in the CLI's own folder.
    fn snapshot(cli: &str, name: &str, lines: &[String]) {
        insta::with_settings!({ snapshot_path => cli, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, lines.join("\n"));
        });
    }

    /// A change here is a change to what Remit may do on a user's machine. Review it as such.
    #[test]
    fn the_allow_list() {
        for Cli { program, .. } in CLIS {
            let commands: Vec<String> =
                program.shapes.iter().map(|shape| program.describe(shape)).collect();
            snapshot(program.name, "allow-list", &commands);
        }
    }

    /// Users' files hold these labels. Lines may be added to the snapshot, never changed.
    #[test]
    fn the_catalogue() {
        for Cli { program, platform, .. } in CLIS {
            let line = |known: &CatalogueAction| {
                format!("{} | {} | writes: {}", known.id, known.label, known.writes)
            };
            snapshot(
                program.name,
                "catalogue",
                &platform.catalogue.iter().map(line).collect::<Vec<_>>(),
            );
        }
    }

    #[test]
    fn every_catalogue_has_the_common_actions_and_examples() {
        for platform in platforms() {
            for shared in Platform::OTHER.catalogue {
                assert_eq!(
                    platform.by_id(shared.id).map(|known| known.action()),
                    Some(shared.action())
                );
            }
            assert!(
                platform
                    .catalogue
                    .iter()
                    .all(|known| !known.example.is_empty() && !known.label.contains(','))
            );
        }
    }
}
