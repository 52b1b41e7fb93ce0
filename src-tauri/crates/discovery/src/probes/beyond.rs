//! Gathers what a login can do beyond its level, and keeps the list short.

use std::collections::BTreeMap;

use remit_model::{Access, Beyond, Reach, Role, Via, plain};

use super::direct_role;
use super::verbs::Effect;

/// More places of one kind than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// The most that a grant may allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ceiling {
    Nothing,
    Read,
    /// Operations that may be changes, and cannot grant access.
    Unrated,
    /// It could not be read, so it may be anything.
    Unread,
    Write,
    Admin,
}

impl From<Effect> for Ceiling {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Read => Self::Read,
            Effect::Unrated => Self::Unrated,
            Effect::Change => Self::Write,
        }
    }
}

impl Ceiling {
    /// `None` where it would add nothing to the level.
    fn shown_beside(self, level: Access) -> Option<Access> {
        match self {
            Self::Nothing => None,
            Self::Read => Some(Access::Read),
            // No more than the level, but the grant may still read secrets.
            Self::Unrated if level >= Access::Write => Some(Access::Read),
            Self::Unread if level == Access::Unknown => None,
            Self::Unrated | Self::Unread => Some(Access::Unknown),
            Self::Write => Some(Access::Write),
            Self::Admin => Some(Access::Admin),
        }
    }
}

/// A grant that the level leaves out.
#[derive(Debug, Clone)]
pub(super) struct ExtraGrant {
    pub ceiling: Ceiling,
    pub reads_secrets: bool,
    /// As in `in resource group app`.
    pub limit: String,
    /// What to say in place of `limit` if there are many of its kind, as in `in {count} resource
    /// groups`.
    pub plural: Option<String>,
}

impl ExtraGrant {
    pub(super) fn new(ceiling: Ceiling, limit: &str) -> Self {
        Self { ceiling, reads_secrets: false, limit: limit.to_owned(), plural: None }
    }

    /// What a set of permissions does beside reading: whether it `grants` access, and the most
    /// that it does in each service.
    pub(super) fn all(grants: bool, changes: &BTreeMap<String, Effect>) -> Vec<Self> {
        let mut extras = Vec::new();
        if grants {
            extras.push(Self::new(Ceiling::Admin, "by granting itself a role"));
        }
        for (service, &effect) in changes {
            let plural = Some("in {count} services".to_owned());
            extras.push(Self { plural, ..Self::new(effect.into(), &format!("in {service}")) });
        }
        extras
    }
}

/// Puts beside the level those grants that add to it, strongest first. Call it once the level and
/// its flags are set.
///
/// Grants with one limit become one. Many of a kind are counted: Contributor on four resource
/// groups gives "write, in 4 resource groups". The level itself is never raised.
pub(super) fn add_extras(reach: &mut Reach, mut extras: Vec<ExtraGrant>) {
    extras.sort_by_key(|extra| std::cmp::Reverse(extra.ceiling));
    let mut kept: Vec<(Beyond, Option<String>)> = Vec::new();
    for ExtraGrant { ceiling, reads_secrets, limit, plural } in extras {
        let Some(access) = ceiling.shown_beside(reach.access) else { continue };
        let reads_secrets = reads_secrets && !reach.can_read_secrets;
        let limit = plain(&limit.replace(',', " "));
        let more = Beyond { access, can_read_secrets: reads_secrets, limit };
        if !would_show(reach, &more) {
            continue;
        }
        match kept.iter_mut().find(|(stronger, _)| stronger.limit == more.limit) {
            Some((stronger, _)) => stronger.can_read_secrets |= reads_secrets,
            None => kept.push((more, plural)),
        }
    }

    let mut counts = BTreeMap::new();
    for (more, plural) in &kept {
        let (count, reads_secrets) = counts.entry((more.access, plural)).or_insert((0, false));
        *count += 1;
        *reads_secrets |= more.can_read_secrets;
    }
    for (more, plural) in &kept {
        let (count, can_read_secrets) = counts[&(more.access, plural)];
        // `add_beyond` keeps one of those that come out the same.
        reach.add_beyond(match plural {
            Some(plural) if count > MOST_NAMED => {
                let limit = plural.replace("{count}", &count.to_string());
                Beyond { access: more.access, can_read_secrets, limit }
            }
            _ => more.clone(),
        });
    }
}

fn would_show(reach: &Reach, more: &Beyond) -> bool {
    let mut trial = Reach { beyond: Vec::new(), ..reach.clone() };
    trial.add_beyond(more.clone());
    !trial.beyond.is_empty()
}

/// Stands for whatever gives a level that the platform proves without naming a role.
pub(super) fn unnamed_role(scope: &str, permits: &str, evidence: String) -> Role {
    let route = "from the login’s permissions".to_owned();
    Role { via: Via::Unknown, route, ..direct_role("Unnamed role", scope, permits, evidence) }
}
