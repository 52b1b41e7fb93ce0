//! The summary table, which is derived from the entries.

use std::collections::HashMap;

use itertools::Itertools;
use regex::regex;
use remit_model::{Action, Entry};

use crate::inline::{code, escape, text_of};
use crate::item::{Item, cells};

const GO_AHEAD: &str = "Go ahead with pre-authorized actions. Ask about anything else.";
const READS_ONLY: &str = "Reads only. Every write needs the user's confirmation first.";
const ASK_ALWAYS: &str = "Nothing is pre-authorized. Ask before every action.";
pub(super) const RULES: &str = "Forbidden wins over pre-authorized. An action or an environment that is not listed is not authorized.";
pub(super) const HEADER: &str = "| Env | Default action posture |";
pub(super) const FIXED_WORDS: [&str; 5] = [RULES, HEADER, GO_AHEAD, READS_ONLY, ASK_ALWAYS];
/// What the rows of the plugin's template say.
const TEMPLATE_ROWS: [&str; 2] = [
    "Execute pre-authorized actions without asking. Ask before doing anything in the \"Forbidden\" list.",
    "NO writes without explicit per-action user confirmation. Reads are fine.",
];

/// A row as Remit writes it.
pub(super) struct SummaryRow {
    /// Markdown.
    pub name: String,
    pub sentence: &'static str,
}

impl SummaryRow {
    pub(super) fn line(&self) -> String {
        format!("| {} | {} |", self.name, self.sentence)
    }
}

pub(super) fn rows(entries: &[Entry]) -> Vec<SummaryRow> {
    let namesakes = entries.iter().counts_by(|entry| entry.name.to_lowercase());
    let row = |entry: &Entry| {
        // Two subscriptions are often called the same, and their rows may differ.
        let id = entry.id.as_ref().filter(|_| namesakes[&entry.name.to_lowercase()] > 1);
        let id = id.map(|id| format!(" ({})", code(id))).unwrap_or_default();
        SummaryRow { name: format!("{}{id}", escape(&entry.name)), sentence: sentence(entry) }
    };
    entries.iter().map(row).collect()
}

/// What the entry's row says. It goes by the two lists alone, so that a row does not outlast a
/// note that is deleted.
fn sentence(entry: &Entry) -> &'static str {
    let restrictions = entry.restrictions();
    let is_listed = |action: &Action| restrictions.covering(action).any(|it| !it.is_outside_list);
    let mut allowed = entry.granted();
    allowed.retain(|action| !is_listed(action));
    match &allowed[..] {
        [] => ASK_ALWAYS,
        some if some.iter().any(|action| action.writes) => GO_AHEAD,
        _ => READS_ONLY,
    }
}

/// A row in the file that names an entry. The cells are slices of the item's Markdown.
pub(super) struct TypedSummaryRow<'a> {
    pub item: &'a Item,
    pub entry: usize,
    pub name: &'a str,
    pub says: &'a str,
    /// What it says, without the curly quotation marks that editors put in.
    plainly: String,
}

impl TypedSummaryRow<'_> {
    pub(super) fn is_in_remits_words(&self) -> bool {
        [GO_AHEAD, READS_ONLY, ASK_ALWAYS].contains(&self.plainly.as_str())
    }

    pub(super) fn is_the_templates(&self) -> bool {
        TEMPLATE_ROWS.contains(&self.plainly.as_str())
    }

    /// For a row in Remit's words that allows less than its entry. One of the two was changed by
    /// hand, and only the user knows which.
    pub(super) fn as_restriction(&self, entry: &Entry) -> Option<Action> {
        if sentence(entry) != GO_AHEAD {
            return None;
        }
        let says = [READS_ONLY, ASK_ALWAYS].into_iter().find(|it| *it == self.plainly)?;
        let label = format!("The summary says {}", says.split('.').next()?.to_lowercase());
        Some(Action { id: None, label, writes: true, is_outside_list: true })
    }
}

/// A line of the summary that says nothing but what the entries say.
pub(super) fn is_remits_own(item: &Item) -> bool {
    let says = cells(&item.markdown).get(1).map(|it| it.replace('’', "'")).unwrap_or_default();
    item.markdown == RULES || [GO_AHEAD, READS_ONLY, ASK_ALWAYS].contains(&says.as_str())
}

/// Rows with the same name go to the entries of that name in turn.
pub(super) fn typed_rows<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    entries: &[Entry],
) -> Vec<TypedSummaryRow<'a>> {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate().rev() {
        let with_id = entry.id.as_ref().map(|id| format!("{} ({id})", entry.name));
        for name in with_id.iter().chain([&entry.name]) {
            by_name.entry(name.to_lowercase()).or_default().push(index);
        }
    }
    let mut is_taken = vec![false; entries.len()];
    let row = |item: &'a Item| {
        let [name, says, ..] = cells(&item.markdown)[..] else { return None };
        let candidates = by_name.get_mut(&text_of(name).to_lowercase())?;
        let entry = std::iter::from_fn(|| candidates.pop()).find(|&entry| !is_taken[entry])?;
        is_taken[entry] = true;
        let plainly = says.replace('’', "'").replace(['“', '”'], "\"");
        Some(TypedSummaryRow { item, entry, name, says, plainly })
    };
    let below_header = items.into_iter().skip_while(|item| !item.is_delimiter_row()).skip(1);
    below_header.filter(|item| item.is_table_row()).filter_map(row).collect()
}

/// The rows that say something else than their entries.
pub(super) fn contradictions<'a>(
    items: &[&'a Item],
    entries: &[Entry],
) -> Vec<TypedSummaryRow<'a>> {
    let contradicts = |row: &TypedSummaryRow| {
        let truth = sentence(&entries[row.entry]);
        if row.is_in_remits_words() {
            return row.plainly != truth;
        }
        let says = text_of(row.says);
        if truth == GO_AHEAD {
            regex!(r"(?i-u)^(?:reads?[ -]only|no writes)").is_match(&says)
        } else {
            let go_ahead = regex!(
                r"(?i)^(?:go ahead|full access|anything goes|(?:execute|proceed|act)(?-u:\b).*(?:without asking|freely|autonomously))"
            );
            go_ahead.is_match(&says) && !says.to_lowercase().contains("read")
        }
    };
    typed_rows(items.iter().copied(), entries).into_iter().filter(contradicts).collect()
}
