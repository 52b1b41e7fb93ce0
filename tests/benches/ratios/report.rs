//! The table of results, printed as Markdown while they arrive.

use std::process::ExitCode;

pub struct Report {
    misses: usize,
}

impl Report {
    pub fn start() -> Self {
        println!("| Measure | Ratio | At most | From |\n|---|---|---|---|");
        Self { misses: 0 }
    }

    pub fn ratio(&mut self, what: &str, [over, under]: [f64; 2], unit: &str, most: Option<f64>) {
        self.row(what, over / under, most, &format!("{over:.1} / {under:.1} {unit}"));
    }

    pub fn row(&mut self, what: &str, ratio: f64, most: Option<f64>, from: &str) {
        let is_miss = most.is_some_and(|most| ratio > most);
        self.misses += usize::from(is_miss);
        let (most, miss) =
            (most.map(|it| it.to_string()), if is_miss { " **missed**" } else { "" });
        println!("| {what} | {ratio:.2}{miss} | {} | {from} |", most.unwrap_or_default());
    }

    pub fn finish(self) -> ExitCode {
        println!("\nTargets missed: {}", self.misses);
        ExitCode::from(u8::from(self.misses > 0))
    }
}
