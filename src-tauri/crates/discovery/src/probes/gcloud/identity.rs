//! Who a login's calls run as, and which members of a policy mean them.

use remit_model::{Named, plain};

#[derive(Debug, Clone)]
pub(super) enum GoogleIdentity {
    User(String),
    ServiceAccount(String),
    Impersonated(String),
    /// A `principal://` address from another identity provider.
    Federated(String),
    /// gcloud sends a token without knowing whose it is. This says where it comes from.
    Unknown(&'static str),
}

/// How a member of a binding may stand for the identity. Surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Membership {
    Own,
    Domain,
    Everyone,
    /// Only a directory knows who is in it.
    Group,
}

impl GoogleIdentity {
    pub(super) fn of_account(account: &str) -> Self {
        let address = account.to_owned();
        if account.starts_with("principal://") {
            Self::Federated(address)
        } else if account.to_ascii_lowercase().ends_with(".gserviceaccount.com") {
            Self::ServiceAccount(address)
        } else {
            Self::User(address)
        }
    }

    pub(super) fn address(&self) -> Option<&str> {
        match self {
            Self::User(address)
            | Self::ServiceAccount(address)
            | Self::Impersonated(address)
            | Self::Federated(address) => Some(address),
            Self::Unknown(_) => None,
        }
    }

    /// To show. It may name a person.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::User(address) | Self::Federated(address) => plain(address),
            Self::ServiceAccount(_) | Self::Impersonated(_) => self.auth().to_string(),
            Self::Unknown(source) => format!("an unknown identity, from {source}"),
        }
    }

    /// To save. It never names a person.
    pub(super) fn auth(&self) -> Named {
        match self {
            Self::User(_) => Named::unnamed("user account"),
            Self::ServiceAccount(address) => Named::new("service account", address),
            Self::Impersonated(address) => Named::new("impersonated service account", address),
            Self::Federated(_) => Named::unnamed("federated identity"),
            Self::Unknown(_) => Named::unnamed("unknown identity"),
        }
    }

    /// Kind and address must both match whole. A `deleted:` member matches nobody.
    pub(super) fn membership(&self, member: &str) -> Option<Membership> {
        let (kind, name) = member.split_once(':').unwrap_or((member, ""));
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        match (kind, self) {
            ("user", Self::User(own)) => is(own).then_some(Membership::Own),
            ("serviceAccount", Self::ServiceAccount(own) | Self::Impersonated(own)) => {
                is(own).then_some(Membership::Own)
            }
            ("principal", Self::Federated(own)) => (own == member).then_some(Membership::Own),
            ("domain", Self::User(own)) => {
                is(own.rsplit_once('@')?.1).then_some(Membership::Domain)
            }
            ("allUsers" | "allAuthenticatedUsers", _) => Some(Membership::Everyone),
            ("group", Self::Federated(_)) | ("principalSet", Self::User(_)) => None,
            ("group" | "principalSet", _) => Some(Membership::Group),
            _ => None,
        }
    }
}
