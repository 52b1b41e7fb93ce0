//! Reads the Role field, and the Access field that [`Reach::describe`] writes.

use remit_model::{Access, Beyond, Certainty, Reach};

use crate::inline;

/// Splits a Role field into its roles, each with the remarks in its brackets.
pub fn roles_in(text: &str) -> Vec<(&str, Option<&str>)> {
    let roles = inline::split_list(text).into_iter();
    roles.filter(|role| !role.eq_ignore_ascii_case("unknown")).map(inline::split_brackets).collect()
}

/// As in `read (inferred), can read secrets; write, in resource group app`.
pub(crate) fn read(text: &str) -> Option<Reach> {
    let mut reach = Reach::default();
    let mut level_and_flags = Vec::new();
    for clause in clauses(text) {
        let is_about_secrets = clause.eq_ignore_ascii_case(Beyond::READS_SECRETS);
        if let Some(last) = reach.beyond.last_mut().filter(|_| is_about_secrets) {
            last.can_read_secrets = true;
        } else if let Some(more) = beyond(&clause).filter(|_| !level_and_flags.is_empty()) {
            reach.beyond.push(more);
        } else {
            level_and_flags.push(clause);
        }
    }

    let text = level_and_flags.join("; ").to_lowercase();
    let parts = inline::split_list(text.trim_end_matches('.'));
    let (first, rest) = parts.split_first()?;
    let (level, remark) = inline::split_brackets(first);
    let level = if ["read-only", "read only"].contains(&level) { "read" } else { level };
    reach.access = Access::ALL.into_iter().find(|access| access.word() == level)?;
    reach.certainty = Certainty::ALL.into_iter().find(|certainty| Some(certainty.word()) == remark);
    // Any other remark, such as "eligible only", may take the level back.
    if remark.is_some() && reach.certainty.is_none() {
        return None;
    }
    reach.can_grant_access = rest.contains(&Reach::GRANTS);
    reach.can_read_secrets = rest.contains(&Reach::READS_SECRETS);
    // A person may type `read, write on the web app`.
    for more in rest.iter().filter_map(|part| beyond(part)) {
        reach.add_beyond(more);
    }
    Some(reach)
}

/// Splits at semicolons. A doubled one is part of a name, and is set aside meanwhile as a line
/// break, which no field holds.
fn clauses(text: &str) -> Vec<String> {
    text.replace(";;", "\n").split(';').map(|it| it.replace('\n', ";").trim().to_owned()).collect()
}

/// A clause that starts with a level. The rest is its limit.
fn beyond(clause: &str) -> Option<Beyond> {
    Access::ALL.into_iter().find_map(|access| {
        let word = if access == Access::Unknown { Beyond::POSSIBLY_MORE } else { access.word() };
        let (start, rest) = clause.split_at_checked(word.len())?;
        if !start.eq_ignore_ascii_case(word) || !(rest.is_empty() || rest.starts_with([',', ' '])) {
            return None;
        }
        let limit = rest.strip_prefix(',').unwrap_or(rest).trim().to_owned();
        Some(Beyond { access, can_read_secrets: false, limit })
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use remit_model::{Engagement, Entry, plain};

    use super::*;
    use crate::{parse, write};

    fn reread(text: &str) -> String {
        read(text).map_or("not read".to_owned(), |reach| reach.describe())
    }

    #[test]
    fn a_field_without_further_grants_reads_as_it_was_written() {
        for level in Access::ALL.map(Access::word) {
            for certainty in ["", " (confirmed)", " (inferred)", " (possible)"] {
                for flags in ["", ", can read secrets", ", can grant access, can read secrets"] {
                    let text = format!("{level}{certainty}{flags}");
                    assert_eq!(reread(&text), text);
                }
            }
        }
    }

    #[test]
    fn typed_fields() {
        for (typed, meant) in [
            ("Read-only.", "read"),
            ("admin; can grant access.", "admin, can grant access"),
            ("write, agreed with Ann; until May", "write"),
            ("read; Write on the Web App", "read; write, on the Web App"),
            ("read (confirmed), write in rg-app", "read (inferred); write, in rg-app"),
            ("write; readable by all", "write"),
            ("admin (eligible only)", "not read"),
            ("possibly more, through a group", "not read"),
            ("", "not read"),
        ] {
            assert_eq!(reread(typed), meant, "{typed}");
        }
    }

    fn any_beyond() -> impl Strategy<Value = Beyond> {
        let pieces = "; |;|,|.|(|)|`|\\|*|_|<b>|<!--|&amp;|[x](y)|@a|#| |write|; admin, x|\
            can read secrets there|, can grant access|2031-01-01|İ|本番|App";
        let pieces = prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..6);
        (select(&Access::ALL[..]), any::<bool>(), pieces).prop_map(|(access, secrets, pieces)| {
            Beyond { access, can_read_secrets: secrets, limit: plain(&pieces.concat()) }
        })
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn any_limit_is_read_back_from_the_file(
            access in select(&Access::ALL[..]),
            can_read_secrets: bool,
            beyond in prop::collection::vec(any_beyond(), 0..4),
        ) {
            let reach = Reach { access, can_read_secrets, beyond, ..Reach::default() };
            prop_assert_eq!(read(&reach.describe()), Some(reach.clone()));

            let entries = vec![Entry { reach: reach.clone(), ..Entry::named("web") }];
            let file = write(&Engagement { entries, ..Engagement::default() });
            prop_assert_eq!(&parse(&file).unwrap().engagement.entries[0].reach, &reach);
        }
    }
}
