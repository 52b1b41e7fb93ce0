//! From commands to calls, with the variables and the folder that each would find.

use std::collections::HashSet;
use std::ops::Range;

use remit_model::{Result, is_one_of};

use super::constants::Constants;
use super::syntax::{Command, Part, Token};
use crate::limits::too_many_steps;
use crate::state::State;
use crate::{Call, UNKNOWN, Word};

/// The made-up program of an expression, such as the argument in `[IO.File]::Delete('a')`. It starts
/// nothing, but the caller should see the paths in it.
const EXPRESSION: &str = "(expression)";
const FOLDER_CHANGERS: &str =
    r"cd|cd..|cd\|chdir|sl|set-location|push-location|pop-location|pushd|popd";
/// These run the text that is piped into them.
const SHELLS: &str = "sh|bash|zsh|dash|ksh|ash|iex|invoke-expression|pwsh|powershell|cmd|wsl|ssh";
/// Each call keeps the state that it finds, so these bound the memory.
const MOST_CALLS: usize = 100_000;
const MOST_VARIABLE_CHANGES: usize = 2_000;

/// A token with its variables filled in.
struct Argument {
    word: Word,
    /// It is quoted, or comes from a variable that holds a string.
    is_string: bool,
}

impl Argument {
    fn new(text: String, is_string: bool) -> Self {
        // An array becomes several arguments.
        let splits = !is_string && text.starts_with(UNKNOWN);
        Self { word: Word { splits, ..Word::new(text) }, is_string }
    }

    fn is(&self, keywords: &str) -> bool {
        !self.is_string && is_one_of(keywords, &self.word.text.to_lowercase())
    }
}

/// How often the environment and the folder have changed so far.
#[derive(Clone, Copy, Default)]
struct Changes {
    variables: usize,
    folder: usize,
}

pub(super) struct Interpreter<'a> {
    names_a_tool: &'a dyn Fn(&str) -> bool,
    constants: Constants,
    state: State,
    changes: Changes,
    calls: Vec<Call>,
    /// The calls in each `{ }` or loop, and the changes that came before it.
    blocks: Vec<(Range<usize>, Changes)>,
    /// What is changed inside a bracket stays unknown for good, since a function may be called again:
    /// after `function f { $env:A = 'x' }; $env:A = 'y'; f`, it is not `y`.
    unsettled_variables: HashSet<String>,
    is_folder_unsettled: bool,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(constants: Constants, names_a_tool: &'a dyn Fn(&str) -> bool) -> Self {
        let (state, changes, calls, blocks) = Default::default();
        let (unsettled_variables, is_folder_unsettled) = Default::default();
        Self {
            names_a_tool,
            constants,
            state,
            changes,
            calls,
            blocks,
            unsettled_variables,
            is_folder_unsettled,
        }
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

    /// A command `is_certain` to run, and only once, if it stands outside every bracket.
    fn commands(&mut self, commands: &[Command], is_certain: bool) -> Result<()> {
        let mut input = None;
        for command in commands {
            let printed = self.command(command, input.as_ref(), is_certain)?;
            // A pipe goes on over a line break, and over the `&` that invokes a command.
            if !command.tokens.is_empty() {
                input = command.is_piped.then_some(printed);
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
        self.arguments(&command.assigned)?;
        let (first_call, before) = (self.calls.len(), self.changes);
        let arguments = without_common_parameters(self.arguments(&command.tokens)?);
        // A loop's condition runs again after its body.
        let keyword = arguments.first().and_then(|it| it.word.text.split(UNKNOWN).next());
        if keyword.is_some_and(|it| is_one_of("while|for", &it.to_lowercase())) {
            self.blocks.push((first_call..self.calls.len(), before));
        }
        let outputs = words(&self.arguments(&command.outputs)?);
        let string = match &arguments[..] {
            [only] if only.is_string && is_certain && !command.is_piped => Some(&only.word),
            _ => None,
        };
        let mut is_constant = false;
        for assigned in &command.assigned {
            is_constant |= self.assign(assigned, string.filter(|_| outputs.is_empty()), is_certain);
        }
        // A constant's value is seen wherever it is used.
        if !is_constant {
            let call = self.call(&arguments, command.is_invoked, is_certain);
            if !call.words.is_empty() || !outputs.is_empty() {
                let runs_input =
                    call.words.iter().filter_map(Word::program).any(|it| is_one_of(SHELLS, &it));
                let input = input.filter(|_| runs_input).cloned();
                self.calls.push(Call { outputs, input, ..call });
            }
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
    fn arguments(&mut self, tokens: &[Token]) -> Result<Vec<Argument>> {
        tokens.iter().map(|token| self.argument(token)).collect()
    }

    fn argument(&mut self, token: &Token) -> Result<Argument> {
        let (mut text, mut is_string) = (String::new(), token.is_quoted);
        for part in &token.parts {
            match part {
                Part::Text(literal) => text += literal,
                Part::Variable(name) => match self.constants.value(name) {
                    Some(value) => {
                        text += value;
                        is_string = true;
                    }
                    None => text.push(UNKNOWN),
                },
                Part::Unknown => text.push(UNKNOWN),
                Part::Group(commands) | Part::Block(commands) => {
                    let (first, before) = (self.calls.len(), self.changes);
                    self.commands(commands, false)?;
                    if matches!(part, Part::Block(_)) {
                        self.blocks.push((first..self.calls.len(), before));
                    }
                    text.push(UNKNOWN);
                }
            }
        }
        Ok(Argument::new(text, is_string))
    }

    /// Returns whether it defines a constant.
    fn assign(&mut self, assigned: &Token, string: Option<&Word>, is_certain: bool) -> bool {
        // With `+=`, a type or a second variable, the result is not simply the string.
        let string = string.filter(|_| assigned.parts.len() == 1);
        for part in &assigned.parts {
            let Part::Variable(name) = part else { continue };
            if let Some(name) = name.strip_prefix("env:") {
                // Windows ignores the case, and the CLIs' variables are in upper case.
                let name = name.to_uppercase();
                if !is_certain {
                    self.unsettled_variables.insert(name.clone());
                }
                let value = string.filter(|_| !self.unsettled_variables.contains(&name));
                self.state.set(&name, vec![value.cloned().unwrap_or_else(Word::unknown)], true);
                self.changes.variables += 1;
            } else if let Some(string) = string {
                return self.constants.define(name, &string.text);
            }
        }
        false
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
        if self.may_change_variables(&program, arguments) {
            self.state.forget_variables();
            self.changes.variables += 1;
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
        self.call_with(words)
    }

    fn call_with(&self, words: Vec<Word>) -> Call {
        Call { words, repeats: true, state: self.state.clone(), ..Call::default() }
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

fn words(arguments: &[Argument]) -> Vec<Word> {
    arguments.iter().map(|argument| argument.word.clone()).collect()
}

/// The `Stop` in `Copy-Item a b -ErrorAction Stop` would pass for the destination.
fn without_common_parameters(arguments: Vec<Argument>) -> Vec<Argument> {
    let (mut kept, mut rest) = (Vec::new(), arguments.into_iter());
    while let Some(argument) = rest.next() {
        if !kept.is_empty() && argument.is("-erroraction|-ea|-warningaction|-wa") {
            rest.next();
        } else {
            kept.push(argument);
        }
    }
    kept
}

/// The words of what `Start-Process` starts. It joins its arguments into one line, which the program
/// splits again: `-ArgumentList 'group list' -FilePath az` is `az group list`.
fn started_words(parameters: &[Argument]) -> Vec<Word> {
    let own_flags = "-filepath|-argumentlist|-args|-wait|-nonewwindow|-passthru";
    let file_path = parameters.iter().position(|it| it.is("-filepath"));
    let (before, from_program) = parameters.split_at(file_path.unwrap_or(0));
    let mut given = from_program.iter().chain(before).filter(|it| !it.is(own_flags));
    let program = given.next().map(|it| it.word.clone());
    // Double quotes hold a word together, as in `Start-Process bash '-c "az group list"'`.
    let pieces = given.flat_map(|argument| {
        let mut is_in_quotes = false;
        argument.word.text.split(move |c: char| {
            is_in_quotes ^= c == '"';
            !is_in_quotes && (c.is_whitespace() || c == ',')
        })
    });
    let arguments = (pieces.filter(|piece| !piece.is_empty()))
        .map(|piece| Argument::new(piece.trim_matches('"').to_owned(), false).word);
    program.into_iter().chain(arguments).collect()
}
