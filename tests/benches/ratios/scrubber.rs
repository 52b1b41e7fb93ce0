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
    let what = "Scrubbing a 256 KiB context file / a frame";
    report.ratio(what, [texts[0].ms, FRAME_MS], "ms", Some(1.0));
    let worst = texts.iter().max_by(|a, b| a.growth.total_cmp(&b.growth));
    let Timed { text, growth, .. } = worst.expect("a text");
    let from = format!("The worst of {} texts: {text}", texts.len());
    report.row("Scrubbing ten times the text / once", *growth, Some(12.0), &from);
}
