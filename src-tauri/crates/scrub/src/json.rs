//! Replaces strings in a JSON text. Keys stay as they are.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde_json::Value;

use super::WORTH_THREADS;

/// `json` is as serde wrote it. `change` gives `None` for a string that stays.
pub(super) fn rewrite(json: String, change: &(dyn Fn(&str) -> Option<String> + Sync)) -> String {
    let literals = literals(&json);
    let changes = changes(literals.iter().map(|at| &json[at.clone()]), |literal| {
        let text: Cow<str> = match literal.contains('\\') {
            true => serde_json::from_str::<String>(literal).expect("serde wrote it").into(),
            false => literal[1..literal.len() - 1].into(),
        };
        Some(Value::String(change(&text)?).to_string())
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

    use crate::{HIDDEN, Scrubber};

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
        #![proptest_config(ProptestConfig { cases: 128, ..remit_test_support::seeded() })]

        #[test]
        fn no_quote_or_backslash_hides_a_string(before in r#"["\\:\né]{0,4}"#, after in r#"["\\:\né]{0,4}"#) {
            let text = format!("{before} {} {after}", secret());
            let value = json!({ "a": [before, text, 1], after.as_str(): text, "b": { "c": after } });
            let (scrubber, hidden) = (Scrubber::default(), text.replace(&secret(), HIDDEN));
            let expected = json!({ "a": [before, hidden, 1], after.as_str(): hidden, "b": { "c": after } });
            prop_assert_eq!(scrubber.mask_json_text(&value), format!("{expected:#}"));
            prop_assert_eq!(scrubber.mask_json(&value), expected);
        }
    }
}
