//! Replaces the findings in a value's strings. Keys stay as they are.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::{Finding, WORTH_THREADS, replace};

type Find<'a> = &'a (dyn Fn(&str) -> Vec<Finding> + Sync);

pub(super) fn rewrite_value(value: &impl Serialize, find: Find) -> Value {
    let mut json = serde_json::to_value(value).unwrap_or_default();
    let (mut pending, mut strings) = (vec![&mut json], Vec::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::String(text) => strings.push(text),
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
    let changes = changes(strings.iter().map(|text| text.as_str()), |text| rewrite(text, find));
    for text in strings {
        if let Some(changed) = changes.get(text.as_str()) {
            text.clone_from(changed);
        }
    }
    json
}

pub(super) fn rewrite_text(value: &impl Serialize, find: Find) -> String {
    let json = serde_json::to_string_pretty(value).unwrap_or_else(|_| Value::Null.to_string());
    let literals = literals(&json);
    let changes = changes(literals.iter().map(|at| &json[at.clone()]), |literal| {
        let text: Cow<str> = match literal.contains('\\') {
            true => serde_json::from_str::<String>(literal).expect("serde wrote it").into(),
            false => literal[1..literal.len() - 1].into(),
        };
        Some(Value::String(rewrite(&text, find)?).to_string())
    });
    if changes.is_empty() {
        return json;
    }
    let (mut out, mut copied) = (String::with_capacity(json.len()), 0);
    for at in literals {
        if let Some(changed) = changes.get(&json[at.clone()]) {
            out.extend([&json[copied..at.start], changed.as_str()]);
            copied = at.end;
        }
    }
    out + &json[copied..]
}

/// Where the strings that are no keys stand, with their quotes.
fn literals(json: &str) -> Vec<Range<usize>> {
    let (mut found, mut open, mut escaped) = (Vec::new(), None, None);
    for at in memchr::memchr2_iter(b'"', b'\\', json.as_bytes()) {
        if escaped == Some(at) {
            continue;
        }
        if json.as_bytes()[at] == b'\\' {
            escaped = Some(at + 1);
        } else if let Some(start) = open.take() {
            found.extend((!json[at + 1..].starts_with(':')).then_some(start..at + 1));
        } else {
            open = Some(at);
        }
    }
    found
}

fn rewrite(text: &str, find: Find) -> Option<String> {
    let findings = find(text);
    (!findings.is_empty()).then(|| replace(text, &findings))
}

/// Asks about each text once, however often it is repeated.
fn changes<'a>(
    texts: impl Iterator<Item = &'a str>,
    change: impl Fn(&str) -> Option<String> + Sync,
) -> HashMap<String, String> {
    let mut seen = HashSet::default();
    let distinct: Vec<&str> = texts.filter(|&text| seen.insert(text)).collect();
    let pair = |text: &&str| change(text).map(|changed| (text.to_string(), changed));
    match distinct.iter().map(|text| text.len()).sum::<usize>() < WORTH_THREADS {
        true => distinct.iter().filter_map(pair).collect(),
        false => distinct.par_iter().with_max_len(64).filter_map(pair).collect(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use crate::scrub::{HIDDEN, Scrubber};

    fn secret() -> String {
        ["ghp", "_", "q7Zk2Lm9Xw4Rt8Vb1Nc6", "Hy3Jd5Fs0Ga7Pe2U"].concat()
    }

    #[test]
    fn much_text_is_masked_as_little_is() {
        let lines =
            |end: &str| Vec::from_iter((0..2000).map(|n| format!("Line {} has {end}.", n % 1500)));
        let (scrubber, secrets, masked) = (Scrubber::default(), lines(&secret()), lines(HIDDEN));
        assert_eq!(scrubber.mask_json(&secrets), json!(masked));
        assert_eq!(scrubber.mask(&secrets.join("\n")), masked.join("\n"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 128, ..crate::seeded() })]

        #[test]
        fn the_text_is_that_of_the_value(before in r#"["\\:\né]{0,4}"#, after in r#"["\\:\né]{0,4}"#) {
            let text = format!("{before} {} {after}", secret());
            let value = json!({ "a": [before, text, 1], after.as_str(): text, "b": { "c": after } });
            let masked = Scrubber::default().mask_json_text(&value);
            prop_assert!(!masked.contains(&secret()));
            prop_assert_eq!(masked, format!("{:#}", Scrubber::default().mask_json(&value)));
        }
    }
}
