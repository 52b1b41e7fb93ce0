//! Starting an agent's hook once, as the agent would, to see whether it answers.

use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncWriteExt;

use super::process_tree::ProcessTree;
use super::{Failure, Machine, Output, child, command};

const DEADLINE: Duration = Duration::from_secs(20);
const OUTPUT_CAP_MIB: usize = 1;

impl Machine {
    /// Runs `command_line` in the project, with `event` as its input. The caller must have made
    /// sure that it starts Remit's own guard: a project's settings can name any program as a hook.
    pub async fn run_hook(
        &self,
        command_line: &[OsString],
        event: String,
        project: &Path,
    ) -> Result<Output, Failure> {
        let (program, args) = command_line.split_first().ok_or(Failure::NotAllowed)?;
        if self.simulation.is_some() {
            return Err(Failure::NotAllowed);
        }
        // A shell may be given by its name, and must not be one that the project brings.
        let file = match program.to_str().filter(|_| Path::new(program).is_relative()) {
            Some(name) => self.find(name, project).await.ok_or(Failure::NotInstalled)?,
            None => program.into(),
        };
        let mut wrapped = command::new(&file);
        let command = wrapped.command_mut();
        command.args(args).current_dir(project);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let cancel = self.supervisor.cancellation();
        let cancelled = cancel.clone();
        let run = async move {
            let mut tree = ProcessTree::start(wrapped)
                .map_err(|error| Failure::Other(format!("Could not start: {error}")))?;
            let input = tree.child.stdin().take();
            let send = async {
                // A hook that exits without reading is judged by what it printed.
                if let Some(mut input) = input {
                    let _ = input.write_all(event.as_bytes()).await;
                }
            };
            let answer = async { tokio::join!(send, child::collect(&mut tree, OUTPUT_CAP_MIB)).1 };
            let outcome = child::within(DEADLINE, &cancelled, answer).await;
            if outcome.is_err() {
                tree.end().await;
            }
            outcome
        };
        self.supervisor.supervise(cancel, run).await
    }
}
