//! Whether an operation of Azure, Google Cloud or AWS changes anything, from the words of its name.

/// In rising order of what it may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Read,
    /// No word says. It is never taken for a read, and proves no change.
    Unrated,
    Change,
}

const READS: &str = "aggregate analyze answer calculate compare compute count describe detect \
    discover download enumerate estimate evaluate explain explore export fetch find introspect \
    logstream lookup ping predict preview rank recommend retrieve sample search select show status \
    suggest summarize translate troubleshoot usages verify view wait watch";
/// Azure ignores letter case, so these also count at the start of a word, as in `listusers`.
const READ_PREFIXES: &str = "check get list query read validate";
const CHANGES: &str = "abort activate add append approve assign attach cancel clear commit \
    configure create deactivate deallocate delete deploy destroy detach disable drop edit enable \
    failover import insert install manage migrate modify move mutate patch pause power promote \
    provision publish purge push put reboot redeploy regenerate register reimage reject remove \
    rename replace reset resize restart restore resume revoke rollback rotate send set start stop \
    submit suspend swap undelete undeploy uninstall unregister update upgrade upload write \
    accept acknowledge allocate alter apply associate change close copy deprovision deregister \
    disassociate erase flush grant kill merge purchase terminate transfer truncate unassign unlink \
    unlock untag wipe";

/// Most do whatever they are handed, so `executeSqlQuery` is not known to read. The last few only
/// begin like a read.
const UNRATED: &str = "execute report run sync trigger checkin checkout checkpoint listen";
/// Reading one of these may be a way to change things.
const CREDENTIALS: &[&str] = &[
    "callback",
    "connectionstring",
    "credential",
    "keys",
    "kubeconfig",
    "sas",
    "secrets",
    "token",
];

/// The first word that says anything decides: `batchCreate` changes, and `validateCreateRequest`
/// reads. Each side of an "or" or "and" is judged, so `getOrCreate` changes.
pub(super) fn effect(verb: &str) -> Effect {
    let words = words(verb);
    let is_read_only = words.concat().contains("readonly");
    if is_read_only && !words.iter().any(|word| is_in(CHANGES, word)) {
        return Effect::Read;
    }
    let is_credential = |word: &String| CREDENTIALS.iter().any(|part| word.contains(part));
    let least = if words.iter().any(is_credential) { Effect::Unrated } else { Effect::Read };
    let sides = words.split(|word| word == "or" || word == "and");
    let effects = sides.map(|side| side.iter().find_map(|word| effect_of_word(word)));
    effects.map(|found| found.unwrap_or(Effect::Unrated)).fold(least, Effect::max)
}

fn effect_of_word(word: &str) -> Option<Effect> {
    if is_in(CHANGES, word) {
        Some(Effect::Change)
    } else if is_in(UNRATED, word) {
        Some(Effect::Unrated)
    } else if is_in(READS, word) || READ_PREFIXES.split(' ').any(|start| word.starts_with(start)) {
        Some(Effect::Read)
    } else {
        None
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(verb: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in verb.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_that_says_anything_decides() {
        let cases = [
            (Effect::Read, "get LISTUSERS batchGet validateCreateRequest readonlykeys query-text"),
            (
                Effect::Change,
                "RESTART batchCreate setIamPolicy getOrCreate testFailover setReadOnly \
                 killQuery changeStatus truncateView",
            ),
            (
                Effect::Unrated,
                "runQuery use listCallbackUrl listkeys getAccessToken getOrFrob checkout * löschen",
            ),
        ];
        for (expected, verbs) in cases {
            for verb in verbs.split(' ') {
                assert_eq!(effect(verb), expected, "{verb}");
            }
        }
        assert_eq!(effect(""), Effect::Unrated);
    }
}
