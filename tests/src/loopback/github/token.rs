//! The kinds of token. The kind also chooses the fault.

use crate::loopback::secret::random_secret;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Has the scopes `read:org` and `repo`.
    Good,
    /// 401 everywhere.
    Bad,
    /// 403 everywhere.
    RateLimited,
    /// Sees public repositories only, and no memberships.
    PublicRepoOnly,
    /// Sees the same, and its scope header is empty.
    NoScopes,
    /// Sees everything, and its scope header is empty too.
    Codespace,
    /// Has no scope header, and an empty list of memberships.
    FineGrained,
    /// An installation token: 403 on every `user` route.
    App,
    /// Not authorised for one organisation.
    Saml,
    /// 502 on the second page of any list.
    FailingSecondPage,
}

impl TokenKind {
    pub(super) fn generate(self) -> String {
        let (prefix, length) = match self {
            Self::FineGrained => ("github_pat", 82),
            Self::App => ("ghs", 36),
            Self::Codespace => ("ghu", 36),
            Self::PublicRepoOnly | Self::NoScopes => ("ghp", 36),
            _ => ("gho", 36),
        };
        format!("{prefix}_{}", random_secret(length))
    }

    pub(super) fn scope_header(self) -> Option<&'static str> {
        match self {
            Self::Bad | Self::FineGrained | Self::App => None,
            Self::PublicRepoOnly => Some("public_repo"),
            Self::NoScopes | Self::Codespace => Some(""),
            _ => Some("read:org, repo"),
        }
    }

    pub(super) fn sees_public_data_only(self) -> bool {
        matches!(self, Self::PublicRepoOnly | Self::NoScopes)
    }
}
