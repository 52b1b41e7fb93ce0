//! The scope of a role assignment or a deny assignment.

use remit_model::{Sign, is_guid, plain};

/// Where an assignment sits, seen from one subscription.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Scope {
    Root,
    ManagementGroup(String),
    Subscription,
    ResourceGroup(String),
    Resource(String),
}

impl Scope {
    /// `None` for a scope that has nothing to do with the subscription.
    pub(super) fn of(path: &str, subscription: &str) -> Option<Self> {
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let is = |part: &str, word: &str| part.eq_ignore_ascii_case(word);
        Some(match parts[..] {
            [] if path.starts_with('/') => Self::Root,
            [_, _, kind, name] if is(parts[0], "providers") && is(kind, "managementGroups") => {
                Self::ManagementGroup(plain(name))
            }
            [kind, id, ref below @ ..] if is(kind, "subscriptions") && is(id, subscription) => {
                match below {
                    [] => Self::Subscription,
                    [kind, name] if is(kind, "resourceGroups") => Self::ResourceGroup(plain(name)),
                    [.., name] => Self::Resource(plain(name)),
                }
            }
            _ => return None,
        })
    }

    pub(super) fn covers_subscription(&self) -> bool {
        !matches!(self, Self::ResourceGroup(_) | Self::Resource(_))
    }

    pub(super) fn is_above(&self) -> bool {
        matches!(self, Self::Root | Self::ManagementGroup(_))
    }

    pub(super) fn words(&self) -> String {
        match self {
            Self::Root => "tenant root".to_owned(),
            Self::ManagementGroup(name) => format!("management group {name}"),
            Self::Subscription => "subscription".to_owned(),
            Self::ResourceGroup(name) => format!("resource group {name}"),
            Self::Resource(name) => format!("resource {name}"),
        }
    }

    /// A management group above the subscription may say that it is production. The root group's name is a GUID.
    pub(super) fn sign(&self) -> Option<Sign> {
        match self {
            Self::ManagementGroup(name) if !is_guid(name) => {
                Some(Sign::Above { what: "The management group", text: name.clone() })
            }
            _ => None,
        }
    }
}
