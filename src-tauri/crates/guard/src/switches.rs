//! Other programs that change what a CLI takes as its default.

use remit_model::sounds_like_production;
use remit_shell::{Call, Word};

use super::{has_one_of, is_one_of, protected};
use crate::Tool;
use crate::tools::TOOLS;

/// What a script that signs in is called. Its text is not read.
const SIGN_INS: &str = "*login*|*signin*|*sign-in*|switch*|use-*|use_*|assume*|select-*";

/// The CLIs whose default this call, which is none of theirs, may change.
pub(super) fn made_by(call: &Call) -> Vec<&'static str> {
    let program = call.program().unwrap_or_default();
    let has = |these| has_one_of(call.arguments(), these);
    let changes_remotes = program == "git"
        && !has("commit")
        && (has("clone|init|remote.*") || (has("remote") && has("add|set-url|rename|remove|rm")));
    let may_sign_in = script(call)
        .and_then(Word::program)
        .is_some_and(|name| is_one_of(SIGN_INS, &name) || sounds_like_production(&name));
    let given = call.arguments().iter().filter(|_| !protected::only_reads(&program));
    let paths: Vec<String> = (call.outputs.iter().chain(given))
        .map(|word| word.text.to_lowercase().replace('\\', "/"))
        .collect();
    let is_switched = |cli: &Tool| {
        may_sign_in
            || (changes_remotes && cli.follows_git)
            || (!program.is_empty() && is_one_of(cli.switched_by, &program))
            || cli.default_kept_in.iter().any(|part| paths.iter().any(|it| it.contains(part)))
    };
    TOOLS.iter().filter(|cli| is_switched(cli)).map(|cli| cli.name).collect()
}

/// The file that a call runs, as in `./x` or `bash x`.
pub(super) fn script(call: &Call) -> Option<&Word> {
    match &call.words[..] {
        [_, file, ..] if call.program().is_some_and(|it| is_one_of("sh|bash|zsh", &it)) => {
            Some(file)
        }
        [file, ..] if is_one_of("./*|../*|.\\*|*.sh|*.ps1", &file.text) => Some(file),
        _ => None,
    }
}
