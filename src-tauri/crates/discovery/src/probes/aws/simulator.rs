//! IAM's policy simulator, whose decisions are checked against the policies' text where it was read.

use std::collections::HashMap;

use remit_process::Failure;
use serde::Deserialize;

use super::abilities::{Allowance, Allowances, probed_actions};
use super::calls::ProfileCaller;
use super::commands;
use crate::probes::wording::some_of;

const DENIED_BY_SCP: &str = "The simulator, which is sometimes wrong about this, says that a \
    service control policy (SCP) denies";
const DENIED_EXPLICITLY: &str = "The simulator found an explicit Deny of";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct EvaluationResult {
    eval_action_name: String,
    eval_decision: Decision,
    #[serde(default)]
    missing_context_values: Vec<String>,
    organizations_decision_detail: Option<OrganizationsDecision>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Decision {
    Allowed,
    ExplicitDeny,
    ImplicitDeny,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct OrganizationsDecision {
    allowed_by_organizations: bool,
}

/// A result for every probed action.
pub(super) struct SimulatorResults(HashMap<&'static str, EvaluationResult>);

impl SimulatorResults {
    pub(super) async fn run(
        caller: &ProfileCaller,
        arn: &str,
        partition: &str,
    ) -> Result<Self, Failure> {
        let region = caller.profile.region.as_deref().unwrap_or(match partition {
            "aws-cn" => "cn-north-1",
            "aws-us-gov" => "us-gov-west-1",
            _ => "us-east-1",
        });
        let complete = |mut all: Vec<EvaluationResult>| {
            let take = |action| {
                let at = all.iter().position(|it| it.eval_action_name.eq_ignore_ascii_case(action));
                Some((action, all.swap_remove(at?)))
            };
            probed_actions().map(take).collect::<Option<_>>().map(Self)
        };
        caller.call_and(&commands::SIMULATE, &[arn, region], "/EvaluationResults", complete).await
    }

    pub(super) fn allowances(&self, text: Option<&Allowances>) -> Allowances {
        Allowances::from_fn(|action| self.0[action].allowance(text.map(|text| text.of(action))))
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let by_scp = |it: &&str| self.0[it].is_denied_by_scp();
        let explicitly =
            |it: &&str| self.0[it].eval_decision == Decision::ExplicitDeny && !by_scp(it);
        let denials = [
            (DENIED_BY_SCP, Vec::from_iter(probed_actions().filter(by_scp))),
            (DENIED_EXPLICITLY, Vec::from_iter(probed_actions().filter(explicitly))),
        ];
        let found = denials.iter().filter(|(_, actions)| !actions.is_empty());
        found.map(|(what, actions)| format!("{what}: {}.", some_of(actions))).collect()
    }
}

impl EvaluationResult {
    fn is_denied_by_scp(&self) -> bool {
        self.organizations_decision_detail.as_ref().is_some_and(|it| !it.allowed_by_organizations)
    }

    /// The simulator's decision, weighed against what the policies' `text` allows, if all of it was
    /// read.
    ///
    /// The simulator does not always report the context that it lacked. So where it allows what the
    /// text allows only under a condition, the action is likely and not certain.
    fn allowance(&self, text: Option<Allowance>) -> Allowance {
        let lacked_context = !self.missing_context_values.is_empty();
        if self.eval_decision == Decision::Allowed && !self.is_denied_by_scp() {
            return match text {
                Some(Allowance::Allowed) => Allowance::Allowed,
                None if !lacked_context => Allowance::Allowed,
                // It is asked about the resource `*`, which a Deny on `role/*` does not match.
                Some(Allowance::Denied) => Allowance::InDoubt,
                // It is told the profile's region, but real IAM requests go to a fixed one.
                Some(Allowance::Limited) if self.eval_action_name.starts_with("iam:") => {
                    Allowance::Limited
                }
                _ => Allowance::Likely,
            };
        }
        match text {
            Some(text) if text < Allowance::Allowed => text,
            _ if lacked_context || self.is_denied_by_scp() => Allowance::InDoubt,
            _ => Allowance::Denied,
        }
    }
}
