//! From text to a syntax tree, within limits that the parser lacks.

use remit_model::{Error, Result};
use shuck_ast::StmtSeq;
use shuck_parser::parser::Parser;
use shuck_parser::{ShellDialect, ShellProfile};

use crate::limits::{MAX_BYTES, MAX_DEPTH, too_deep};

/// The parser's own depth limit misses three kinds of repetition: `time time …`, braces that are
/// never closed, and here-documents on one line. This many of each are allowed.
const MAX_REPEATS: usize = 2_000;
/// The parser reads on from each open brace to the end, so this bounds their number times the text's
/// length. Those in quotes and here-documents count too, and are harmless, hence the margin.
const MAX_BRACE_STEPS: usize = 2 * MAX_DEPTH * MAX_BYTES;

pub(super) fn parse(text: &str) -> Result<StmtSeq> {
    if overtaxes_the_parser(text) {
        return Err(too_deep());
    }
    let profile = ShellProfile::native(ShellDialect::Bash);
    let fuel = 100_000 + 8 * text.len();
    let parsed = Parser::with_limits_and_profile(text, MAX_DEPTH, fuel, profile).parse();
    if parsed.is_err() {
        // The parser's own message may quote the text, which may hold a secret.
        let cause = parsed.strict_error().to_string();
        if ["deep", "depth", "stack"].iter().any(|word| cause.contains(word)) {
            return Err(too_deep());
        }
        return Err(Error::bad_input("The command is not valid shell syntax."));
    }
    Ok(parsed.file.body)
}

fn overtaxes_the_parser(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphabetic());
    let mut open_braces = text.matches(['{', '}']).scan(0_usize, |open, brace| {
        *open = if brace == "{" { *open + 1 } else { open.saturating_sub(1) };
        Some(*open)
    });
    words.filter(|word| matches!(*word, "time" | "coproc")).count() > MAX_REPEATS
        || open_braces.any(|open| open > MAX_REPEATS || open * text.len() > MAX_BRACE_STEPS)
        || text.lines().any(|line| line.matches("<<").count() > MAX_REPEATS)
}
