//! A command line as flags and operands, without knowing each command's own flags.

use remit_model::is_one_of;

use crate::{UNKNOWN, Word};

/// Such flags often take no value, so what follows one may be further flags.
const LIKELY_SWITCHES: &str =
    "--force*|--enable*|--disable*|--allow*|--no-*|--skip*|--use-*|--*-only|--wait|--publish";

pub struct Syntax<'a> {
    /// Flags that take no value, as `--yes|--no-*`. Any other takes the next word.
    pub switches: &'a str,
    /// A flag takes every word up to the next flag.
    pub takes_lists: bool,
    /// `-env` is one flag, not `-e` with the value `nv`.
    pub long_with_one_dash: bool,
}

pub struct Flag<'a> {
    pub name: String,
    pub values: Vec<&'a str>,
}

#[derive(Default)]
pub struct Arguments<'a> {
    pub operands: Vec<&'a str>,
    pub flags: Vec<Flag<'a>>,
    /// How many unknown words stand where they could be further flags.
    pub unknown: usize,
    pub wants_help: bool,
}

impl<'a> Arguments<'a> {
    pub fn parse(words: &'a [Word], syntax: &Syntax) -> Self {
        let mut parsed = Self::default();
        let mut wants_value = false;
        for (index, word) in words.iter().enumerate() {
            let text = word.text.as_str();
            if text == "--" {
                parsed.operands.extend(words[index + 1..].iter().map(|word| word.text.as_str()));
                break;
            }
            let name = text.split('=').next().unwrap_or(text);
            if name.len() > 1 && name.starts_with('-') && !name.contains(char::is_whitespace) {
                // After a flag that wants a value, some CLIs take `--help` as that value.
                let is_last = index + 1 == words.len();
                parsed.wants_help |=
                    !wants_value && (text == "--help" || (text == "-h" && is_last));
                parsed.unknown += usize::from(name.trim_start_matches('-').starts_with(UNKNOWN));
                wants_value = parsed.add_flag(text, syntax);
                continue;
            }
            let is_value = wants_value
                && parsed.flags.last().is_some_and(|flag| !is_one_of(LIKELY_SWITCHES, &flag.name));
            let list = parsed.flags.last_mut().filter(|flag| {
                wants_value
                    || (syntax.takes_lists
                        && !flag.values.is_empty()
                        && !parsed.operands.is_empty())
            });
            match list {
                Some(flag) => flag.values.push(text),
                None => parsed.operands.push(text),
            }
            parsed.unknown += usize::from(!is_value && word.splits && text.starts_with(UNKNOWN));
            wants_value = false;
        }
        parsed
    }

    /// Returns whether the flag still needs its value.
    fn add_flag(&mut self, text: &'a str, syntax: &Syntax) -> bool {
        let mut add = |name: String, value: Option<&'a str>| {
            let wants_value = value.is_none() && !is_one_of(syntax.switches, &name);
            self.flags.push(Flag { name, values: value.into_iter().collect() });
            wants_value
        };
        if text.starts_with("--") || syntax.long_with_one_dash {
            let (name, value) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
            return add(name.to_lowercase(), value);
        }
        for (at, letter) in text.char_indices().skip(1) {
            let (name, rest) = (format!("-{letter}"), &text[at + letter.len_utf8()..]);
            if !is_one_of(syntax.switches, &name) {
                let value = rest.strip_prefix('=').unwrap_or(rest);
                return add(name, Some(value).filter(|_| !rest.is_empty()));
            }
            add(name, None);
        }
        false
    }

    /// Gives a flag its full name wherever it is cut short, down to `shortest` characters.
    pub fn spell_out(&mut self, full: &str, shortest: usize) {
        for flag in &mut self.flags {
            if flag.name.len() >= shortest && full.starts_with(&flag.name) {
                full.clone_into(&mut flag.name);
            }
        }
    }

    pub fn has(&self, names: &str) -> bool {
        self.flags.iter().any(|flag| is_one_of(names, &flag.name))
    }

    /// Every value of these flags, however often they are given.
    pub fn values(&self, names: &str) -> Vec<&'a str> {
        let named = self.flags.iter().filter(|flag| is_one_of(names, &flag.name));
        named.flat_map(|flag| flag.values.iter().copied()).collect()
    }

    /// Operands and values alike.
    pub fn texts(&self) -> Vec<&'a str> {
        [self.operands.clone(), self.values("*")].concat()
    }
}
