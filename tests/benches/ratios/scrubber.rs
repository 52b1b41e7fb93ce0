//! The scrubber's times, which `src-tauri/examples/time_scrubber.rs` takes.

use std::process::Command;

use remit_tests::built;
use serde::Deserialize;

use crate::report::Report;

const FRAME_MS: f64 = 16.0;

#[derive(Deserialize)]
struct Timed {
    text: String,
    ms: f64,
    growth: f64,
}

pub fn run(report: &mut Report) {
    let output = Command::new(built("examples/time_scrubber")).output().expect("start it");
    let texts: Vec<Timed> = serde_json::from_slice(&output.stdout).expect("JSON");
    let worst = |figure: fn(&Timed) -> f64| {
        texts.iter().max_by(|a, b| figure(a).total_cmp(&figure(b))).expect("a text")
    };
    let slowest = worst(|it| it.ms);
    let slowest_name = format!("256 KiB of the worst text ({})", slowest.text);
    for (what, Timed { ms, .. }) in
        [("a 256 KiB context file", &texts[0]), (&slowest_name, slowest)]
    {
        report.ratio(&format!("Scrubbing {what} / a frame"), [*ms, FRAME_MS], "ms", Some(1.0));
    }
    let Timed { text, growth, .. } = worst(|it| it.growth);
    let from = format!("The worst of {} texts: {text}", texts.len());
    report.row("Scrubbing ten times the text / once", *growth, Some(12.0), &from);
}
