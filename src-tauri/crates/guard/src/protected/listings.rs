//! Whether a search, whose results another program changes, may turn up a protected file.

use remit_model::is_one_of;
use remit_shell::{Call, Word};
use wildmatch::WildMatch;

use super::names::files_in_folders;
use super::paths::{Extent, ProtectedPaths};
use crate::programs::has_argument;

/// `find . -name '*.md'` may, and `find . -name '*.log'` or `find src` may not.
pub(super) fn listed_by(call: &Call, protected: &ProtectedPaths) -> Option<&'static str> {
    let arguments = call.arguments();
    let has = |flags| has_argument(call, flags);
    let is_operand = |word: &&Word| !word.text.starts_with('-');
    let values_of = |flags: &str| -> Vec<&str> {
        let pairs = arguments.windows(2).filter(|pair| is_one_of(flags, &pair[0].text));
        pairs.map(|pair| pair[1].text.as_str()).collect()
    };
    let (mut roots, patterns): (Vec<&Word>, Vec<&str>) = match call.program()?.as_str() {
        "find" => {
            // Beside a negation, a `-path` usually says what is left out.
            let tests = if has("!|-not|-prune") { "-name|-iname" } else { "-name|-iname|-path" };
            (arguments.iter().take_while(is_operand).collect(), values_of(tests))
        }
        "grep" if has("-r*|-R*|-l*r*|-l*R*|--recursive") => {
            let joined = arguments.iter().filter_map(|it| it.text.strip_prefix("--include="));
            // The first operand is what to search for.
            let roots = arguments.iter().filter(is_operand).skip(1);
            (roots.collect(), joined.chain(values_of("--include")).collect())
        }
        _ => return None,
    };
    let is_negated = values_of("!|-not").iter().any(|next| is_one_of("-name|-iname", next));
    // In `-name x -prune -o …`, the only name is what the search leaves out.
    let is_pruned = has("-prune") && has("-o") && !has("-path") && patterns.len() == 1;
    let may_list_any_name = patterns.is_empty() || is_negated || is_pruned;
    if !may_list_any_name && !patterns.iter().any(|pattern| fits_protected_file(pattern)) {
        return None;
    }
    let here = Word::new(".");
    if roots.is_empty() {
        roots.push(&here);
    }
    let folder = protected.surroundings.folder_of(call);
    roots.iter().find_map(|root| protected.at(folder.as_deref(), root, Extent::Tree))
}

fn fits_protected_file(pattern: &str) -> bool {
    let pattern = WildMatch::new_case_insensitive(pattern);
    files_in_folders().any(|(folder, file)| {
        [file.name, folder, &format!("./{folder}/{}", file.name)]
            .iter()
            .any(|it| pattern.matches(it))
    })
}
