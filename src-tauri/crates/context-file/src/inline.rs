//! Text inside one line of Markdown, in both directions.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, Parser};
use regex::{Regex, regex};
use remit_model::plain;
use remit_model::wording::CROSSES;
use remit_scrub::REDACTED;

/// The plugin takes the latest of these anywhere in the file for the review date.
fn iso_date() -> &'static Regex {
    regex!(r"(?-u)(20\d\d)-(\d\d)-(\d\d)")
}

/// Markdown that reads back as exactly `text`, and does nothing else.
pub(super) fn escape(text: &str) -> String {
    plain(text).split(REDACTED).map(escape_part).join(REDACTED)
}

fn escape_part(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_in_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let mut out = String::with_capacity(text.len());
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| chars[at]);
        let after = chars.get(at + 1).copied();
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '#' => true,
            '_' => !(is_in_word(before) && is_in_word(after)),
            '&' => after != Some(' '),
            '!' => before == Some('<'),
            // `@path` imports a file into an agent's instructions.
            '@' => !is_in_word(before),
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(c);
    }
    iso_date().replace_all(&out, r"$1\-$2\-$3").into_owned()
}

/// For text that starts a bullet, where it could pass for a list marker, a label or a `check:`.
pub(super) fn escape_item(text: &str) -> String {
    let escaped = escape(text).replace(':', r"\:");
    let digits = escaped.find(|c: char| !c.is_ascii_digit()).unwrap_or(escaped.len());
    let markers: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    let (number, rest) = escaped.split_at(digits);
    if rest.starts_with(markers) { format!("{number}\\{rest}") } else { escaped }
}

/// A code span, unless the text holds something that only escaping can disarm.
pub(super) fn code(text: &str) -> String {
    let harmless = text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    if harmless && !text.is_empty() && !iso_date().is_match(text) && plain(text) == text {
        format!("`{text}`")
    } else {
        escape(text)
    }
}

/// What a reader sees of a piece of Markdown.
pub(super) fn text_of(markdown: &str) -> String {
    if !markdown.contains(['\\', '`', '*', '_', '[', '<', '&']) {
        return plain(markdown);
    }
    // The leading word keeps "1." or "#" from opening a block.
    let line = format!("x {markdown}");
    let mut text = String::new();
    for event in Parser::new(&line) {
        match event {
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) => text.push_str(&part),
            _ => {}
        }
    }
    plain(text.strip_prefix('x').unwrap_or(&text).trim())
}

/// One of the template's `<fill this in>` values. A link in angle brackets is not.
pub(super) fn is_placeholder(markdown: &str) -> bool {
    let marks = ['*', '_', '`'];
    let opened = markdown.trim_start_matches(marks).strip_prefix('<');
    let Some((inside, rest)) = opened.and_then(|it| it.split_once('>')) else { return false };
    rest.trim_start_matches(marks).chars().next().is_none_or(char::is_whitespace)
        && !inside.contains('<')
        && !markdown.contains("://")
        && !markdown.contains(REDACTED)
}

/// Starts with an empty box or a cross.
pub(super) fn is_crossed(markdown: &str) -> bool {
    markdown.starts_with("[ ]") || markdown.starts_with(CROSSES)
}

/// What follows a dash that sets off a remark.
pub(super) fn after_dash(text: &str) -> Option<&str> {
    let spaced = |rest: &&str| rest.chars().next().is_none_or(char::is_whitespace);
    text.strip_prefix('—').or(text.strip_prefix(['-', '–']).filter(spaced))
}

/// Each character that can act as punctuation, with its offset: not escaped, and not in code.
fn active_chars(markdown: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut in_code, mut is_escaped) = (false, false);
    markdown.char_indices().filter(move |&(_, c)| {
        if std::mem::take(&mut is_escaped) {
            return false;
        }
        in_code ^= c == '`';
        is_escaped = c == '\\' && !in_code;
        !in_code
    })
}

/// The outermost round brackets, other than escaped ones and those of code or a link.
pub(super) fn bracket_groups(markdown: &str) -> impl Iterator<Item = Range<usize>> {
    let mut opened = Vec::new();
    active_chars(markdown).filter_map(move |(at, c)| {
        if c == '(' {
            opened.push(at);
        }
        let start = opened.pop_if(|_| c == ')')?;
        let is_link = markdown[..start].ends_with(']');
        (opened.is_empty() && !is_link).then_some(start..at + 1)
    })
}

/// An id for the brackets after a name, where nothing in it may pass for a remark.
pub(super) fn id(text: &str) -> String {
    ['(', ')', ',', ';'].iter().fold(code(text), |id, c| id.replace(*c, &format!("\\{c}")))
}

/// The address in a URL field, without a remark that follows it.
pub(super) fn address_in(markdown: &str) -> &str {
    let first = markdown.split_whitespace().next().unwrap_or(markdown);
    let is_address = first.contains(['.', '/']) && !first.starts_with('[');
    if is_address && first != markdown { first.trim_end_matches([',', ';']) } else { markdown }
}

/// Splits at commas and semicolons that are not in brackets or code.
pub(super) fn split_list(markdown: &str) -> Vec<&str> {
    let (mut items, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, c) in active_chars(markdown) {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            ',' | ';' if depth == 0 => {
                items.push(markdown[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    items.push(markdown[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

/// The items of a list on one line. The template shows a whole list as one code span.
pub(super) fn list_items(markdown: &str) -> Vec<String> {
    let mut items = Vec::new();
    for item in split_list(markdown) {
        let code = item.trim_end_matches('.').strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        match code.filter(|code| !code.contains('`')).map(split_list) {
            Some(parts) if parts.len() > 1 => {
                items.extend(parts.iter().map(|it| format!("`{it}`")))
            }
            _ => items.push(item.to_owned()),
        }
    }
    items
}

/// `Live (nordlicht)` gives `Live` and `nordlicht`.
pub(super) fn split_brackets(text: &str) -> (&str, Option<&str>) {
    match text.strip_suffix(')').and_then(|open| open.rsplit_once('(')) {
        Some((before, inside)) if !before.trim().is_empty() => (before.trim(), Some(inside.trim())),
        _ => (text, None),
    }
}

/// Where `part`, a slice of `whole`, stands in it.
pub(super) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Whether a colon ends the line, inside or outside its emphasis: `**Retired:**`.
pub(super) fn ends_with_colon(markdown: &str) -> bool {
    markdown.trim_end_matches(['*', '_']).ends_with(':')
}
