//! All that the judge knows of a program.

use remit_model::Named;
use remit_shell::{Call, Word};

use super::{Effects, ToolCall};

pub(crate) struct Tool {
    /// In lower case, without `.exe`.
    pub name: &'static str,
    pub effects: fn(&ToolCall) -> Effects,
    /// Its names as a Python module or a container image.
    pub other_names: &'static [&'static str],
    /// Other programs that change its default target, as `a|b*`.
    pub default_changed_by: &'static str,
    /// Parts of the paths of the files that hold its default target, in lower case.
    pub default_kept_in: &'static [&'static str],
    /// Its default target comes from the folder's git remotes.
    pub follows_git_remotes: bool,
    /// The variables that choose its target.
    pub target_variables: &'static [&'static str],
    /// A line that sets one of these for it can still be allowed, as `A|B`.
    pub plain_variables: &'static str,
    /// A call with one of these words is never allowed, since it does more than its action says: it
    /// runs a program, changes this computer, shows a token or talks to another server.
    pub never_allowed: &'static str,
    /// For a login whose settings do not name its environment: all that they do say of it.
    /// See [`known_logins`](crate::known_logins).
    pub describe_login: Option<fn(&ToolCall, &Named) -> Option<String>>,
}

impl Tool {
    pub(crate) const fn new(name: &'static str, effects: fn(&ToolCall) -> Effects) -> Self {
        Self {
            name,
            effects,
            other_names: &[],
            default_changed_by: "",
            default_kept_in: &[],
            follows_git_remotes: false,
            target_variables: &[],
            plain_variables: "",
            never_allowed: "",
            describe_login: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tools(pub &'static [&'static Tool]);

impl Tools {
    pub(crate) fn named(self, name: &str) -> Option<&'static Tool> {
        self.0.iter().copied().find(|tool| tool.name == name || tool.other_names.contains(&name))
    }

    pub(crate) fn for_call(self, call: &Call) -> Option<&'static Tool> {
        self.named(&call.program()?)
    }

    /// How often a tool's name stands in the text as a word of its own. `az`, `AZ.cmd` and
    /// `/usr/bin/az` count, and `gh-pages` does not. The text is not parsed.
    pub(crate) fn count_mentions(self, text: &str) -> usize {
        text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c))
            .map(|word| word.trim_end_matches('.'))
            .filter(|word| (2..=32).contains(&word.len()))
            .filter_map(|word| Word::new(word.trim_start_matches('-')).program())
            .filter(|program| self.named(program).is_some())
            .count()
    }
}
