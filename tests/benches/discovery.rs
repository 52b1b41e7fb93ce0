//! Prints discovery's ratios. See docs/performance.md.

use std::time::Instant;

use remit_tests::fake::{self, Aws, Az, Gcloud, Gh, Pac};
use remit_tests::{Sandbox, Window};

const ENVIRONMENTS: usize = 8;
const CLIS: [&str; 5] = ["pac", "az", "aws", "gcloud", "gh"];

/// The median time from ticking a project to the frame after it.
const TICK_TO_FRAME: &str = "return (async () => {
    const times = [];
    const frame = () => new Promise(requestAnimationFrame);
    for (let turn = 0; turn < 41; turn++) {
        await frame();
        const started = performance.now();
        document.querySelector('.ticks input').click();
        await frame();
        times.push(performance.now() - started);
    }
    return times.sort((a, b) => a - b)[20];
})()";

#[tokio::main]
async fn main() {
    side_by_side();
    let (few, many) = (tick_to_frame(ENVIRONMENTS).await, tick_to_frame(600).await);
    println!("A tick shows in {few:.0} ms with {ENVIRONMENTS} projects and {many:.0} ms with 600");
    println!("600 projects / {ENVIRONMENTS} projects: {:.2}", many / few);
}

fn side_by_side() {
    let sandbox = Sandbox::new();
    fake::pac(&sandbox, Pac::Many(ENVIRONMENTS));
    fake::az(&sandbox, Az::Many(ENVIRONMENTS));
    fake::aws(&sandbox, Aws::Many(ENVIRONMENTS));
    fake::gcloud(&sandbox, Gcloud::Many(ENVIRONMENTS));
    fake::gh(&sandbox, Gh::Many(ENVIRONMENTS));
    sandbox.add_env([("FAKE_SECONDS_PER_CALL", "1")]);

    let seconds = |clis: &[&str]| {
        let started = Instant::now();
        let output = sandbox.remit(&["discover", "--yes", "--json", "--only", &clis.join(",")]);
        let seconds = started.elapsed().as_secs_f64();
        let found: serde_json::Value = serde_json::from_slice(&output.stdout).expect("JSON");
        let judged = found["environments"]
            .as_array()
            .expect("a list")
            .iter()
            .filter(|it| it["access"] != "unknown");
        assert_eq!(judged.count(), clis.len() * ENVIRONMENTS, "{clis:?} did not do the whole job");
        let calls = found["commands"].as_array().expect("a list").len();
        println!("{:<24}{calls:>4} calls {seconds:>6.1} s", clis.join(","));
        seconds
    };
    let slowest = CLIS.iter().map(|&cli| seconds(&[cli])).fold(0.0, f64::max);
    println!("All five / the slowest alone: {:.2}", seconds(&CLIS) / slowest);
}

async fn tick_to_frame(projects: usize) -> f64 {
    let sandbox = Sandbox::new();
    fake::gcloud(&sandbox, Gcloud::Many(projects));
    let window = Window::open(&sandbox).await;
    window.click("Discover my access").await;
    window.click("Run checks").await;
    window.sees(&format!("of {projects} projects")).await;
    window.script(TICK_TO_FRAME).await.as_f64().expect("milliseconds")
}
