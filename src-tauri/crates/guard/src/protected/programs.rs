//! Which of its arguments a program may change.

use std::path::Path;

use remit_model::is_one_of;
use remit_shell::{Call, UNKNOWN, Word};

use super::{CONTEXT, Files, NAMES, PROGRAM, is_mentioned, mentioned};
use crate::has_one_of;

const READERS: &str = "cat|bat|head|tail|less|more|wc|grep|egrep|fgrep|rg|ag|diff|cmp|ls|tree|du|stat|file|jq|cut|nl|od|xxd|strings|*sum|test|[|echo|printf|realpath|readlink|dirname|basename|cd|pushd|mkdir|export|local|declare|get-*|gc|gci|dir|type|test-path|select-string|sls|write-*|join-path|resolve-path";
const REMOVERS: &str = "rm|rmdir|mv|trash*|unlink|shred|chmod|chown|del|rd|ri|erase|move|ren|remove-item|move-item|rename-item";
const WRITERS: &str = "tee|sponge|truncate|set-content|add-content|clear-content|out-file";
const COPIERS: &str = "cp|install|rsync|scp|ln|copy|copy-item";
/// Their arguments or input are code, in which a path may stand anywhere.
const INTERPRETERS: &str =
    "python*|py|node|deno|bun|perl|ruby|php|ed|ex|vi|vim|nvim|patch|awk|gawk|sed";

/// The folder after one of these is written into.
const OUTPUT_FLAGS: &str = "-C|-d|-o|-w|--write|--fix|--out*|--dir*|--dest*";

pub(crate) fn only_reads(program: &str) -> bool {
    is_one_of(READERS, program)
}

pub(crate) fn is_interpreter(program: &str) -> bool {
    is_one_of(INTERPRETERS, program)
}

fn edits_in_place(arguments: &[Word]) -> bool {
    let is_flag = |it: &str| {
        it.starts_with("--in")
            || (!it.starts_with("--") && it.starts_with('-') && it.contains(['i', 'I']))
    };
    arguments.iter().any(|word| is_flag(&word.text))
}

/// Whether it changes files that `find` or `xargs` hands it.
fn changes_what_is_listed(call: &Call) -> bool {
    let program = call.program().unwrap_or_default();
    call.wrappers.iter().any(|it| is_one_of("find|xargs|gxargs|parallel", it))
        && (is_one_of("rm|unlink|shred|truncate|mv", &program)
            || (is_one_of("sed|gsed|perl", &program) && edits_in_place(call.arguments())))
}

impl Files<'_> {
    pub(crate) fn changed_by(&self, calls: &[Call]) -> Vec<&'static str> {
        let changes_listed = calls.iter().any(changes_what_is_listed);
        let changed = |call: &Call| {
            let deletes = call.arguments().iter().any(|word| word.text == "-delete");
            let listed = || (changes_listed || deletes).then(|| self.listed_by(call)).flatten();
            self.changed_by_call(call).or_else(listed)
        };
        calls.iter().filter_map(changed).collect()
    }

    fn changed_by_call(&self, call: &Call) -> Option<&'static str> {
        let folder = self.surroundings.folder_of(call);
        let folder = folder.as_deref();
        if let Some(what) = call.outputs.iter().find_map(|path| self.at(folder, path)) {
            return Some(what);
        }
        let (program, arguments) = (call.program().unwrap_or_default(), call.arguments());
        let has = |flags| has_one_of(arguments, flags);
        let operands: Vec<&Word> =
            arguments.iter().filter(|word| !word.text.starts_with('-')).collect();
        let any = |words: &[&Word], whole| {
            words.iter().find_map(|path| self.reached(folder, path, whole))
        };
        let in_code = || arguments.iter().chain(&call.input).find_map(|word| mentioned(&word.text));
        match program.as_str() {
            "remit" => {
                let may_hide_flags = arguments.iter().any(|it| it.splits);
                (has("--save") || (may_hide_flags && has("discover"))).then_some(CONTEXT)
            }
            "git" => self.changed_by_git(folder, call),
            "find" => None,
            "awk" | "gawk" if !edits_in_place(arguments) => {
                arguments.iter().find_map(|word| mentioned(word.text.split_once('>')?.1))
            }
            "sed" | "yq" if !edits_in_place(arguments) => None,
            "sort" if !has("-o*|--output*") => None,
            name if only_reads(name) => None,
            _ if has("remit|*/remit") && has("discover") && has("--save") => Some(CONTEXT),
            // PowerShell hands it the files through a pipe.
            "remove-item" | "clear-content" if operands.is_empty() => {
                any(&[&Word::unknown()], true)
            }
            "rsync" if has("--delete*") => any(&[*operands.last()?], true),
            "mv" | "move" | "move-item" if operands.len() > 1 => {
                any(&operands[..operands.len() - 1], true)
                    .or_else(|| self.copied(folder, &operands, call))
            }
            name if is_one_of(REMOVERS, name) => any(&operands, true),
            name if is_one_of(COPIERS, name) => self.copied(folder, &operands, call),
            name if is_interpreter(name) && !has("json.tool") => {
                in_code().or_else(|| any(&operands, false))
            }
            name if is_interpreter(name) => any(operands.get(2..).unwrap_or_default(), false),
            name if is_one_of(WRITERS, name) => any(&operands, false),
            // Any other program may write to a path that it is given, as in `-o PATH` or `of=PATH`.
            _ => call.words.iter().zip(arguments).find_map(|(before, word)| {
                let text = word.text.rsplit('=').next()?;
                let path = Word::new(text.strip_prefix("-o").unwrap_or(text));
                let is_path = !path.text.ends_with(UNKNOWN) && path.text.contains('.');
                let whole = is_one_of(OUTPUT_FLAGS, &before.text) && is_mentioned(text);
                is_path.then(|| self.reached(folder, &path, whole).filter(|it| *it != PROGRAM))?
            }),
        }
    }

    /// Only the destination changes. It may be a folder, which then gets each source's name.
    fn copied(
        &self,
        folder: Option<&Path>,
        operands: &[&Word],
        call: &Call,
    ) -> Option<&'static str> {
        let arguments = call.arguments();
        let flag = arguments
            .iter()
            .position(|it| is_one_of("-t|--target-directory|-dest*", &it.text.to_lowercase()));
        let to = flag.and_then(|at| arguments.get(at + 1)).or(operands.last().copied())?;
        let inside = |from: &&Word| {
            let name = from.text.rsplit(['/', '\\']).next().unwrap_or_default();
            let path = Word::new(format!("{}/{name}", to.text));
            // `cp -r x/. y` and `rsync x/ y` copy what is in x.
            let is_contents = matches!(name, "" | ".");
            let whole = if is_contents {
                is_mentioned(&to.text)
            } else {
                NAMES.iter().any(|it| it.0 == name)
            };
            self.reached(folder, &path, whole)
        };
        self.at(folder, to).or_else(|| operands.iter().filter(|it| **it != to).find_map(inside))
    }

    fn changed_by_git(&self, folder: Option<&Path>, call: &Call) -> Option<&'static str> {
        let (mut words, mut folder) = (call.arguments(), folder.map(Path::to_owned));
        while let [flag, rest @ ..] = words
            && flag.text.starts_with('-')
        {
            words = rest;
            if let ([value, rest @ ..], "-C" | "-c") = (rest, flag.text.as_str()) {
                folder = folder.map(|it| if flag.text == "-C" { it.join(&value.text) } else { it });
                words = rest;
            }
        }
        let (verb, words) = words.split_first()?;
        let has = |flags| has_one_of(words, flags);
        let everything = [Word::new(".")];
        let mut paths: Vec<&Word> =
            words.iter().filter(|word| !word.text.starts_with('-')).collect();
        match verb.text.as_str() {
            "apply" | "am" => return mentioned(&call.input.as_ref()?.text),
            "restore" if has("--staged|-S") && !has("--worktree|-W") => return None,
            "rm" if has("--cached") => return None,
            "clean" if has("-n*|-dn|--dry-run") => return None,
            "clean" if paths.is_empty() => paths.extend(&everything),
            "checkout" | "restore" | "rm" | "mv" | "clean" => {}
            "stash" if has("--") => {}
            "reset" if has("--hard") => paths = everything.iter().collect(),
            "stash" if has("-u|-a|--all|--include-untracked") && !has("show") => {
                paths = everything.iter().collect()
            }
            _ => return None,
        }
        paths.iter().find_map(|path| self.reached(folder.as_deref(), path, true))
    }
}
