//! Ctrl-C, and the system's other requests to stop.

use remit_model::{Error, ErrorKind, Result};
use remit_process::Machine;

/// Gives up on `work` at such a request, so that `main` can end the children before it exits.
pub(crate) async fn unless_stopped<T>(work: impl Future<Output = T>) -> Result<T> {
    let stop = Machine::stop_requested().map_err(|it| Error::new(ErrorKind::Io, it.to_string()))?;
    tokio::select! {
        outcome = work => Ok(outcome),
        () = stop => Err(Error::new(ErrorKind::Io, "Stopped.")),
    }
}
