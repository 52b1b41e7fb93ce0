use std::collections::BTreeSet;

/// The CLIs that the user agreed to run, and any extras that have a tick of their own.
/// No runner can be made without one that covers its CLI.
#[derive(Debug, Clone, Default)]
pub struct Consent(BTreeSet<String>);

impl Consent {
    /// Call this only with the user's agreement in hand.
    pub fn given_for<S: Into<String>>(clis: impl IntoIterator<Item = S>) -> Self {
        Self(clis.into_iter().map(Into::into).collect())
    }

    pub fn covers(&self, cli: &str) -> bool {
        self.0.contains(cli)
    }
}
