//! Which environments a restriction is for. Where the words leave doubt, it is for all of them.

use std::collections::HashMap;
use std::ops::Range;

use remit_model::wording::cues::Cues;
use remit_model::wording::phrases::{BREAK, words};
use remit_model::{Entry, Stage};

/// In words. A GUID has five, and a URL a few more.
const LONGEST_NAME: usize = 12;
/// A name that more entries share stands for all, so that the work stays in step with the file.
const MOST_NAMESAKES: usize = 20;
const STAGES: [(&str, Stage); 3] =
    [("dev", Stage::Dev), ("test", Stage::Test), ("prod", Stage::Prod)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Subject {
    All,
    Stage(Stage),
    /// By its name.
    Platform(&'static str),
    /// An index into the file's entries.
    Entry(usize),
    /// Those from the first index up to the second, which stand under one heading.
    Entries(usize, usize),
}

impl Subject {
    /// An entry without a known stage may be production, and one without a platform may be on any.
    pub(super) fn includes(self, entry: &Entry, index: usize) -> bool {
        match self {
            Self::All => true,
            Self::Stage(stage) => {
                stage == entry.stage || (stage.is_guarded() && entry.stage.is_guarded())
            }
            Self::Platform(name) => {
                let own = entry.known_platform();
                own.name == name || own.is_other()
            }
            Self::Entry(own) => index == own,
            Self::Entries(start, end) => (start..end).contains(&index),
        }
    }
}

/// The entries by name, id and URL, and the platforms by name.
pub(super) struct NameIndex(HashMap<Vec<String>, Vec<Subject>>);

impl NameIndex {
    pub(super) fn of(entries: &[Entry]) -> Self {
        let mut names: HashMap<_, Vec<_>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            for name in [&entry.name].into_iter().chain(&entry.id).chain(&entry.url) {
                names.entry(words(name)).or_default().push(Subject::Entry(index));
            }
        }
        for namesakes in names.values_mut().filter(|it| it.len() > MOST_NAMESAKES) {
            *namesakes = vec![Subject::All];
        }
        // "Database" and "server" are everyday words, which narrow no restriction to one platform.
        for platform in remit_model::platforms().filter(|platform| platform.cli.is_some()) {
            for name in [&platform.name].into_iter().chain(platform.also_called) {
                names.entry(words(name)).or_default().push(Subject::Platform(platform.name));
            }
        }
        Self(names)
    }

    /// Each name or stage in the text, with the words that it takes up.
    fn mentions(&self, text: &Cues) -> Vec<(Range<usize>, Vec<Subject>)> {
        let mut stages = vec![None; text.words.len()];
        for (kind, stage) in STAGES {
            text.places(&[kind]).for_each(|at| stages[at.start] = Some(Subject::Stage(stage)));
        }
        let (mut mentions, mut at) = (Vec::new(), 0);
        while at < text.words.len() {
            let mut ends = (at + 1..=text.words.len().min(at + LONGEST_NAME)).rev();
            let named = ends.find_map(|end| Some((end, self.0.get(&text.words[at..end])?.clone())));
            let (end, mut subjects) = named.unwrap_or((at + 1, Vec::new()));
            subjects.extend(stages[at].filter(|_| end == at + 1));
            if !subjects.is_empty() {
                mentions.push((at..end, subjects));
            }
            at = end;
        }
        mentions
    }

    /// Whatever the text names. For words that stand where only an environment's name can.
    pub(super) fn in_name(&self, text: &Cues) -> Vec<Subject> {
        let named: Vec<_> = self.mentions(text).into_iter().flat_map(|(_, it)| it).collect();
        if (named.is_empty() && text.has("all")) || (!named.is_empty() && widens(text)) {
            return vec![Subject::All];
        }
        named
    }

    /// For a heading or a label. `PROD rules` is about production, and `Test data` about nothing.
    pub(super) fn in_title(&self, text: &Cues) -> Vec<Subject> {
        let kinds = ["neutral", "place", "all", "heading", "forbids", "read-only", "widens"];
        let mut is_plain = text.marked(&kinds);
        self.mentions(text).into_iter().for_each(|(at, _)| is_plain[at].fill(true));
        if !is_plain.contains(&false) {
            return self.in_name(text);
        }
        if text.has("everywhere") { vec![Subject::All] } else { Vec::new() }
    }

    /// `Never deploy to PROD` and `PROD is frozen` are about production alone. `Never delete test
    /// data`, `Never delete, even in DEV` and `Never delete, or deploy to PROD` name nothing.
    pub(super) fn in_sentence(&self, text: &Cues) -> Vec<Subject> {
        if text.has("everywhere") {
            return vec![Subject::All];
        }
        let mentions = self.mentions(text);
        let (Some((first, _)), Some((last, _))) = (mentions.first(), mentions.last()) else {
            return Vec::new();
        };
        // The names take up `start..end`, with an article before and a word like "tenant" after.
        let is_article = |word: &&String| ["the", "any", "all"].contains(&word.as_str());
        let start =
            first.start - text.words[..first.start].iter().rev().take_while(is_article).count();
        let end =
            text.places(&["place"]).find(|at| at.start == last.end).map_or(last.end, |at| at.end);

        let is_one_run = mentions.windows(2).all(|pair| {
            text.words[pair[0].0.end..pair[1].0.start].iter().all(|word| word == BREAK)
        });
        let is_led_in = start == 0 || text.places(&["before-a-name"]).any(|at| at.end == start);
        let is_whole = text.words.get(end).is_none_or(|word| word == BREAK)
            || text.places(&["after-a-name", "forbids"]).any(|at| at.start == end);
        // A name at the start is what every clause is about.
        let mut others = text.words[..start].iter().chain(&text.words[end..]);
        let is_about_all_of_it = start <= 1 || !others.any(|word| word == BREAK);
        if is_one_run && is_led_in && is_whole && is_about_all_of_it && !widens(text) {
            return mentions.into_iter().flat_map(|(_, subjects)| subjects).collect();
        }
        Vec::new()
    }
}

/// Whether a name may stand for what the restriction is not about: `outside DEV`.
fn widens(text: &Cues) -> bool {
    let is_read_only = text.marked(&["read-only"]);
    let is_title_ending = |at: &Range<usize>| at.start == 1 && text.words[1..] == ["only"];
    text.places(&["widens"]).any(|at| !is_read_only[at.start] && !is_title_ending(&at))
}
