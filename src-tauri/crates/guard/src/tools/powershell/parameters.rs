//! A cmdlet's name and parameters.

use remit_model::is_one_of;
use remit_shell::UNKNOWN;
use remit_shell::powershell::verb_and_noun;

use crate::tools::ToolCall;

/// These take no value, unless one follows a colon.
const SWITCHES: &str = "force|whatif|wi|confirm|verbose|debug|passthru|asjob|nowait|usedeviceauth*|identity|interactivemode|forceoauth|?";

pub(super) struct Cmdlet<'a> {
    /// In lower case, like the noun and the parameters' names.
    pub verb: String,
    pub noun: String,
    named: Vec<(String, Option<&'a str>)>,
    pub unnamed: Vec<&'a str>,
    /// It may have any other parameter, as after `@parameters`.
    pub has_unknown_parameters: bool,
}

impl<'a> Cmdlet<'a> {
    pub(super) fn of(call: &'a ToolCall) -> Self {
        let name = call.program();
        let (verb, noun) = verb_and_noun(&name).unwrap_or_default();
        let (verb, noun) = (verb.to_owned(), noun.to_owned());
        let (mut named, mut unnamed, mut has_unknown_parameters) = (Vec::new(), Vec::new(), false);
        let mut words = call.arguments().iter().peekable();
        while let Some(word) = words.next() {
            let Some(flag) = word.text.strip_prefix('-') else {
                has_unknown_parameters |= word.splits;
                unnamed.push(word.text.as_str());
                continue;
            };
            let (name, attached) =
                flag.split_once(':').map_or((flag, None), |it| (it.0, Some(it.1)));
            let name = name.to_lowercase();
            has_unknown_parameters |= name.contains(UNKNOWN);
            let value = match attached {
                Some(value) if !value.is_empty() => Some(value),
                None if is_one_of(SWITCHES, &name) => None,
                // A word that splits may be a splat after a switch.
                _ => (words.next_if(|next| !next.text.starts_with('-')))
                    .inspect(|next| has_unknown_parameters |= next.splits)
                    .map(|next| next.text.as_str())
                    .or(attached),
            };
            named.push((name, value));
        }
        Self { verb, noun, named, unnamed, has_unknown_parameters }
    }

    /// `names` is like `sub.scriptionid|path`, in which a name may be cut short down to its dot.
    fn given<'s>(&'s self, names: &'s str) -> impl Iterator<Item = Option<&'a str>> + 's {
        let fits = move |given: &str| {
            names.split('|').any(|name| match name.split_once('.') {
                Some((start, rest)) => {
                    given.strip_prefix(start).is_some_and(|it| rest.starts_with(it))
                }
                None => is_one_of(name, given),
            })
        };
        self.named.iter().filter(move |(name, _)| fits(name)).map(|(_, value)| *value)
    }

    pub(super) fn has(&self, names: &str) -> bool {
        self.given(names).next().is_some()
    }

    /// Whether a switch is surely on, as `-WhatIf:$false` is not.
    pub(super) fn is_on(&self, names: &str) -> bool {
        let is_true = |value: &str| is_one_of("true|$true", &value.to_lowercase());
        self.given(names).any(|value| value.is_none_or(is_true))
    }

    pub(super) fn values(&self, names: &str) -> Vec<&'a str> {
        self.given(names).flatten().collect()
    }

    pub(super) fn texts(&self) -> Vec<&'a str> {
        [self.values("*"), self.unnamed.clone()].concat()
    }
}
