use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Stage {
    Dev,
    Test,
    Prod,
    #[default]
    Unclassified,
}

impl Stage {
    /// Unclassified might be production, so it is treated as if it were.
    pub fn is_guarded(self) -> bool {
        matches!(self, Self::Prod | Self::Unclassified)
    }

    /// As the file spells it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Dev => "DEV",
            Self::Test => "TEST",
            Self::Prod => "PROD",
            Self::Unclassified => "unclassified",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Classification {
    pub stage: Stage,
    #[serde(rename = "stage_reason")]
    pub reason: String,
    /// The user should look. Until they do, a dev or test stage is drafted with reads only.
    #[serde(rename = "check_stage")]
    pub check: bool,
}

impl Classification {
    /// For where nobody can be asked to check: a doubtful dev or test is no stage at all.
    pub fn settled(&self) -> Stage {
        if self.check && !self.stage.is_guarded() { Stage::Unclassified } else { self.stage }
    }
}

/// Something a probe saw that bears on an environment's stage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sign {
    /// A name, alias or host. `what` says which, as in "The name".
    Name {
        what: &'static str,
        text: String,
    },
    /// The name of a management group or folder that holds the environment. Only a sign of
    /// production counts.
    Above {
        what: &'static str,
        text: String,
    },
    /// A name that exists only on this computer, and so proves little.
    ProfileName(String),
    Tag {
        key: String,
        value: String,
    },
    /// The platform's own type of environment, and the stage that it means.
    Type {
        name: String,
        stage: Stage,
    },
    /// Only a sign of production counts here, for the reason given.
    ProdOrNothing(&'static str),
    /// Something that could have said "production" was unreadable.
    Unread(&'static str),
}

impl Sign {
    pub fn name(text: impl Into<String>) -> Self {
        Self::Name { what: "The name", text: text.into() }
    }
}
