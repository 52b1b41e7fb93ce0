//! Walking IAM for the policies that a user or role holds, and their text.

use std::collections::HashMap;
use std::sync::Mutex;

use futures_util::future::{join, join_all};
use remit_model::{lock, plain};
use remit_process::Failure;
use serde::Deserialize;

use super::abilities::READERS;
use super::calls::Caller;
use super::commands::{self, Holder};
use super::identity::Arn;
use super::permissions::Document;

/// Of groups, and of policies in one list. IAM's own quotas are lower.
const MOST_IN_A_LIST: usize = 50;

pub(super) struct Policy {
    pub name: String,
    pub group: Option<String>,
    pub is_inline: bool,
    pub evidence: String,
    pub text: Result<Document, Failure>,
}

#[derive(Default)]
pub(super) struct Held {
    pub policies: Vec<Policy>,
    /// A sentence for each list that is missing or was cut short.
    pub gaps: Vec<String>,
}

/// The text of AWS's own policies, which is the same in every account.
#[derive(Default)]
pub(super) struct Library(Mutex<HashMap<String, Document>>);

pub(super) struct Walk<'a> {
    pub caller: &'a Caller,
    pub library: &'a Library,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Attachments {
    attached_policies: Vec<Attachment>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Attachment {
    policy_name: String,
    policy_arn: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct InlineNames {
    policy_names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Groups {
    groups: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Group {
    group_name: String,
}

/// Both ways in which IAM wraps a policy's text.
#[derive(Deserialize)]
struct Text {
    #[serde(rename = "Document", alias = "PolicyDocument")]
    document: Document,
}

impl Held {
    fn add(&mut self, other: Self) {
        self.policies.extend(other.policies);
        self.gaps.extend(other.gaps);
    }

    fn items<T>(&mut self, what: &str, list: Result<Vec<T>, Failure>) -> Vec<T> {
        let mut items = list.inspect_err(|it| self.gaps.push(it.note(what))).unwrap_or_default();
        if items.len() > MOST_IN_A_LIST {
            items.truncate(MOST_IN_A_LIST);
            self.gaps.push(format!("{what} were read only up to the limit of {MOST_IN_A_LIST}."));
        }
        items
    }
}

impl Walk<'_> {
    pub(super) async fn user(&self, name: &str) -> Held {
        let groups = async { self.caller.call::<Groups>(&commands::GROUPS, &[name]).await };
        let (mut held, groups) = join(self.holder(&commands::OF_USER, name, None), groups).await;
        let groups = held.items("The user’s groups", groups.map(|it| it.groups));
        let names = groups.iter().map(|group| group.group_name.as_str());
        let walks = names.map(|name| self.holder(&commands::OF_GROUP, name, Some(plain(name))));
        join_all(walks).await.into_iter().for_each(|of_group| held.add(of_group));
        held
    }

    pub(super) async fn role(&self, name: &str) -> Held {
        self.holder(&commands::OF_ROLE, name, None).await
    }

    async fn holder(&self, of: &'static Holder, name: &str, group: Option<String>) -> Held {
        let caller = self.caller;
        let (attached, inline) = join(
            caller.call::<Attachments>(&of.attached, &[name]),
            caller.call::<InlineNames>(&of.inline, &[name]),
        )
        .await;
        let mut held = Held::default();
        let whose = group.as_ref().map(|name| format!(" of group {name}")).unwrap_or_default();
        let attached = attached.map(|it| it.attached_policies);
        let attached = held.items(&format!("The attached policies{whose}"), attached);
        let inline =
            held.items(&format!("The inline policies{whose}"), inline.map(|it| it.policy_names));

        let policy = &|policy: &str, is_inline: bool, text| Policy {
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
            let valid = |text: Text| text.document.if_valid();
            policy(it, true, caller.call_and(&of.inline_text, &[name, it], valid).await)
        });
        let (attached, inline) = join(join_all(attached), join_all(inline)).await;
        held.policies.extend(attached.into_iter().chain(inline));
        held
    }

    pub(super) async fn managed(&self, arn: &str) -> Result<Document, Failure> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Described {
            policy: Current,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Current {
            default_version_id: String,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Version {
            policy_version: Text,
        }
        if let Some(known) = lock(&self.library.0).get(arn) {
            return Ok(known.clone());
        }
        let described: Described = self.caller.call(&commands::GET_POLICY, &[arn]).await?;
        let values = [arn, &described.policy.default_version_id];
        let valid = |it: Version| it.policy_version.document.if_valid();
        let mut text = self.caller.call_and(&commands::POLICY_VERSION, &values, valid).await?;
        if let Some(of_aws) = Arn::parse(arn).filter(|arn| arn.account == "aws") {
            text.is_known_reader = READERS.contains(&of_aws.name());
            lock(&self.library.0).insert(arn.to_owned(), text.clone());
        }
        Ok(text)
    }
}
