//! The two scales on which the rules speak.

/// How closely a value is tied to its label, from the closest to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    /// In a program's syntax: `NAME=value`, JSON, XML, a flag.
    Assigned,
    /// After a colon or in a cell, where a remark may stand too.
    Field,
    /// "The password for the database is …"
    Said,
    /// The very next word.
    Adjacent,
    /// Later in the line, after a word that introduces a value.
    Introduced,
    /// Anywhere else among the next few words.
    Near,
}

pub(super) enum Suspicion {
    /// To be refused.
    Secret,
    /// To be redacted.
    Doubtful,
    Harmless,
}

impl Suspicion {
    /// The stronger of the two that holds.
    pub(super) fn of(is_secret: bool, is_doubtful: bool) -> Self {
        if is_secret { Self::Secret } else { Self::doubtful_if(is_doubtful) }
    }

    pub(super) fn doubtful_if(is_doubtful: bool) -> Self {
        if is_doubtful { Self::Doubtful } else { Self::Harmless }
    }
}
