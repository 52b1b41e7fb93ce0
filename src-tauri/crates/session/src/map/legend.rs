//! The map's words, the same in the window and in an export.

use serde::Serialize;
use strum::IntoEnumIterator;
use ts_rs::TS;

use super::Mark;
use crate::draft::Area;

#[derive(Serialize, TS)]
#[ts(export)]
pub struct Legend {
    /// Each with its title and its meaning.
    pub areas: Vec<(Area, &'static str, &'static str)>,
    pub marks: Vec<(Mark, &'static str, &'static str)>,
    pub unproven: &'static str,
    /// For a role with no certainty.
    pub unverified: &'static str,
}

impl Mark {
    pub fn word(self) -> &'static str {
        match self {
            Self::Yes => "Yes",
            Self::Some => "Some",
            Self::Ask => "Ask",
            Self::NotHeld => "n/a",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Yes => "Pre-authorized: the agent goes ahead without asking.",
            Self::Some => "Part of this is pre-authorized. It must ask about the rest.",
            Self::Ask => {
                "The login can, but the agent must ask each time. Forbidden means “must ask”."
            }
            Self::NotHeld => {
                "None of the roles that Remit read gives this. The agent must ask anyway."
            }
        }
    }
}

pub fn legend() -> Legend {
    Legend {
        areas: Area::iter().map(|area| (area, area.into(), area.meaning())).collect(),
        marks: Mark::iter().map(|mark| (mark, mark.word(), mark.meaning())).collect(),
        unproven: "Dashed: the login may be able to do this, or only in a part. It is not proven.",
        unverified: "as recorded, not verified",
    }
}
