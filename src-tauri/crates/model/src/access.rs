use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::plain;

/// The environment-wide level that the readable grants prove: a lower bound.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Access {
    #[default]
    Unknown,
    None,
    Read,
    Write,
    Admin,
}

impl Access {
    pub const ALL: [Self; 5] = [Self::Unknown, Self::None, Self::Read, Self::Write, Self::Admin];

    pub fn word(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::None => "none",
            Self::Read => "read",
            Self::Write => "write",
            Self::Admin => "admin",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[ts(export)]
pub enum Certainty {
    /// The platform said so.
    Confirmed,
    /// From a name, or from an incomplete reading.
    Inferred,
    /// A grant that may or may not reach this identity.
    Possible,
}

impl Certainty {
    pub const ALL: [Self; 3] = [Self::Confirmed, Self::Inferred, Self::Possible];

    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// Something that a login can or may do beyond its level: in a part of the environment, under a
/// condition, or through a grant that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Beyond {
    /// `Admin` can grant access there. `Unknown` may be anything.
    pub access: Access,
    pub can_read_secrets: bool,
    /// Follows the level in a sentence: `in resource group app`, `through a group`.
    pub limit: String,
}

impl Beyond {
    pub const POSSIBLY_MORE: &str = "possibly more";
    pub const READS_SECRETS: &str = "can read secrets there";

    /// As in `write, in resource group app`, or `possibly more, through a group`.
    pub fn describe(&self) -> String {
        let level = match self.access {
            Access::Unknown => Self::POSSIBLY_MORE,
            access => access.word(),
        };
        if self.limit.is_empty() { level.to_owned() } else { format!("{level}, {}", self.limit) }
    }

    /// Whether it can, or for all that is known may, change something.
    pub fn may_write(&self) -> bool {
        self.access == Access::Unknown || self.access >= Access::Write
    }
}

/// What a login can do across a whole environment. The default is "unknown".
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Reach {
    pub access: Access,
    #[serde(rename = "access_certainty")]
    pub certainty: Option<Certainty>,
    pub can_grant_access: bool,
    pub can_read_secrets: bool,
    /// Shown, and never a reason to pre-authorize.
    #[serde(rename = "access_beyond")]
    pub beyond: Vec<Beyond>,
}

impl Reach {
    pub const GRANTS: &str = "can grant access";
    pub const READS_SECRETS: &str = "can read secrets";

    /// Records a grant that the level leaves out. Call it once the level and its flags are set.
    pub fn add_beyond(&mut self, more: Beyond) {
        let more = Beyond { limit: plain(&more.limit), ..more };
        let is_higher = match more.access {
            Access::Unknown => self.access < Access::Admin,
            access => access > self.access,
        };
        let adds_secrets = more.can_read_secrets && !self.can_read_secrets;
        if !(is_higher || adds_secrets) || self.beyond.contains(&more) {
            return;
        }
        // A login that can do something somewhere does not have "no access".
        if self.access == Access::None {
            (self.access, self.certainty) = (Access::Unknown, None);
        }
        // Nobody confirmed that this login only reads.
        if is_higher && self.access <= Access::Read && self.certainty == Some(Certainty::Confirmed)
        {
            self.certainty = Some(Certainty::Inferred);
        }
        self.beyond.push(more);
    }

    /// The Access field: `admin (confirmed), can grant access`, or, with grants beyond the level,
    /// `read (inferred); write, in resource group app; can read secrets there`.
    pub fn describe(&self) -> String {
        // A doubled semicolon is part of a name, and does not end its clause.
        let clauses = self.clauses().into_iter().map(|clause| clause.replace(';', ";;"));
        clauses.collect::<Vec<_>>().join("; ")
    }

    /// The level with its flags, then each grant beyond it.
    pub fn clauses(&self) -> Vec<String> {
        let mut level = self.access.word().to_owned();
        if let Some(certainty) = self.certainty {
            level += &format!(" ({})", certainty.word());
        }
        if self.can_grant_access {
            level += &format!(", {}", Self::GRANTS);
        }
        if self.can_read_secrets {
            level += &format!(", {}", Self::READS_SECRETS);
        }
        let mut clauses = vec![level];
        for more in &self.beyond {
            clauses.push(more.describe());
            if more.can_read_secrets {
                clauses.push(Beyond::READS_SECRETS.to_owned());
            }
        }
        clauses
    }
}
