//! Finds the listed names in a text, tells the sure places from the doubtful, and replaces them.

use std::cmp::Reverse;
use std::ops::Range;

use remit_model::{Action, Entry, Named, Platform, Reach, is_guid, is_one_of};
use remit_scrub::{ClientName, HIDDEN, REDACTED};

use super::{Client, ClientChoice, Doubt, DoubtKind, token};

/// Names of firms that technical notes also use as plain words, even with a capital.
const EVERYDAY_WORDS: &str = "access|admin|agent|apple|block|box|bridge|cloud|code|compass|core|\
    data|delta|edge|express|flow|focus|gateway|global|link|live|mesh|meta|next|open|oracle|orange|\
    order|post|power|prime|shell|signal|sky|slack|source|spark|square|stack|stream|switch|target|\
    test|total|unity|visa|zoom";

/// Replaces the names that the user chose to anonymize. Ids and logins must keep working, so they
/// stay as they are, and so does every doubtful place that the user has not chosen to replace.
#[derive(Clone, Default)]
pub struct Anonymizer {
    pub(super) clients: Vec<(ClientName, Client)>,
    /// Remit's own phrases that happen to hold a name, as `deploy code` does for the client Code.
    own_phrases: Vec<String>,
}

/// A mention of a client. They never overlap.
pub(super) struct Mention<'a> {
    pub client: &'a Client,
    pub at: Range<usize>,
    /// All of the name, and no other letter in its word.
    pub is_whole: bool,
}

/// What kind of text a mention stands in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextKind {
    /// What something is called, which is no path even as `acme/billing`.
    Name,
    /// What a platform reported, where a word in lower case is a name like any other.
    Fact,
    /// What a person wrote.
    Prose,
    Code,
}

impl Anonymizer {
    pub fn new(clients: &[Client]) -> Self {
        Self::of(clients.iter().filter(|client| client.choice == Some(ClientChoice::Anonymize)))
    }

    pub(super) fn of<'a>(clients: impl Iterator<Item = &'a Client>) -> Self {
        let with_name = |client: &Client| Some((ClientName::new(&client.name)?, client.clone()));
        let clients: Vec<(ClientName, Client)> = clients.filter_map(with_name).collect();

        let mut phrases = vec![REDACTED, HIDDEN, Reach::GRANTS, Reach::READS_SECRETS];
        phrases.extend(["possibly more", "(advice only)", "(read-only)", "(means:", "(except "]);
        phrases.extend(clients.iter().map(|(_, client)| client.stand_in.as_str()));
        for platform in remit_model::platforms().chain([&Platform::OTHER]) {
            phrases.push(platform.name);
            phrases.extend(platform.catalogue.iter().flat_map(|it| [it.id.into(), it.label]));
        }
        // A phrase that is no more than the name would shield the name itself.
        let holds_a_name = |phrase: &&str| {
            let mut mentions = clients.iter().flat_map(|(name, _)| name.mentions(phrase));
            mentions.any(|mention| mention.at.len() < phrase.len())
        };
        let own_phrases = phrases.into_iter().filter(holds_a_name).map(str::to_owned).collect();
        Self { clients, own_phrases }
    }

    /// Surely or perhaps.
    pub fn holds_a_name(&self, text: &str) -> bool {
        !self.mentions(text).is_empty()
    }

    pub(crate) fn mentions_client(&self, text: &str, name: &str) -> bool {
        self.mentions(text).iter().any(|mention| mention.client.name == name)
    }

    /// In order of position.
    pub(super) fn mentions(&self, text: &str) -> Vec<Mention<'_>> {
        let mut mentions = Vec::new();
        for (name, client) in &self.clients {
            for mention in name.mentions(text) {
                let is_whole = mention.is_whole && !token::shares_its_word(text, &mention.at);
                mentions.push(Mention { client, at: mention.at, is_whole });
            }
        }
        for phrase in &self.own_phrases {
            let found = text.match_indices(phrase).map(|(at, _)| at..at + phrase.len());
            let found: Vec<Range<usize>> = found.collect();
            mentions.retain(|mention| token::covering(&found, &mention.at).is_none());
        }
        // "Fabrikam Bank" before "Fabrikam".
        mentions.sort_by_key(|it| (it.at.start, !it.is_whole, Reverse(it.at.end)));
        let mut end = 0;
        mentions.retain(|mention| {
            let counts = mention.at.start >= end && !token::is_in_hex(text, &mention.at);
            if counts {
                end = mention.at.end;
            }
            counts
        });
        mentions
    }

    pub fn text(&self, text: &str) -> String {
        self.replaced(text, TextKind::Prose)
    }

    /// For what something is called.
    pub(crate) fn name(&self, name: &str) -> String {
        self.replaced(name, TextKind::Name)
    }

    fn replaced(&self, text: &str, text_kind: TextKind) -> String {
        let mut mentions = self.mentions(text);
        mentions.retain(|mention| mention.is_replaced(text, text_kind));
        spliced(text, mentions.iter().map(|mention| mention.replacement(text)))
    }

    /// The entry as it is saved. The guard finds it by the same id, login or name as before.
    pub fn entry(&self, original: &Entry) -> Entry {
        let mut entry = original.clone();
        if !is_known_by_name(original) {
            entry.name = self.name(&original.name);
        }
        if let Some(url) = self.optional_url(original) {
            let doubt = Doubt::new(DoubtKind::EntryUrl, url);
            entry.url.take_if(|_| self.mentions(url).iter().any(|it| it.is_chosen_to_go(&doubt)));
        }
        let platform = original.known_platform();
        if platform.is_other() {
            entry.platform = original.platform.as_deref().map(|name| self.name(name));
        }
        if let Some(Named { kind, name }) = &mut entry.auth {
            *kind = self.replaced(kind, TextKind::Fact);
            *name = name.as_deref().map(|name| self.name(name));
        }
        let limits = entry.reach.beyond.iter_mut().map(|beyond| &mut beyond.limit);
        for fact in limits.chain(&mut entry.role).chain(&mut entry.token_acquisition) {
            *fact = self.replaced(fact, TextKind::Fact);
        }
        let is_catalogued = |action: &Action| {
            let known = action.id.and_then(|id| platform.by_id(id));
            known.is_some_and(|known| known.label == action.label)
        };
        let lists = [&mut entry.pre_authorized, &mut entry.forbidden, &mut entry.never];
        for action in lists.into_iter().flatten() {
            if !is_catalogued(action) {
                action.label = self.text(&action.label);
            }
        }
        entry
    }

    /// A URL that the entry can do without, since its id tells which environment it is and gives no
    /// name away.
    pub(crate) fn optional_url<'a>(&self, entry: &'a Entry) -> Option<&'a str> {
        let id = entry.id.as_deref()?;
        let is_enough = (is_guid(id) || is_id_to_the_guard(entry, id)) && !self.holds_a_name(id);
        entry.url.as_deref().filter(|_| is_enough)
    }
}

/// Whether the guard has nothing but the name to find this entry by. On a platform that it knows,
/// a nickname in the brackets is no id.
pub(super) fn is_known_by_name(entry: &Entry) -> bool {
    let mut written = entry.id.iter().chain(&entry.url);
    if entry.known_platform().is_other() {
        return written.next().is_none();
    }
    !written.any(|text| is_id_to_the_guard(entry, text))
}

fn is_id_to_the_guard(entry: &Entry, text: &str) -> bool {
    (entry.known_platform().parse_id)(text).is_some()
}

impl Mention<'_> {
    /// `None` where it is surely the name, and replacing it breaks nothing.
    pub(super) fn doubt(&self, text: &str, text_kind: TextKind) -> Option<Doubt> {
        if self.is_in_address(text, text_kind) {
            return Some(self.as_address(text));
        }
        let word = self.as_word(text);
        if !self.is_whole {
            return Some(word);
        }
        if matches!(text_kind, TextKind::Prose | TextKind::Fact)
            && let Some(phrase) = self.everyday_phrase(text, text_kind)
        {
            return Some(Doubt::new(DoubtKind::Word, &phrase));
        }
        // Once the user has kept such a word, it stays wherever a sentence has it.
        let may_be_ordinary = match text_kind {
            TextKind::Prose => true,
            TextKind::Fact => self.client.choice_for(&word).is_some(),
            TextKind::Name | TextKind::Code => false,
        };
        (may_be_ordinary && self.reads_as_ordinary_word(text)).then_some(word)
    }

    pub(super) fn is_replaced(&self, text: &str, text_kind: TextKind) -> bool {
        self.doubt(text, text_kind).is_none_or(|doubt| self.is_chosen_to_go(&doubt))
    }

    fn is_chosen_to_go(&self, doubt: &Doubt) -> bool {
        self.client.choice_for(doubt) == Some(ClientChoice::Anonymize)
    }

    pub(super) fn as_word(&self, text: &str) -> Doubt {
        let word = &text[token::word_around(text, &self.at)];
        Doubt::new(DoubtKind::Word, &token::unescaped(word))
    }

    pub(super) fn as_address(&self, text: &str) -> Doubt {
        let token = &text[token::token_around(text, &self.at)];
        Doubt::new(DoubtKind::Address, &token::unescaped(token))
    }

    fn is_in_address(&self, text: &str, text_kind: TextKind) -> bool {
        match text_kind {
            TextKind::Code => true,
            TextKind::Name => {
                let token = &text[token::token_around(text, &self.at)];
                token.contains('@') || token.contains("://")
            }
            TextKind::Fact => token::is_in_address(text, &self.at),
            TextKind::Prose => {
                // What was kept as code stays where a list repeats it without the backticks.
                let is_kept = token::token_around(text, &self.at) != self.at
                    && self.is_whole
                    && self.client.choice_for(&self.as_address(text)) == Some(ClientChoice::Keep);
                is_kept || token::is_in_address(text, &self.at)
            }
        }
    }

    /// In lower case and in mid-sentence, as in "open a shell" for the client Shell.
    fn reads_as_ordinary_word(&self, text: &str) -> bool {
        let before_space = text[..self.at.start].strip_suffix(' ');
        before_space.is_some_and(|it| it.ends_with(char::is_alphabetic))
            && text[self.at.clone()].chars().all(char::is_lowercase)
            && token::token_around(text, &self.at) == self.at
    }

    /// "Cloud Shell", or "Shell scripts" at a sentence's start. The phrase is the question, so that
    /// keeping it keeps no other "Shell".
    fn everyday_phrase(&self, text: &str, text_kind: TextKind) -> Option<String> {
        let word = &text[self.at.clone()];
        let is_everyday = is_one_of(EVERYDAY_WORDS, &word.to_ascii_lowercase());
        if !is_everyday || token::token_around(text, &self.at) != self.at {
            return None;
        }
        let (before, after) = token::neighbours(text, &self.at);
        if before.starts_with(char::is_uppercase) && word.starts_with(char::is_uppercase) {
            return Some(format!("{before} {word}"));
        }
        let starts_sentence = text_kind == TextKind::Prose && before.is_empty();
        (starts_sentence && after.starts_with(char::is_lowercase))
            .then(|| format!("{word} {after}"))
    }

    /// A hyphen parts the stand-in from other letters: `acmeprod` becomes `Client-A-prod`.
    pub(super) fn replacement(&self, text: &str) -> (Range<usize>, String) {
        let before = if text[..self.at.start].ends_with(token::has_case) { "-" } else { "" };
        let after = if text[self.at.end..].starts_with(token::has_case) { "-" } else { "" };
        (self.at.clone(), format!("{before}{}{after}", self.client.stand_in))
    }
}

/// `changes` are in order of position. One that starts inside the last is absorbed by it.
pub(super) fn spliced(text: &str, changes: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, new) in changes {
        if at.start >= copied {
            out.extend([&text[copied..at.start], &new]);
        }
        copied = copied.max(at.end);
    }
    out + &text[copied..]
}
