//! What CI's commands show of those that other sources offer.

use remit_model::is_one_of;

use super::{CiChecks, picks_a_part};
use crate::commands::assessment::{Assessment, ToolUse};
use crate::commands::command::spelling;
use crate::commands::effect::is_known;
use crate::commands::{Command, Effect, Origin, Purpose};
use crate::names;
use crate::paths::is_within;
use crate::repository::Repository;

const VOUCHED_FOR: &str = "Remit cannot judge every part of it, but CI runs it on pull requests with no secret, sign-in or service.";
/// They stand for tests, which Terraform code seldom has.
const ALWAYS_WORTH_RUNNING: &str = "*terraform validate|terraform fmt *";
/// The languages of each stack whose test runner fails, or does nothing, without a file of tests.
const TESTED_LANGUAGES: [(&str, &str); 5] = [
    ("node", "node|typescript"),
    ("go", "go"),
    ("python", "python"),
    ("java", "java"),
    ("php", "php"),
];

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
        if other.origin == Origin::User || other.runs_in_ci {
            return;
        }
        if other.effect == Effect::Check && self.may_run_live_tests(other) {
            let live =
                Assessment::new(Effect::NeedsCredentials, "CI's tests with this runner reach one");
            (other.effect, other.reason) = (live.effect, live.reason());
        }
        let is_idle = || self.checks().next().is_some() && lacks_tests(repository, other);
        other.is_spare |= match other.origin {
            Origin::Instructions => other.is_bare && self.runs_only_in_a_subfolder(other),
            _ if is_one_of(ALWAYS_WORTH_RUNNING, &other.command) => false,
            _ if !self.has_calls => is_unenforced_format(repository, other),
            _ if other.purpose == Purpose::Verify => true,
            _ if other.purpose == Purpose::Test => self.tests_already(other) || is_idle(),
            _ => !self.stands_in(repository, other) && !self.fills_a_gap(other),
        };
    }

    fn checks(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().filter(|it| {
            it.effect == Effect::Check || self.vouched_for.contains(&spelling(&it.command))
        })
    }

    /// Whether its runner is one with which CI reaches a live system. The bare runner runs all of a folder's
    /// tests. A project's own command may pick others, if it says so or CI shows that there are any.
    fn may_run_live_tests(&self, other: &Command) -> bool {
        self.live_runners.iter().any(|(runner, folder)| {
            let may_pick_others = other.origin != Origin::Default
                && (other.is_narrow
                    || other.command.to_lowercase().contains("unit")
                    || self.checks().any(|check| check.tools.contains(runner)));
            other.tools.contains(runner) && is_within(folder, &other.folder) && !may_pick_others
        })
    }

    /// Instructions often say "from `app/`" in words, and then give the command without it.
    fn runs_only_in_a_subfolder(&self, advised: &Command) -> bool {
        let ending = format!(" && {}", spelling(&advised.command));
        self.checks().any(|check| spelling(&check.command).ends_with(&ending))
    }

    /// Whether CI tests this stack from this folder or above. Among a stack's folders of tests, CI
    /// has chosen, and may have left one out for a reason.
    fn tests_already(&self, other: &Command) -> bool {
        let is_of_its_stack = |it: &&Command| it.tools.iter().any(|it| is_for_its_stack(it, other));
        let mut tests =
            self.checks().filter(|it| it.purpose == Purpose::Test).filter(is_of_its_stack);
        tests.any(|it| {
            names::is_tests(&other.folder)
                || (is_within(&other.folder, &it.folder) && !picks_a_part(it))
        })
    }

    /// Whether CI runs its tool too: in a form that cannot be recommended, or through pre-commit.
    fn stands_in(&self, repository: &Repository, other: &Command) -> bool {
        let is_its_tool = |(tool, folder): &(ToolUse, String)| {
            tool.purpose.is_some() && other.tools.contains(tool) && is_within(&other.folder, folder)
        };
        self.other_tools.iter().any(is_its_tool) || is_a_commit_hook(repository, other)
    }

    /// A check that nothing enforces often fails. But where CI shows none for its folder, the
    /// project's own linters and the stack's build are better than nothing.
    fn fills_a_gap(&self, other: &Command) -> bool {
        let is_likely_to_pass = other.origin != Origin::Default || other.purpose == Purpose::Build;
        is_likely_to_pass && !self.checks().any(|check| check.is_near(&other.folder))
    }
}

/// A project whose workflows only deploy would have added a format check, had it wanted one.
fn is_unenforced_format(repository: &Repository, command: &Command) -> bool {
    (command.origin, command.purpose) == (Origin::Default, Purpose::FormatCheck)
        && repository.has(".github/workflows")
}

fn is_for_its_stack(tool: &ToolUse, command: &Command) -> bool {
    tool.stack.is_some() && command.tools.iter().any(|own| own.stack == tool.stack)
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
