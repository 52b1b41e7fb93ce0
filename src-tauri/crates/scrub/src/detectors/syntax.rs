//! The signs and markup that tie a value to its label: `=`, a colon, a flag, a tag, a table's bar.

use remit_model::is_one_of;

use crate::assess::Distance::{self, *};
use crate::labels::{self, Label, LabelKind};
use crate::text::{skip, text_after};

/// Where the value starts, if syntax ties one to the label.
pub(super) fn value_start(text: &str, label: &Label) -> Option<(usize, Distance)> {
    let nearby = text_after(text, label.end, 120);
    let closed = skip(nearby, "*_`\"']");
    let closer = nearby[..nearby.len() - closed.len()].bytes().last();
    let closed = skip_tags(closed);
    let rest = skip_spaces(closed);
    let labelled = LabelInText {
        text,
        label,
        is_quoted: matches!(closer, Some(b'"' | b'\'')),
        is_spaced: rest.len() < closed.len(),
    };
    let (value, distance) = match rest.as_bytes() {
        _ if let Some(value) = named_value(rest) => (value, Field),
        [b':', b'=', ..] | [b'=', b'>' | b'=', ..] => labelled.after_sign(&rest[2..], b'=')?,
        [b'%', b'3', b'D' | b'd', ..] => labelled.after_sign(&rest[3..], b'=')?,
        [b':', b' ', ..] if let Some(value) = labelled.after_scheme(&rest[2..]) => (value, Said),
        [sign @ (b':' | b'='), ..] => labelled.after_sign(&rest[1..], *sign)?,
        // The full-width colon of Japanese and Chinese.
        [0xef, ..] => (skip_spaces(skip(rest.strip_prefix('：')?, "*")), Field),
        // The next cell may be a description, or the next heading.
        [b'|', ..] => (skip_spaces(&rest[1..]), Said),
        [b'<', ..] => (skip_tags(rest.strip_prefix("<td>")?), Said),
        [b'>', ..] if matches!(labelled.lead(), Some(b'<' | b':')) => {
            let content = rest[1..].trim_ascii_start();
            let content = content.strip_prefix("<![CDATA[").unwrap_or(content);
            (content, if content.contains("</") { Assigned } else { Near })
        }
        [b'\r' | b'\n' | b'\\', ..] if label.kind != LabelKind::PasswordOrNot => {
            (on_next_line(rest)?, Adjacent)
        }
        // `setPassword("…")`, `define('DB_PASSWORD', '…')`
        [b'(', b'"' | b'\'', ..] => (&rest[1..], Adjacent),
        [b',', ..] if labelled.is_quoted => (skip_spaces(&rest[1..]), Adjacent),
        _ if !labelled.is_spaced => return None,
        _ if matches!(label.kind, LabelKind::Bearer | LabelKind::Basic) => {
            (rest.strip_prefix("token ").unwrap_or(rest), Adjacent)
        }
        _ if closer.is_none() && labelled.is_flag() => (rest, Field),
        _ => return None,
    };
    Some((label.end + nearby.len() - value.len(), distance))
}

/// A label and how it ends.
struct LabelInText<'a> {
    text: &'a str,
    label: &'a Label,
    is_quoted: bool,
    is_spaced: bool,
}

impl<'a> LabelInText<'a> {
    /// What stands before the name that the label is part of.
    fn lead(&self) -> Option<u8> {
        let mut before = self.text[..self.label.start].bytes().rev().take(40);
        before.find(|&it| !it.is_ascii_alphanumeric() && it != b'_')
    }

    /// `--admin-password` and `/AdminPassword`, but not `--disabled-password`.
    fn is_flag(&self) -> bool {
        let previous = labels::previous_word(self.text, self.label.start);
        let is_switch = is_one_of("no|ask|prompt|disabled|with|without|reset|show|use", previous);
        labels::is_in_option(self.text, self.label.start) && !is_switch
    }

    /// The last word of `Authorization: Splunk …`. Bearer and Basic are labels of their own.
    fn after_scheme(&self, after: &'a str) -> Option<&'a str> {
        let is_header = self.text[..self.label.end].ends_with("uthorization");
        let (scheme, value) = after.split_once(' ')?;
        let is_scheme = scheme.starts_with(char::is_uppercase)
            && scheme.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-')
            && !is_one_of("Bearer|Basic|OAuth|Tenant|App", scheme);
        (is_header && is_scheme).then_some(value)
    }

    /// The value after `:` or `=`. The tighter and the more like code it is written, the closer it
    /// counts: `pw=x` and `"pw": "x"` are assigned, `pw: x` is a field, and `pw:x` may be a path.
    fn after_sign(&self, after: &'a str, sign: u8) -> Option<(&'a str, Distance)> {
        let bare = skip_tags(after.strip_prefix("**").filter(|_| sign == b':').unwrap_or(after));
        let closing = skip(bare, "*_`\"'");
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
            let is_yaml_block = value.starts_with(['|', '>']);
            return Some((below, if is_yaml_block { Assigned } else { Said }));
        }
        let distance = match sign {
            _ if is_closed && bare.starts_with(['`', '"', '\'']) => Said,
            _ if is_string && (self.is_quoted || sign == b'=') => Assigned,
            b'=' if is_tight => Assigned,
            // `PASSWORD= other=1` is empty.
            b'=' if !self.is_spaced => Said,
            // `/Password:…`
            b':' if is_tight && self.is_flag() => Assigned,
            // A step in an ARN: `…:secret:name`.
            b':' if is_tight && self.lead() == Some(b':') => return None,
            b':' if is_tight && !self.is_quoted => Said,
            _ => Field,
        };
        Some((value.strip_prefix("-> ").or(value.strip_prefix("| ")).unwrap_or(value), distance))
    }
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{a0}', '\u{202f}', '\u{3000}'])
}

fn skip_tags(text: &str) -> &str {
    const TAGS: [&str; 7] = ["</b>", "</strong>", "</code>", "</td>", "</th>", "<br>", "<code>"];
    TAGS.iter().fold(text, |text, tag| text.strip_prefix(tag).unwrap_or(text))
}

/// The value of a name-and-value pair in XML, JSON, YAML or a command.
fn named_value(rest: &str) -> Option<&str> {
    let rest = skip(rest, ":, \r\n\t\"-{<");
    let rest = rest.strip_prefix("Parameter").unwrap_or(rest);
    let rest = rest.strip_prefix("value").or(rest.strip_prefix("Value"))?;
    Some(skip_spaces(skip(rest, "\"").strip_prefix([':', '=', '>'])?))
}

/// If nothing else is on this line: the start of the next line with content, past a YAML block
/// mark, a code fence or a bullet, unless that line starts a field, a heading or a table.
fn on_next_line(rest: &str) -> Option<&str> {
    let mut below = skip(rest, "|>-+\\ \r").strip_prefix('\n')?.trim_ascii_start();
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
