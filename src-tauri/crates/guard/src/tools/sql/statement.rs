//! The catalogue actions of SQL text.

use std::collections::HashSet;

use remit_model::ActionId::{
    self, AnyWrite, Delete, DeployCode, ManageAccess, ReadConfiguration, ReadData, ReadSecrets,
    WriteData,
};
use remit_model::{is_one_of, table};

use super::tokens::statements;

const WORDS: &str = include_str!("words.txt");
/// After these, `update` or `delete` starts no statement: `for update`, `after insert or delete`.
const BEFORE_A_CLAUSE: &str = "for|key|do|before|after|of|or|,|as";
/// As in `on delete cascade`, and unlike `set nocount on delete orders`.
const AFTER_A_CLAUSE: &str = "cascade|set|restrict|no|to|current_timestamp*|now";
/// `alter table … drop` loses no rows with these.
const NO_DATA: &str = "constraint|default|not|index|key|foreign|primary|check|identity|expression";

/// Each action once. A statement that is not understood, a procedure call and a file that the text
/// includes are writes of unknown kind. Text that does nothing reads configuration.
pub(crate) fn actions(text: &str) -> Vec<ActionId> {
    let words = Words(table::lines(WORDS).collect());
    // `'a\'` ends a string everywhere but in MySQL, which alone takes `#` for a comment.
    let has_comment = text.lines().any(|line| line.trim_start().starts_with("# "));
    let mut all = statements(text, has_comment);
    if text.contains("\\'") || text.contains("\\\"") || (text.contains('#') && !has_comment) {
        all.extend(statements(text, !has_comment));
    }
    let mut actions = Vec::new();
    for tokens in &all {
        for action in words.of_statement(&Vec::from_iter(tokens.iter().map(String::as_str))) {
            if action != ReadConfiguration && !actions.contains(&action) {
                actions.push(action);
            }
        }
    }
    if actions.is_empty() { vec![ReadConfiguration] } else { actions }
}

struct Words(Vec<(&'static str, &'static str)>);

impl Words {
    /// With or without its schema.
    fn lists(&self, heading: &str, name: &str) -> bool {
        let name = name.trim_start_matches('"');
        let bare = name.rsplit('.').next().unwrap_or(name);
        let mut lines = self.0.iter().filter(|line| line.0 == heading);
        lines.any(|(_, line)| is_one_of(line, name) || is_one_of(line, bare))
    }

    fn of_first_word(&self, word: &str) -> ActionId {
        let line = self.0.iter().find(|(_, line)| is_one_of(line, word));
        line.and_then(|(heading, _)| heading.parse().ok()).unwrap_or(AnyWrite)
    }

    fn of_statement(&self, tokens: &[&str]) -> Vec<ActionId> {
        let has = |words: &str| tokens.iter().any(|token| is_one_of(words, token));
        let first = match tokens {
            ["explain", ..] if !has("analyze|analyse") => return Vec::new(),
            ["explain" | "exec" | "execute", ..] => ReadConfiguration,
            [procedure, ..] if procedure.starts_with("sp_") => self.of_procedure(procedure),
            ["copy" | "\\copy", "(", ..] => ReadConfiguration,
            ["copy" | "\\copy", ..] if has("program") => AnyWrite,
            ["copy" | "\\copy", ..] if has("from") => WriteData,
            ["copy" | "\\copy" | "table", ..] => ReadData,
            ["set", "global" | "persist", ..]
            | ["start" | "reset", "replica" | "slave" | "master", ..] => AnyWrite,
            ["set", "password", ..] => ManageAccess,
            // The body of a routine does not run now.
            ["create" | "alter", rest @ ..]
                if rest.iter().take(3).any(|it| is_one_of("function|proc*|trigger", it)) =>
            {
                return vec![DeployCode];
            }
            ["grant" | "revoke" | "deny", ..] => return vec![ManageAccess],
            [first, ..] if first.starts_with(['\\', ':']) => {
                return vec![self.of_first_word(first)];
            }
            ["create" | "alter", ..] => ReadConfiguration,
            [first, ..] => self.of_first_word(first),
            [] => ReadConfiguration,
        };
        let mut actions = vec![first];
        // A CTE may write, and SQL Server needs nothing between two statements.
        actions.extend((0..tokens.len()).flat_map(|at| self.starting_at(tokens, at)));
        if actions.iter().all(|action| *action == ReadConfiguration) {
            actions.extend(self.of_query(tokens));
        }
        actions
    }

    fn starting_at(&self, tokens: &[&str], at: usize) -> Vec<ActionId> {
        let previous = at.checked_sub(1).map_or("", |before| tokens[before]);
        let next = |count: usize| tokens.get(at + count).copied().unwrap_or_default();
        let is_about_access = || {
            self.lists("principals", next(1))
                || (is_one_of("default|server", next(1)) && self.lists("principals", next(2)))
        };
        match tokens[at] {
            // `show create table`, and MySQL's functions `insert(…)` and `truncate(…)`.
            _ if previous == "show" || (next(1) == "(" && !tokens[at].starts_with("exec")) => {
                vec![]
            }
            "drop" if tokens[0] == "alter" && is_one_of(NO_DATA, next(1)) => vec![],
            "drop" if is_about_access() => vec![Delete, ManageAccess],
            "create" | "alter" if is_about_access() => vec![ManageAccess],
            "create" | "alter" => vec![DeployCode],
            "owner" if next(1) == "to" => vec![ManageAccess],
            "disable" if next(1) == "row" => vec![ManageAccess],
            "grant" | "revoke" | "deny" if tokens[0] != "show" => vec![ManageAccess],
            "exec" | "execute" if previous != "grant" => vec![self.of_procedure(next(1))],
            "backup" | "restore" if next(1) == "database" => vec![AnyWrite],
            "update" | "delete" if previous == "on" && is_one_of(AFTER_A_CLAUSE, next(1)) => vec![],
            "insert" | "update" | "merge" | "delete" | "truncate" | "drop"
                if !is_one_of(BEFORE_A_CLAUSE, previous)
                    || is_one_of("from|into|table", next(1)) =>
            {
                vec![self.of_first_word(tokens[at])]
            }
            "into" if tokens[0] == "select" && !is_one_of("@*|#|temp*", next(1)) => vec![WriteData],
            _ => vec![],
        }
    }

    fn of_procedure(&self, name: &str) -> ActionId {
        let is_reading = name.contains("sp_") && self.lists("reading routines", name);
        if is_reading { ReadConfiguration } else { AnyWrite }
    }

    /// By the tables that it reads and the functions that it calls.
    fn of_query(&self, tokens: &[&str]) -> Vec<ActionId> {
        let own_names: HashSet<&str> =
            tokens.windows(3).filter(|it| it[1..] == ["as", "("]).map(|it| it[0]).collect();
        let only_calls = tokens[0] == "select" && !tokens.contains(&"from");
        let mut actions = Vec::new();
        // The clause at each depth of brackets. `extract(day from x)` has no `select`.
        let mut clauses = vec![""];
        for (at, &token) in tokens.iter().enumerate().skip(1) {
            let previous = tokens[at - 1];
            let Some(clause) = clauses.last_mut() else { break };
            match previous {
                "select" | "where" | "group" | "order" | "having" => *clause = "select",
                "from" if *clause == "select" && tokens[at - 2] != "distinct" => *clause = "from",
                _ => {}
            }
            let is_table = *clause == "from" && is_one_of("from|join|,|(", previous);
            match token {
                "(" => clauses.push(if is_table { "from" } else { "" }),
                ")" if clauses.len() > 1 => drop(clauses.pop()),
                "select" | "lateral" | "values" => {}
                _ if self.lists("secrets", token) => actions.push(ReadSecrets),
                _ if tokens.get(at + 1) == Some(&"(") && token.contains(char::is_alphabetic) => {
                    let is_known = self.lists("reading routines", token);
                    if self.lists("writing routines", token) || (only_calls && !is_known) {
                        actions.push(AnyWrite);
                    } else if is_table && !is_known && !self.lists("catalogues", token) {
                        actions.push(ReadData);
                    }
                }
                "mysql.user" if tokens[1] == "*" => actions.push(ReadSecrets),
                _ if is_table && !own_names.contains(token) && !self.lists("catalogues", token) => {
                    actions.push(ReadData);
                }
                _ => {}
            }
        }
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_has_its_actions() {
        for (heading, line) in table::lines(include_str!("../../tests/sql.txt")) {
            let expected = Vec::from_iter(heading.split(' ').map(|id| id.parse().unwrap()));
            assert_eq!(actions(&line.replace('⏎', "\r\n")), expected, "{line}");
        }
    }

    proptest::proptest! {
        #![proptest_config(remit_test_support::seeded())]

        #[test]
        fn any_text_has_an_action(text in r#"(select|from|copy|é|[ \n;'"`\[\]()$\\:/*!#.,-]){0,24}"#) {
            assert!(!actions(&text).is_empty());
        }
    }
}
