//! The review date, in the forms that people type.

use itertools::Itertools;
use jiff::civil::Date;
use regex::regex;

const ORDERS: &[&str] =
    &["%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];

/// Where the first thing that looks like a date stands.
pub(crate) fn find(text: &str) -> Option<std::ops::Range<usize>> {
    regex!(r"(?-u)\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?(?:\.|st|nd|rd|th)?[ -][A-Za-z]+[.,]?[ -]\d{4}|[A-Za-z]+\.? \d\d?(?:st|nd|rd|th)?,? \d{4}").find(text).map(|found| found.range())
}

/// The first date in the text, or a sentence on why there is none.
pub(crate) fn parse(text: &str) -> Result<Date, String> {
    // The form that Remit writes needs no pattern, which would be compiled for every verdict.
    if let Ok(date) = Date::strptime("%Y-%m-%d", text)
        && date.year() > 1900
    {
        return Ok(date);
    }
    let typed = find(text).map_or("", |at| &text[at]);
    let written = regex!(r"([0-9])(?:st|nd|rd|th)").replace_all(typed, "$1");
    let spaced =
        written.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).join(" ");
    let readings = ORDERS.iter().filter_map(|order| Date::strptime(order, &spaced).ok());
    match readings.filter(|date| date.year() > 1900).dedup().collect_vec()[..] {
        [date] => Ok(date),
        [] => Err(format!("“{text}” is not a date. Write it as YYYY-MM-DD.")),
        _ => Err(format!(
            "“{written}” is ambiguous: the day and the month could be either way round. Write it as YYYY-MM-DD."
        )),
    }
}
