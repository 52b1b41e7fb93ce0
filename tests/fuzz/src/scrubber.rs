//! The scrubber, with one client's name listed.

#[path = "../../../src-tauri/crates/scrub/src/corpus/generate.rs"]
mod generate;

use std::sync::LazyLock;

use fastrand::Rng;
use remit_scrub::{ClientName, Finding, Handling, Scrubber};
use serde_json::json;

use crate::{Target, seeds, with_either_ending};

pub(crate) const TARGET: Target =
    Target { name: "scrubber", seeds, check, work: |text| drop(SCRUBBER.findings(text)) };

static SCRUBBER: LazyLock<Scrubber> = LazyLock::new(|| {
    let mut scrubber = Scrubber::default();
    scrubber.ask_about(Vec::from_iter(ClientName::new("Südhafen AG")));
    scrubber
});

/// The blind part of the corpus stays held out.
fn seeds() -> Vec<String> {
    let parts = ["basics", "marlow-notes", "lark-notes"]
        .map(|it| seeds::rows(&format!("scrub/src/corpus/{it}")));
    let mut rng = Rng::with_seed(1);
    let filled = |case: &String| generate::expand(case, &mut rng).replace(['⟦', '⟧'], "");
    parts.iter().flatten().map(filled).chain(seeds::files("context-file/fixtures", ".md")).collect()
}

fn check(text: &str, rng: &mut Rng) {
    let findings = SCRUBBER.findings(text);
    check_places(text, &findings);
    match SCRUBBER.scrub(text) {
        Ok(scrubbed) => {
            assert!(findings.iter().all(|found| found.action == Handling::Redact));
            assert_eq!(SCRUBBER.findings(scrubbed.as_str()), [], "scrubbed text has findings");
        }
        Err(error) => assert!(!findings.is_empty(), "{error}"),
    }
    match rng.u8(..3) {
        0 => check_a_planted_token(text, rng),
        1 => check_line_endings(text),
        _ => assert_eq!(
            SCRUBBER.mask_json_text(&[text]),
            format!("{:#}", json!([SCRUBBER.mask(text)]))
        ),
    }
}

fn check_places(text: &str, findings: &[Finding]) {
    let mut covered = 0;
    for found in findings {
        assert!(covered <= found.start && found.start < found.end, "{findings:?}");
        assert!(text.get(found.start..found.end).is_some(), "{found:?} cuts a character");
        assert_eq!(found.line, 1 + text[..found.start].matches('\n').count());
        covered = found.end;
    }
}

/// No text around a token hides it.
fn check_a_planted_token(text: &str, rng: &mut Rng) {
    let token = generate::expand(["ghp_‹alnum 36›", "‹jwt›"][rng.usize(..2)], rng);
    let at = text.floor_char_boundary(rng.usize(..=text.len()));
    let findings = SCRUBBER.findings(&format!("{} {token} {}", &text[..at], &text[at..]));
    let covers = |found: &Finding| found.start <= at + 1 && at + token.len() < found.end;
    let is_refused = findings.iter().any(|found| covers(found) && found.action == Handling::Refuse);
    assert!(is_refused, "{token} at byte {at} gives {findings:?}");
}

fn check_line_endings(text: &str) {
    let [unix, windows] = with_either_ending(text).map(|text| {
        Vec::from_iter(SCRUBBER.findings(&text).iter().map(|found| (found.line, found.kind)))
    });
    assert_eq!(unix, windows, "line endings matter");
}
