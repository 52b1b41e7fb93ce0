//! Edited text, recorded as the choices that it amounts to.
//!
//! The text shows entries that came from a login. Taking it whole would make them the user's own,
//! and they would outlast that login. So only what the user changed in it is recorded.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::Document;
use remit_discovery::are_one_environment;
use remit_model::{Engagement, Entry, Result};

use super::choice::{DraftChoice, carried_over, chosen};
use super::findings::address_key;
use super::inputs::FROM_THE_FILE;
use super::typed_values::has_the_id;
use super::{Draft, DraftEntry};

impl Draft {
    /// `shown` is this draft as the user saw it, perhaps anonymized. `is_in_file`: new entries come
    /// from the disk, and not from the user. `is_unproved` says whether an entry, with the entry
    /// that it was, now claims a role that nothing has confirmed.
    pub(crate) fn retyped(
        &self,
        shown: &Engagement,
        typed: Document,
        is_in_file: bool,
        is_unproved: impl Fn(&Entry, Option<(&DraftEntry, &Entry)>) -> bool,
        today: Date,
    ) -> Result<Self> {
        ensure_no_new_twins(shown, typed.engagement())?;
        let text = Arc::new(typed.without_summary_of_missing(&shown.entries)?);
        let typed = text.engagement();
        let mut inputs = self.inputs.clone();
        let choices = &mut inputs.choices;
        if typed.name != shown.name {
            choices.push(DraftChoice::Name(typed.name.clone()));
        }
        if typed.owner != shown.owner {
            choices.push(DraftChoice::Owner(typed.owner.clone()));
        }
        if typed.last_reviewed != shown.last_reviewed {
            choices.push(DraftChoice::LastReviewed(typed.last_reviewed));
        }

        // Text that was cut earlier and is pasted back is the entry that it was.
        let removed = self.removed.iter().map(|draft_entry| (draft_entry, &draft_entry.entry));
        let known: Vec<(&DraftEntry, &Entry)> =
            self.entries.iter().zip(&shown.entries).chain(removed).collect();
        let mut keys = Vec::new();
        for (entry, was) in typed.entries.iter().zip(pair_up(&typed.entries, &known)) {
            let mut entry = entry.clone();
            if is_unproved(&entry, was) {
                entry.reach.certainty = None;
            }
            if let Some((draft_entry, as_shown)) = was {
                choices.put_back(draft_entry.key);
                choices.alter(draft_entry, as_typed(&draft_entry.entry, as_shown, &entry));
                keys.push(draft_entry.key);
            } else {
                inputs.last_key += 1;
                let draft_entry = Box::new(DraftEntry::new(inputs.last_key, entry, FROM_THE_FILE));
                let add =
                    if is_in_file { DraftChoice::AddFromDisk } else { DraftChoice::AddByHand };
                choices.push(add(draft_entry));
                keys.push(inputs.last_key);
            }
        }
        let staying: HashSet<u32> = keys.iter().copied().collect();
        for draft_entry in self.entries.iter().filter(|it| !staying.contains(&it.key)) {
            choices.push(self.removal_of(draft_entry));
        }
        let names = self.names_of_findings(shown);
        choices.push(DraftChoice::Text { text: Arc::clone(&text), keys, names });
        Ok(Self::derived_from(inputs, today))
    }
}

/// The real entry, with each field that the user changed in the one that was shown.
fn as_typed(real: &Entry, shown: &Entry, typed: &Entry) -> Entry {
    Entry {
        pre_authorized: chosen(&real.pre_authorized, &shown.pre_authorized, &typed.pre_authorized),
        forbidden: chosen(&real.forbidden, &shown.forbidden, &typed.forbidden),
        never: chosen(&real.never, &shown.never, &typed.never),
        ..carried_over(real, shown, typed)
    }
}

/// For each typed entry, the entry that it is: by its id or, of those then left, by its name.
fn pair_up<'a>(
    typed: &[Entry],
    known: &[(&'a DraftEntry, &'a Entry)],
) -> Vec<Option<(&'a DraftEntry, &'a Entry)>> {
    let tests: [fn(&Entry, &Entry) -> bool; 3] = [
        |was, is| was.name == is.name && are_one_environment(was, is),
        are_one_environment,
        |was, is| was.name == is.name,
    ];
    let mut free = known.to_vec();
    let mut pairs = vec![None; typed.len()];
    for is_same in tests {
        for (entry, pair) in typed.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            let at = free.iter().position(|(_, was)| is_same(was, entry));
            *pair = at.map(|at| free.remove(at));
        }
    }
    pairs
}

/// A file may come with two entries for one environment. An edit adds none.
fn ensure_no_new_twins(before: &Engagement, after: &Engagement) -> Result<()> {
    let mut seen = HashSet::new();
    for entry in &after.entries {
        let keys: HashSet<_> =
            entry.id.iter().chain(&entry.url).map(|it| address_key(it)).collect();
        let is_twin = |other: &&Entry| are_one_environment(other, entry);
        let count = |within: &Engagement| within.entries.iter().filter(is_twin).count();
        if !seen.is_disjoint(&keys) && count(after) > count(before).max(1) {
            return Err(has_the_id(after.entries.iter().find(is_twin).unwrap_or(entry)));
        }
        seen.extend(keys);
    }
    Ok(())
}
