use jiff::civil::Date;

use crate::Entry;

/// What the context file holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Engagement {
    pub name: Option<String>,
    pub last_reviewed: Option<Date>,
    pub owner: Option<String>,
    pub entries: Vec<Entry>,
}

impl Engagement {
    const FRESH_FOR_DAYS: i32 = 90;

    pub fn age_in_days(&self, today: Date) -> Option<i32> {
        self.last_reviewed.map(|reviewed| (today - reviewed).get_days())
    }

    pub fn fresh_until(&self) -> Option<Date> {
        Some(self.last_reviewed?.saturating_add(jiff::Span::new().days(Self::FRESH_FOR_DAYS)))
    }

    pub fn is_stale(&self, today: Date) -> bool {
        // A mistyped year must not keep a file fresh. Tomorrow can be today in another time zone.
        self.age_in_days(today).is_none_or(|age| !(-1..=Self::FRESH_FOR_DAYS).contains(&age))
    }
}

/// `5 March 2026`
pub fn in_words(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}
