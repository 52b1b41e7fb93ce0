//! Answers each command from its CLI's transcript, `probes/<cli>/sample/transcript.txt`.
//!
//! In a transcript, a line that starts with `$ ` is a command, where `*` stands for any text. The
//! lines up to the next command are what it prints. A command that takes a query file is followed
//! by ` # ` and its purpose, because its arguments do not say what it asks.

use std::path::PathBuf;
use std::time::Duration;

use async_trait::async_trait;
use remit_process::{Output, Program, Shape, Simulation};
use wildmatch::WildMatch;

use super::tokens;
use crate::probes::PROBES;

/// Long enough to see progress.
const PAUSE: Duration = Duration::from_millis(120);

pub(super) struct Replay {
    pub home: PathBuf,
}

#[async_trait]
impl Simulation for Replay {
    fn home(&self) -> PathBuf {
        self.home.clone()
    }

    async fn respond(&self, program: &Program, shape: &Shape, args: &[String]) -> Output {
        tokio::time::sleep(PAUSE).await;
        let purpose = shape.file.map(|_| format!(" # {}", shape.purpose)).unwrap_or_default();
        let command = format!("{} {}{purpose}", program.name, args.join(" "));
        let Some((_, printed)) = exchanges().find(|(it, _)| WildMatch::new(it).matches(&command))
        else {
            let stderr = "The sample has no answer to this command.".to_owned();
            return Output { exit: Some(1), stdout: String::new(), stderr };
        };
        Output { exit: Some(0), stdout: tokens::fill_in(printed), stderr: String::new() }
    }
}

/// Each command, and what it prints.
pub(super) fn exchanges() -> impl Iterator<Item = (&'static str, &'static str)> {
    let blocks = PROBES.iter().flat_map(|probe| probe.sample.transcript.split("\n$ ").skip(1));
    let parted = blocks.filter_map(|block| block.split_once('\n'));
    parted.map(|(command, printed)| (command.trim_end(), printed))
}
