//! Client names, and writing a file without them. No I/O.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::context::{Document, Field, Place};
use crate::discovery::Environment;
use crate::posture::{Action, Engagement, Entry, Named, Reach, Role};
use crate::process::is_guid;
use crate::scrub::ClientName;
use crate::{Result, probes};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Client {
    pub name: String,
    /// `None` until the user has chosen. Nothing that holds the name is saved until then.
    pub choice: Option<ClientChoice>,
    pub stand_in: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ClientChoice {
    Keep,
    Anonymize,
}

/// The first of `Client-A`, `Client-B` and so on that is not taken.
pub(crate) fn free_stand_in(is_taken: impl Fn(&str) -> bool) -> Option<String> {
    ('A'..='Z').map(|letter| format!("Client-{letter}")).find(|stand_in| !is_taken(stand_in))
}

/// Replaces the names that the user chose to anonymize. Ids and logins must keep working, so they
/// stay as they are.
#[derive(Clone, Default)]
pub struct Anonymizer(Vec<(ClientName, String)>);

impl Anonymizer {
    pub fn new(clients: &[Client]) -> Self {
        let chosen = clients.iter().filter(|client| client.choice == Some(ClientChoice::Anonymize));
        let with_stand_in =
            |client: &Client| Some((ClientName::new(&client.name)?, client.stand_in.clone()));
        Self(chosen.filter_map(with_stand_in).collect())
    }

    pub fn holds_a_name(&self, text: &str) -> bool {
        self.0.iter().any(|(name, _)| !name.find(text).is_empty())
    }

    pub fn text(&self, text: &str) -> String {
        self.text_outside(text, &[])
    }

    /// `kept` is in order of position.
    fn text_outside(&self, text: &str, kept: &[Range<usize>]) -> String {
        let mut hits: Vec<(Range<usize>, &str)> = Vec::new();
        for (name, stand_in) in &self.0 {
            hits.extend(name.find(text).into_iter().map(|at| (at, stand_in.as_str())));
        }
        hits.retain(|(at, _)| {
            let before = &kept[..kept.partition_point(|kept| kept.start <= at.start)];
            before.last().is_none_or(|kept| kept.end < at.end)
        });
        // "Fabrikam Bank" before "Fabrikam".
        hits.sort_by_key(|(at, _)| (at.start, usize::MAX - at.end));
        let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
        for (at, stand_in) in hits {
            if at.start >= copied {
                out.extend([&text[copied..at.start], stand_in]);
            }
            copied = copied.max(at.end);
        }
        out + &text[copied..]
    }

    pub fn entry(&self, entry: &Entry) -> Entry {
        let text = |text: &Option<String>| text.as_deref().map(|text| self.text(text));
        let platform = probes::platform(entry.platform.as_deref());
        let list = |actions: &[Action]| {
            let anonymous = |action: &Action| match action.id.and_then(|id| platform.by_id(id)) {
                Some(known) if known.label == action.label => action.clone(),
                _ => Action { label: self.text(&action.label), ..action.clone() },
            };
            actions.iter().map(anonymous).collect()
        };
        // Beside a nickname in the brackets, the URL is what the entry is known by.
        let is_optional = entry
            .id
            .as_deref()
            .is_some_and(|id| is_guid(id) || entry.url.iter().any(|url| url.ends_with(id)));
        Entry {
            name: self.text(&entry.name),
            url: entry.url.clone().filter(|url| !(is_optional && self.holds_a_name(url))),
            role: text(&entry.role),
            auth: (entry.auth.as_ref())
                .map(|auth| Named { kind: self.text(&auth.kind), name: text(&auth.name) }),
            token_acquisition: text(&entry.token_acquisition),
            pre_authorized: list(&entry.pre_authorized),
            forbidden: list(&entry.forbidden),
            ..entry.clone()
        }
    }

    /// For showing only: afterwards its ids no longer work.
    pub(crate) fn evidence(&self, found: &mut Environment) {
        let Environment {
            key,
            id,
            url,
            name,
            login,
            identity,
            stage,
            roles,
            eligible_roles,
            notes,
            ..
        } = found;
        let of_roles = roles.iter_mut().chain(eligible_roles).flat_map(|role| {
            let Role { name, scope, scope_id, route, condition, evidence, .. } = role;
            [name, scope, route, evidence].into_iter().chain(scope_id).chain(condition)
        });
        let own =
            [key, id, name, login, identity, &mut stage.reason].into_iter().chain(url).chain(notes);
        own.chain(of_roles).for_each(|text| *text = self.text(text));
    }

    pub fn engagement(&self, engagement: &Engagement) -> Engagement {
        Engagement {
            name: engagement.name.as_deref().map(|name| self.text(name)),
            last_reviewed: engagement.last_reviewed,
            owner: engagement.owner.as_deref().map(|owner| self.text(owner)),
            entries: engagement.entries.iter().map(|entry| self.entry(entry)).collect(),
        }
    }

    /// Replaces names in all of the text, notes too, and then puts back what must not change.
    pub fn document(&self, document: Document) -> Result<Document> {
        if !self.holds_a_name(document.text()) {
            return Ok(document);
        }
        let target = self.engagement(document.engagement());
        let mut kept = document.structure();
        for (index, entry) in target.entries.iter().enumerate() {
            kept.extend(self.verbatim(&document, index, entry));
        }
        kept.sort_by_key(|range| (range.start, range.end));
        let in_place: Vec<Option<usize>> = (0..target.entries.len()).map(Some).collect();
        Document::read(self.text_outside(document.text(), &kept))?.revised(&target, &in_place)
    }

    /// Where the values stand that hold a name and must stay as they are.
    fn verbatim(&self, document: &Document, index: usize, entry: &Entry) -> Vec<Range<usize>> {
        let login = entry.login.as_ref().map(|login| login.name.as_ref().unwrap_or(&login.kind));
        let address = entry.id.as_ref().or(entry.url.as_ref());
        let values = [
            (Field::Name, address.map(String::as_str)),
            (Field::Url, entry.url.as_deref()),
            (Field::Login, login.map(String::as_str)),
            (Field::Platform, entry.platform.as_deref()),
            (Field::Access, Some(Reach::GRANTS)),
            (Field::Access, Some(Reach::READS_SECRETS)),
        ];
        let mut kept = Vec::new();
        for (field, value) in values {
            let Some(value) = value.filter(|value| self.holds_a_name(value)) else { continue };
            let is_just_a_name = self.0.iter().any(|(_, stand_in)| self.text(value) == *stand_in);
            let stays = |&at: &usize| match document.place_at(at) {
                Some(place) if place == (Place { entry: Some(index), field }) => {
                    field != Field::Name || document.text()[..at].ends_with(['(', '`'])
                }
                // A note may quote an id, in a command that must keep working.
                None => field == Field::Name && !is_just_a_name,
                Some(_) => false,
            };
            let starts = document.text().match_indices(value).map(|(at, _)| at);
            kept.extend(starts.filter(stays).map(|at| at..at + value.len()));
        }
        kept
    }
}
