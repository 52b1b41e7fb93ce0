//! Keeping track of every running child, so that quitting can end them all.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::child::{self, ChildSpec};
use super::{Failure, Output};

#[derive(Clone, Default)]
pub(super) struct Supervisor {
    children: TaskTracker,
    quitting: CancellationToken,
}

impl Supervisor {
    /// Cancelled by its holder, or by quitting.
    pub(super) fn cancellation(&self) -> CancellationToken {
        self.quitting.child_token()
    }

    pub(super) async fn run(
        &self,
        spec: ChildSpec,
        cancel: CancellationToken,
    ) -> Result<Output, Failure> {
        self.supervise(cancel.clone(), child::run(spec, cancel)).await
    }

    /// In a task of its own, so that the child is ended properly even if the caller goes away.
    pub(super) async fn supervise<T: Send + 'static>(
        &self,
        cancel: CancellationToken,
        child: impl Future<Output = Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        let _end_if_dropped = cancel.drop_guard();
        self.children.spawn(child).await.unwrap_or(Err(Failure::Cancelled))
    }

    pub(super) async fn shut_down(&self) {
        self.quitting.cancel();
        self.children.close();
        self.children.wait().await;
    }
}
