//! The aliases in gh's `config.yml`.

use std::collections::BTreeMap;

use remit_shell::Word;
use remit_store::cli_config::gh::config_folder;
use serde::Deserialize;

use crate::tools::ToolCall;

pub(super) enum Alias {
    Words(Vec<Word>),
    /// It runs a shell command, or the same command may have just defined it.
    Unknown,
}

#[derive(Deserialize)]
struct Config {
    aliases: Option<BTreeMap<String, String>>,
}

/// With `land: pr merge $1 -s`, the words `land 7 -d` give `pr merge 7 -s -d`. `None` for no alias.
pub(super) fn expand(call: &ToolCall, words: &[Word]) -> Option<Alias> {
    if call.ensure_default_unchanged("gh").is_err() {
        return Some(Alias::Unknown);
    }
    let folder = config_folder(|variable| call.path_in(variable).ok().flatten())?;
    let text = call.read_settings(&folder.join("config.yml")).ok()?;
    let aliases = serde_saphyr::from_str::<Config>(&text).ok()?.aliases?;
    let length_of = |name: &str| name.split(' ').count();
    let (name, mut expansion) = aliases.into_iter().find(|(name, _)| {
        name.split(' ').eq(words.iter().take(length_of(name)).map(|word| word.text.as_str()))
    })?;
    let mut appended = Vec::new();
    for (index, word) in words[length_of(&name)..].iter().enumerate() {
        if expansion.contains('$') {
            expansion = expansion.replace(&format!("${}", index + 1), &word.text);
        } else {
            appended.push(word.clone());
        }
    }
    Some(match shlex::split(&expansion) {
        Some(expanded) if !expansion.starts_with('!') => {
            Alias::Words(expanded.into_iter().map(Word::new).chain(appended).collect())
        }
        _ => Alias::Unknown,
    })
}
