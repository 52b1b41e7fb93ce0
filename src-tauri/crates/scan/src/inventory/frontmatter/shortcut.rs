//! A shortcut for the usual frontmatter: keys, lists and one-line values. The full parser gets
//! whatever is not plainly valid. It takes ten times as long, which in a repository of thousands of
//! agents and skills would put the scan over its limit in `docs/performance.md`.

use std::borrow::Cow;

use super::Frontmatter;

/// Too little to reach the parser's limits.
const LONGEST: usize = 64 * 1024;
const DEEPEST: usize = 8;

/// Either what the full parser gives, or `None`.
pub(super) fn read(yaml: &str) -> Option<Frontmatter> {
    if yaml.len() > LONGEST || has_odd_character(yaml) {
        return None;
    }
    let mut head = Frontmatter::default();
    // Each open collection's indent, and whether it is a list.
    let mut open = vec![(0, false)];
    let mut awaits_value = false;
    let mut lines = yaml.lines().enumerate();
    while let Some((index, line)) = lines.next() {
        let text = line.trim_start_matches(' ');
        if text.is_empty() || line.starts_with('#') {
            continue;
        }
        let (indent, item) = (line.len() - text.len(), text.strip_prefix("- "));
        let level = (indent, item.is_some());
        if awaits_value && text.starts_with('[') && indent > open.last()?.0 {
            let more = lines.by_ref().map_while(|(_, it)| it.strip_prefix(&line[..indent]));
            is_list(&unwrapped(text, more)?).then_some(())?;
            awaits_value = false;
            continue;
        }
        if awaits_value && level > *open.last()? {
            open.push(level);
        }
        open.truncate(open.iter().take(DEEPEST).position(|it| *it == level)? + 1);
        let (key, value) = entry(item.unwrap_or(text)).or(item.map(|value| ("", value)))?;
        if item.is_some() && !key.is_empty() {
            open.push((indent + 2, false));
        }
        let value = value.trim_matches(' ');
        awaits_value = value.is_empty() && !key.is_empty();
        let field = |text: Cow<str>| (!text.trim().is_empty()).then(|| text.into_owned());
        match key {
            "name" if open.len() == 1 => head.name = field(scalar(value)?),
            "description" if open.len() == 1 => {
                (head.description, head.description_line) =
                    (field(scalar(value)?), Some(index + 2));
            }
            _ if awaits_value || is_list(value) || scalar(value).is_some() => {}
            _ => return None,
        }
    }
    Some(head)
}

/// Tabs, carriage returns, other controls and byte-order marks.
fn has_odd_character(yaml: &str) -> bool {
    let is_control = |byte: u8| (byte < b' ' && byte != b'\n') || byte == 0x7f;
    let is_odd = |c: char| c.is_control() || c >= '\u{feff}';
    yaml.bytes().fold(false, |any, byte| any | is_control(byte))
        || memchr::memchr2_iter(0xc2, 0xef, yaml.as_bytes())
            .any(|at| yaml[at..].starts_with(is_odd))
}

fn entry(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take(100).take_while(is_in_word).count());
    let value = rest.strip_prefix(':').filter(|it| it.is_empty() || it.starts_with(' '))?;
    key.starts_with(char::is_alphabetic).then_some((key, value))
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'/')
}

fn scalar(value: &str) -> Option<Cow<'_, str>> {
    let is_plain = || {
        value.starts_with(char::is_alphanumeric)
            && !(value.contains(": ") || value.contains(" #") || value.ends_with(':'))
            && !value.eq_ignore_ascii_case("null")
    };
    quoted(value).or_else(|| is_plain().then_some(value.into()))
}

fn quoted(value: &str) -> Option<Cow<'_, str>> {
    let between = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(text) = between('\'') {
        return (!text.contains('\'')).then_some(text.into());
    }
    let text = between('"')?;
    let is_literal = |part: &str| memchr::memchr2(b'"', b'\\', part.as_bytes()).is_none();
    text.split("\\\"").all(is_literal).then(|| text.replace("\\\"", "\"").into())
}

/// A list in brackets that a formatter has spread over lines, as one line.
fn unwrapped<'a>(first: &str, mut more: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut list = first.to_owned();
    while list.ends_with(['[', ',']) {
        list.push_str(Some(more.next()?.trim_matches(' ')).filter(|it| !it.is_empty())?);
    }
    Some(list)
}

/// As in `[a, "b c"]`.
fn is_list(value: &str) -> bool {
    let is_item = |item: &str| {
        quoted(item).is_some()
            || (item.starts_with(char::is_alphanumeric) && item.bytes().all(|it| is_in_word(&it)))
    };
    let inside = value.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.is_some_and(|it| it.split_terminator(',').all(|it| is_item(it.trim_matches(' '))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::parse;
    use super::read;

    const LINE: &str = concat!(
        r"(|||| |  |  |    )(|||- )(name: |description: |k: |k: |k:\n|k:\n  |k:|)",
        r#"(a|a b|"a: \\"b"|'é'|\[a, "b"\]|[a"'\[]([a "':#,\\\]\t-]|\x{85}|\x{2028}){0,3}[a"'\]]|\[\n {0,3}a,?\n {0,3}\]|null|)\n"#,
    );

    #[test]
    fn takes_the_usual_frontmatter() {
        let yaml = "name: a\ndescription: \"b: \\\"c\\\" — §\"\nfor: [d, e]\n\ncases:\n  - name: f\n    g:\n    - 'h'\ni:\n  [\n    j,\n  ]\n";
        assert_eq!(read(yaml), Some(parse(yaml).unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 10_000, ..remit_test_support::seeded() })]

        #[test]
        fn never_differs_from_the_parser(lines in prop::collection::vec(prop::string::string_regex(LINE).unwrap(), 0..5)) {
            let yaml = lines.concat();
            if let Some(head) = read(&yaml) {
                prop_assert_eq!(Ok(head), parse(&yaml));
            }
        }
    }
}
