//! A command line as flags and operands.
//!
//! The hard part is whether the word after a flag is its value. A cloud CLI has thousands of flags,
//! so a [`Syntax`] lists the few that take no value. For a small program, a [`ListedSyntax`] lists
//! those that take one.

use remit_model::is_one_of;

use crate::{UNKNOWN, Word};

/// Such flags often take no value, so what follows one may be further flags.
const LIKELY_SWITCHES: &str =
    "--force*|--enable*|--disable*|--allow*|--no-*|--skip*|--use-*|--*-only|--wait|--publish";

/// How to read a CLI whose flags are too many to list. Long flags are put in lower case.
pub struct Syntax<'a> {
    /// Flags that take no value, as `--yes|--no-*`. Any other takes the next word, unless that
    /// is a flag too.
    pub switches: &'a str,
    /// A flag takes every word up to the next flag.
    pub takes_lists: bool,
    /// `-env` is one flag, not `-e` with the value `nv`.
    pub long_with_one_dash: bool,
}

/// How to read a program whose flags that take a value are all listed.
pub struct ListedSyntax<'a> {
    /// As `-C|--directory`. Each takes the next word, whatever that looks like.
    pub valued_flags: &'a str,
    /// `-env` is one flag, not `-e`, `-n` and `-v`.
    pub long_with_one_dash: bool,
    /// The first operand names a command or a task, and the words after it are for that.
    pub stops_at_operand: bool,
}

pub struct Flag<'a> {
    pub name: String,
    pub values: Vec<&'a str>,
}

impl<'a> Flag<'a> {
    /// `--name` or `--name=value`.
    fn long(text: &'a str) -> Self {
        let mut parts = text.splitn(2, '=');
        Self { name: parts.next().unwrap_or(text).to_owned(), values: parts.collect() }
    }

    /// Each flag of `-xvf`. The first that takes a value takes the rest, less a `separator`.
    fn cluster(text: &'a str, separator: &str, takes_value: impl Fn(&str) -> bool) -> Vec<Self> {
        let mut flags = Vec::new();
        for (at, letter) in text.char_indices().skip(1) {
            let (name, attached) = (format!("-{letter}"), &text[at + letter.len_utf8()..]);
            if takes_value(&name) && !attached.is_empty() {
                let value = attached.strip_prefix(separator).unwrap_or(attached);
                flags.push(Self { name, values: vec![value] });
                break;
            }
            flags.push(Self { name, values: Vec::new() });
        }
        flags
    }
}

#[derive(Default)]
pub struct Arguments<'a> {
    pub operands: Vec<&'a str>,
    pub flags: Vec<Flag<'a>>,
    /// What follows `--`, or the operand at which reading stopped.
    pub rest: Vec<&'a str>,
    /// How many unknown words stand where they could be further flags.
    pub unknown: usize,
    pub wants_help: bool,
}

impl<'a> Arguments<'a> {
    /// What follows `--` counts among the operands, so `rest` stays empty.
    pub fn parse(words: &'a [Word], syntax: &Syntax) -> Self {
        let takes_value = |flag: &str| !is_one_of(syntax.switches, flag);
        let mut parsed = Self::default();
        let mut words = words.iter().peekable();
        let mut wants_value = false;
        while let Some(Word { text, splits, .. }) = words.next().filter(|word| word.text != "--") {
            let name = text.split('=').next().unwrap_or(text);
            if name.starts_with('-') && name != "-" && !name.contains(char::is_whitespace) {
                // After a flag that wants a value, some CLIs take `--help` as that value.
                let is_help = text == "--help" || (text == "-h" && words.peek().is_none());
                parsed.wants_help |= is_help && !wants_value;
                parsed.unknown += usize::from(text.trim_start_matches('-').starts_with(UNKNOWN));
                if text.starts_with("--") || syntax.long_with_one_dash {
                    let flag = Flag::long(text);
                    parsed.flags.push(Flag { name: flag.name.to_lowercase(), ..flag });
                } else {
                    // The cloud CLIs drop the `=` of `-n=x`. getopt keeps it.
                    parsed.flags.extend(Flag::cluster(text, "=", takes_value));
                }
                wants_value = parsed.flag_without_value(takes_value).is_some();
                continue;
            }
            let last_flag = parsed.flags.last_mut();
            let is_surely_value = wants_value
                && last_flag.as_ref().is_some_and(|flag| !is_one_of(LIKELY_SWITCHES, &flag.name));
            parsed.unknown += usize::from(*splits && text.starts_with(UNKNOWN) && !is_surely_value);
            // Before the first operand, a further word is the subcommand and not part of a list.
            let takes_lists = syntax.takes_lists && !parsed.operands.is_empty();
            match last_flag {
                Some(flag) if wants_value || (takes_lists && !flag.values.is_empty()) => {
                    flag.values.push(text);
                }
                _ => parsed.operands.push(text),
            }
            wants_value = false;
        }
        parsed.operands.extend(words.map(|word| word.text.as_str()));
        parsed
    }

    pub fn parse_listed(words: &[&'a str], syntax: &ListedSyntax) -> Self {
        let takes_value = |flag: &str| is_one_of(syntax.valued_flags, flag);
        let mut parsed = Self::default();
        let mut words = words.iter().copied();
        while let Some(text) = words.next().filter(|text| *text != "--") {
            if text.starts_with('-') {
                if text.starts_with("--") || text == "-" || syntax.long_with_one_dash {
                    parsed.flags.push(Flag::long(text));
                } else {
                    parsed.flags.extend(Flag::cluster(text, "", takes_value));
                }
                if let Some(flag) = parsed.flag_without_value(takes_value) {
                    flag.values.push(words.next().unwrap_or_default());
                }
            } else {
                parsed.operands.push(text);
                if syntax.stops_at_operand {
                    break;
                }
            }
        }
        parsed.rest.extend(words);
        parsed
    }

    /// The last flag, if it takes a value and has none attached.
    fn flag_without_value(&mut self, takes_value: impl Fn(&str) -> bool) -> Option<&mut Flag<'a>> {
        self.flags.last_mut().filter(|flag| flag.values.is_empty() && takes_value(&flag.name))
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

    /// The operands and the rest: for a launcher, the command that it starts.
    pub fn command(&self) -> Vec<&'a str> {
        [&self.operands[..], &self.rest].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `flags / operands / rest`.
    fn shown(arguments: &Arguments) -> String {
        let flags = arguments.flags.iter().map(|it| format!("{}{:?}", it.name, it.values));
        let flags = flags.collect::<Vec<_>>().join(" ").replace("[]", "").replace('"', "");
        format!("{flags} / {} / {}", arguments.operands.join(" "), arguments.rest.join(" "))
    }

    #[test]
    fn an_unlisted_flag_takes_the_next_word_that_is_no_flag() {
        let syntax = Syntax { switches: "-y", takes_lists: true, long_with_one_dash: false };
        let cases = [
            ("--Name a b -y c", "--name[a] -y / b c / "),
            ("a --ids b c --x --z=1", "--ids[b, c] --x --z[1] / a / "),
            ("-yn=a -- --b", "-y -n[a] / --b / "),
        ];
        for (line, expected) in cases {
            let words: Vec<Word> = line.split(' ').map(Word::new).collect();
            assert_eq!(shown(&Arguments::parse(&words, &syntax)), expected);
        }
    }

    #[test]
    fn a_listed_flag_takes_any_word_and_no_other_flag_takes_one() {
        let cases = [
            ("-C -x a -v b", false, true, "-C[-x] / a / -v b"),
            ("-vCa - b", false, true, "-v -C[a] - / b / "),
            ("a -Command b -C=c -- -d", true, false, "-Command -C[c] / a b / -d"),
        ];
        for (line, long_with_one_dash, stops_at_operand, expected) in cases {
            let syntax = ListedSyntax { valued_flags: "-C", long_with_one_dash, stops_at_operand };
            let words: Vec<&str> = line.split(' ').collect();
            assert_eq!(shown(&Arguments::parse_listed(&words, &syntax)), expected);
        }
    }
}
