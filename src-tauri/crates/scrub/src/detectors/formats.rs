//! Secrets that can be known by their shape.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::vendors::{Format, MARKS, MarkRule};
use crate::assess::{Distance, assess};
use crate::finding::{Hit, Kind};
use crate::labels::LabelKind;
use crate::text::{
    is_hex, looks_issued, looks_like_a_body, shortly_after, shortly_before, starts_with_guid,
};
use crate::value::Value;
use crate::value::placeholders::is_masked;

const SHORTEST: usize = 8;

pub(crate) fn find(text: &str, hits: &mut Vec<Hit>) {
    if text.len() < SHORTEST {
        return;
    }
    // Marks inside a candidate are passed over, so no text is read twice.
    let mut read_to = 0;
    for (mark, rule) in MARKS.find(text) {
        if mark.start >= read_to
            && let Some((range, secret)) = read(text, mark, read_to, rule)
        {
            read_to = range.end;
            hits.extend(secret.map(|kind| (range, kind)));
        }
    }
}

/// The text that belongs to a mark, and its kind if it turned out to be a secret.
type Candidate = (Range<usize>, Option<Kind>);

fn read(text: &str, mark: Range<usize>, read_to: usize, rule: MarkRule) -> Option<Candidate> {
    let MarkRule { kind, format, shortest, others } = rule;
    let candidate = |range: Range<usize>, is_secret: bool| Some((range, is_secret.then_some(kind)));
    match format {
        Format::Prefix | Format::AwsKeyId if !starts_word(text, mark.start) => None,
        Format::Prefix => {
            let body = text[mark.end..run_end(text, mark.end, others)].trim_end_matches('.');
            let end = mark.end + body.len();
            if body.len() < shortest {
                return candidate(mark.start..end, false);
            }
            let is_guid = starts_with_guid(body) && mark.len() > 4;
            candidate(mark.start..end, (is_guid || looks_like_a_body(body)) && !is_example(body))
        }
        Format::Inside => {
            let range = around(text, &mark, read_to, others);
            let run = &text[range.clone()];
            // A much longer run holds a short mark by chance, and is left to `random`.
            let has_its_length = (shortest..512).contains(&run.len());
            candidate(range, has_its_length && looks_issued(run) && !is_example(run))
        }
        Format::Entra => {
            let start = mark.start.checked_sub(4).filter(|&at| text.is_char_boundary(at))?;
            let end = run_end(text, mark.end, "-_.~");
            let is_secret = text.as_bytes()[mark.start - 1].is_ascii_digit()
                && end - mark.end >= 28
                && !is_example(&text[mark.end..end]);
            candidate(start..end, is_secret)
        }
        Format::AwsKeyId => {
            let end = run_end(text, mark.end, "");
            let body = &text[mark.end..end];
            let is_id = body.len() == 16
                && !body.contains(char::is_lowercase)
                && !is_masked(body)
                && (&text[mark.clone()] != "ASIA" || !body.starts_with("PACIFIC"));
            let kind = if body.ends_with("EXAMPLE") { Kind::PossibleSecret } else { kind };
            Some((mark.start..end, is_id.then_some(kind)))
        }
        // Signed tokens have three parts and encrypted ones five; either may be cut short.
        Format::Jwt if starts_with_json(&text[mark.start..]) => {
            let token = text[mark.start..run_end(text, mark.end, "-_.=")].trim_end_matches('.');
            let is_token = token.split_once('.').is_some_and(|(header, rest)| {
                header.len() > 10 && rest.len() >= 8 && !is_example(rest)
            });
            candidate(mark.start..mark.start + token.len(), is_token)
        }
        Format::Jwt => None,
        Format::Armour => {
            let key = private_key(text, mark)?;
            // What was taken for its last line may be the start of a token.
            let rest = text[key.end..run_end(text, key.end, "-_.=")].trim_end_matches('.');
            candidate(key.start..key.end + rest.len(), true)
        }
        Format::Hook => {
            let end = run_end(text, mark.end, "-_/@.");
            let path = text[mark.end..end].trim_end_matches(['.', '/']);
            let is_secret = path.rsplit('/').take(2).any(|part| {
                let is_short_key = part.len() >= 6 && text[mark.clone()].contains("zapier");
                is_hex(part) || looks_issued(part) || is_short_key
            });
            let is_cut = text[end..].starts_with(['<', '{', '$', '*', '…', '[']);
            candidate(mark.start..mark.end + path.len(), is_secret && !is_cut && !is_example(path))
        }
        Format::UrlLogin => url_credentials(text, mark.end),
    }
}

fn is_example(body: &str) -> bool {
    is_masked(body) || body.contains("EXAMPLE")
}

fn is_in_run(byte: u8, others: &str) -> bool {
    byte.is_ascii_alphanumeric() || others.bytes().any(|other| other == byte)
}

fn run_end(text: &str, from: usize, others: &str) -> usize {
    from + text.as_bytes()[from..].iter().take_while(|&&byte| is_in_run(byte, others)).count()
}

/// The run that holds a mark, without the `NAME=` before it.
fn around(text: &str, mark: &Range<usize>, read_to: usize, others: &str) -> Range<usize> {
    let before = text.as_bytes()[read_to..mark.start].iter().rev();
    let back = before.take_while(|&&byte| byte != b'=' && is_in_run(byte, others)).count();
    mark.start - back..run_end(text, mark.end, others)
}

/// Also after an escape such as `\n` or `%20`.
fn starts_word(text: &str, at: usize) -> bool {
    match text.as_bytes()[..at] {
        [.., b'\\', _] | [.., b'%', _, _] | [] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    }
}

/// Tells a token's header from a word such as "surveyJuneResults.csv".
fn starts_with_json(token: &str) -> bool {
    let mut start = [0; 6];
    token.get(..8).is_some_and(|it| URL_SAFE_NO_PAD.decode_slice(it, &mut start).is_ok())
        && start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
        && start.contains(&b'"')
}

/// Through the end line or, where that is missing, through all that could be the body. A begin
/// line with no body is only talk about keys.
fn private_key(text: &str, mark: Range<usize>) -> Option<Range<usize>> {
    let (start, mut at) = if text[mark.clone()].ends_with(':') {
        (mark.start, mark.end)
    } else {
        let after = text[mark.end..].strip_prefix(" KEY")?;
        let before = shortly_before(text, mark.start);
        let begin = before.rfind("BEGIN ")?;
        let dashes = before[..begin].trim_end_matches(' ').trim_end_matches('-').len();
        (mark.start - before.len() + dashes, text.len() - after.len())
    };
    // Headers such as `Proc-Type`, quote marks and escaped line breaks may stand between lines.
    let (mut end, mut last_line) = (None, at);
    while at < text.len() && at - last_line < if end.is_some() { 24 } else { 160 } {
        let is_escape = text.as_bytes()[at - 1] == b'\\';
        let line_end = run_end(text, at, "+/=");
        let line = text.get(at..line_end).unwrap_or_default();
        if line == "BEGIN" || line == "PRIVATE" || line == "Private" {
            break;
        } else if line == "END" {
            let rest = shortly_after(text, line_end);
            let closed = rest.find('-').map(|dash| rest[dash..].trim_start_matches('-').len());
            return end.map(|end| start..closed.map_or(end, |left| line_end + rest.len() - left));
        } else if line.len() >= 16 + usize::from(is_escape) && (end.is_some() || is_body(line)) {
            (end, last_line) = (Some(line_end), line_end);
        }
        at = line_end.max(at + 1);
    }
    end.map(|end| start..end)
}

fn is_body(line: &str) -> bool {
    looks_issued(line) || line.trim_start_matches('n').starts_with("MII")
}

/// `user:password@host`, or a token in the user's place. This is looser than a URL parser, since
/// people paste passwords that hold `@`, `/` or `#` without escaping them.
fn url_credentials(text: &str, start: usize) -> Option<Candidate> {
    let rest = &text.as_bytes()[start..];
    let (mut colon, mut at_sign, mut has_path) = (None, None, false);
    for (at, &byte) in rest.iter().enumerate() {
        match byte {
            b':' if rest[at..].starts_with(b"://") => break,
            // Even after an `@`, since a user's name may be an e-mail address.
            b':' => colon = colon.or(Some(at)),
            b'@' if colon.is_some() || at_sign.is_none() => at_sign = Some(at),
            b'/' | b'?' | b'#' | b';' => {
                let is_port = |colon: usize| rest[colon + 1..at].iter().all(u8::is_ascii_digit);
                let is_past_host = byte == b'/' && at_sign > colon;
                if is_past_host || (!has_path && colon.is_none_or(is_port)) {
                    break;
                }
                has_path = true;
            }
            b'[' if at == 0 => break,
            ..=b' ' | b'"' | b'`' => break,
            _ => {}
        }
    }
    let end = start + at_sign?;
    let Some(colon) = colon.filter(|&colon| start + colon < end) else {
        let user = &text[start..end];
        let is_token = user.len() >= 20 && looks_issued(user) && !is_example(user);
        return is_token.then_some((start..end, Some(Kind::UrlCredentials)));
    };
    let password = Value::exactly(text, start + colon + 1..end);
    let user = &text[start..start + colon];
    if password.text.is_empty() || password.text == "x-oauth-basic" {
        let is_token = user.len() >= 20 && looks_issued(user);
        return is_token.then_some((start..start + colon, Some(Kind::UrlCredentials)));
    }
    let (range, kind) = assess(&password, LabelKind::Password, Distance::Assigned)?;
    Some((range, Some(if kind == Kind::Password { Kind::UrlCredentials } else { kind })))
}
