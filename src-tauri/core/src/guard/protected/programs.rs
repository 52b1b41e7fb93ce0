//! Which of its arguments a program may change.

use std::path::Path;

use wildmatch::WildMatch;

use super::{CONTEXT, Files, NAMES, PROGRAM, is_mentioned, mentioned};
use crate::guard::is_one_of;
use crate::shell::{Call, UNKNOWN, Word};

const READERS: &str = "cat|bat|head|tail|less|more|wc|grep|egrep|fgrep|rg|ag|diff|cmp|ls|tree|du|stat|file|jq|cut|nl|od|xxd|strings|*sum|test|[|echo|printf|realpath|readlink|dirname|basename|cd|pushd|mkdir|export|local|declare|get-*|gc|gci|dir|type|test-path|select-string|sls|write-*|join-path|resolve-path";
const REMOVERS: &str = "rm|rmdir|mv|trash*|unlink|shred|chmod|chown|del|rd|ri|erase|move|ren|remove-item|move-item|rename-item";
const WRITERS: &str = "tee|sponge|truncate|set-content|add-content|clear-content|out-file";
const COPIERS: &str = "cp|install|rsync|scp|ln|copy|copy-item";
/// Their arguments or input are code, in which a path may stand anywhere.
const INTERPRETERS: &str =
    "python*|py|node|deno|bun|perl|ruby|php|ed|ex|vi|vim|nvim|patch|awk|gawk|sed";

impl Files<'_> {
    pub fn changed_by(&self, call: &Call) -> Option<&'static str> {
        let folder = self.surroundings.folder_of(call);
        let folder = folder.as_deref();
        if let Some(what) = call.outputs.iter().find_map(|path| self.at(folder, path)) {
            return Some(what);
        }
        let (program, arguments) = (call.program().unwrap_or_default(), call.arguments());
        let has = |flags| arguments.iter().any(|word| is_one_of(flags, &word.text));
        let operands: Vec<&Word> =
            arguments.iter().filter(|word| !word.text.starts_with('-')).collect();
        let any = |words: &[&Word], whole| {
            words.iter().find_map(|path| self.reached(folder, path, whole))
        };
        let in_code = || arguments.iter().chain(&call.input).find_map(|word| mentioned(&word.text));
        let in_place = || {
            let is_flag = |it: &str| {
                it.starts_with("--in")
                    || (!it.starts_with("--") && it.starts_with('-') && it.contains(['i', 'I']))
            };
            arguments.iter().any(|word| is_flag(&word.text))
        };
        match program.as_str() {
            "remit" => arguments
                .iter()
                .any(|it| it.text == "--save" || (it.splits && has("discover")))
                .then_some(CONTEXT),
            "git" => self.changed_by_git(folder, call),
            "find" if has("-delete") => {
                let names = arguments
                    .iter()
                    .skip_while(|it| !is_one_of("-name|-iname|-path", &it.text))
                    .nth(1);
                let roots: Vec<&Word> =
                    arguments.iter().take_while(|it| !it.text.starts_with('-')).collect();
                let may_match = names.is_none_or(|it| {
                    NAMES.iter().any(|(_, file, _)| WildMatch::new(&it.text).matches(file))
                });
                any(&roots, true).filter(|_| may_match)
            }
            "find" => None,
            "sed" | "awk" | "gawk" | "yq" if !in_place() => None,
            "sort" if !has("-o*|--output*") => None,
            name if is_one_of(READERS, name) => None,
            "mv" | "move" | "move-item" if operands.len() > 1 => {
                any(&operands[..operands.len() - 1], true)
                    .or_else(|| self.copied(folder, &operands, call))
            }
            name if is_one_of(REMOVERS, name) => any(&operands, true),
            name if is_one_of(COPIERS, name) => self.copied(folder, &operands, call),
            name if is_one_of(INTERPRETERS, name) && !has("json.tool") => {
                in_code().or_else(|| any(&operands, false))
            }
            name if is_one_of(INTERPRETERS, name) => {
                any(operands.get(2..).unwrap_or_default(), false)
            }
            name if is_one_of(WRITERS, name) => any(&operands, false),
            // Any other program may write to a path that it is given, as in `-o PATH` or `of=PATH`.
            _ => arguments.iter().find_map(|word| {
                let path = Word::new(word.text.rsplit('=').next()?);
                let is_path = !path.text.ends_with(UNKNOWN) && path.text.contains('.');
                is_path.then(|| self.at(folder, &path).filter(|what| *what != PROGRAM))?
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
        let has = |flags| words.iter().any(|word| is_one_of(flags, &word.text));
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
            "reset" if has("--hard") => paths = everything.iter().collect(),
            "stash" if has("-u|-a|--all|--include-untracked") && !has("show") => {
                paths = everything.iter().collect()
            }
            _ => return None,
        }
        paths.iter().find_map(|path| self.reached(folder.as_deref(), path, true))
    }
}
