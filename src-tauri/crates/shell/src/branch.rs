//! Where a call stands among a script's brackets, which tells what has surely run before it.

use std::sync::Arc;

/// When the commands in a bracket run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    /// At most once, and where they stand.
    #[default]
    Once,
    Loop,
    /// At any time after they are defined, as a function's do.
    Later,
}

/// Commands that run in order, if they run at all.
#[derive(Debug, Default)]
pub struct Branch {
    /// The loosest of its own and of those around it.
    pub timing: Timing,
    parent: Option<Arc<Branch>>,
}

impl Branch {
    pub(crate) fn inside(parent: Option<Arc<Self>>, timing: Timing) -> Arc<Self> {
        let timing = parent.as_ref().map_or(timing, |parent| parent.timing.max(timing));
        Arc::new(Self { timing, parent })
    }

    /// Whether `other` is this branch or lies inside it.
    pub fn holds(&self, other: &Self) -> bool {
        std::iter::successors(Some(other), |it| it.parent.as_deref())
            .any(|it| std::ptr::eq(it, self))
    }
}
