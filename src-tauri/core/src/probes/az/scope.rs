use crate::posture::plain;

/// Where an assignment sits, seen from one subscription.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Scope {
    Above(String),
    Subscription,
    Below(String),
}

impl Scope {
    /// `None` for a scope that has nothing to do with the subscription.
    pub(super) fn of(path: &str, subscription: &str) -> Option<Self> {
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let is = |part: &str, word: &str| part.eq_ignore_ascii_case(word);
        Some(match parts[..] {
            [] if path.starts_with('/') => Self::Above("tenant root".to_owned()),
            [_, _, kind, name] if is(parts[0], "providers") && is(kind, "managementGroups") => {
                Self::Above(format!("management group {}", plain(name)))
            }
            [kind, id, ref below @ ..] if is(kind, "subscriptions") && is(id, subscription) => {
                match below {
                    [] => Self::Subscription,
                    [kind, name] if is(kind, "resourceGroups") => {
                        Self::Below(format!("resource group {}", plain(name)))
                    }
                    [.., name] => Self::Below(format!("resource {}", plain(name))),
                }
            }
            _ => return None,
        })
    }

    pub(super) fn covers_subscription(&self) -> bool {
        !matches!(self, Self::Below(_))
    }

    pub(super) fn words(&self) -> &str {
        match self {
            Self::Above(words) | Self::Below(words) => words,
            Self::Subscription => "subscription",
        }
    }
}
