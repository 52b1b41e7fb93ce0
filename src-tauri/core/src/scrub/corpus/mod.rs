//! Measures the scrubber on made-up cases. `docs/scrubber.md` has the format and the figures.

mod generate;

use std::ops::Range;

use super::{Scrubber, Verdict};
use generate::expand;

/// How often each case is filled with new random parts.
const DRAWS: u64 = 10;

#[derive(Default)]
struct Tally {
    secrets: usize,
    ordinary: usize,
    refused_secrets: usize,
    missed: Vec<String>,
    refused: Vec<String>,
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
            it.action == Verdict::Refuse && it.start < secret.end && secret.start < it.end
        });
        let is_covered = findings.iter().any(|it| it.start <= secret.start && secret.end <= it.end);
        if let Ok(redacted) = scrubber.scrub(&text) {
            assert_eq!(scrubber.findings(redacted.as_str()), [], "{text}");
        }
        tally.secrets += 1;
        tally.refused_secrets += usize::from(is_refused);
        tally.missed.extend((!is_refused && !is_covered).then_some(case));
    }
    for case in cases(ordinary) {
        let findings = scrubber.findings(&case);
        let is_refused = findings.iter().any(|it| it.action == Verdict::Refuse);
        tally.ordinary += 1;
        tally.refused.extend(is_refused.then(|| case.clone()));
        tally.touched.extend((!findings.is_empty()).then_some(case));
    }
    tally
}

/// The totals show with `--nocapture`.
fn check(part: &str, secrets: &str, ordinary: &str) {
    let tally = measure(secrets, ordinary);
    let share = |count: usize, of: usize| {
        format!("{count} of {of} ({:.1}%)", 100.0 * count as f64 / of as f64)
    };
    println!(
        "{part}: secrets kept out whole {}, by refusal {}; ordinary refused {}, touched {}",
        share(tally.secrets - tally.missed.len(), tally.secrets),
        share(tally.refused_secrets, tally.secrets),
        share(tally.refused.len(), tally.ordinary),
        share(tally.touched.len(), tally.ordinary),
    );
    assert!(tally.missed.len() * 50 <= tally.secrets, "missed: {:#?}", tally.missed);
    assert!(tally.refused.is_empty(), "refused: {:#?}", tally.refused);
    assert!(tally.touched.len() * 50 <= tally.ordinary, "touched: {:#?}", tally.touched);
}

#[test]
fn own() {
    check("own", include_str!("own/secrets.txt"), include_str!("own/ordinary.txt"));
}

#[test]
fn second() {
    check("second", include_str!("second/secrets.txt"), include_str!("second/ordinary.txt"));
}

#[test]
fn third() {
    check("third", include_str!("third/secrets.txt"), include_str!("third/ordinary.txt"));
}

/// Held out: no rule was changed after seeing its result.
#[test]
fn blind() {
    check("blind", include_str!("blind/secrets.txt"), include_str!("blind/ordinary.txt"));
}
