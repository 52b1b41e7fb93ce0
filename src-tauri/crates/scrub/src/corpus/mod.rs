//! Measures the scrubber on made-up cases. `docs/scrubber.md` has the format and the figures.

mod generate;

use std::ops::Range;

use generate::expand;

use super::{Handling, Scrubber};

/// How often each case is filled with new random parts.
const DRAWS: u64 = 10;

#[derive(Default)]
struct Tally {
    secrets: usize,
    ordinary: usize,
    refused_secrets: usize,
    missed: Vec<String>,
    refused: usize,
    /// Refused or redacted.
    touched: Vec<String>,
}

fn cases(file: &str) -> impl Iterator<Item = String> {
    let lines = file.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("%%"));
    lines.zip(0..).flat_map(|(case, index)| {
        (0..DRAWS)
            .map(move |draw| expand(case, &mut fastrand::Rng::with_seed(index * DRAWS + draw)))
    })
}

fn unmarked(case: &str) -> (String, Range<usize>) {
    let (before, rest) = case.split_once('⟦').expect("a secret is marked");
    let (secret, after) = rest.split_once('⟧').expect("the mark is closed");
    ([before, secret, after].concat(), before.len()..before.len() + secret.len())
}

fn measure(secrets: &str, ordinary: &str) -> Tally {
    let (scrubber, mut tally) = (Scrubber::default(), Tally::default());
    for case in cases(secrets) {
        let (text, secret) = unmarked(&case);
        let findings = scrubber.findings(&text);
        let is_refused = findings.iter().any(|it| {
            it.action == Handling::Refuse && it.start < secret.end && secret.start < it.end
        });
        let is_covered = findings.iter().any(|it| it.start <= secret.start && secret.end <= it.end);
        if let Ok(redacted) = scrubber.scrub(&text) {
            assert_eq!(scrubber.findings(redacted.as_str()), [], "{text}");
        }
        tally.secrets += 1;
        tally.refused_secrets += usize::from(is_refused);
        if !is_refused && !is_covered {
            tally.missed.push(case);
        }
    }
    for case in cases(ordinary) {
        let findings = scrubber.findings(&case);
        let is_refused = findings.iter().any(|it| it.action == Handling::Refuse);
        tally.ordinary += 1;
        tally.refused += usize::from(is_refused);
        if !findings.is_empty() {
            tally.touched.push(case);
        }
    }
    tally
}

/// 2740 as "2,740".
fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{thousands},{:03}", count % 1000),
    }
}

/// The part's row in the manual must give the counts that are measured here.
fn check(part: &str, secrets: &str, ordinary: &str) {
    let tally = measure(secrets, ordinary);
    let counts = [
        tally.secrets,
        tally.secrets - tally.missed.len(),
        tally.refused_secrets,
        tally.ordinary,
        tally.refused,
        tally.touched.len(),
    ];
    let measured = format!("| {} |", counts.map(grouped).join(" | "));
    println!("{part}: {measured}");
    let manual = include_str!("../../../../../docs/scrubber.md");
    let row = manual.lines().find(|line| line.starts_with(&format!("| `{part}` |")));
    // Whoever changes a rule must not see the held-out cases.
    let cases = match part {
        "blind" => String::new(),
        _ => format!("missed: {:#?}\ntouched: {:#?}", tally.missed, tally.touched),
    };
    assert!(row.is_some_and(|row| row.ends_with(&measured)), "{measured} is not {row:?}\n{cases}");
}

macro_rules! check {
    ($part:literal) => {
        check(
            $part,
            include_str!(concat!($part, "/secrets.txt")),
            include_str!(concat!($part, "/ordinary.txt")),
        )
    };
}

#[test]
fn basics() {
    check!("basics");
}

#[test]
fn lookalikes() {
    check!("lookalikes");
}

#[test]
fn marlow_notes() {
    check!("marlow-notes");
}

#[test]
fn lark_notes() {
    check!("lark-notes");
}

/// Held out: no rule is written with these cases in sight.
#[test]
fn blind() {
    check!("blind");
}
