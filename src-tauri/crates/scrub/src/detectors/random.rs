//! Long runs that read like no name a person would choose.

use std::ops::Range;

use crate::finding::{Hit, Kind};
use crate::labels::{self, LabelKind};
use crate::text::vocabulary::{WordKind, is_ending, word_kind};
use crate::text::{
    Characters, Randomness, is_any_case_of, is_jumbled, long_hex, pieces, shortly_before,
    text_before,
};
use crate::value::ids::{fits_connection_id, is_called_an_id, is_public, speaks_of_connection};
use crate::value::links::{is_document_link, is_id_next, starts_document_id};
use crate::value::placeholders::is_masked;

const SHORTEST: usize = 32;
/// How far before a run its label is looked for.
const LOOK_BACK: usize = 64;

/// `id_cells` are a table's cells under a heading such as "Id".
pub(super) fn find(text: &str, id_cells: &[Range<usize>], hits: &mut Vec<Hit>) {
    let is_in_word = |it: u8| it.is_ascii_graphic() && !matches!(it, b'`' | b'"' | b'\'' | b'|');
    let is_in_run = |it: u8| it.is_ascii_alphanumeric() || b"+/_~-.%".contains(&it);
    let mut public_to = 0;
    for word in runs(text, 0..text.len(), is_in_word) {
        if word.start >= public_to {
            public_to = end_of_public_block(text, word.start).unwrap_or(0);
        }
        let next_cell = id_cells.get(id_cells.partition_point(|cell| cell.end <= word.start));
        if word.start < public_to || next_cell.is_some_and(|cell| cell.start <= word.start) {
            continue;
        }
        let whole = &text[word.clone()];
        let enclosure = Enclosure::of(whole);
        if enclosure == Enclosure::Symbols && is_jumbled(whole) && random_stretch(whole).is_some() {
            hits.push((word, Kind::RandomRun));
            continue;
        }
        for run in runs(text, word, is_in_run) {
            let run = trimmed(text, run);
            if run.len() >= SHORTEST && is_suspect(text, &run, enclosure) {
                hits.push((run, Kind::RandomRun));
            }
        }
    }
}

/// What kind of word a run is part of.
#[derive(Clone, Copy, PartialEq)]
enum Enclosure {
    /// The address of a document or a resource.
    Document,
    Url,
    /// Perhaps a generated password, which its symbols cut into short runs.
    Symbols,
    Plain,
}

impl Enclosure {
    fn of(word: &str) -> Self {
        let Characters { has_symbol, has_syntax, .. } = Characters::of(word);
        if !has_symbol && !has_syntax {
            return Self::Plain;
        }
        let scheme = word.split_once("://").and_then(|(before, _)| pieces(before).last());
        let names_an_entry = word.contains("arn:aws") || matches!(scheme, Some("op" | "keeper"));
        if names_an_entry || is_document_link(word) {
            return Self::Document;
        }
        if word.contains("://") || word.contains("?d=w") {
            return Self::Url;
        }
        let inner = word.trim_matches(['*', '!', '?', '#']);
        let is_version = |at: usize| {
            inner[at + 1..].bytes().all(|it| it.is_ascii_hexdigit() || b"sh:.,)".contains(&it))
        };
        let has_symbols = inner.bytes().any(|it| b"!#$&*?@^".contains(&it));
        let is_joined = inner.rfind(['@', '#']).is_some_and(is_version) || word.contains("](");
        if has_symbols && !is_joined && !is_masked(word) { Self::Symbols } else { Self::Plain }
    }
}

/// The longest stretches of such bytes that are long enough to matter.
fn runs(
    text: &str,
    within: Range<usize>,
    belongs: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut at = within.start;
    text.as_bytes()[within].split(move |&it| !belongs(it)).filter_map(move |run| {
        let start = at;
        at += run.len() + 1;
        (run.len() >= SHORTEST).then_some(start..start + run.len())
    })
}

/// With base64's padding, and without a sentence's full stop or a URL's host.
fn trimmed(text: &str, run: Range<usize>) -> Range<usize> {
    let padding = text[run.end..].bytes().take(2).take_while(|&it| it == b'=').count();
    let has_stop = text[run.clone()].ends_with('.') && padding == 0;
    let host = text[run.clone()].strip_prefix("//").filter(|_| text[..run.start].ends_with(':'));
    let is_userinfo = text[run.end..].starts_with(['@', ':']);
    let host = host.filter(|_| !is_userinfo).map_or(0, |it| 2 + it.find('/').unwrap_or(it.len()));
    run.start + host..run.end + padding - usize::from(has_stop)
}

/// Where its most random stretch starts, if that is long enough to be a secret.
fn random_stretch(run: &str) -> Option<usize> {
    let Randomness { total, peak, stretch, .. } = Randomness::of(run);
    let is_random = (stretch.len() >= 24 && peak >= 220 && peak >= 5 * stretch.len() as i64)
        || (total >= 7 * run.len() as i64 && stretch.len() * 2 > run.len());
    is_random.then_some(stretch.start)
}

/// Whether the run holds long hex or a random stretch that nothing around it explains. A commit's
/// hash is explained by the word "commit", and a document's id by its link.
fn is_suspect(text: &str, range: &Range<usize>, enclosure: Enclosure) -> bool {
    let run = &text[range.clone()];
    // A path or a name can carry a secret as one of its parts.
    let hex = long_hex(run, SHORTEST);
    let Some(start) = hex.as_ref().map(|it| it.start).or_else(|| random_stretch(run)) else {
        return false;
    };

    // Dataverse's unique names, Ethereum's addresses, and chats and channels in Teams.
    let is_id = matches!((run.get(..3), run.len()), (Some("unq" | "org"), 32))
        || (run.starts_with("0x") && run.len() == 42)
        || text[range.end..].starts_with("@thread.");
    if is_id || is_masked(run) || is_public(run) {
        return false;
    }
    let is_query = text[..range.start].ends_with('=');
    let is_file_or_host = run.rsplit_once('.').is_some_and(|(_, last)| is_ending(last));
    let word_before =
        || shortly_before(text, range.start).rsplit([' ', '\n']).next().unwrap_or_default();
    if (enclosure == Enclosure::Document && is_id_next(word_before(), run))
        || (hex.is_some() && is_called_an_id(text, range))
        || (hex == Some(run.len() - 32..run.len()) && starts_document_id(&text[..range.end - 32]))
        || (is_file_or_host && (hex.is_some() || run.ends_with(".com")))
    {
        return false;
    }
    // The label is before the part that holds the random stretch, and not inside it.
    let part = run[..start].rfind(['/', '-', '_', '.']).map_or(0, |at| at + 1);
    let start = range.start + if hex.is_some() || enclosure != Enclosure::Plain { part } else { 0 };
    let before = text_before(text, start, LOOK_BACK);
    let before = before.rsplit('\n').next().unwrap_or_default();
    // What stands before another long value labels that one, and its letters spell no words.
    let other =
        before.as_bytes().rsplit(|it| !it.is_ascii_alphanumeric()).position(|it| it.len() > 24);
    if other.is_some_and(|words_between| words_between < 2) && hex.is_none() {
        return true;
    }
    let may_be_connection = hex.as_ref().is_some_and(|hex| {
        fits_connection_id(text, &(range.start + hex.start..range.start + hex.end))
    });
    !is_declared_id(before, hex.is_some(), start > range.start && !is_query, may_be_connection)
}

/// The nearest telling word before it says "id" or "hash", and not "key" or "token".
fn is_declared_id(before: &str, is_hex: bool, is_in_name: bool, may_be_connection: bool) -> bool {
    let secret_label =
        labels::find(before).filter(|it| it.kind <= LabelKind::Weak && !it.is_property).last();
    let since = &before[secret_label.as_ref().map_or(0, |label| label.end)..];
    if since.ends_with("base64,") || since.ends_with("h1:") {
        return true;
    }
    let (mut words_since, mut says_id) = (0, false);
    for word in pieces(since) {
        words_since += 1;
        if word_kind(word) == Some(WordKind::Id) || is_any_case_of("public|md|ref", word) {
            (words_since, says_id) = (0, true);
        }
    }
    if !is_hex {
        return says_id && words_since <= 1 && !since.trim_end().ends_with(['.', ',', ';']);
    }
    // The bracket after an entry's name, an action's pinned commit, or a step of a path.
    let is_placed = since.trim_end_matches('`').ends_with("** (") || since.ends_with(['@', '#']);
    let is_connection = may_be_connection && speaks_of_connection(since);
    let is_in_path = is_in_name && since.ends_with(['/', '_']) && !since.contains("hook");
    says_id || is_placed || (secret_label.is_none() && (is_connection || is_in_path))
}

/// Where a certificate or a public key ends, if its body starts here.
fn end_of_public_block(text: &str, start: usize) -> Option<usize> {
    let before = shortly_before(text, start).trim_end();
    let opens = ["CERTIFICATE-----", "PUBLIC KEY-----", "PUBLIC KEY BLOCK-----", "REQUEST-----"];
    let is_opened = opens.iter().any(|it| before.ends_with(it)) && !before.contains("END");
    let is_body = |it: &u8| it.is_ascii_alphanumeric() || b"+/=\r\n \t".contains(it);
    // A word that starts with a sign belongs to the block too.
    is_opened.then(|| start + text[start..].bytes().take_while(is_body).count().max(1))
}
