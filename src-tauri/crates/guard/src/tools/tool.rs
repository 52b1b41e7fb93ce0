//! All that the judge knows of a program.

use std::collections::HashMap;

use remit_model::{Named, is_one_of};
use remit_shell::{Call, Word};

use super::{Effects, ToolCall};

pub(crate) struct Tool {
    /// In lower case, without `.exe`.
    pub name: &'static str,
    pub effects: fn(&ToolCall) -> Effects,
    /// Its other programs, and its names as a Python module or a container image. `*` is any part
    /// of a name, for a family of cmdlets.
    pub other_names: &'static [&'static str],
    /// For a PowerShell module: whether a name is one of its cmdlets.
    pub has_cmdlet: Option<fn(&str) -> bool>,
    /// Other programs that change its default target, as `a|b*`.
    pub default_changed_by: &'static str,
    /// Parts of the paths of the files that hold its default target, in lower case.
    pub default_kept_in: &'static [&'static str],
    /// Its default target comes from the folder's git remotes.
    pub follows_git_remotes: bool,
    /// For a name that is an everyday word, or a program that mostly stays on this computer: in
    /// text that is not taken apart, its name counts only with one of these words, as `a|b*`.
    pub counts_with: &'static str,
    /// Its steps say all that a call does, so it runs none of the project's code.
    pub can_be_allowed: bool,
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
            has_cmdlet: None,
            default_changed_by: "",
            default_kept_in: &[],
            follows_git_remotes: false,
            counts_with: "",
            can_be_allowed: false,
            target_variables: &[],
            plain_variables: "",
            never_allowed: "",
            describe_login: None,
        }
    }

    fn is_called(&self, name: &str) -> bool {
        let fits = |own: &&str| *own == name || (own.contains('*') && is_one_of(own, name));
        self.name == name
            || self.other_names.iter().any(fits)
            || self.has_cmdlet.is_some_and(|has| has(name))
    }

    pub(crate) fn counts_in(&self, words: &[&str]) -> bool {
        self.counts_with.is_empty() || words.iter().any(|word| is_one_of(self.counts_with, word))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tools(pub &'static [&'static Tool]);

impl Tools {
    pub(crate) fn named(self, name: &str) -> Option<&'static Tool> {
        self.0.iter().copied().find(|tool| tool.is_called(name))
    }

    pub(crate) fn for_call(self, call: &Call) -> Option<&'static Tool> {
        let program = call.program()?;
        // dotnet is no tool, but it runs one.
        let is_ef =
            program == "dotnet" && call.arguments().first().is_some_and(|it| it.text == "ef");
        // `./Remove-AzLeftovers.ps1` is a script.
        let is_file = || call.words[0].text.to_lowercase().ends_with(".ps1");
        self.named(if is_ef { "dotnet-ef" } else { &program })
            .filter(|tool| tool.has_cmdlet.is_none() || !is_file())
    }

    pub(crate) fn words_of(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
        words.map(|word| word.trim_end_matches('.')).collect()
    }

    /// How often a tool's name stands in the text as a word of its own. `az`, `AZ.cmd` and
    /// `/usr/bin/az` count, and `gh-pages` does not. The text is not parsed.
    pub(crate) fn count_mentions(self, text: &str) -> usize {
        // The scheme of a URL is no program.
        let text = text.replace("://", "_");
        let words = Self::words_of(&text);
        let (mut counts, mut tools) = (HashMap::new(), HashMap::new());
        let named = |word: &str| self.named(&Word::new(word.trim_start_matches('-')).program()?);
        (words.iter())
            .filter(|word| (2..=64).contains(&word.len()))
            .filter_map(|word| *tools.entry(word).or_insert_with(|| named(word)))
            .filter(|tool| *counts.entry(tool.name).or_insert_with(|| tool.counts_in(&words)))
            .count()
    }
}
