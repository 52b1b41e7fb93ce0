use serde::Serialize;
use ts_rs::TS;

use crate::{Action, ActionId, CatalogueAction, common};

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct Platform {
    /// The CLI whose probe discovers it, if there is one. A platform is known by its `name`.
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
    /// The guard lets any read but a secret's through, unless an entry restricts it.
    #[serde(skip)]
    pub reads_need_no_entry: bool,
    /// Its probe looks at whether the roles can read secrets.
    #[serde(skip)]
    pub reports_secret_access: bool,
    #[ts(as = "Vec<CatalogueAction>")]
    pub catalogue: &'static [CatalogueAction],
}

impl Platform {
    /// For an entry that names no platform, or one that Remit does not know.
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

    pub fn is_other(&self) -> bool {
        self.name == Self::OTHER.name
    }

    /// [`Self::OTHER`] may be any platform.
    pub fn may_be(&self, other: &Self) -> bool {
        self.name == other.name || self.is_other() || other.is_other()
    }

    /// What an entry's Platform field says.
    pub fn field_text(&self) -> Option<String> {
        (!self.is_other()).then(|| self.name.to_owned())
    }

    /// For the text of a Platform field, which may end in a remark: `GCP (europe-west1)`.
    pub fn is_called(&self, text: &str) -> bool {
        let name = text.split(" (").next().unwrap_or(text);
        let mut own = [&self.name].into_iter().chain(&self.cli).chain(self.also_called);
        own.any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether the action goes ahead without being pre-authorized.
    pub fn is_free_read(&self, action: &Action) -> bool {
        self.reads_need_no_entry
            && !action.writes
            && action.id.is_some_and(|id| id != ActionId::ReadSecrets)
    }

    pub fn by_id(&self, id: ActionId) -> Option<&'static CatalogueAction> {
        self.catalogue.iter().find(|known| known.id == id)
    }

    /// The catalogue's action if the words are its label. Anything else counts as a write unless
    /// it is marked, here or by ending in `(read-only)`.
    pub fn action_from_words(&self, words: &str, read_only: bool) -> Action {
        let unmarked = strip_read_only_mark(words);
        let label = unmarked.unwrap_or(words);
        let writes = !read_only && unmarked.is_none();
        match self.catalogue.iter().find(|known| known.label.eq_ignore_ascii_case(label)) {
            // A catalogue write that someone limited to reading must not turn back into the write.
            Some(known) if writes || !known.writes => known.action(),
            _ => Action { id: None, label: label.to_owned(), writes, is_outside_list: false },
        }
    }
}

fn strip_read_only_mark(words: &str) -> Option<&str> {
    let (label, mark) = words.strip_suffix(')')?.rsplit_once('(')?;
    let is_mark = mark.replace(['-', ' '], "").eq_ignore_ascii_case("readonly");
    Some(label.trim_end()).filter(|label| is_mark && !label.is_empty())
}
