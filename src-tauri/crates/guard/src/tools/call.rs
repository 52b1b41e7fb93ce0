//! One call of a tool, and the computer as that call will find it.

use std::path::{Path, PathBuf};

use remit_model::is_one_of;
use remit_shell::{Call, Timing, Value, Word};
use remit_store::Variables;

use super::target::{DEFAULT_CHANGED, NO_DEFAULT, Target, UNREADABLE, UnknownTarget};
use crate::known_logins;
use crate::surroundings::Surroundings;

const LARGEST_SETTINGS_FILE: usize = 16 * 1024 * 1024;

pub(crate) struct ToolCall<'a> {
    call: &'a Call,
    surroundings: &'a Surroundings,
    /// The tools whose default target an earlier call in the same command changes.
    pub changed_defaults: Vec<&'static str>,
    /// What its own tool's default has surely been changed to.
    pub chosen_default: Option<Target>,
    /// The calls before it in the same command.
    pub earlier: &'a [Call],
}

impl<'a> ToolCall<'a> {
    pub(crate) fn new(call: &'a Call, surroundings: &'a Surroundings) -> Self {
        Self {
            call,
            surroundings,
            changed_defaults: Vec::new(),
            chosen_default: None,
            earlier: &[],
        }
    }

    /// The earlier calls of these programs, as `a|b`, for following a switch of target.
    pub(super) fn earlier_calls(&self, programs: &str) -> Vec<(String, Self)> {
        let of_program = |(index, call): (usize, &'a Call)| {
            let program = call.program().filter(|program| is_one_of(programs, program))?;
            let changed_defaults = self.changed_defaults.clone();
            let earlier = &self.earlier[..index];
            Some((
                program,
                Self { changed_defaults, earlier, ..Self::new(call, self.surroundings) },
            ))
        };
        self.earlier.iter().enumerate().filter_map(of_program).collect()
    }

    pub(super) fn surely_follows(&self, earlier: &ToolCall) -> bool {
        self.call.surely_follows(earlier.call)
    }

    /// Whether it stands in a loop, or in a PowerShell function.
    pub(super) fn repeats(&self) -> bool {
        self.call.branch.as_ref().map_or(self.call.repeats, |it| it.timing != Timing::Once)
    }

    /// The arguments' texts.
    pub(super) fn texts(&self) -> Vec<&'a str> {
        self.call.arguments().iter().map(|word| word.text.as_str()).collect()
    }

    /// In lower case, without its folder.
    pub(super) fn program(&self) -> String {
        self.call.program().unwrap_or_default()
    }

    pub(super) fn arguments(&self) -> &[Word] {
        self.call.arguments()
    }

    pub(super) fn input(&self) -> Option<&Word> {
        self.call.input.as_ref()
    }

    pub(super) fn shell_call(&self) -> &'a Call {
        self.call
    }

    /// Another call of the same command, for its variables and folder.
    pub(super) fn of(&self, call: &'a Call) -> Self {
        Self::new(call, self.surroundings)
    }

    /// `aws s3 rb help` does. In `aws ec2 stop-instances --instance-ids a help`, it is one more id.
    pub(super) fn ends_in_help(&self, operands: &[&str]) -> bool {
        let mut last_two = operands.iter().rev().zip(self.arguments().iter().rev()).take(2);
        operands.len() <= 3
            && operands.last() == Some(&"help")
            && last_two.all(|(operand, word)| word.text.eq_ignore_ascii_case(operand))
    }

    /// Call this before reading a default from the settings of `tool`, which would be out of date.
    /// That may be another tool than the one that is called, as terraform uses az's.
    pub(super) fn ensure_default_unchanged(&self, tool: &str) -> Result<(), UnknownTarget> {
        if self.changed_defaults.contains(&tool) {
            return Err(DEFAULT_CHANGED);
        }
        Ok(())
    }

    /// `None` if it is unset or empty.
    pub(super) fn variable(&self, name: &str) -> Result<Option<String>, UnknownTarget> {
        let value = match self.call.variable(name) {
            Value::Inherited => self.surroundings.variable(name),
            Value::Unset => None,
            Value::Known(value) => Some(value.to_owned()),
            Value::Unknown => {
                return Err(UnknownTarget("its variables are known only when it runs"));
            }
        };
        Ok(value.filter(|value| !value.is_empty()))
    }

    /// For a variable that is rarely set: a `source` or a `sudo` is taken to leave it as it was.
    pub(super) fn rare_variable(&self, name: &str) -> Result<Option<String>, UnknownTarget> {
        let is_any_unknown = self.call.variable("") == Value::Unknown;
        let is_assigned = self.call.assignments.iter().any(|(assigned, _)| assigned == name);
        match self.variable(name) {
            Err(_) if is_any_unknown && !is_assigned => Ok(self.surroundings.variable(name)),
            value => value,
        }
    }

    /// The home folder, in the same way.
    pub(super) fn usual_home(&self) -> Option<PathBuf> {
        self.rare_variable(Variables::HOME).ok()?.map(PathBuf::from)
    }

    /// Whether the command gives the variable a value of its own.
    pub(super) fn sets_variable(&self, name: &str) -> bool {
        matches!(self.call.variable(name), Value::Known(_))
    }

    /// The folder in which it runs.
    pub(super) fn folder(&self) -> Result<PathBuf, UnknownTarget> {
        let folder = self.surroundings.folder_of(self.call).filter(|folder| folder.is_dir());
        folder.ok_or(UnknownTarget("its folder is known only when it runs"))
    }

    /// The path that a variable holds, made absolute.
    pub(super) fn path_in(&self, variable: &str) -> Result<Option<PathBuf>, UnknownTarget> {
        let Some(path) = self.variable(variable)?.map(PathBuf::from) else { return Ok(None) };
        // Expanding `~` in the home folder's own variable would never end.
        let names_a_home = variable.ends_with("HOME") || variable == "USERPROFILE";
        Ok(Some(match path.strip_prefix("~") {
            Ok(below_home) if !names_a_home => self.home()?.join(below_home),
            _ if path.is_absolute() => path,
            _ => self.folder()?.join(path),
        }))
    }

    pub(super) fn home(&self) -> Result<PathBuf, UnknownTarget> {
        self.path_in(Variables::HOME)?.ok_or(NO_DEFAULT)
    }

    /// The path that a variable holds, or else `usual` in the home folder.
    pub(super) fn path_or_usual(
        &self,
        variable: &str,
        usual: &str,
    ) -> Result<PathBuf, UnknownTarget> {
        match self.path_in(variable)? {
            Some(path) => Ok(path),
            None => Ok(self.home()?.join(usual)),
        }
    }

    /// Empty if there is no such file. Of a file that holds credentials too, keep none.
    pub(super) fn read_settings(&self, file: &Path) -> Result<String, UnknownTarget> {
        let bytes = remit_store::read_bytes(file, LARGEST_SETTINGS_FILE).map_err(|_| UNREADABLE)?;
        Ok(encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0.into_owned())
    }

    /// The id of the environment that discovery reached through the login so described.
    pub(super) fn id_from_discovery(&self, description: &str) -> Option<String> {
        known_logins::environment_id(&self.surroundings.settings, description)
    }
}
