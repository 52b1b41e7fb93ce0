//! From commands to calls, with the variables and the folder that each would find.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use remit_model::{Result, is_one_of};

use super::arguments::{self, Argument, started_words, without_common_parameters, words};
use super::parameters::{self, Parameter};
use super::statements;
use super::syntax::{Command, Part, Token, visit};
use super::values::{Evaluator, Value};
use super::variables::{self, Variables};
use crate::channel::{Channel, Channels};
use crate::limits::too_many_steps;
use crate::state::State;
use crate::{Branch, Call, Timing, Word};

/// The made-up program of an expression, such as the argument in `[IO.File]::Delete('a')`. It starts
/// nothing, but the caller should see the paths in it.
const EXPRESSION: &str = "(expression)";
const FOLDER_CHANGERS: &str =
    r"cd|cd..|cd\|chdir|sl|set-location|push-location|pop-location|pushd|popd";
/// These run the text that is piped into them.
const SHELLS: &str = "sh|bash|zsh|dash|ksh|ash|iex|invoke-expression|pwsh|powershell|cmd|wsl|ssh";
const LOOPS: &str = "foreach|for|while|do|switch|foreach-object|%|where-object|where|?";
/// Each call keeps the state that it finds, so these bound the memory.
const MOST_CALLS: usize = 100_000;
const MOST_VARIABLE_CHANGES: usize = 2_000;

/// How often the environment and the folder have changed so far.
#[derive(Clone, Copy, Default)]
struct Changes {
    variables: usize,
    folder: usize,
}

pub(super) struct Interpreter<'a> {
    names_a_tool: &'a dyn Fn(&str) -> bool,
    variables: Variables,
    /// It reads a script's file, which `return` and `exit` end.
    is_in_file: bool,
    has_ended: bool,
    wrappers: Vec<String>,
    branch: Arc<Branch>,
    /// How many brackets that may not run stand around the command.
    depth: usize,
    state: State,
    channels: Channels,
    changes: Changes,
    calls: Vec<Call>,
    /// The calls in each `{ }` or loop, and the changes that came before it.
    blocks: Vec<(Range<usize>, Changes)>,
    /// What is changed in a loop or a function stays unknown for good, since a function may be called again:
    /// after `function f { $env:A = 'x' }; $env:A = 'y'; f`, it is not `y`.
    unsettled_variables: HashSet<String>,
    is_folder_unsettled: bool,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(
        commands: &[Command],
        outer: &Call,
        names_a_tool: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        let is_in_other_loop = outer.repeats && outer.branch.is_none();
        let timing = if is_in_other_loop { Timing::Loop } else { Timing::Once };
        Self {
            names_a_tool,
            variables: Variables::new(commands),
            is_in_file: false,
            has_ended: false,
            wrappers: outer.wrappers.iter().cloned().chain(outer.program()).collect(),
            branch: Branch::inside(outer.branch.clone(), timing),
            depth: 0,
            state: outer.state.for_child(),
            channels: Channels::default(),
            changes: Changes::default(),
            calls: Vec::new(),
            blocks: Vec::new(),
            unsettled_variables: HashSet::new(),
            is_folder_unsettled: false,
        }
    }

    /// Sets the variables with which a script starts.
    pub(super) fn start_script(&mut self, commands: &[Command], arguments: &[Word], path: &str) {
        let Some((folder, _)) = path.rsplit_once(['/', '\\']) else { return };
        self.is_in_file = true;
        self.variables.set("psscriptroot", Value::Text(folder.to_owned()));
        let is_of_script = |command: &&Command| command.keyword() != "function";
        let own = commands.iter().filter(is_of_script).flat_map(|command| &command.tokens);
        let declared = own.flat_map(|token| &token.parts).find_map(|part| match part {
            Part::Parameters(declarations) => Some(Parameter::all(declarations)),
            _ => None,
        });
        let Some(declared) = declared else {
            let item =
                |word: &Word| word.known().map_or(Value::Unknown, |it| Value::Text(it.into()));
            return self.variables.set("args", Value::List(arguments.iter().map(item).collect()));
        };
        let Some(mut bound) = parameters::bind(&declared, arguments) else { return };
        for parameter in declared {
            let default = Some(parameter.declaration).filter(|it| !it.tokens.is_empty());
            let default = default.map(|it| self.evaluator(true).command(it));
            let value = parameter.value(bound.remove(parameter.name), default);
            self.variables.set(parameter.name, value);
        }
        bound.into_iter().for_each(|(name, value)| self.variables.set(&name, value));
    }

    fn evaluator(&self, is_certain: bool) -> Evaluator<'_> {
        Evaluator { variables: &self.variables, environment: is_certain.then_some(&self.state) }
    }

    pub(super) fn run(mut self, commands: &[Command]) -> Result<Vec<Call>> {
        self.commands(commands, true)?;
        self.forget_what_blocks_cannot_rely_on();
        Ok(self.calls)
    }

    /// A block may run after anything that is written below it: in `function f { gh pr merge }; cd a; f`,
    /// gh does not run in the first folder. A block without a tool keeps its folder, which is still
    /// the best guess at the files that it changes.
    fn forget_what_blocks_cannot_rely_on(&mut self) {
        for (range, before) in &self.blocks {
            let calls = &mut self.calls[range.clone()];
            if !calls.iter().flat_map(|call| &call.words).any(|it| (self.names_a_tool)(&it.text)) {
                continue;
            }
            for call in calls {
                if self.changes.variables > before.variables {
                    call.state.forget_variables();
                }
                if self.changes.folder > before.folder {
                    call.state.change_directory(&Word::unknown());
                }
            }
        }
    }

    /// A command `is_certain` if it runs where it stands, and at most once.
    fn commands(&mut self, commands: &[Command], is_certain: bool) -> Result<()> {
        let mut input = None;
        let (outer_given, mut pipe, mut variable) = (self.channels.given.clone(), None, None);
        let outer_taken = std::mem::take(&mut self.channels.taken);
        for command in commands {
            if self.has_ended {
                break;
            }
            // In `$a = b | c`, it is the output of c that is assigned.
            if let Some((name, _)) = variables::changes(command).first() {
                variable = Some(Channel::Variable((*name).into()));
            }
            self.channels.taken = Vec::from_iter(pipe.clone());
            self.channels.given = match command.is_piped {
                true => Some(Channel::new_pipe()),
                false => variable.clone().or(outer_given.clone()),
            };
            let mut printed = Word::unknown();
            if command.is_conditional {
                self.bracket(std::slice::from_ref(command), Timing::Once, |this| {
                    this.command(command, input.as_ref(), is_certain).map(|it| printed = it)
                })?;
            } else {
                printed = self.command(command, input.as_ref(), is_certain)?;
            }
            // A pipe goes on over a line break, and over the `&` that invokes a command.
            if !command.tokens.is_empty() {
                input = command.is_piped.then_some(printed);
                pipe = self.channels.given.clone().filter(|_| command.is_piped);
                variable = variable.filter(|_| command.is_piped);
            }
        }
        self.channels = Channels { taken: outer_taken, given: outer_given };
        Ok(())
    }

    /// Has `read` follow commands that may not run, and then forgets what they change.
    fn bracket(
        &mut self,
        commands: &[Command],
        timing: Timing,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let changed = changed_in(commands);
        let (first_call, before, outer) = (self.calls.len(), self.changes, self.branch.clone());
        if timing != Timing::Once {
            changed.iter().for_each(|name| self.variables.set(name, Value::Unknown));
        }
        self.branch = Branch::inside(Some(outer.clone()), timing);
        self.depth += 1;
        read(self)?;
        self.depth -= 1;
        self.branch = outer;
        if timing != Timing::Once {
            self.blocks.push((first_call..self.calls.len(), before));
        }
        for name in changed {
            match name.strip_prefix("env:") {
                Some(name) => self.state.set(&name.to_uppercase(), vec![Word::unknown()], true),
                None => self.variables.set(name, Value::Unknown),
            }
        }
        if self.changes.folder > before.folder {
            self.state.directory = Some(Word::unknown());
        }
        Ok(())
    }

    /// Records the calls in the brackets of a token of a command that starts with `keyword`.
    fn brackets_in(&mut self, token: &Token, keyword: &str, is_certain: bool) -> Result<()> {
        for part in &token.parts {
            if let Part::Variable(name) | Part::Member(name, _) | Part::Splat(name) = part {
                self.channels.take_variable(name);
            }
            let Some(commands) = part.commands() else { continue };
            let timing = match part {
                Part::Parameters(declarations) => {
                    // A default is used only if there is no argument, so it sets nothing here.
                    for token in declarations.iter().flat_map(|it| &it.tokens) {
                        self.brackets_in(token, "", is_certain)?;
                    }
                    let declared = Parameter::all(declarations);
                    for parameter in declared.iter().filter(|_| self.depth > 0) {
                        self.variables.set(parameter.name, Value::Unknown);
                    }
                    continue;
                }
                Part::Block(_) if is_one_of(LOOPS, keyword) => Timing::Loop,
                Part::Block(_) if !is_one_of("if|try", keyword) => Timing::Later,
                // A loop's condition runs again after its body.
                _ if is_one_of("while|for|do", keyword) => Timing::Loop,
                _ => Timing::Once,
            };
            let is_certain = is_certain && timing == Timing::Once;
            let all_values = (timing == Timing::Later).then(|| self.variables.keep_constants());
            let outer = (!matches!(part, Part::Block(_))).then(|| self.channels.open());
            self.bracket(commands, timing, |this| this.commands(commands, is_certain))?;
            outer.into_iter().for_each(|outer| self.channels.close(outer));
            if let Some(all_values) = all_values {
                self.variables.restore(all_values);
                // A function has variables of its own.
                if keyword != "function" {
                    changed_in(commands).iter().for_each(|name| self.variables.unsettle(name));
                }
            }
        }
        Ok(())
    }

    /// Returns what it prints.
    fn command(
        &mut self,
        command: &Command,
        input: Option<&Word>,
        is_certain: bool,
    ) -> Result<Word> {
        let keyword = command.keyword();
        if is_one_of("while|for|do", &keyword) {
            let changed = changed_in(std::slice::from_ref(command));
            changed.iter().for_each(|name| self.variables.set(name, Value::Unknown));
        }
        for token in command.assigned.iter().chain(&command.key) {
            self.brackets_in(token, "", is_certain)?;
        }
        let is_assignment = !command.assigned.is_empty();
        let evaluator = self.evaluator(is_certain);
        let value = if is_assignment { evaluator.command(command) } else { Value::Unknown };
        let arguments = match statements::choose(command, evaluator) {
            Some(choice) => {
                for condition in choice.conditions {
                    self.bracket(condition, Timing::Once, |it| it.commands(condition, is_certain))?;
                }
                self.commands(choice.block.unwrap_or_default(), is_certain)?;
                Vec::new()
            }
            None => {
                without_common_parameters(self.arguments(&command.tokens, &keyword, is_certain)?)
            }
        };
        let outputs = words(&self.arguments(&command.outputs, "", is_certain)?);
        let is_constant = self.assign(command, value, is_certain);
        self.has_ended |= self.is_in_file && self.depth == 0 && is_one_of("return|exit", &keyword);
        // A constant's value is seen wherever it is used.
        if !is_constant || !command.tokens.first().is_some_and(Token::starts_expression) {
            let call = self.call(&arguments, command.is_invoked, is_certain);
            if !call.words.is_empty() || !outputs.is_empty() {
                let runs_input =
                    call.words.iter().filter_map(Word::program).any(|it| is_one_of(SHELLS, &it));
                let input = input.filter(|_| runs_input).cloned();
                self.calls.push(Call { outputs, input, ..call });
            }
        } else if let Some(Channel::Variable(name)) = &self.channels.given
            && arguments.iter().any(|it| it.word.known().is_none())
        {
            // It is no call, but `$a = "Bearer $b"` hands something on.
            let assignments = vec![(name.to_string(), Word::unknown())];
            self.calls.push(Call { assignments, ..self.call_with(Vec::new()) });
        }
        if self.calls.len() > MOST_CALLS || self.changes.variables > MOST_VARIABLE_CHANGES {
            return Err(too_many_steps());
        }
        Ok(match &arguments[..] {
            [text] if text.is_string && !command.is_invoked => text.word.clone(),
            [echo, text] if echo.is("echo|write|write-output") => text.word.clone(),
            _ => Word::unknown(),
        })
    }

    /// Also records the calls in their brackets.
    fn arguments(
        &mut self,
        tokens: &[Token],
        keyword: &str,
        is_certain: bool,
    ) -> Result<Vec<Argument>> {
        let (mut arguments, mut follows_comma) = (Vec::new(), false);
        for token in tokens {
            self.brackets_in(token, keyword, is_certain)?;
            let value = self.evaluator(is_certain).token(token);
            arguments::push(&mut arguments, token, value, follows_comma);
            follows_comma = token.has_comma;
        }
        Ok(arguments)
    }

    /// Notes what a command does to variables. Returns whether it defines a constant.
    fn assign(&mut self, command: &Command, value: Value, is_certain: bool) -> bool {
        let is = |text: &str, word: &str| text.eq_ignore_ascii_case(word);
        let only = if let [only] = &command.assigned[..] { &only.parts[..] } else { &[] };
        let (name, value) = match only {
            [Part::Variable(name)] => (name.as_str(), value),
            [Part::Variable(name), Part::Text(sign)] if sign == "+" => {
                (name.as_str(), self.variables.get(name).plus(value))
            }
            [Part::Text(kind), Part::Variable(name)]
                if is(kind, "[string]") && !name.starts_with("env:") =>
            {
                (name.as_str(), Value::Text(value.text()))
            }
            [Part::Member(name, keys)] if keys.len() == 1 => {
                let key = self.evaluator(is_certain).token(&keys[0]);
                match (self.variables.get(name), key.known_text()) {
                    (Value::Table(mut entries), Some(key)) => {
                        entries.retain(|entry| !is(&entry.0, key));
                        entries.push((key.to_owned(), value));
                        (name.as_str(), Value::Table(entries))
                    }
                    _ => ("", Value::Unknown),
                }
            }
            _ => ("", Value::Unknown),
        };
        for (changed, _) in variables::changes(command) {
            let value = if changed == name { value.clone() } else { Value::Unknown };
            let Some(changed) = changed.strip_prefix("env:") else {
                self.variables.set(changed, value);
                continue;
            };
            // Windows ignores the case, and the CLIs' variables are in upper case.
            let changed = changed.to_uppercase();
            if !is_certain {
                self.unsettled_variables.insert(changed.clone());
            }
            let is_settled = !self.unsettled_variables.contains(&changed);
            let word = if is_settled { Word::new(value.text()) } else { Word::unknown() };
            self.state.set(&changed, vec![word], true);
            self.changes.variables += 1;
        }
        self.variables.is_constant(name)
    }

    /// The call that these arguments make. Notes what it does to the variables and the folder.
    fn call(&mut self, arguments: &[Argument], is_invoked: bool, is_certain: bool) -> Call {
        let (arguments, is_invoked) = match arguments {
            [first, rest @ ..] if first.is(".") => (rest, true),
            [first, rest @ ..] if first.is("return") => (rest, false),
            _ => (arguments, is_invoked),
        };
        let Some((first, parameters)) = arguments.split_first() else {
            return self.call_with(Vec::new());
        };
        let program = first.word.text.to_lowercase();
        let state_before = self.state.clone();
        if self.may_change_variables(&program, arguments) {
            self.state.forget_variables();
            self.changes.variables += 1;
            // Outside a file every variable is global, and a script can set those.
            if !self.is_in_file && program.ends_with(".ps1") {
                self.variables.forget_all();
            }
        }
        if is_one_of(FOLDER_CHANGERS, &program) {
            let last = parameters.last().map(|it| it.word.text.replace('\\', "/"));
            self.is_folder_unsettled |= !is_certain;
            let path = last.filter(|path| !self.is_folder_unsettled && !path.starts_with('-'));
            let path = path.map_or_else(Word::unknown, Word::new);
            let call = self.call_with(vec![Word::new("cd"), path.clone()]);
            self.state.change_directory(&path);
            self.changes.folder += 1;
            return call;
        }
        if first.is("start-process|saps") {
            let mut call = self.call_with(started_words(parameters));
            call.wrappers.push(program);
            // It may be given other variables.
            call.state.forget_variables();
            return call;
        }
        let runs_unknown_text = is_one_of("iex|invoke-expression", &program)
            && parameters.first().is_none_or(|text| text.word.known().is_none());
        if runs_unknown_text || is_one_of("set-alias|new-alias|sal|nal", &program) {
            self.calls.push(self.call_with(vec![Word::several()]));
        }
        let mut words = words(arguments);
        if !is_invoked && (first.is_string || first.word.known().is_none()) {
            words.insert(0, Word::new(EXPRESSION));
        }
        Call { state: state_before, ..self.call_with(words) }
    }

    fn call_with(&self, words: Vec<Word>) -> Call {
        let (wrappers, branch) = (self.wrappers.clone(), Some(self.branch.clone()));
        Call {
            words,
            wrappers,
            takes: self.channels.taken.clone(),
            gives: self.channels.given.clone(),
            repeats: true,
            branch,
            state: self.state.clone(),
            ..Call::default()
        }
    }

    fn may_change_variables(&self, program: &str, arguments: &[Argument]) -> bool {
        // A script runs in this process. One that is named for a tool, as `gcloud.ps1` is, is that tool.
        let is_script = program.ends_with(".ps1") && !(self.names_a_tool)(program);
        let names_env_drive =
            arguments.iter().any(|it| it.word.text.to_lowercase().starts_with("env:"));
        is_script
            || names_env_drive
            || program == "source"
            || program.contains("setenvironmentvariable")
    }
}

/// The variables that these commands change, however deep in brackets.
fn changed_in(commands: &[Command]) -> Vec<&str> {
    let mut names = Vec::new();
    visit(commands, &mut |it| names.extend(variables::changes(it).into_iter().map(|it| it.0)));
    names
}
