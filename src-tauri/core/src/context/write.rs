//! From an engagement to the file's text.

use std::collections::HashMap;

use super::inline::{code, escape, escape_item, split_list};
use super::lists::takes_back;
use super::{FORMAT, Field};
use crate::posture::{Action, Engagement, Entry, Named};

const GO_AHEAD: &str = "Go ahead with pre-authorized actions. Ask about anything else.";
const READS_ONLY: &str = "Reads only. Every write needs the user's confirmation first.";
const ASK_ALWAYS: &str = "Nothing is pre-authorized. Ask before every action.";
pub(super) const POSTURES: [&str; 3] = [GO_AHEAD, READS_ONLY, ASK_ALWAYS];

/// Where a line of the file came from, so that a finding can lead back to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// An index into the engagement's entries.
    pub entry: Option<usize>,
    pub field: Field,
}

/// Not yet scrubbed, so it has no `Debug` and the store will not take it.
#[derive(Default)]
pub struct Written {
    pub text: String,
    places: Vec<Option<Place>>,
}

impl Written {
    /// `line` counts from 1. Headings and derived lines have no place.
    pub fn place_of(&self, line: usize) -> Option<Place> {
        *self.places.get(line.checked_sub(1)?)?
    }

    fn line(&mut self, text: &str, place: Option<Place>) {
        self.text.push_str(text);
        self.text.push('\n');
        self.places.push(place);
    }

    fn paragraph(&mut self, text: &str) {
        self.line("", None);
        self.line(text, None);
    }

    fn field(&mut self, entry: Option<usize>, field: Field, markdown: Option<String>) {
        if let Some(markdown) = markdown {
            let indent = if entry.is_some() { "  " } else { "" };
            let text = format!("{indent}- **{}:** {markdown}", field.label());
            self.line(text.trim_end(), Some(Place { entry, field }));
        }
    }

    fn entry(&mut self, index: usize, entry: &Entry) {
        let at = Some(index);
        let bracketed =
            entry.id.as_ref().or(entry.url.as_ref()).map(|id| format!(" ({})", code(id)));
        self.line("", None);
        let head = format!("- **{}**{}", name(&entry.name), bracketed.unwrap_or_default());
        self.line(&head, Some(Place { entry: at, field: Field::Name }));
        self.field(at, Field::Platform, entry.platform.as_deref().map(escape));
        self.field(at, Field::Url, entry.url.as_deref().filter(|_| entry.id.is_some()).map(code));
        self.field(at, Field::Login, entry.login.as_ref().map(named));
        self.field(at, Field::Stage, Some(entry.stage.label().to_owned()));
        self.field(at, Field::Role, entry.role.as_deref().map(escape));
        self.field(at, Field::Access, Some(entry.reach.describe()));
        self.field(at, Field::Auth, entry.auth.as_ref().map(named));
        self.field(at, Field::TokenAcquisition, entry.token_acquisition.as_deref().map(pointer));
        self.actions(at, Field::PreAuthorized, &entry.pre_authorized);
        self.actions(at, Field::Forbidden, &entry.forbidden);
    }

    fn actions(&mut self, entry: Option<usize>, field: Field, actions: &[Action]) {
        let words: Vec<String> = actions.iter().map(words_for).collect();
        let items: Vec<String> = words.iter().map(|words| escape(words)).collect();
        let on_one_line = items.join(", ");
        if items.is_empty() {
            self.field(entry, field, Some("none".to_owned()));
        } else if !words.iter().any(|words| words.contains(',') || takes_back(words))
            && split_list(&on_one_line) == items
        {
            self.field(entry, field, Some(on_one_line));
        } else {
            self.field(entry, field, Some(String::new()));
            for words in &words {
                self.line(&format!("    - {}", escape_item(words)), Some(Place { entry, field }));
            }
        }
    }

    fn summary(&mut self, entries: &[Entry]) {
        self.paragraph("## Default-assumption summary");
        self.paragraph("Forbidden wins over pre-authorized. An action or an environment that is not listed is not authorized.");
        self.paragraph("| Env | Default action posture |");
        self.line("|---|---|", None);
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        entries
            .iter()
            .for_each(|entry| *namesakes.entry(entry.name.to_lowercase()).or_default() += 1);
        for (index, entry) in entries.iter().enumerate() {
            // Two subscriptions are often called the same, and their postures may differ.
            let id = entry.id.as_ref().filter(|_| namesakes[&entry.name.to_lowercase()] > 1);
            let id = id.map(|id| format!(" ({})", code(id))).unwrap_or_default();
            let row = format!("| {}{id} | {} |", escape(&entry.name), posture_sentence(entry));
            self.line(&row, Some(Place { entry: Some(index), field: Field::Name }));
        }
    }
}

pub fn write(engagement: &Engagement) -> Written {
    let mut out = Written::default();
    let engagement_name = engagement.name.as_deref().map(escape);
    let title = engagement_name.as_ref().map(|name| format!(" — {name}")).unwrap_or_default();
    out.line(
        &format!("# Environment Context{title}"),
        Some(Place { entry: None, field: Field::EngagementName }),
    );
    out.paragraph(&format!("<!-- remit format {FORMAT} -->"));
    out.paragraph("## Engagement metadata");
    out.line("", None);
    out.field(None, Field::EngagementName, engagement_name);
    out.field(None, Field::LastReviewed, engagement.last_reviewed.map(|date| date.to_string()));
    out.field(None, Field::Owner, engagement.owner.as_deref().map(escape));
    out.paragraph("## Active environments");
    for (index, entry) in engagement.entries.iter().enumerate() {
        out.entry(index, entry);
    }
    out.summary(&engagement.entries);
    out
}

/// An entry's row of the summary table.
pub(super) fn posture_sentence(entry: &Entry) -> &'static str {
    match entry.allowed().map(|action| action.writes).max() {
        Some(true) => GO_AHEAD,
        Some(false) => READS_ONLY,
        None => ASK_ALWAYS,
    }
}

/// An environment called "Forbidden" or "Role: x" must not read as a field of the one above.
fn name(text: &str) -> String {
    let escaped = escape(text).replace(':', r"\:");
    let mut chars = escaped.chars();
    match chars.next() {
        Some(first) if Field::starting(&escaped).is_some() => {
            format!("&#{};{}", u32::from(first), chars.as_str())
        }
        _ => escaped,
    }
}

pub(super) fn words_for(action: &Action) -> String {
    let mark = if action.id.is_none() && !action.writes { " (read-only)" } else { "" };
    format!("{}{mark}", action.label)
}

fn named(named: &Named) -> String {
    let name = named.name.as_deref().map(|name| format!(" {}", code(name)));
    escape(&named.kind) + &name.unwrap_or_default()
}

fn pointer(text: &str) -> String {
    match text.split_once("; see ") {
        Some((way, guide)) => format!("{}; see {}", escape(way), code(guide)),
        None => escape(text),
    }
}
