//! Reads `programs.txt`, which says where programs take a password.

use std::sync::LazyLock;

use foldhash::HashMap;
use remit_model::table;

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum PasswordSyntax {
    /// `signtool /p VALUE`
    Password,
    /// `mysql -pVALUE`
    Attached,
    /// Issued by a machine, so a plain word is none: `dotnet nuget push -k VALUE`.
    Key,
    /// `curl -u ann:VALUE`, `smbclient -U ann%VALUE`
    UserAndPassword,
    /// The option also takes values that are not secret, or is a word of ordinary sentences.
    Perhaps,
    /// The argument with this number, not counting options: `net user ann VALUE` has 2.
    Position,
    /// Any argument that could hardly be anything else.
    Anywhere,
    /// `setx DB_PASSWORD VALUE`
    AfterName,
    /// `sqlplus ann/VALUE@db`
    OracleLogin,
    /// `echo VALUE | docker login`
    Printed,
    /// `"VALUE" | ConvertTo-SecureString`
    Piped,
    /// No secret, though a program named earlier in the line takes one so: `az login; mkdir -p a`.
    NoSecret,
}

/// A line of the table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ProgramRule {
    /// Tells apart lines that give different programs the same options.
    line: usize,
    pub syntax: PasswordSyntax,
    /// As `-a|-b`, or the number of a position.
    pub options: &'static str,
}

/// By the last word of a program's name: the word that must stand before it, if any, and the rule.
pub(super) static RULES: LazyLock<HashMap<&str, Vec<(&str, ProgramRule)>>> = LazyLock::new(|| {
    let mut rules = HashMap::<_, Vec<_>>::default();
    for (line, (_, text)) in table::lines(include_str!("programs.txt")).enumerate() {
        let (programs, rule) = text.split_once(": ").expect("a colon follows the programs");
        let (syntax, options) = rule.split_once(' ').unwrap_or((rule, ""));
        let rule = ProgramRule { line, syntax: syntax.parse().expect("a known syntax"), options };
        for program in programs.split('|') {
            let (first, last) = program.split_once(' ').unwrap_or(("", program));
            rules.entry(last).or_default().push((first, rule));
        }
    }
    rules
});

#[cfg(test)]
mod tests {
    use super::PasswordSyntax::*;
    use super::RULES;

    #[test]
    fn each_line_has_what_its_syntax_needs() {
        for (_, rule) in RULES.values().flatten() {
            let fits = match rule.syntax {
                Position => rule.options.parse::<usize>().is_ok(),
                Anywhere | AfterName | OracleLogin | Printed | Piped => rule.options.is_empty(),
                _ => !rule.options.is_empty() && !rule.options.contains(' '),
            };
            assert!(fits, "rule {}: {:?}", rule.line, rule.options);
        }
    }
}
