//! Follows a switch within one command: after `terraform workspace select lab`, the workspace on
//! disk no longer says where `terraform apply` lands.
//!
//! In a loop, a later switch counts too. So there a switch sets `changes_default` instead.

use remit_shell::UNKNOWN;

use super::ToolCall;
use super::target::UnknownTarget;

/// Each may cost a few file reads, for every later call.
const MOST_EARLIER_CALLS: usize = 50;

impl ToolCall<'_> {
    /// The earlier calls of `programs`, unless they are too many.
    pub(super) fn few_earlier_calls(&self, programs: &str) -> Result<Vec<Self>, UnknownTarget> {
        let calls = self.earlier_calls(programs);
        if calls.len() > MOST_EARLIER_CALLS {
            return Err(UnknownTarget("the same command calls it too often to follow"));
        }
        Ok(calls.into_iter().map(|(_, call)| call).collect())
    }

    /// The name that earlier calls of `programs` switch to, if any does. `switches_to` reads one
    /// of them. A switch that may be skipped counts only if it changes nothing.
    pub(super) fn selected(
        &self,
        programs: &str,
        switches_to: impl Fn(&ToolCall) -> Option<String>,
    ) -> Result<Option<String>, UnknownTarget> {
        let mut selected = Ok(None);
        for earlier in self.few_earlier_calls(programs)? {
            let Some(name) = switches_to(&earlier) else { continue };
            let is_same = selected.as_ref().is_ok_and(|it: &Option<_>| it.as_ref() == Some(&name));
            selected = if !name.contains(UNKNOWN) && (is_same || self.surely_follows(&earlier)) {
                Ok(Some(name))
            } else {
                Err(UnknownTarget("the same command changes the default"))
            };
        }
        selected
    }
}
