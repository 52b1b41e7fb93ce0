//! Masks the strings of anything that is shown or printed as JSON. Keys stay as they are.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::{Handling, Scrubber};

/// Fewer different strings than this are masked sooner than threads can be started.
const STRINGS_WORTH_THREADS: usize = 512;

impl Scrubber {
    /// Any value as JSON, with every finding in its strings replaced.
    pub fn mask_json(&self, value: &impl Serialize) -> Value {
        with_masked_strings(value, &|text| self.mask(text))
    }

    /// [`mask_json`](Self::mask_json) as indented text.
    pub fn mask_json_text(&self, value: &impl Serialize) -> String {
        serde_json::to_string_pretty(&self.mask_json(value)).expect("a Value is valid JSON")
    }

    /// As [`mask_json`](Self::mask_json), but random-looking runs stay: in the window, the user
    /// needs to see one to judge it.
    pub fn hide_secrets(&self, value: &impl Serialize) -> Value {
        with_masked_strings(value, &|text| self.mask_only(text, &[Handling::Refuse]))
    }
}

/// Each string is masked by itself, before JSON escapes it. One that is repeated, as most are in a
/// scan or a role map, is masked once. A value that JSON cannot hold becomes null.
fn with_masked_strings(value: &impl Serialize, mask: &(dyn Fn(&str) -> String + Sync)) -> Value {
    let mut json = serde_json::to_value(value).unwrap_or_default();
    let mut strings = Vec::new();
    collect_strings(&mut json, &mut strings);

    let distinct: HashSet<&str> = strings.iter().map(|text| text.as_str()).collect();
    let replacement = |text: &str| {
        let masked = mask(text);
        (masked != text).then(|| (text.to_owned(), masked))
    };
    let replacements: HashMap<String, String> = if distinct.len() < STRINGS_WORTH_THREADS {
        distinct.into_iter().filter_map(replacement).collect()
    } else {
        distinct.into_par_iter().filter_map(replacement).collect()
    };
    for text in strings {
        if let Some(masked) = replacements.get(text) {
            text.clone_from(masked);
        }
    }
    json
}

fn collect_strings<'a>(json: &'a mut Value, strings: &mut Vec<&'a mut String>) {
    match json {
        Value::String(text) => strings.push(text),
        Value::Array(items) => items.iter_mut().for_each(|item| collect_strings(item, strings)),
        Value::Object(fields) => fields.values_mut().for_each(|it| collect_strings(it, strings)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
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
