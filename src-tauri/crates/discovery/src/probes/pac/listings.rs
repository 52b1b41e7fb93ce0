//! The two listings: `env list` for what a user belongs to, `admin list` for types.

use std::collections::HashMap;

use remit_model::{Sign, Stage, is_guid, plain};
use remit_process::Output;
use serde_json::Value;

use super::profiles::{PacProfile, ProfileDetails};
use super::{calls, text};
use crate::probes::ListedEnvironment;

/// A type that is not here may be a translation of Production, so no name outweighs it.
const TYPES: &[(&str, Option<Stage>)] = &[
    ("Production", Some(Stage::Prod)),
    ("Default", Some(Stage::Prod)),
    ("Sandbox", Some(Stage::Dev)),
    ("Developer", Some(Stage::Dev)),
    ("Trial", None),
    ("SubscriptionBasedTrial", None),
    ("Teams", None),
];
const TYPE_UNKNOWN: &str = "Its type was not understood, so it might be production.";

/// An environment that has a Dataverse database.
#[derive(Debug, Clone)]
pub(super) struct DataverseEnvironment {
    id: String,
    name: String,
    url: String,
    /// Means something only in a row of `admin list`.
    kind: String,
    /// The tenant's default environment, which `env list` shows to everyone.
    is_default: bool,
}

impl DataverseEnvironment {
    /// The profile's own environment, for a login that cannot list any.
    pub(super) fn of_profile(profile: &PacProfile, details: &ProfileDetails) -> Option<Self> {
        let url = profile.environment_url.clone()?;
        Some(Self {
            id: details.environment_id.clone().unwrap_or_else(|| text::host(&url).to_owned()),
            name: profile.environment_name.clone(),
            url,
            kind: String::new(),
            is_default: false,
        })
    }
}

pub(super) fn from_json(output: &Output) -> Option<Vec<DataverseEnvironment>> {
    let mut rows = Vec::new();
    for item in text::json_array(&output.stdout)? {
        let field = |paths: &[&str]| {
            let mut values = paths.iter().filter_map(|path| item.pointer(path));
            values.find_map(Value::as_str).unwrap_or_default()
        };
        let id = text::environment_id(field(&["/EnvironmentId", "/EnvironmentIdentifier/Id"]));
        let url = text::address(field(&["/EnvironmentUrl"]));
        match (id, url) {
            (Some(id), Some(url)) => {
                let name = plain(field(&["/DisplayName", "/FriendlyName"]));
                let is_default = item["EnvironmentIdentifier"]["IsDefault"] == true;
                let kind = field(&["/Type"]).to_owned();
                rows.push(DataverseEnvironment { id, name, url, kind, is_default });
            }
            (None, None) => return None,
            // No database, or a database that is not a Power Platform environment.
            _ => {}
        }
    }
    Some(rows)
}

/// Reads a table whose rows hold a name, an id and an address, in that order. The header cannot be
/// relied on, because it is translated.
pub(super) fn from_text(output: &Output) -> Option<Vec<DataverseEnvironment>> {
    let mut rows = Vec::new();
    // Once the table has begun: the lines of a name that has line breaks.
    let mut spilled: Option<Vec<&str>> = None;
    for line in text::lines(&output.stdout) {
        let line = line.strip_prefix("*  ").unwrap_or(line);
        let words: Vec<&str> = line.split_whitespace().collect();
        // From the right, because a name can hold anything.
        let landmark = words.windows(2).enumerate().rev().find_map(|(at, pair)| {
            Some((at, text::environment_id(pair[0])?, text::address(pair[1])?))
        });
        if let Some((at, id, url)) = landmark {
            let mut name = spilled.replace(Vec::new()).unwrap_or_default();
            name.extend(&words[..at]);
            // The organisation's id shows that the type is whole and alone in its place.
            let kind = match words[at + 2..] {
                [kind, organisation] if is_guid(organisation) => kind.to_owned(),
                _ => String::new(),
            };
            let name = plain(&name.join(" "));
            rows.push(DataverseEnvironment { id, name, url, kind, is_default: false });
        } else if let Some(spilled) = &mut spilled {
            let lacks_database = words.iter().any(|word| text::environment_id(word).is_some());
            if !lacks_database {
                spilled.extend(words);
            }
        } else if is_header(line) {
            spilled = Some(Vec::new());
        }
    }
    (!rows.is_empty()).then_some(rows)
}

/// These two words survive most translations.
fn is_header(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_ascii_alphabetic());
    ["id", "url"].iter().all(|wanted| words().any(|word| word.eq_ignore_ascii_case(wanted)))
}

/// `admin list` prints no array and no table when it has nothing.
pub(super) fn nothing_listed(output: &Output) -> Option<Vec<DataverseEnvironment>> {
    let is_silent = output.stdout.trim().is_empty() && output.stderr.trim().is_empty();
    let says_so = output.stdout.contains("No environments were found");
    (is_silent || (says_so && !calls::reports_error(output))).then(Vec::new)
}

/// One environment for each address or id, with every name and type that either listing gave it.
pub(super) fn merge(
    own: &[DataverseEnvironment],
    administered: &[DataverseEnvironment],
    profile: &PacProfile,
) -> Vec<ListedEnvironment> {
    let mut groups: Vec<Vec<(&DataverseEnvironment, Option<&str>)>> = Vec::new();
    let mut group_of: HashMap<&str, usize> = HashMap::new();
    let typed = administered.iter().map(|row| (row, Some(row.kind.as_str())));
    for (row, kind) in typed.chain(own.iter().map(|row| (row, None))) {
        let keys = [row.url.as_str(), row.id.trim_start_matches("Default-")];
        let at = keys.iter().find_map(|key| group_of.get(key).copied()).unwrap_or_else(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        group_of.extend(keys.map(|key| (key, at)));
        groups[at].push((row, kind));
    }
    groups.iter().map(|rows| listed(rows, profile)).collect()
}

fn listed(
    rows: &[(&DataverseEnvironment, Option<&str>)],
    profile: &PacProfile,
) -> ListedEnvironment {
    let first = rows[0].0;
    let mut kinds: Vec<&str> = rows.iter().filter_map(|(_, kind)| *kind).collect();
    if rows.iter().any(|(row, _)| row.is_default || row.id.starts_with("Default-")) {
        kinds.push("Default");
    }
    let type_of = |kind: &&str| TYPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind));
    let types = Vec::from_iter(kinds.iter().filter_map(type_of));
    let mut signs = Vec::new();
    for &&(name, stage) in &types {
        signs.extend(stage.map(|stage| Sign::Type { name: name.into(), stage }));
    }
    if kinds.is_empty() {
        // Only an environment's administrator is shown its type.
        signs.push(Sign::Unread("its type"));
    } else if types.len() < kinds.len() {
        signs.push(Sign::ProdOrNothing(TYPE_UNKNOWN));
    }
    for (row, _) in rows {
        signs.push(Sign::name(&row.name));
        signs.push(Sign::Name { what: "The address", text: text::host(&row.url).to_owned() });
    }

    let active = rows.iter().any(|(row, _)| profile.environment_url.as_ref() == Some(&row.url));
    let kind = types.first().map_or("type unknown", |(name, _)| name);
    let name = rows.iter().map(|(row, _)| row.name.as_str()).find(|name| !name.is_empty());
    ListedEnvironment {
        id: first.id.clone(),
        name: name.unwrap_or(text::host(&first.url)).to_owned(),
        url: Some(first.url.clone()),
        active,
        remark: Some(if active { format!("{kind}, pac’s default") } else { kind.to_owned() }),
        signs,
    }
}
