//! IAM's policy simulator, whose answers are checked against the policies' text where it was read.

use std::collections::HashMap;

use remit_process::Failure;
use serde::Deserialize;

use super::abilities::{Verdict, Verdicts, probed_actions};
use super::calls::Caller;
use super::commands;
use crate::probes::words::some_of;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Answer {
    evaluation_results: Vec<Outcome>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Outcome {
    eval_action_name: String,
    eval_decision: Decision,
    #[serde(default)]
    missing_context_values: Vec<String>,
    organizations_decision_detail: Option<Organization>,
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
struct Organization {
    allowed_by_organizations: bool,
}

/// An outcome for every probed action.
pub(super) struct Simulation(HashMap<&'static str, Outcome>);

impl Simulation {
    pub(super) async fn run(caller: &Caller, arn: &str, partition: &str) -> Result<Self, Failure> {
        let region = caller.profile.region.as_deref().unwrap_or(match partition {
            "aws-cn" => "cn-north-1",
            "aws-us-gov" => "us-gov-west-1",
            _ => "us-east-1",
        });
        let complete = |Answer { evaluation_results: mut all }| {
            let take = |action| {
                let at = all.iter().position(|it| it.eval_action_name.eq_ignore_ascii_case(action));
                Some((action, all.swap_remove(at?)))
            };
            probed_actions().map(take).collect::<Option<_>>().map(Self)
        };
        caller.call_and(&commands::SIMULATE, &[arn, region], complete).await
    }

    pub(super) fn verdicts(&self, text: Option<&Verdicts>) -> Verdicts {
        Verdicts::from_fn(|action| self.0[action].verdict(text.map(|text| text.of(action))))
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let note = |what: &str, wanted: &dyn Fn(&Outcome) -> bool| {
            let actions: Vec<_> = probed_actions().filter(|it| wanted(&self.0[it])).collect();
            (!actions.is_empty()).then(|| format!("{what}: {}.", some_of(&actions)))
        };
        let by_scp = note(
            "The simulator, which is sometimes wrong about this, says that a service control policy (SCP) denies",
            &Outcome::is_denied_by_scp,
        );
        let explicit = note("The simulator found an explicit Deny of", &|it| {
            it.eval_decision == Decision::ExplicitDeny && !it.is_denied_by_scp()
        });
        by_scp.into_iter().chain(explicit).collect()
    }
}

impl Outcome {
    fn is_denied_by_scp(&self) -> bool {
        self.organizations_decision_detail.as_ref().is_some_and(|it| !it.allowed_by_organizations)
    }

    /// The simulator does not always report the context that it lacked. The text shows it.
    fn verdict(&self, text: Option<Verdict>) -> Verdict {
        let lacked_context = !self.missing_context_values.is_empty();
        if self.eval_decision == Decision::Allowed && !self.is_denied_by_scp() {
            return match text {
                Some(Verdict::Allowed) => Verdict::Allowed,
                None if !lacked_context => Verdict::Allowed,
                // It is asked about the resource `*`, which a Deny on `role/*` does not match.
                Some(Verdict::Denied) => Verdict::InDoubt,
                // It is told the profile's region, but real IAM requests go to a fixed one.
                Some(Verdict::Limited) if self.eval_action_name.starts_with("iam:") => {
                    Verdict::Limited
                }
                _ => Verdict::Likely,
            };
        }
        match text {
            Some(text) if text < Verdict::Allowed => text,
            _ if lacked_context || self.is_denied_by_scp() => Verdict::InDoubt,
            _ => Verdict::Denied,
        }
    }
}
