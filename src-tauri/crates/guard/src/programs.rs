//! What the guard knows of everyday programs that are no tools.

use remit_model::is_one_of;
use remit_shell::{Call, Word};

const READERS: &str = "cat|bat|head|tail|less|more|wc|grep|egrep|fgrep|rg|ag|diff|cmp|ls|tree|du|stat|file|jq|cut|nl|od|xxd|strings|*sum|test|[|echo|printf|realpath|readlink|dirname|basename|cd|pushd|mkdir|export|local|declare|get-*|gc|gci|dir|type|test-path|select-string|sls|write-*|join-path|resolve-path";
const INTERPRETERS: &str =
    "python*|py|node|deno|bun|perl|ruby|php|ed|ex|vi|vim|nvim|patch|apply_patch|awk|gawk|sed";
const CODE_RUNNERS: &str =
    "python|python2*|python3*|py|node|tsx|ts-node*|vite-node|jiti|esno|zx|deno|perl|ruby|php";

/// Whether it changes no file that it is given.
pub(crate) fn only_reads(program: &str) -> bool {
    is_one_of(READERS, program)
}

/// Whether its arguments or input are code, in which a path or a call may stand anywhere.
pub(crate) fn is_interpreter(program: &str) -> bool {
    is_one_of(INTERPRETERS, program)
}

/// Whether it runs a file of code in another language than the shell's.
pub(crate) fn runs_code(program: &str) -> bool {
    is_one_of(CODE_RUNNERS, program)
}

/// `words` is like `-f|--force*`.
pub(crate) fn has_argument(call: &Call, words: &str) -> bool {
    call.arguments().iter().any(|argument| is_one_of(words, &argument.text))
}

/// The file that a call runs, as in `./x` or `bash x`.
pub(crate) fn script_file(call: &Call) -> Option<&Word> {
    let is_shell = call.program().is_some_and(|program| is_one_of("sh|bash|zsh", &program));
    match &call.words[..] {
        [_, file, ..] if is_shell => Some(file),
        [file, ..] if is_one_of("./*|../*|.\\*|*.sh|*.ps1", &file.text) => Some(file),
        _ => None,
    }
}
