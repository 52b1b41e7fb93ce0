//! The computer's clock.

/// The local date, for "Last reviewed" and staleness.
pub fn today() -> jiff::civil::Date {
    jiff::ZonedDateTime::now().date()
}
