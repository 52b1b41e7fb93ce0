//! aws's and gcloud's settings files, read the way Python's `configparser` reads them.
//!
//! A general INI crate differs on indented lines and `[DEFAULT]`, where a difference could hide a
//! `credential_process`, and it would keep the secrets.

use std::collections::BTreeMap;

pub type Section = BTreeMap<String, String>;

/// Keys in lower case. A value is empty unless its key is in `kept`. `None` if Python would refuse it.
pub fn parse(text: &str, kept: &[&str]) -> Option<Vec<(String, Section)>> {
    let mut sections: Vec<(String, Section)> = Vec::new();
    let mut open: Option<(String, usize)> = None;
    for line in text.trim_start_matches('\u{feff}').split(['\n', '\r']) {
        let content = line.trim();
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        let header = content.strip_prefix('[').and_then(|rest| rest.rsplit_once(']'));
        let (key, value) = match (&open, header) {
            (Some((key, key_indent)), _) if indent > *key_indent => (key.clone(), content),
            (_, Some((name, _))) => {
                sections.push((name.to_owned(), Section::new()));
                open = None;
                continue;
            }
            _ => {
                let (key, value) = content.split_once(['=', ':'])?;
                let key = key.trim().to_lowercase();
                open = Some((key.clone(), indent));
                (key, value.trim())
            }
        };
        let is_kept = kept.contains(&key.as_str());
        let stored = sections.last_mut()?.1.entry(key).or_default();
        if is_kept {
            *stored = format!("{stored}\n{value}").trim().to_owned();
        }
    }
    let defaults: Section =
        sections.extract_if(.., |(name, _)| name == "DEFAULT").flat_map(|(_, keys)| keys).collect();
    for (_, section) in &mut sections {
        *section = defaults.clone().into_iter().chain(std::mem::take(section)).collect();
    }
    Some(sections)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_values_asked_for() {
        let text = "[a] # note\r\nRegion: eu\nkey = hidden\n  more\ns3 =\n  region = x\n";
        let sections = parse(text, &["region"]).unwrap();
        assert_eq!(format!("{sections:?}"), r#"[("a", {"key": "", "region": "eu", "s3": ""})]"#);
    }

    #[test]
    fn refuses_what_python_refuses() {
        assert_eq!(parse("key = before any section", &[]), None);
        assert_eq!(parse("[a]\nno delimiter", &[]), None);
    }
}
