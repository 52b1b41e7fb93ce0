//! Reads `vendors.txt`, which lists the marks that vendors put on their secrets.

use std::sync::LazyLock;

use remit_model::table;

use crate::finding::Kind;
use crate::text::Keywords;

/// What surrounds a mark.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Format {
    /// It starts a word, and a random run follows.
    Prefix,
    /// It stands inside a random run.
    Inside,
    /// Three characters, a digit, the mark, and 31 to 34 more.
    Entra,
    AwsKeyId,
    Jwt,
    /// A private key in PEM's or PuTTY's lines.
    Armour,
    /// The rest of the URL holds the secret.
    Hook,
    /// A URL's user and password.
    UrlLogin,
}

#[derive(Clone, Copy)]
pub(super) struct MarkRule {
    pub kind: Kind,
    pub format: Format,
    /// The run's least length, and its characters besides letters and digits.
    pub shortest: usize,
    pub others: &'static str,
}

pub(super) static MARKS: LazyLock<Keywords<MarkRule>> = LazyLock::new(|| {
    let marks = table::lines(include_str!("vendors.txt")).flat_map(|(heading, line)| {
        let mut fields = line.split(' ');
        let marks = fields.next().unwrap_or_default();
        let rule = MarkRule {
            kind: heading.parse().expect("a known kind"),
            format: fields.next().and_then(|it| it.parse().ok()).expect("a known format"),
            shortest: fields.next().map_or(0, |it| it.parse().expect("a length")),
            others: fields.next().unwrap_or_default(),
        };
        marks.split('|').map(move |mark| (mark, rule))
    });
    Keywords::new(marks, false)
});
