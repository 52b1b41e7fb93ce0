//! The part of an entry that discovery can know, as opposed to the user's choices.

use itertools::Itertools;
use remit_model::{Access, Entry, Environment, Named, Reach, is_one_of};
use serde::Serialize;
use ts_rs::TS;

use super::roles::ListedRole;

/// The remarks that Remit writes beside a role.
const OWN_REMARKS: &str = "through *|inherited*|on *|conditional*|eligible*|not active*|inferred*|\
    possible*|direct*|inline*|attached*|as *|granted *";

/// People's words for a kind of identity. The first kind with a word in the text is meant.
const KINDS_OF_IDENTITY: [(&str, &[&str]); 3] = [
    ("service principal", &["spn", "principal", "registration", "application", "secret"]),
    ("managed identity", &["managed", "msi"]),
    ("user account", &["user", "interactive", "personal"]),
];

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Difference {
    pub what: &'static str,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// `before` with the facts of `fresh`, which is the entry for `found`. What means the same stays as
/// it was typed.
pub(super) fn brought_up_to_date(before: &Entry, fresh: &Entry, found: &Environment) -> Entry {
    let typed_if_same = |typed: &Option<String>, fresh: &Option<String>| {
        let bare =
            |text: &Option<String>| Some(text.as_ref()?.trim_end_matches('/').to_ascii_lowercase());
        if fresh.is_none() || bare(typed) == bare(fresh) { typed.clone() } else { fresh.clone() }
    };
    let mut after = with_facts(before, fresh);
    after.id = typed_if_same(&before.id, &fresh.id);
    after.url = typed_if_same(&before.url, &fresh.url);
    after.platform = typed_if_same(&before.platform, &fresh.platform);
    if before.login.as_ref().zip(fresh.login.as_ref()).is_some_and(|(a, b)| a.same_as(b)) {
        after.login.clone_from(&before.login);
    }
    let auths = before.auth.as_ref().zip(fresh.auth.as_ref());
    if auths.is_some_and(|(typed, auth)| describes(typed, auth, &found.identity)) {
        after.auth.clone_from(&before.auth);
    }
    after.token_acquisition = before.token_acquisition.clone().or(fresh.token_acquisition.clone());
    after.role = with_typed_remarks(fresh.role.as_deref(), before);
    after
}

/// Whether a person's words surely mean the identity that discovery signed in as.
///
/// `SPN fab-deploy (expires in May)` describes the service principal `fab-deploy`. It does not
/// describe a user account, and `user kim@…` does not describe Ann's.
fn describes(typed: &Named, auth: &Named, identity: &str) -> bool {
    let text = typed.to_string().to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let is_meant = |(_, signs): &&(&str, &[&str])| signs.iter().any(|sign| words.contains(sign));
    let is_same_kind = text.starts_with(&auth.kind.to_lowercase())
        || KINDS_OF_IDENTITY.iter().find(is_meant).is_some_and(|(kind, _)| *kind == auth.kind);
    let is_named = |name: &str| {
        let is_in_name = |c: char| c.is_alphanumeric() || "-_.@".contains(c);
        text.split(|c| !is_in_name(c)).any(|it| it.trim_end_matches('.') == name.to_lowercase())
    };
    match &auth.name {
        _ if typed.same_as(auth) => true,
        Some(name) => is_same_kind && is_named(name),
        None => is_same_kind && (!text.contains('@') || is_named(identity)),
    }
}

/// A person's remark stays with its role. If that role is gone, the first one that is left takes
/// it: `Reader (until May)` becomes `Owner (was Reader: until May)`.
fn with_typed_remarks(fresh: Option<&str>, before: &Entry) -> Option<String> {
    let mut roles: Vec<(&str, Vec<String>)> = ListedRole::all(fresh)
        .map(|role| (role.name, role.each_remark().map(str::to_owned).collect()))
        .collect();
    if roles.is_empty() {
        return fresh.map(str::to_owned);
    }
    let place_of = |roles: &[(&str, Vec<String>)], name: &str| {
        // A translated role also has its English name: `Systemanpasser / System Customizer`.
        let is_it =
            |own: &str| own.split(" / ").chain([own]).any(|it| it.eq_ignore_ascii_case(name));
        roles.iter().position(|(own, _)| is_it(own))
    };
    let typed = before.role.as_deref().unwrap_or_default();
    // `Owner — until May` is a role with a remark, but a platform's name for a role can hold a
    // dash.
    let dash = [" — ", " – ", " - "].iter().filter_map(|dash| typed.split_once(dash));
    let dash = dash.min_by_key(|(name, _)| name.len()).filter(|(name, _)| {
        let is_by_hand = before.login.is_none() && place_of(&roles, typed).is_none();
        place_of(&roles, name).is_some() || (is_by_hand && !name.contains(['(', ',']))
    });
    let typed_roles = match dash {
        Some((name, remark)) => vec![ListedRole { name, remarks: Some(remark) }],
        None => ListedRole::all(Some(typed)).collect(),
    };
    for role @ ListedRole { name, .. } in typed_roles {
        let is_said = |remark: &String| roles.iter().any(|(_, all)| all.contains(remark));
        let mut own = role.each_remark().map(str::to_owned).collect_vec();
        own.retain(|remark| !is_one_of(OWN_REMARKS, remark) && !is_said(remark));
        match place_of(&roles, name) {
            Some(at) => roles[at].1.extend(own),
            None if own.is_empty() => {}
            None => roles[0].1.push(format!("was {name}: {}", own.join("; "))),
        }
    }
    let mut written = roles.iter().map(|(name, remarks)| match remarks.join(", ") {
        remarks if remarks.is_empty() => (*name).to_owned(),
        remarks => format!("{name} ({remarks})"),
    });
    Some(written.join(", "))
}

/// The name, stage and lists are the user's. The rest is what discovery can know.
pub(super) fn with_facts(entry: &Entry, facts: &Entry) -> Entry {
    let Entry { name, stage, pre_authorized, forbidden, never, .. } = entry.clone();
    let mut entry = Entry { name, stage, pre_authorized, forbidden, never, ..facts.clone() };
    remit_context_file::reread_actions(&mut entry);
    entry
}

/// `a` can do something that `b` cannot.
pub(super) fn exceeds(a: &Reach, b: &Reach) -> bool {
    let most = |reach: &Reach| {
        reach.beyond.iter().fold(reach.access.max(Access::None), |most, it| most.max(it.access))
    };
    a.access.max(Access::None) > b.access.max(Access::None)
        || most(a) > most(b)
        || (a.can_grant_access && !b.can_grant_access)
        || (a.can_read_secrets && !b.can_read_secrets)
}

/// The role and access of `after`, if they are not those of `before`.
pub(super) fn other_grants(before: &Entry, after: &Entry) -> Option<String> {
    let role = after.role.as_deref().unwrap_or("an unknown role");
    let beyond: String =
        after.reach.beyond.iter().map(|it| format!("; {}", it.describe())).collect();
    ((&before.role, &before.reach) != (&after.role, &after.reach))
        .then(|| format!("{role} with {} access{beyond}", after.reach.access.word()))
}

pub(super) fn differences(before: &Entry, after: &Entry) -> Vec<Difference> {
    let facts = |entry: &Entry| {
        [
            ("Role", entry.role.clone()),
            ("Access", Some(entry.reach.describe())),
            ("Platform", entry.platform.clone()),
            ("Id", entry.id.clone()),
            ("URL", entry.url.clone()),
            ("Login", entry.login.as_ref().map(ToString::to_string)),
            ("Signs in as", entry.auth.as_ref().map(ToString::to_string)),
            ("Token acquisition", entry.token_acquisition.clone()),
        ]
    };
    let pairs = facts(before).into_iter().zip(facts(after));
    let changed = pairs.filter(|(before, after)| before != after);
    changed.map(|((what, before), (_, after))| Difference { what, before, after }).collect()
}
