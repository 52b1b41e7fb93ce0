//! What CI's commands show of those that other sources offer.

use remit_model::is_one_of;

use super::{CiChecks, is_extra};
use crate::commands::advice::task_name;
use crate::commands::assessment::{Assessment, ToolUse};
use crate::commands::command::spelling;
use crate::commands::effect::is_known;
use crate::commands::{Command, Effect, Origin, Purpose};
use crate::paths::is_within;
use crate::repository::Repository;

const VOUCHED_FOR: &str = "Remit cannot judge every part of it, but CI runs it on pull requests with no secret, sign-in or service.";
/// The languages of each stack whose test runner fails, or does nothing, without a file of tests.
const TESTED_LANGUAGES: [(&str, &str); 3] =
    [("node", "node|typescript"), ("go", "go"), ("python", "python")];

pub(super) fn given_credentials() -> Assessment {
    Assessment::new(Effect::NeedsCredentials, "CI gives it credentials")
}

impl CiChecks {
    /// What CI shows of a command holds in whichever source it is found.
    pub(in crate::commands) fn apply_to(&self, command: &mut Command) {
        let spelling = spelling(&command.command);
        command.runs_in_ci = self.spellings.contains(&spelling);
        command.runs_first = self.first_builds.contains(&spelling);
        if command.is_only_unfamiliar && self.vouched_for.contains(&spelling) {
            (command.effect, command.reason) = (Effect::Check, Some(VOUCHED_FOR.to_owned()));
        }
    }

    /// Keeps a command of another source out of the workflow, where CI speaks against it.
    pub(in crate::commands) fn weigh(&self, repository: &Repository, other: &mut Command) {
        if other.origin == Origin::Default && self.includes_live_tests(other) {
            (other.effect, other.reason) = (Effect::NeedsCredentials, given_credentials().reason());
        }
        let is_idle = || self.is_read && lacks_tests(repository, other);
        other.is_spare |= match other.origin {
            Origin::User | Origin::Ci => false,
            _ if other.runs_in_ci => false,
            Origin::Instructions => self.has_the_exact_form_of(other),
            Origin::Manifest if other.purpose == Purpose::Verify => is_extra(other, &self.commands),
            Origin::Manifest if other.folder.is_empty() => is_idle(),
            _ => self.does_without(repository, other) || is_idle(),
        };
    }

    fn checks(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().filter(|it| {
            it.effect == Effect::Check || self.vouched_for.contains(&spelling(&it.command))
        })
    }

    /// The bare runner runs all of a folder's tests.
    fn includes_live_tests(&self, default: &Command) -> bool {
        let mut live_tests = self.live_tests.iter();
        live_tests.any(|(tool, folder)| {
            default.tools.contains(tool) && is_within(folder, &default.folder)
        })
    }

    /// Prose often names a tool bare, as `dotnet test`, or says "from `app/`" in words. CI has to get
    /// the arguments and the folder right. A project's own task, or a labelled line, is meant as it is.
    fn has_the_exact_form_of(&self, advised: &Command) -> bool {
        let words = shlex::split(&advised.command).unwrap_or_default();
        let calls_a_tool = task_name(&words).is_none() && !words.iter().any(|it| it == "fvm");
        let elsewhere = format!(" && {}", spelling(&advised.command));
        advised.folder.is_empty()
            && !advised.is_labelled
            && self.checks().any(|check| {
                let has_its_tools = advised.tools.iter().all(|it| check.tools.contains(it));
                (calls_a_tool && has_its_tools) || spelling(&check.command).ends_with(&elsewhere)
            })
    }

    /// Where CI is read, a suggestion only stands in for what CI runs in a form that cannot be
    /// recommended. Tests, and a build, also stand in where CI's own are not to be seen.
    fn does_without(&self, repository: &Repository, other: &Command) -> bool {
        let is_same_tool = |(tool, folder): &(ToolUse, String)| {
            tool.purpose.is_some() && other.tools.contains(tool) && other.is_near(folder)
        };
        let shares_a_stack = |check: &&Command| {
            let mut stacks = check.tools.iter().filter_map(|it| it.stack);
            stacks.any(|stack| other.tools.iter().any(|it| it.stack == Some(stack)))
                || (check.is_only_unfamiliar && check.is_near(&other.folder))
        };
        let mut rivals = self.checks().filter(shares_a_stack);
        let is_terraforms = is_one_of("*terraform validate|terraform fmt *", &other.command);
        match other.purpose {
            _ if is_terraforms => false,
            Purpose::Test => rivals.any(|it| matches!(it.purpose, Purpose::Test | Purpose::Verify)),
            _ if self.other_tools.iter().any(is_same_tool) => false,
            Purpose::Build if other.tools.iter().all(|it| it.stack != Some("dbt")) => {
                rivals.next().is_some() || self.checks().any(|it| it.is_near(&other.folder))
            }
            _ if is_a_commit_hook(repository, other) => false,
            // A format check fails wherever nothing enforces it.
            Purpose::FormatCheck => self.is_read || repository.has(".github/workflows"),
            _ => self.is_read,
        }
    }
}

/// pre-commit may rewrite files, so its formatters and linters are recommended one by one.
fn is_a_commit_hook(repository: &Repository, command: &Command) -> bool {
    let tool =
        command.command.split(' ').rfind(|word| is_known(word) && !is_one_of("uv|poetry", word));
    let lists = |tool| {
        [".pre-commit-config.yaml", "prek.toml"].iter().any(|it| repository.mentions(it, tool))
    };
    command.origin == Origin::Default && tool.is_some_and(lists)
}

/// A template leaves a `test` script, or a runner among the dependencies, whether or not it is used.
fn lacks_tests(repository: &Repository, command: &Command) -> bool {
    let is_test = |path: &String| {
        is_within(path, &command.folder) && is_one_of("*test*|*spec*|*Test*|*Spec*", path)
    };
    let has_none = |tool: &ToolUse| {
        let row = TESTED_LANGUAGES.iter().find(|row| Some(row.0) == tool.stack);
        row.is_some_and(|(_, languages)| {
            !languages.split('|').flat_map(|it| repository.tree.sources_of(it)).any(is_test)
        })
    };
    let mut runners = command.tools.iter().filter(|it| it.purpose == Some(Purpose::Test));
    command.purpose == Purpose::Test
        && runners.next().is_some_and(has_none)
        && runners.all(has_none)
}
