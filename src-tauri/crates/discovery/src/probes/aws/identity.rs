//! Who a login is, from the ARN that STS gives.

use remit_model::{Named, plain};

use crate::probes::words::is_alphanumeric_or;

pub(super) fn is_iam_name(name: &str) -> bool {
    !name.is_empty() && is_alphanumeric_or("+=,.@_-", name)
}

pub(super) struct Arn<'a> {
    pub partition: &'a str,
    pub account: &'a str,
    pub resource: &'a str,
}

impl<'a> Arn<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        match text.splitn(6, ':').collect::<Vec<_>>()[..] {
            ["arn", partition, "iam" | "sts", _, account, resource] if is_iam_name(partition) => {
                Some(Self { partition, account, resource })
            }
            _ => None,
        }
    }

    /// Without any path.
    pub(super) fn name(&self) -> &'a str {
        self.resource.rsplit('/').next().unwrap_or_default()
    }
}

pub(super) enum Principal {
    Root,
    User(String),
    Role(String),
    /// A federated user, or a kind that Remit does not know. IAM has nothing to say about it.
    Other,
}

pub(super) struct AwsIdentity {
    pub arn: String,
    pub partition: String,
    pub account: String,
    pub principal: Principal,
}

impl AwsIdentity {
    pub(super) fn new(account: &str, text: &str) -> Option<Self> {
        let arn = Arn::parse(text).filter(|arn| arn.account == account)?;
        let principal = match arn.resource.split('/').collect::<Vec<_>>()[..] {
            ["root"] => Principal::Root,
            ["user", .., name] => Principal::User(name.to_owned()),
            ["assumed-role", .., name, _session] => Principal::Role(name.to_owned()),
            _ => Principal::Other,
        };
        (account.len() == 12 && account.bytes().all(|byte| byte.is_ascii_digit())).then(|| Self {
            arn: text.to_owned(),
            partition: arn.partition.to_owned(),
            account: account.to_owned(),
            principal,
        })
    }

    /// The name may hold underscores. The last part is a suffix that AWS adds.
    pub(super) fn permission_set(&self) -> Option<&str> {
        let Principal::Role(role) = &self.principal else { return None };
        Some(role.strip_prefix("AWSReservedSSO_")?.rsplit_once('_')?.0)
    }

    pub(super) fn describe(&self) -> String {
        plain(&match &self.principal {
            Principal::User(name) => format!("user {name}"),
            Principal::Other => self.arn.clone(),
            Principal::Root | Principal::Role(_) => self.auth().to_string(),
        })
    }

    /// Names no person.
    pub(super) fn auth(&self) -> Named {
        match (&self.principal, self.permission_set()) {
            (_, Some(set)) => Named::new("SSO permission set", set),
            (Principal::Root, _) => Named::unnamed("root user"),
            (Principal::User(_), _) => Named::unnamed("user account"),
            (Principal::Role(name), _) => Named::new("assumed role", name),
            (Principal::Other, _) => Named::unnamed("federated session"),
        }
    }
}
