//! Whether a search, whose results another program changes, may turn up a guarded file.

use remit_model::is_one_of;
use remit_shell::{Call, Word};
use wildmatch::WildMatch;

use super::{Files, NAMES};
use crate::has_one_of;

impl Files<'_> {
    pub(super) fn listed_by(&self, call: &Call) -> Option<&'static str> {
        let arguments = call.arguments();
        let is_operand = |word: &&Word| !word.text.starts_with('-');
        let after = |flags: &str| -> Vec<&str> {
            let pairs = arguments.windows(2).filter(|pair| is_one_of(flags, &pair[0].text));
            pairs.map(|pair| pair[1].text.as_str()).collect()
        };
        let has = |flags| has_one_of(arguments, flags);
        let (mut roots, names): (Vec<&Word>, Vec<&str>) = match call.program()?.as_str() {
            "find" => {
                let tests =
                    if has("!|-not|-prune") { "-name|-iname" } else { "-name|-iname|-path" };
                (arguments.iter().take_while(is_operand).collect(), after(tests))
            }
            "grep" if has("-r*|-R*|-l*r*|-l*R*|--recursive") => {
                let joined = arguments.iter().filter_map(|it| it.text.strip_prefix("--include="));
                let roots = arguments.iter().filter(is_operand).skip(1);
                (roots.collect(), joined.chain(after("--include")).collect())
            }
            _ => return None,
        };
        let here = Word::new(".");
        if roots.is_empty() {
            roots.push(&here);
        }
        let fits = |pattern: &&str| {
            let pattern = WildMatch::new_case_insensitive(pattern);
            NAMES.iter().any(|(folder, file, _)| {
                [*file, *folder, format!("./{folder}/{file}").as_str()]
                    .iter()
                    .any(|it| pattern.matches(it))
            })
        };
        let is_negated = arguments.windows(2).any(|pair| {
            is_one_of("!|-not", &pair[0].text) && is_one_of("-name|-iname", &pair[1].text)
        });
        // In `-name x -prune -o …`, the only name is what the search leaves out.
        let is_inverted =
            is_negated || (has("-prune") && has("-o") && !has("-path") && names.len() == 1);
        let folder = self.surroundings.folder_of(call);
        let reached = roots.iter().find_map(|root| self.reached(folder.as_deref(), root, true));
        reached.filter(|_| names.is_empty() || is_inverted || names.iter().any(fits))
    }
}
