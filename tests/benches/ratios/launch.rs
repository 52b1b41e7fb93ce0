//! Remit's start, memory and size, against an empty Tauri window.

use std::fs;

use remit_tests::window::{Launch, Stopwatch};
use remit_tests::{Sandbox, built};

use crate::measure::median;
use crate::report::Report;

const TURNS: usize = 15;

pub fn run(report: &mut Report) {
    let (stopwatch, sandbox) = (Stopwatch::default(), Sandbox::new());
    // Remit sets this itself. Without it, the floor would be slower and larger.
    sandbox.add_env([("WEBKIT_DISABLE_DMABUF_RENDERER", "1")]);
    let programs = [built("remit-app"), built("examples/empty_window")];
    let turn = || programs.each_ref().map(|program| stopwatch.launch(program, &sandbox));
    // Fills the disk and font caches.
    turn();
    let turns: Vec<[Launch; 2]> = std::iter::repeat_with(turn).take(TURNS).collect();
    let medians = |figure: fn(&Launch) -> f64| {
        [0, 1].map(|program| median(turns.iter().map(|turn| figure(&turn[program])).collect()))
    };
    report.ratio("Launch / an empty window's", medians(|it| it.milliseconds), "ms", Some(1.25));
    report.ratio("Memory / an empty window's", medians(|it| it.mib), "MiB", Some(1.25));

    let megabytes =
        fs::metadata(remit_tests::installer("deb")).expect("the deb").len() as f64 / 1e6;
    report.ratio("The deb / 10 MB", [megabytes, 10.0], "MB", Some(1.0));
}
