//! What CI's commands show of those that other sources offer.

use remit_model::is_one_of;

use super::{CiChecks, is_extra};
use crate::commands::assessment::{Assessment, ToolUse};
use crate::commands::command::spelling;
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
        let has_nothing_to_run = || self.is_read && lacks_tests(repository, other);
        other.is_spare |= match other.origin {
            Origin::User | Origin::Ci => false,
            Origin::Instructions => self.runs_only_in_a_subfolder(other),
            Origin::Manifest if other.purpose == Purpose::Verify => is_extra(other, &self.commands),
            Origin::Manifest if other.folder.is_empty() => has_nothing_to_run(),
            _ => self.does_without(other) || has_nothing_to_run(),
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

    /// Instructions often say "from `app/`" in words, and then give the command without it.
    fn runs_only_in_a_subfolder(&self, advised: &Command) -> bool {
        let text = spelling(&advised.command);
        let is_same = |it: &&Command| {
            let own = spelling(&it.command);
            own == text || own.ends_with(&format!(" && {text}"))
        };
        let mut same = self.checks().filter(is_same).peekable();
        advised.folder.is_empty() && same.peek().is_some() && same.all(|it| !it.folder.is_empty())
    }

    /// Whether CI checks this command's folder or stack, and does so without its tool. Tests are
    /// always worth running, and so are Terraform's own checks, which stand for them.
    fn does_without(&self, other: &Command) -> bool {
        let is_checked = self.checks().any(|check| {
            let mut stacks = check.tools.iter().filter_map(|it| it.purpose.and(it.stack));
            (check.is_only_unfamiliar && check.is_near(&other.folder))
                || stacks.any(|stack| {
                    check.is_near(&other.folder)
                        || other.tools.iter().any(|it| it.stack == Some(stack))
                })
        });
        // A format check fails wherever nothing enforces it.
        let is_checked = is_checked || (self.is_read && other.purpose == Purpose::FormatCheck);
        // pre-commit, which suits any stack, runs formatters and linters.
        let runs_it_otherwise = self.other_tools.iter().any(|tool| {
            other.tools.contains(tool)
                || (tool.stack.is_none()
                    && tool.purpose == Some(Purpose::Lint)
                    && other.purpose < Purpose::Test)
        });
        let is_test = other.purpose == Purpose::Test
            || is_one_of("*terraform validate|terraform fmt *", &other.command);
        is_checked && !runs_it_otherwise && !is_test
    }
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
