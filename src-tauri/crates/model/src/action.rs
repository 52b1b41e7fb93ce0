use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Access;

/// Every action of every catalogue. Tables and JSON spell them as `deploy-code`.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    TS,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[ts(export)]
pub enum ActionId {
    ReadConfiguration,
    ReadData,
    WriteData,
    DeployCode,
    ChangeAppSettings,
    StartStop,
    ChangeResources,
    EnableServices,
    ExportSolutions,
    ImportSolutions,
    WebApiCalls,
    PacOperations,
    CreateFlows,
    EditVariablesAndConnections,
    EditIssues,
    PushBranches,
    OpenPullRequests,
    MergePullRequests,
    RunWorkflows,
    PublishReleases,
    ChangeSettings,
    Delete,
    ManageAccess,
    ReadSecrets,
    AnyWrite,
}

/// An item of a pre-authorized or forbidden list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Action {
    /// The catalogue's id; `None` for an action in the user's own words.
    pub id: Option<ActionId>,
    pub label: String,
    pub writes: bool,
    /// A restriction that stands under another label, in a note or in a section of its own.
    #[serde(skip)]
    pub is_outside_list: bool,
}

impl Action {
    pub fn is(&self, known: &CatalogueAction) -> bool {
        self.id == Some(known.id)
    }

    pub fn same_as(&self, other: &Self) -> bool {
        if self.label.is_ascii() && other.label.is_ascii() {
            return self.label.eq_ignore_ascii_case(&other.label);
        }
        let lower = |c: char| c.to_lowercase();
        self.label.chars().flat_map(lower).eq(other.label.chars().flat_map(lower))
    }
}

/// The narrowest draft that pre-authorizes an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Every stage, with any access but none.
    Configuration,
    /// Dev and test, with write access.
    Scoped,
    /// Dev and test, with admin access.
    Broad,
    /// None: the draft always forbids it.
    Guarded,
}

/// Ids and labels are stored in users' files, so a released one never changes.
#[derive(Debug, Clone, Copy, Serialize, TS)]
#[ts(export)]
pub struct CatalogueAction {
    pub id: ActionId,
    pub label: &'static str,
    pub example: &'static str,
    pub writes: bool,
    pub needs: Access,
    #[serde(skip)]
    pub tier: Tier,
}

impl CatalogueAction {
    pub const fn read(id: ActionId, label: &'static str, tier: Tier) -> Self {
        Self { id, label, example: "", writes: false, needs: Access::Read, tier }
    }

    pub const fn write(id: ActionId, label: &'static str, tier: Tier) -> Self {
        Self { id, label, example: "", writes: true, needs: Access::Write, tier }
    }

    pub(crate) const fn needing(mut self, access: Access) -> Self {
        self.needs = access;
        self
    }

    pub(crate) const fn such_as(mut self, example: &'static str) -> Self {
        self.example = example;
        self
    }

    pub fn action(&self) -> Action {
        Action {
            id: Some(self.id),
            label: self.label.to_owned(),
            writes: self.writes,
            is_outside_list: false,
        }
    }
}

/// The actions that every platform has.
pub mod common {
    use super::Tier::{Configuration, Guarded, Scoped};
    use super::{Access, ActionId, CatalogueAction};

    pub const READ_CONFIGURATION: CatalogueAction =
        CatalogueAction::read(ActionId::ReadConfiguration, "read configuration", Configuration)
            .such_as("List what exists and look at its settings");
    pub const READ_DATA: CatalogueAction =
        CatalogueAction::read(ActionId::ReadData, "read data", Scoped)
            .such_as("Look at business records");
    pub const DELETE: CatalogueAction = CatalogueAction::write(ActionId::Delete, "delete", Guarded)
        .such_as("Remove something for good");
    pub const MANAGE_ACCESS: CatalogueAction =
        CatalogueAction::write(ActionId::ManageAccess, "manage access", Guarded)
            .needing(Access::Admin)
            .such_as("Give someone a role, or take one away");
    pub const READ_SECRETS: CatalogueAction =
        CatalogueAction::read(ActionId::ReadSecrets, "read secrets", Guarded)
            .such_as("Look at keys and connection strings");
    /// Stands for every write at once. It can only be forbidden.
    pub const ANY_WRITE: CatalogueAction =
        CatalogueAction::write(ActionId::AnyWrite, "any write", Guarded)
            .such_as("Anything that changes something");
}

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct Platform {
    /// The CLI's name; `None` for [`Platform::OTHER`].
    pub cli: Option<&'static str>,
    /// As the file's Platform field spells it.
    pub name: &'static str,
    /// What else people write there.
    #[serde(skip)]
    pub also_called: &'static [&'static str],
    /// What the platform calls one environment, and several.
    pub noun: &'static str,
    pub nouns: &'static str,
    /// An id or URL as people write it, in the one form in which ids are compared. `None` for a
    /// mere name.
    #[serde(skip)]
    pub parse_id: fn(&str) -> Option<String>,
    /// The guard is silent on any read but a secret's, even where the file has no entry.
    #[serde(skip)]
    pub reads_need_no_entry: bool,
    /// Its probe looks at whether the roles can read secrets.
    #[serde(skip)]
    pub reports_secret_access: bool,
    #[ts(as = "Vec<CatalogueAction>")]
    pub catalogue: &'static [CatalogueAction],
}

impl Platform {
    /// For an environment that no probe covers.
    pub const OTHER: Self = Self {
        cli: None,
        name: "Other",
        also_called: &[],
        noun: "environment",
        nouns: "environments",
        parse_id: |_| None,
        reads_need_no_entry: false,
        reports_secret_access: false,
        catalogue: &[
            common::READ_CONFIGURATION,
            common::READ_DATA,
            common::DELETE,
            common::MANAGE_ACCESS,
            common::READ_SECRETS,
            common::ANY_WRITE,
        ],
    };

    /// For the text of a Platform field, which may end in a remark: `GCP (europe-west1)`.
    pub fn is_called(&self, text: &str) -> bool {
        let name = text.split(" (").next().unwrap_or(text);
        let mut own = [&self.name].into_iter().chain(&self.cli).chain(self.also_called);
        own.any(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn by_id(&self, id: ActionId) -> Option<&'static CatalogueAction> {
        self.catalogue.iter().find(|known| known.id == id)
    }

    /// The catalogue's action if the words are its label. Anything else counts as a write unless
    /// it is marked, here or by ending in `(read-only)`.
    pub fn action_from_words(&self, words: &str, read_only: bool) -> Action {
        let unmarked = strip_read_only_mark(words);
        let label = unmarked.unwrap_or(words);
        match self.catalogue.iter().find(|known| known.label.eq_ignore_ascii_case(label)) {
            // A catalogue write that someone limited to reading must not turn back into the write.
            Some(known) if !(known.writes && (read_only || unmarked.is_some())) => known.action(),
            _ => Action {
                id: None,
                label: label.to_owned(),
                writes: !read_only && unmarked.is_none(),
                is_outside_list: false,
            },
        }
    }
}

fn strip_read_only_mark(words: &str) -> Option<&str> {
    let (label, mark) = words.strip_suffix(')')?.rsplit_once('(')?;
    let is_mark = mark.replace(['-', ' '], "").eq_ignore_ascii_case("readonly");
    Some(label.trim_end()).filter(|label| is_mark && !label.is_empty())
}
