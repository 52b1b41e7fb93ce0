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
    /// What stands above a list of logins with too much access.
    pub narrower_login: &'static str,
}

impl Mark {
    pub fn word(self) -> &'static str {
        match self {
            Self::Yes => "Go ahead",
            Self::Some => "Some",
            Self::Ask => "Ask",
            Self::Never => "Never",
            Self::NotHeld => "No access",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Yes => {
                "The agent may do this without asking. It may still prompt for a script, or a command that is not plain."
            }
            Self::Some => "Only some of these actions are Go ahead.",
            Self::Ask => "The agent must ask each time.",
            Self::Never => "The agent is refused, even if it asks.",
            Self::NotHeld => {
                "No role that Remit read lets the login do this. If the agent tries, it is Ask."
            }
        }
    }
}

pub fn legend() -> Legend {
    Legend {
        areas: Area::iter().map(|area| (area, area.into(), area.meaning())).collect(),
        marks: Mark::iter().map(|mark| (mark, mark.word(), mark.meaning())).collect(),
        unproven: "Dashed: Remit could not confirm that the login has this access everywhere in the environment.",
        partly_never: (
            "+ Never",
            "Some of these actions are Never. The line under the row says which.",
        ),
        unverified: "as recorded, not verified",
        narrower_login: "A narrower login is the only protection that also covers what the guard \
            cannot see, such as the inside of a program. It must be the only login that the agent \
            can reach, and a person then has to do whatever is Ask.",
    }
}
