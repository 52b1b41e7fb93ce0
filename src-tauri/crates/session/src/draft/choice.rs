//! What the user chose, recorded so that it can be applied again to other findings.

use std::sync::Arc;

use jiff::civil::Date;
use remit_context_file::Document;
use remit_model::{Action, Entry, Reach};

use super::{Change, DraftEntry};

/// Every choice since the last save, oldest first. Undo goes back to an earlier copy of it.
#[derive(Clone, Default)]
pub(crate) struct ChoiceLog(Vec<Arc<DraftChoice>>);

/// One about an entry that is not there, such as an unpicked login's, has no effect.
pub(super) enum DraftChoice {
    /// The engagement's. `None`, here and in the next two, takes the field out.
    Name(Option<String>),
    /// Who answers for the file.
    Owner(Option<String>),
    /// A date that the user set, which no later check replaces.
    LastReviewed(Option<Date>),
    /// An entry that the user added in the window, or typed into the text.
    AddByHand(Box<DraftEntry>),
    /// An entry of a colleague's, whose version of the file the user kept.
    AddFromDisk(Box<DraftEntry>),
    /// `found` is the key of the finding that the entry stood for, which must not take its place.
    Remove { key: u32, found: Option<u32> },
    /// Only what differs between the two is the user's choice, and the stage if they set it.
    Alter { key: u32, before: Box<Entry>, after: Box<Entry>, sets_stage: bool },
    /// The notes and layout of edited text. `keys` are those of its entries, in order. What the
    /// user changed in them is recorded in choices of its own. `names` are what the text called
    /// each finding, with its key.
    Text { text: Arc<Document>, keys: Vec<u32>, names: Vec<(u32, String)> },
    /// One of those names may stay, although its finding has gone.
    KeepName(String),
    /// It holds only while discovery still shows what the change was made from.
    Decide { change: Box<Change>, accept: bool },
}

impl DraftChoice {
    pub(super) fn alter(draft_entry: &DraftEntry, after: Entry, sets_stage: bool) -> Self {
        let (before, after) = (Box::new(draft_entry.entry.clone()), Box::new(after));
        Self::Alter { key: draft_entry.key, before, after, sets_stage }
    }
}

impl ChoiceLog {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &DraftChoice> {
        self.0.iter().map(Arc::as_ref)
    }

    pub(super) fn push(&mut self, choice: DraftChoice) {
        self.0.push(Arc::new(choice));
    }

    pub(super) fn alter(&mut self, draft_entry: &DraftEntry, after: Entry) {
        if draft_entry.entry != after {
            let sets_stage = draft_entry.entry.stage != after.stage;
            self.push(DraftChoice::alter(draft_entry, after, sets_stage));
        }
    }

    pub(super) fn put_back(&mut self, removed: u32) {
        self.0.retain(|it| !matches!(**it, DraftChoice::Remove { key, .. } if key == removed));
    }

    pub(super) fn reopen(&mut self, is_meant: impl Fn(&Change) -> bool) {
        self.0.retain(
            |choice| !matches!(&**choice, DraftChoice::Decide { change, .. } if is_meant(change)),
        );
    }
}

/// Does to `entry` what was done to `before` to get `after`, but for the lists.
///
/// Say that the user renamed an entry while it showed one login's role. Applied to the same
/// environment through another login, the name changes and that login's role stays.
pub(super) fn carried_over(entry: &Entry, before: &Entry, after: &Entry) -> Entry {
    let (reach, was, is) = (&entry.reach, &before.reach, &after.reach);
    // Without `..`, so that a new field cannot be forgotten.
    Entry {
        name: chosen(&entry.name, &before.name, &after.name),
        id: chosen(&entry.id, &before.id, &after.id),
        url: chosen(&entry.url, &before.url, &after.url),
        platform: chosen(&entry.platform, &before.platform, &after.platform),
        login: chosen(&entry.login, &before.login, &after.login),
        stage: chosen(&entry.stage, &before.stage, &after.stage),
        role: chosen(&entry.role, &before.role, &after.role),
        auth: chosen(&entry.auth, &before.auth, &after.auth),
        token_acquisition: chosen(
            &entry.token_acquisition,
            &before.token_acquisition,
            &after.token_acquisition,
        ),
        reach: Reach {
            access: chosen(&reach.access, &was.access, &is.access),
            certainty: chosen(&reach.certainty, &was.certainty, &is.certainty),
            can_grant_access: chosen(
                &reach.can_grant_access,
                &was.can_grant_access,
                &is.can_grant_access,
            ),
            can_read_secrets: chosen(
                &reach.can_read_secrets,
                &was.can_read_secrets,
                &is.can_read_secrets,
            ),
            beyond: chosen(&reach.beyond, &was.beyond, &is.beyond),
        },
        pre_authorized: entry.pre_authorized.clone(),
        forbidden: entry.forbidden.clone(),
        never: entry.never.clone(),
    }
}

/// `after` if the user changed it, and otherwise `own`.
pub(super) fn chosen<T: PartialEq + Clone>(own: &T, before: &T, after: &T) -> T {
    if before == after { own.clone() } else { after.clone() }
}

/// Gives `entry` the lists of `after`, which the user saw and chose. Where `entry` has since become
/// narrower than `before`, so do they. They never become wider.
///
/// So an entry that the user set to "Ask" gains nothing when a later check finds a stronger role,
/// and loses its drafted writes when one finds that it is production.
pub(super) fn carry_over_lists(entry: &mut Entry, before: &Entry, after: &Entry) {
    let has = |list: &[Action], action: &Action| list.iter().any(|it| it.same_as(action));
    let mut allowed = after.pre_authorized.clone();
    allowed.retain(|it| has(&entry.pre_authorized, it) || !has(&before.pre_authorized, it));
    entry.pre_authorized = allowed;
    for (own, before, after) in [
        (&mut entry.forbidden, &before.forbidden, &after.forbidden),
        (&mut entry.never, &before.never, &after.never),
    ] {
        for rule in std::mem::replace(own, after.clone()) {
            if !has(before, &rule) && !has(own, &rule) {
                own.push(rule);
            }
        }
        own.sort_by_key(|rule| rule.is_outside_list);
    }
}
