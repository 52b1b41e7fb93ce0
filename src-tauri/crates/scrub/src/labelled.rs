//! Values that their label gives away: `password: …`, `API_KEY=…`, "the token is …".

use super::judge::{Link, judge};
use super::labels::{self, Class, Label};
use super::nearby::{shortly_after, skip};
use super::pointers::is_pointer;
use super::value::Value;
use super::{Hit, sentence};

pub(super) fn find(text: &str, hits: &mut Vec<Hit>) {
    // However many labels there are, a value is read at most twice, and a sentence once for each
    // strength of label: a label's sentence ends where the next of its strength stands.
    let (mut read_to, mut is_reread) = (0, false);
    let mut pointer_end = 0;
    let mut waiting: [Option<Label>; 3] = [None, None, None];
    for label in labels::find(text) {
        let is_inside_value = label.start < read_to;
        // The `secret` of `PASSWORD=secret:db2024` labels nothing.
        if (is_inside_value && is_reread) || label.start < pointer_end {
            continue;
        }
        let strength = match label.class {
            Class::Password | Class::PasswordOrNot | Class::Pin => 0,
            Class::Bearer | Class::Secret => 1,
            _ => 2,
        };
        let is_first = waiting[strength].as_ref().is_none_or(|it| it.end + 24 < label.start);
        if let Some(earlier) = waiting[strength].take() {
            hits.extend(sentence::read(text, &earlier, label.start));
        }
        let hit = linked(text, &label).and_then(|(start, link)| {
            let mut value = Value::at(text, start);
            (read_to, is_reread) = (read_to.max(value.range.end), is_inside_value);
            if text[..start].ends_with('|') {
                value = value.up_to('|');
            }
            if is_pointer(value.text) && !value.text.contains('=') {
                pointer_end = value.range.end;
            }
            // In `--password walrus-7 a.jar`, the next word is another argument.
            let is_argument = link == Link::Field
                && label.class == Class::Password
                && labels::is_in_option(text, label.start)
                && value.text.contains(|c: char| c.is_ascii_digit());
            let link = if is_argument { Link::Assigned } else { link };
            if link == Link::Assigned && label.class == Class::Password {
                value = with_rest_of_field(text, &label, value);
            }
            let is_held = !label.is_property || label.class == Class::PasswordOrNot;
            is_held.then(|| judge(text, &value, label.class, link)).flatten()
        });
        match hit {
            Some(_) if label.is_accidental(text) => {}
            Some(hit) => hits.push(hit),
            None => {
                // Where labels crowd, the words before this one were read with the last.
                if is_first && strength < 2 && !label.is_property {
                    hits.extend(sentence::read_back(text, &label));
                }
                waiting[strength] = Some(label);
            }
        }
    }
    hits.extend(waiting.iter().flatten().filter_map(|it| sentence::read(text, it, text.len())));
}

/// A connection string's value goes on to the next `;`, even over a space.
fn with_rest_of_field<'a>(text: &'a str, label: &Label, value: Value<'a>) -> Value<'a> {
    let field = shortly_after(text, value.range.end).split_once(';').map(|(rest, _)| rest);
    let is_words = |rest: &&str| rest.starts_with(' ') && !rest.contains(['=', '\n', '"', '`']);
    match field.filter(is_words) {
        Some(rest) if !value.is_quoted && text[..label.start].ends_with(';') => {
            Value::exactly(text, value.range.start..value.range.end + rest.trim_end().len())
        }
        _ => value,
    }
}

/// Where the value starts, if syntax ties one to the label.
fn linked(text: &str, label: &Label) -> Option<(usize, Link)> {
    let nearby = &text[label.end..text.floor_char_boundary(label.end + 120)];
    let closed = skip(nearby, b"*_`\"']");
    let closer = nearby[..nearby.len() - closed.len()].bytes().last();
    let closed = skip_tags(closed);
    let rest = skip_spaces(closed);
    let join = Join {
        text,
        label,
        is_quoted: matches!(closer, Some(b'"' | b'\'')),
        is_spaced: rest.len() < closed.len(),
    };
    let (value, link) = match rest.as_bytes() {
        _ if let Some(value) = named_value(rest) => (value, Link::Field),
        [b':', b'=', ..] | [b'=', b'>' | b'=', ..] => join.after_sign(&rest[2..], b'=')?,
        [b'%', b'3', b'D' | b'd', ..] => join.after_sign(&rest[3..], b'=')?,
        [b':', b' ', ..] if let Some(value) = join.after_scheme(&rest[2..]) => (value, Link::Said),
        [sign @ (b':' | b'='), ..] => join.after_sign(&rest[1..], *sign)?,
        [0xef, ..] => (skip_spaces(skip(rest.strip_prefix('：')?, b"*")), Link::Field),
        // The next cell may be a description, or the next heading.
        [b'|', ..] => (skip_spaces(&rest[1..]), Link::Said),
        [b'<', ..] => (skip_tags(rest.strip_prefix("<td>")?), Link::Said),
        [b'>', ..] if matches!(join.lead(), Some(b'<' | b':')) => {
            let content = rest[1..].trim_ascii_start();
            let content = content.strip_prefix("<![CDATA[").unwrap_or(content);
            (content, if content.contains("</") { Link::Assigned } else { Link::Near })
        }
        [b'\r' | b'\n' | b'\\', ..] if label.class != Class::PasswordOrNot => {
            (on_next_line(rest)?, Link::Adjacent)
        }
        // `setPassword("…")`, `define('DB_PASSWORD', '…')`
        [b'(', b'"' | b'\'', ..] => (&rest[1..], Link::Adjacent),
        [b',', ..] if join.is_quoted => (skip_spaces(&rest[1..]), Link::Adjacent),
        _ if !join.is_spaced => return None,
        _ if matches!(label.class, Class::Bearer | Class::Basic) => {
            (rest.strip_prefix("token ").unwrap_or(rest), Link::Adjacent)
        }
        _ if closer.is_none() && join.is_flag() => (rest, Link::Field),
        _ => return None,
    };
    Some((label.end + nearby.len() - value.len(), link))
}

/// A label and how it ends.
struct Join<'a> {
    text: &'a str,
    label: &'a Label,
    is_quoted: bool,
    is_spaced: bool,
}

impl<'a> Join<'a> {
    /// What stands before the name that the label is part of.
    fn lead(&self) -> Option<u8> {
        let mut before = self.text[..self.label.start].bytes().rev().take(40);
        before.find(|&it| !it.is_ascii_alphanumeric() && it != b'_')
    }

    /// `--admin-password` and `/AdminPassword`, but not `--disabled-password`.
    fn is_flag(&self) -> bool {
        let is_switch = || {
            matches!(
                labels::previous_word(self.text, self.label.start),
                "no" | "ask"
                    | "prompt"
                    | "disabled"
                    | "with"
                    | "without"
                    | "reset"
                    | "show"
                    | "use"
            )
        };
        labels::is_in_option(self.text, self.label.start) && !is_switch()
    }

    /// The last word of `Authorization: Splunk …`. Bearer and Basic are labels of their own.
    fn after_scheme(&self, after: &'a str) -> Option<&'a str> {
        let is_header = self.text[..self.label.end].ends_with("uthorization");
        let (scheme, value) = after.split_at(
            after
                .bytes()
                .take_while(|it| is_header && (it.is_ascii_alphabetic() || *it == b'-'))
                .count(),
        );
        let is_scheme = scheme.starts_with(char::is_uppercase)
            && !matches!(scheme, "Bearer" | "Basic" | "OAuth" | "Tenant" | "App");
        value.strip_prefix(' ').filter(|_| is_scheme)
    }

    fn after_sign(&self, after: &'a str, sign: u8) -> Option<(&'a str, Link)> {
        let bare = skip_tags(after.strip_prefix("**").filter(|_| sign == b':').unwrap_or(after));
        let closing = skip(bare, b"*_`\"'");
        // In "`pwd:`, `pass:`" the quote closes the label, and opens no value.
        let is_closed = closing.len() < bare.len()
            && !closing.starts_with(|c: char| c.is_alphanumeric() || "$<{[!@#%".contains(c))
            && (closing.starts_with(' ') || self.lead() == bare.bytes().next());
        if is_closed && !closing.starts_with([' ', '\r', '\n']) {
            return None;
        }
        let value = skip_spaces(if is_closed { closing } else { bare });
        let is_tight = value.len() == after.len();
        let is_string = value.starts_with(['"', '\'']);
        if value.starts_with(['\r', '\n', '|', '>', '\\'])
            && let Some(below) = on_next_line(value)
        {
            return Some((
                below,
                if value.starts_with(['|', '>']) { Link::Assigned } else { Link::Said },
            ));
        }
        let link = match sign {
            _ if is_closed && bare.starts_with(['`', '"', '\'']) => Link::Said,
            _ if is_string && (self.is_quoted || sign == b'=') => Link::Assigned,
            b'=' if is_tight => Link::Assigned,
            // `PASSWORD= other=1` is empty.
            b'=' if !self.is_spaced => Link::Said,
            // `/Password:…`
            b':' if is_tight && self.is_flag() => Link::Assigned,
            // A step in an ARN: `…:secret:name`.
            b':' if is_tight && self.lead() == Some(b':') => return None,
            b':' if is_tight && !self.is_quoted => Link::Said,
            _ => Link::Field,
        };
        Some((value.strip_prefix("-> ").or(value.strip_prefix("| ")).unwrap_or(value), link))
    }
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{a0}', '\u{202f}', '\u{3000}'])
}

fn skip_tags(text: &str) -> &str {
    const TAGS: [&str; 7] = ["</b>", "</strong>", "</code>", "</td>", "</th>", "<br>", "<code>"];
    if !text.starts_with('<') {
        return text;
    }
    TAGS.iter().fold(text, |text, tag| text.strip_prefix(tag).unwrap_or(text))
}

/// The value of a name-and-value pair in XML, JSON, YAML or a command.
fn named_value(rest: &str) -> Option<&str> {
    let rest = skip(rest, b":, \r\n\t\"-{<");
    let rest = rest.strip_prefix("Parameter").unwrap_or(rest);
    let rest = rest.strip_prefix("value").or(rest.strip_prefix("Value"))?;
    Some(skip_spaces(skip(rest, b"\"").strip_prefix([':', '=', '>'])?))
}

/// If nothing else is on this line: the start of the next line with content, past a YAML block
/// mark, a code fence or a bullet, unless that line starts a field, a heading or a table.
fn on_next_line(rest: &str) -> Option<&str> {
    let mut below = skip(rest, b"|>-+\\ \r").strip_prefix('\n')?.trim_ascii_start();
    if below.starts_with("```") || below.starts_with("~~~") {
        below = below.split_once('\n')?.1.trim_ascii_start();
    }
    if matches!(below.as_bytes(), [b'-' | b'*' | b'>', b' ', ..]) {
        below = &below[2..];
    }
    let first = below.split_ascii_whitespace().next()?;
    let is_field = first.trim_end_matches('*').ends_with(':');
    (first.len() >= 6 && !is_field).then_some(below)
}
