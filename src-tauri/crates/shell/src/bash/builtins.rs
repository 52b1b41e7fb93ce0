//! The shell's own commands.

use remit_model::is_one_of;

use super::conditions::certain;
use super::interpreter::Interpreter;
use crate::word::joined;
use crate::{Call, Word};

/// Sourced files that change only the search path.
pub(super) const PATH_SCRIPTS: &str = "activate|nvm.sh|sdkman-init.sh|asdf.sh";

impl Interpreter<'_> {
    /// Notes what a builtin does to the variables and the folder, or what it prints into a pipe.
    pub(super) fn builtin(&mut self, program: &str, call: &Call) {
        let arguments = call.arguments();
        let mut operands =
            arguments.iter().filter(|it| it.text == "-" || !it.text.starts_with('-'));
        if self.decides() && self.builtin_in_script(program, arguments).is_some() {
            return;
        }
        match program {
            "cd" | "pushd" | "popd" => {
                let to = operands.next().filter(|to| to.text != "-" && program != "popd");
                self.state.change_directory(to.unwrap_or(&Word::unknown()));
            }
            "unset" => operands.for_each(|name| match name.known() {
                Some(name) => self.state.set(name, Vec::new(), false),
                None => self.state.forget_variables(),
            }),
            "getopts" if self.decides() => {
                let names = operands.map(|name| name.text.as_str()).chain(["OPTARG", "OPTIND"]);
                names.for_each(|name| self.state.set(name, vec![Word::several()], false));
            }
            "read" | "mapfile" | "readarray" | "getopts" => {
                operands.for_each(|name| self.state.set(&name.text, vec![Word::several()], false));
            }
            "printf" if arguments.first().is_some_and(|flag| flag.text == "-v") => {
                let name = operands.next().map_or("", |name| &name.text);
                self.state.set(name, vec![Word::unknown()], false);
            }
            "shift" => self.state.set("@", vec![Word::several()], false),
            "set" if arguments.first().is_some_and(starts_parameters) => {
                self.state.set("@", vec![Word::several()], false);
            }
            "set" => {
                for (at, flag) in arguments.iter().map(|it| &it.text).enumerate() {
                    let names_it = arguments.get(at + 1).is_some_and(|it| it.text == "allexport");
                    if flag.starts_with(['-', '+']) && (flag.contains('a') || names_it) {
                        self.state.exports_all = flag.starts_with('-');
                    }
                }
            }
            "source" | "." => {
                let file = operands.next().and_then(Word::program).unwrap_or_default();
                if !is_one_of(PATH_SCRIPTS, &file) {
                    self.state.forget_all_but_parameters();
                }
            }
            // Unknown text that runs in this shell may set anything.
            "" if !call.words.is_empty() && self.is_started_by("eval|source|.") => {
                self.state.forget_all_but_parameters();
            }
            "echo" if !arguments.iter().any(may_bring_escapes) => {
                let skipped = usize::from(arguments.first().is_some_and(|it| it.text == "-n"));
                self.printed = Word::new(joined(&arguments[skipped..]));
            }
            "cat" if arguments.len() == 1 && !arguments[0].text.starts_with('-') => {
                self.printed = Word::contents_of(&arguments[0]);
            }
            "cat" if arguments.is_empty() => {
                self.printed = self.input.clone().unwrap_or_else(Word::unknown);
            }
            _ => {}
        }
    }

    /// The builtins with which a script looks at its arguments. `None` if this call is not followed.
    fn builtin_in_script(&mut self, program: &str, arguments: &[Word]) -> Option<()> {
        match (program, arguments) {
            ("true" | ":" | "false", _) => self.status = Some(program != "false"),
            ("test", words) | ("[", [words @ .., _]) => self.status = self.test(words),
            ("getopts", _) => self.status = Some(self.getopts(arguments)?),
            ("set", [dashes, given @ ..]) if dashes.text == "--" => {
                self.state.set("@", given.to_vec(), false);
            }
            ("shift", _) => {
                let count = arguments.first().map_or(Some(1), |it| certain(it)?.parse().ok())?;
                let given = self.state.variables.get("@")?.items.clone();
                if given.iter().take(count).any(|word| word.splits) {
                    return None;
                }
                self.state.set("@", given.get(count..).unwrap_or(&given).to_vec(), false);
            }
            _ => return None,
        }
        Some(())
    }
}

/// For `set`, which otherwise only changes the shell's options.
fn starts_parameters(first: &Word) -> bool {
    first.text == "--" || !first.text.starts_with(['-', '+'])
}

/// With `-e` or a backslash, what `echo` prints depends on the shell.
fn may_bring_escapes(word: &Word) -> bool {
    let is_short_flag = word.text.starts_with('-') && word.text.len() < 4;
    (is_short_flag && word.text.contains('e')) || word.text.contains('\\')
}
