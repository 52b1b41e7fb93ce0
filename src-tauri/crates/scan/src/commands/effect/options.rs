//! Reading a command line whose options are only partly known.

use super::{Folder, resolve};

/// A command line's options, apart from the rest.
pub(super) struct Options<'a> {
    pub found: Vec<(&'a str, &'a str)>,
    pub operands: Vec<&'a str>,
    /// What follows `--`, or the operand at which reading stopped.
    pub rest: Vec<&'a str>,
}

impl<'a> Options<'a> {
    /// `valued` lists the options that take a value. Reading stops after `most` operands.
    pub(super) fn read(arguments: &[&'a str], valued: &str, most: usize) -> Self {
        let mut options = Self { found: Vec::new(), operands: Vec::new(), rest: Vec::new() };
        let mut words = arguments.iter().copied();
        while options.operands.len() < most
            && let Some(word) = words.next()
        {
            match word.split_once('=') {
                _ if word == "--" => break,
                _ if !word.starts_with('-') => options.operands.push(word),
                Some(pair) => options.found.push(pair),
                None if valued.split(' ').any(|name| name == word) => {
                    options.found.push((word, words.next().unwrap_or_default()))
                }
                None => options.found.push((word, "")),
            }
        }
        options.rest.extend(words);
        options
    }

    pub(super) fn values(&self, names: &str) -> Vec<&'a str> {
        let named = self.found.iter().filter(|(name, _)| names.split(' ').any(|it| it == *name));
        named.map(|(_, value)| *value).collect()
    }

    pub(super) fn has(&self, names: &str) -> bool {
        !self.values(names).is_empty()
    }

    /// The folder that one of these options leads to.
    pub(super) fn folder(&self, from: Folder, names: &str) -> Option<String> {
        resolve(from, self.values(names).last().unwrap_or(&"."))
    }

    /// The first operand and all after it.
    pub(super) fn command(&self) -> Vec<&'a str> {
        [&self.operands[..], &self.rest].concat()
    }
}
