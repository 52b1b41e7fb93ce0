//! What must hold for any input to Remit's parsers. Each check panics where it does not.

mod claims;
mod context;
mod growth;
mod guard;
mod pac;
mod scrubber;
mod seeds;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use fastrand::Rng;

pub struct Target {
    name: &'static str,
    seeds: fn() -> Vec<String>,
    /// Makes its choices, such as which edit to try, with the generator.
    check: fn(&str, &mut Rng),
    /// The product's own work on a text, to be timed.
    work: fn(&str),
}

static TARGETS: [Target; 5] =
    [context::TARGET, pac::TARGET, claims::TARGET, scrubber::TARGET, guard::TARGET];

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    pub fn write_seeds(&self, folder: &Path) {
        for (index, seed) in (self.seeds)().iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{index}")), seed).expect("a writable folder");
        }
    }

    pub fn run(&self, input: &[u8]) {
        let text = String::from_utf8_lossy(input);
        let mut rng = choices_for(&text);
        (self.check)(&text, &mut rng);
        growth::check_now_and_then(&text, &mut rng, self.work);
    }
}

/// The same for the same text, so that a failing input fails again.
fn choices_for(text: &str) -> Rng {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    Rng::with_seed(hasher.finish())
}

/// The text with Unix line endings, and with those of Windows.
fn with_either_ending(text: &str) -> [String; 2] {
    let unix = text.replace('\r', "");
    let windows = unix.replace('\n', "\r\n");
    [unix, windows]
}

#[track_caller]
fn assert_one_visible_line(text: &str) {
    assert_eq!(remit_model::plain(text), text, "not one visible line");
}

#[test]
fn every_target_has_seeds_and_a_sample_of_them_passes() {
    for target in &TARGETS {
        let seeds = (target.seeds)();
        assert!(seeds.len() > 5, "{}", target.name);
        for seed in seeds.iter().step_by(seeds.len().div_ceil(40)) {
            (target.check)(seed, &mut choices_for(seed));
        }
    }
}
