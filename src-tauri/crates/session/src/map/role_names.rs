//! What a role's name suggests. The file keeps only names, so this orders roles and raises doubts.
//! It never proves a level.

use remit_model::Access;

/// The platforms' own general roles.
const WELL_KNOWN: [(&str, Access); 12] = [
    ("Owner", Access::Admin),
    ("User Access Administrator", Access::Admin),
    ("Role Based Access Control Administrator", Access::Admin),
    ("Contributor", Access::Write),
    ("roles/owner", Access::Admin),
    ("roles/editor", Access::Write),
    ("AdministratorAccess", Access::Admin),
    ("AWSAdministratorAccess", Access::Admin),
    ("PowerUserAccess", Access::Write),
    ("AWSPowerUserAccess", Access::Write),
    ("System Administrator", Access::Admin),
    ("System Customizer", Access::Write),
];
/// How a reader's name ends.
const READERS: [&str; 7] = [
    "reader",
    "viewer",
    "browser",
    "readonly",
    "readonlyaccess",
    "viewonlyaccess",
    "securityaudit",
];

/// `Unknown` where the name does not tell.
pub(super) fn level_of(name: &str) -> Access {
    // A translated role ends with its English name: `Systemanpasser / System Customizer`.
    let name = name.rsplit(" / ").next().unwrap_or(name);
    if let Some((_, level)) = WELL_KNOWN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
    {
        return *level;
    }
    let lower = name.to_lowercase();
    if READERS.iter().any(|end| lower.ends_with(end)) { Access::Read } else { Access::Unknown }
}

/// Not for a well-known role: a lower level beside one means that something holds it back, such as
/// a deny assignment.
pub(super) fn sounds_like_a_writer(name: &str) -> bool {
    let writers = regex::regex!(
        "admin|owner|contributor|editor|write|developer|officer|operator|creator|deployer|publisher|sender|maintain|fullaccess"
    );
    level_of(name) == Access::Unknown && writers.is_match(&name.to_lowercase())
}
