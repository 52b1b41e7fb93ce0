use super::held_roles;
use crate::posture::{Access, Entry, Stage};

/// A sentence for where a powerful login meets production, or an agent may do nothing at all.
pub(crate) fn callout(entry: &Entry) -> Option<String> {
    let agent = match entry.allowed().map(|action| action.writes).max() {
        None => "must ask before everything",
        Some(false) => "is allowed only to read",
        Some(true) => "may make changes without asking",
    };
    let place = match entry.stage {
        Stage::Prod => "in production",
        Stage::Unclassified => "in what may be production",
        Stage::Dev | Stage::Test => return None,
    };
    let roles = held_roles(entry);
    let counting: Vec<&str> =
        roles.iter().filter(|role| role.counts).map(|role| &role.name[..]).collect();
    let login = match (entry.reach.access, &counting[..]) {
        (Access::Unknown, _) => format!("It is not known what this login can do {place}"),
        (Access::None | Access::Read, _) => return None,
        (_, [role]) if role.starts_with(char::is_uppercase) => {
            format!("This login is {role} {place}")
        }
        (access, _) => format!("This login has {} access {place}", access.word()),
    };
    Some(format!("{login}. The agent {agent}."))
}
