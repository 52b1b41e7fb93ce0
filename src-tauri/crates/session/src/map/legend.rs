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
    /// What stands under a mark whose column is partly refused, and its meaning.
    pub partly_never: (&'static str, &'static str),
    /// For a role with no certainty.
    pub unverified: &'static str,
}

impl Mark {
    pub fn word(self) -> &'static str {
        match self {
            Self::Yes => "Go ahead",
            Self::Some => "Some",
            Self::Ask => "Ask",
            Self::Never => "Never",
            Self::NotHeld => "n/a",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Yes => "The agent may do this without asking.",
            Self::Some => "The agent may do only a part of this without asking.",
            Self::Ask => "The login can, but the agent must ask each time.",
            Self::Never => "The agent may not do this, and may not ask to.",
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
        partly_never: ("+ Never", "A part of this is Never. The line under the row says which."),
        unverified: "as recorded, not verified",
    }
}
