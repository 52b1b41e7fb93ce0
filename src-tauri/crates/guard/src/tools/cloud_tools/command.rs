//! The part of reading a call that all these tools share.

use std::path::PathBuf;

use remit_model::{ActionId, Platform, is_one_of};
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};

use crate::tools::table::ActionTable;
use crate::tools::target::{COMPUTED, Target, UnknownTarget};
use crate::tools::{Effects, ToolCall, files};

/// One table for all, in which each pattern starts with its tool's name.
const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
/// Elsewhere such a flag may be ignored: `cdk deploy --dry-run` deploys.
const DRY_RUNS: [(&str, &str); 6] = [
    ("azd provision", "--preview"),
    ("azcopy *", "--dry-run"),
    ("cdk deploy", "--no-execute"),
    ("sam deploy", "--no-execute-changeset"),
    ("bq query", "--dry_run"),
    ("firebase deploy", "--dry-run"),
];
pub(super) const DECIDED_BY_CODE: Target = Err(UnknownTarget("its code chooses the account"));

pub(super) struct Command<'a> {
    pub call: &'a ToolCall<'a>,
    pub arguments: Arguments<'a>,
    /// The verb's words, and then its operands.
    pub words: Vec<&'a str>,
    verb_length: usize,
    /// Empty for a call that stays on this computer.
    pub actions: Vec<ActionId>,
    pub is_switch: bool,
}

/// Where a call lands, and the names of the stacks, stages or apps that it is about.
pub(super) type Found = Result<(Vec<Target>, Vec<String>), UnknownTarget>;

impl<'a> Command<'a> {
    /// `valued_flags` need hold only those whose value matters or may come before an operand.
    pub(super) fn new(call: &'a ToolCall<'a>, tool: &'a str, valued_flags: &str) -> Self {
        let texts = call.texts();
        let syntax =
            ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: false };
        let arguments = Arguments::parse_listed(&texts, &syntax);
        let mut words = arguments.command();
        if tool == "firebase" && !words.is_empty() {
            let verb = words[0].split(':');
            words.splice(..1, verb);
        }
        let found = TABLE.look_up_start(&[&[tool][..], &words].concat());
        let (is_switch, verb_length) = (found.changes_default, found.length - 1);
        let mut command =
            Self { call, arguments, words, verb_length, actions: found.actions, is_switch };
        let wants_help = command.arguments.has("--help")
            || (command.arguments.has("-h") && command.value("-h").is_none_or(str::is_empty));
        if wants_help || command.words.is_empty() {
            (command.actions, command.is_switch) = (Vec::new(), false);
        } else if !command.actions.is_empty() && command.is_dry_run(tool) {
            command.actions = vec![ActionId::ReadConfiguration];
        }
        command
    }

    fn is_dry_run(&self, tool: &str) -> bool {
        let verb = format!("{tool} {}", self.words[0]);
        DRY_RUNS.iter().any(|(verbs, flag)| is_one_of(verbs, &verb) && self.is_on(flag))
    }

    pub(super) fn operands(&self) -> &[&'a str] {
        self.words.get(self.verb_length..).unwrap_or_default()
    }

    pub(super) fn value(&self, flags: &str) -> Option<&'a str> {
        self.arguments.values(flags).pop()
    }

    fn is_on(&self, flags: &str) -> bool {
        self.arguments.has(flags)
            && self.value(flags).is_none_or(|it| it.eq_ignore_ascii_case("true"))
    }

    /// The nearest of these files at or above the folder in which it runs.
    pub(super) fn project_file(&self, names: &[&str]) -> Result<PathBuf, UnknownTarget> {
        let folder = self.call.path(self.value("--cwd|-C").unwrap_or("."))?;
        files::nearest(&folder, names).ok_or(UnknownTarget("its project file was not found"))
    }

    /// `find` is called only if the call leaves this computer.
    pub(super) fn effects(
        &self,
        platform: &'static Platform,
        find: impl FnOnce(&Self) -> Found,
    ) -> Effects {
        if self.actions.is_empty() {
            return Effects::local(self.is_switch && self.call.repeats());
        }
        let (mut targets, names) = find(self).unwrap_or_else(|it| (vec![Err(it)], Vec::new()));
        // Such a word may be further flags, which name another target.
        let may_be_flags = self.call.arguments().iter().any(|word| {
            word.splits && word.text.starts_with(UNKNOWN) && self.words.contains(&&*word.text)
        });
        targets.extend(may_be_flags.then_some(Err(COMPUTED)));
        Effects::on(platform, &self.actions, &targets)
            .with_resources(names.iter().map(String::as_str))
    }
}

pub(super) fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}
