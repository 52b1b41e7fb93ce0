//! Fetching from IAM the policies that a user or role holds, and their text.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use futures_util::future::{join, join_all};
use remit_model::{lock, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::abilities::READERS;
use super::calls::ProfileCaller;
use super::commands::{self, PolicyCommands};
use super::identity::Arn;
use super::permissions::PolicyDocument;

/// Of groups, and of policies in one list. IAM's own quotas are lower.
const MOST_IN_A_LIST: usize = 50;

pub(super) struct IamPolicy {
    pub name: String,
    pub group: Option<String>,
    pub is_inline: bool,
    pub evidence: String,
    pub text: Result<PolicyDocument, Failure>,
}

#[derive(Default)]
pub(super) struct HeldPolicies {
    pub policies: Vec<IamPolicy>,
    /// A sentence for each list that is missing or was cut short.
    pub gaps: Vec<String>,
}

pub(super) struct PolicyFetcher {
    pub caller: ProfileCaller,
    /// The text of AWS's own policies, which is the same in every account, by ARN.
    pub managed_policies: Arc<Mutex<HashMap<String, PolicyDocument>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Attachment {
    policy_name: String,
    policy_arn: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Group {
    group_name: String,
}

impl HeldPolicies {
    fn items<T>(&mut self, what: &str, list: Result<Vec<T>, Failure>) -> Vec<T> {
        let mut items = list.inspect_err(|it| self.gaps.push(it.note(what))).unwrap_or_default();
        if items.len() > MOST_IN_A_LIST {
            items.truncate(MOST_IN_A_LIST);
            self.gaps.push(format!("{what} were read only up to the limit of {MOST_IN_A_LIST}."));
        }
        items
    }
}

impl PolicyFetcher {
    pub(super) async fn user(&self, name: &str) -> HeldPolicies {
        let values = [name];
        let groups = self.caller.call::<Vec<Group>>(&commands::GROUPS, &values, "/Groups");
        let (mut held, groups) = join(self.holder(&commands::OF_USER, name, None), groups).await;
        let groups = held.items("The user’s groups", groups);
        let names = groups.iter().map(|group| group.group_name.as_str());
        let fetches = names.map(|name| self.holder(&commands::OF_GROUP, name, Some(plain(name))));
        for of_group in join_all(fetches).await {
            held.policies.extend(of_group.policies);
            held.gaps.extend(of_group.gaps);
        }
        held
    }

    pub(super) async fn role(&self, name: &str) -> HeldPolicies {
        self.holder(&commands::OF_ROLE, name, None).await
    }

    async fn holder(
        &self,
        of: &'static PolicyCommands,
        name: &str,
        group: Option<String>,
    ) -> HeldPolicies {
        let caller = &self.caller;
        let (attached, inline) = join(
            caller.call::<Vec<Attachment>>(&of.attached, &[name], "/AttachedPolicies"),
            caller.call::<Vec<String>>(&of.inline, &[name], "/PolicyNames"),
        )
        .await;
        let mut held = HeldPolicies::default();
        let whose = group.as_ref().map(|name| format!(" of group {name}")).unwrap_or_default();

        let attached = held.items(&format!("The attached policies{whose}"), attached);
        let inline = held.items(&format!("The inline policies{whose}"), inline);

        let policy = &|policy: &str, is_inline: bool, text| IamPolicy {
            name: plain(policy),
            group: group.clone(),
            is_inline,
            evidence: caller.evidence(if is_inline { &of.inline } else { &of.attached }, &[name]),
            text,
        };
        let attached = attached.iter().map(|it| async move {
            policy(&it.policy_name, false, self.managed(&it.policy_arn).await)
        });
        let inline = inline.iter().map(|it| async move {
            let (values, valid) = ([name, it], PolicyDocument::if_valid);
            let text = caller.call_and(&of.inline_text, &values, "/PolicyDocument", valid).await;
            policy(it, true, text)
        });
        let (attached, inline) = join(join_all(attached), join_all(inline)).await;
        held.policies.extend(attached.into_iter().chain(inline));
        held
    }

    pub(super) async fn managed(&self, arn: &str) -> Result<PolicyDocument, Failure> {
        if let Some(known) = lock(&self.managed_policies).get(arn) {
            return Ok(known.clone());
        }
        let version: String =
            self.caller.call(&commands::GET_POLICY, &[arn], "/Policy/DefaultVersionId").await?;
        let (shape, pointer) = (&commands::POLICY_VERSION, "/PolicyVersion/Document");
        let (values, valid) = ([arn, &version], PolicyDocument::if_valid);
        let mut text = self.caller.call_and(shape, &values, pointer, valid).await?;
        if let Some(of_aws) = Arn::parse(arn).filter(|arn| arn.account == "aws") {
            text.is_known_reader = READERS.contains(&of_aws.name());
            lock(&self.managed_policies).insert(arn.to_owned(), text.clone());
        }
        Ok(text)
    }
}
