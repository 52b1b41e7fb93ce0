//! Too much access: a login that can do more in production than the agent may. No I/O.
//!
//! Web Prod's login is Owner, and only "read configuration" goes ahead there. [`powers`] finds that
//! it can also make changes, give access and read secrets. [`enough`] finds that Reader would do.
//! This module puts both in words, for the user and for the client's admin.

mod enough;
mod powers;
#[cfg(test)]
mod tests;

use enough::Enough;
use itertools::Itertools;
use powers::Powers;
use remit_model::{Access, Action, Certainty, Entry, Reach, Stage};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::{DraftEntry, has_no_probe};
use crate::map::{self, HeldRole};
use crate::prose::list;

/// A sentence names this many of a login's powers.
const MOST_NAMED: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ExcessAccess {
    /// False where too much access is neither shown nor ruled out.
    pub is_shown: bool,
    /// What the agent may do, and what the login can do besides.
    pub statement: String,
    /// The built-in roles that would be enough, or that none fits.
    pub enough: String,
    /// What those roles leave out or give besides.
    pub notes: Vec<String>,
    /// The sentence of the request that says what to do.
    #[serde(skip)]
    pub ask: String,
    /// To send to the client's admin.
    pub request: String,
}

/// `None` outside production, and where the platform confirmed that the login can do no more.
pub(crate) fn excess_access(draft_entry: &DraftEntry) -> Option<ExcessAccess> {
    let entry = &draft_entry.entry;
    if !entry.stage.is_guarded() {
        return None;
    }
    let (reach, roles) = (map::reach(draft_entry), map::held_roles(draft_entry));
    let powers = Powers::of(draft_entry, &reach, &roles);
    if powers.are_ruled_out(&reach) {
        return None;
    }
    let statement = statement(entry, &reach, &powers);
    let enough = Enough::of(entry);
    let has_it = holds_just(&enough, &roles);
    let ask = ask(&enough, has_it);
    Some(ExcessAccess {
        is_shown: !powers.shown.is_empty(),
        request: request(entry, &statement, &ask, &enough.notes),
        ask,
        statement,
        enough: if has_it {
            format!("It already has the built-in role that fits best, {}.", list(&enough.roles))
        } else if holds_among_others(&enough, &roles) {
            format!(
                "It has {}, which would be enough without its other roles.",
                list(&enough.roles)
            )
        } else {
            enough.in_words()
        },
        notes: enough.notes,
    })
}

/// Whether asking for these roles would change nothing.
fn holds_just(enough: &Enough, roles: &[HeldRole]) -> bool {
    // Being a member of a GitHub organization gives nothing in a repository.
    let held = roles.iter().map(|role| role.name.to_lowercase());
    let held = held.filter(|name| name != "organization member").sorted().dedup();
    enough.is_all_built_in() && held.eq(enough.roles.iter().map(|it| it.to_lowercase()).sorted())
}

fn holds_among_others(enough: &Enough, roles: &[HeldRole]) -> bool {
    let is_held =
        |name: &&str| roles.iter().any(|it| it.counts && it.name.eq_ignore_ascii_case(name));
    enough.is_all_built_in() && enough.roles.iter().all(is_held)
}

fn statement(entry: &Entry, reach: &Reach, powers: &Powers) -> String {
    let goes_ahead = entry.goes_ahead_with();
    let (mut sentences, also) = if goes_ahead.is_empty() {
        (vec!["The agent may do nothing without asking.".to_owned()], "")
    } else {
        let actions = list(&goes_ahead.iter().map(Action::name).collect_vec());
        (vec![format!("Without asking, the agent may only {actions}.")], " also")
    };
    if !powers.shown.is_empty() {
        sentences.push(format!("Its login can{also} {}.", some_of(&powers.shown)));
    }
    if !powers.possible.is_empty() {
        let subject = if powers.shown.is_empty() { "Its login" } else { "It" };
        sentences.push(format!("{subject} may be able to {}.", some_of(&powers.possible)));
    }
    sentences.extend(doubt(entry, reach).map(str::to_owned));
    sentences.join(" ")
}

fn some_of(powers: &[String]) -> String {
    if powers.len() <= MOST_NAMED {
        return list(powers);
    }
    format!("{}, and more", powers[..MOST_NAMED].join(", "))
}

/// Why the login may be able to do more than is said.
fn doubt(entry: &Entry, reach: &Reach) -> Option<&'static str> {
    match (reach.access, reach.certainty) {
        (Access::Unknown, _) if has_no_probe(entry.known_platform()) => {
            Some("Remit reads no roles on this platform, so what the login can do is not known.")
        }
        (Access::Unknown, _) => Some("What the login can do across the environment is not known."),
        (_, Some(Certainty::Confirmed)) => None,
        (_, Some(_)) => Some("The login’s access is not confirmed in full, and may be wider."),
        (_, None) => Some("The login’s access is as recorded, not verified, and may be wider."),
    }
}

fn ask(enough: &Enough, has_it: bool) -> String {
    if has_it {
        let roles = list(&enough.roles);
        return format!(
            "Please confirm that the login has only {roles}, and limit it further if you can."
        );
    }
    let grants = enough.grants();
    let grants = if grants.is_empty() { "no role".to_owned() } else { grants.join("; ") };
    format!("Please set up a separate login for the agent, and give it only this there: {grants}.")
}

fn request(entry: &Entry, statement: &str, ask: &str, notes: &[String]) -> String {
    let platform = entry.known_platform();
    let kind = platform.field_text().map_or(String::new(), |name| name + " ") + platform.noun;
    let address = entry.url.as_ref().or(entry.id.as_ref());
    let address = address.map_or(String::new(), |it| format!(" ({it})"));
    let stage = if entry.stage == Stage::Prod { "is" } else { "we treat as" };
    let opening = format!(
        "We use an AI coding agent with the {kind} “{}”{address}, which {stage} production. {statement}",
        entry.name
    );
    let why = "Checking commands cannot show what each program does once the agent has started it. A \
               narrower login is the only protection that covers that too.";
    let paragraphs = ["Hello,", &opening, ask, &notes.join(" "), why, "Thank you."];
    paragraphs.into_iter().filter(|it| !it.is_empty()).join("\n\n")
}
