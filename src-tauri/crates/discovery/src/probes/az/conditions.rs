//! Which actions a role's condition can limit.
//!
//! The portal writes a condition as clauses such as
//! `(!(ActionMatches{'…/roleAssignments/write'})) OR (@Request[…] GuidEquals {…})`, which are true
//! for every other action. Remit never evaluates an attribute. It takes each `ActionMatches` as
//! false and each other test as unknown, and asks whether the whole is still true.

const DEEPEST: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Lexeme<'a> {
    Open,
    Close,
    And,
    Or,
    Not,
    Word(&'a str),
}

/// The patterns outside which the condition always holds. `None` if it may limit any action, or is
/// not understood.
pub(super) fn limited_actions(condition: &str) -> Option<Vec<String>> {
    let lexemes = lexemes(condition)?;
    let mut parser = ConditionParser { rest: &lexemes, actions: Vec::new() };
    let truth = parser.expression(0)?;
    (parser.rest.is_empty() && truth == Truth::True).then_some(parser.actions)
}

/// In an order in which "and" is the minimum and "or" the maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    False,
    Unknown,
    True,
}

struct ConditionParser<'a> {
    rest: &'a [Lexeme<'a>],
    actions: Vec<String>,
}

impl<'a> ConditionParser<'a> {
    fn take(&mut self) -> Option<Lexeme<'a>> {
        let (&first, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some(first)
    }

    /// Azure demands parentheses between AND and OR, so a mixture is not understood.
    fn expression(&mut self, depth: usize) -> Option<Truth> {
        let mut truth = self.operand(depth)?;
        let operator = self.rest.first().copied();
        while matches!(operator, Some(Lexeme::And | Lexeme::Or))
            && self.rest.first().copied() == operator
        {
            self.take();
            let next = self.operand(depth)?;
            truth = if operator == Some(Lexeme::And) { truth.min(next) } else { truth.max(next) };
        }
        Some(truth)
    }

    fn operand(&mut self, depth: usize) -> Option<Truth> {
        if depth > DEEPEST {
            return None;
        }
        match self.take()? {
            Lexeme::Not => Some(match self.operand(depth + 1)? {
                Truth::False => Truth::True,
                Truth::Unknown => Truth::Unknown,
                Truth::True => Truth::False,
            }),
            Lexeme::Open => {
                let truth = self.expression(depth + 1)?;
                (self.take()? == Lexeme::Close).then_some(truth)
            }
            Lexeme::Word(first) => {
                let mut test = first.to_owned();
                while let Some(Lexeme::Word(word)) = self.rest.first() {
                    test.push_str(word);
                    self.take();
                }
                let Some(action) = matched_action(&test) else { return Some(Truth::Unknown) };
                self.actions.push(action);
                Some(Truth::False)
            }
            _ => None,
        }
    }
}

/// The pattern in `ActionMatches{'pattern'}`.
fn matched_action(test: &str) -> Option<String> {
    let test = test.to_lowercase();
    let quoted = test.strip_prefix("actionmatches{")?.strip_suffix('}')?.trim();
    let action = quoted.strip_prefix('\'')?.strip_suffix('\'')?;
    (!action.contains('\'')).then(|| action.trim().to_owned())
}

fn lexemes(condition: &str) -> Option<Vec<Lexeme<'_>>> {
    let mut lexemes = Vec::new();
    let mut rest = condition.trim_start();
    while !rest.is_empty() {
        let length = if rest.starts_with(['(', ')', '!']) { 1 } else { word_length(rest)? };
        let (word, after) = rest.split_at(length);
        lexemes.push(match word.to_uppercase().as_str() {
            "(" => Lexeme::Open,
            ")" => Lexeme::Close,
            "!" | "NOT" => Lexeme::Not,
            "&&" | "AND" => Lexeme::And,
            "||" | "OR" => Lexeme::Or,
            _ => Lexeme::Word(word),
        });
        rest = after.trim_start();
    }
    Some(lexemes)
}

/// What is in quotes, braces or brackets belongs to its word, whatever it spells.
fn word_length(text: &str) -> Option<usize> {
    if text.starts_with("&&") || text.starts_with("||") {
        return Some(2);
    }
    let (mut is_quoted, mut depth) = (false, 0_usize);
    for (at, c) in text.char_indices() {
        match c {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '{' | '[' => depth += 1,
            '}' | ']' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && (c.is_whitespace() || "()!&|".contains(c)) => {
                return (at > 0).then_some(at);
            }
            _ => {}
        }
    }
    (!is_quoted && depth == 0).then_some(text.len())
}

#[cfg(test)]
mod tests {
    use super::limited_actions;

    #[test]
    fn a_guarded_clause_limits_only_the_actions_that_it_names() {
        let cases: [(&str, &[&str]); 4] = [
            ("((!(ActionMatches{'A/write'})) OR (@Request[x:y] GuidEquals {1, 2}))", &["a/write"]),
            (
                "(\r\n (!(ActionMatches{'a'}))\r\n OR (@R[x] Equals 'p) OR (q')\r\n)\r\nAND\r\n\
                 ((NOT ActionMatches {'b/*'}) || NOT Exists @R[y])",
                &["a", "b/*"],
            ),
            (
                "(!(ActionMatches{'a'} AND NOT SubOperationMatches{'Blob.List'}) \
                 AND !(ActionMatches{'b'})) OR (@R[x] Equals 'y' AND @R[z] Equals 'y')",
                &["a", "b"],
            ),
            ("@R[x] Equals 'y'||!(ActionMatches{'a'})", &["a"]),
        ];
        for (condition, actions) in cases {
            assert_eq!(limited_actions(condition).unwrap(), actions, "{condition}");
        }
    }

    #[test]
    fn any_other_condition_may_limit_everything() {
        let deep = format!("{}!(ActionMatches{{'a'}}){}", "(".repeat(9999), ")".repeat(9999));
        for condition in [
            "@Resource[HasObotoken] boolequals true",
            "(ActionMatches{'a'}) OR (@R[x] Equals 'y')",
            "(!(ActionMatches{'a'})) AND (@R[x] Equals 'y')",
            "((!(ActionMatches{'a'})) OR (@R[x] Equals 'y')) AND (@R[z] Equals 'y')",
            "!(ActionMatches{'a'}) OR @R[x] Equals 'y' AND @R[z] Equals 'y'",
            "@R[x] Equals 'y OR !(ActionMatches{a})'",
            "!(ActionMatches{'a', 'b'}) OR @R[x] Equals 'y'",
            "!(ActionMatches{'a'}) OR @R[x] Equals 'y",
            "!(ActionMatches{'a'}) OR (@R[x] Equals 'y'))",
            "!(ActionMatches{'a'}) | x",
            "!(ActionMatches{'a'}) OR",
            "",
            &deep,
        ] {
            assert_eq!(limited_actions(condition), None, "{condition}");
        }
    }
}
