use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Field {
    EngagementName,
    LastReviewed,
    Owner,
    /// An environment's name and id.
    Name,
    Platform,
    Url,
    Login,
    Stage,
    Role,
    Access,
    Auth,
    TokenAcquisition,
    PreAuthorized,
    Forbidden,
}

/// `label:`, with the colon inside or outside any bold, and perhaps a remark in brackets.
static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    super::pattern(
        r"^(?<open>\*\*|__)?(?<label>[\p{L}\s‐‑–-]+?)\s*(?:\([^)]*\))?\s*(?<close>\*\*|__)?\s*(?:[*_]?\([^)]*\))?[*_]?\s*:",
    )
});

impl Field {
    /// In the order in which Remit writes them.
    pub(super) const OF_ENGAGEMENT: [Self; 3] =
        [Self::EngagementName, Self::LastReviewed, Self::Owner];
    pub(super) const OF_ENTRY: [Self; 10] = [
        Self::Platform,
        Self::Url,
        Self::Login,
        Self::Stage,
        Self::Role,
        Self::Access,
        Self::Auth,
        Self::TokenAcquisition,
        Self::PreAuthorized,
        Self::Forbidden,
    ];

    /// As Remit writes it.
    pub fn label(self) -> &'static str {
        match self {
            Self::EngagementName => "Engagement name",
            Self::LastReviewed => "Last reviewed",
            Self::Owner => "Owner",
            Self::Name => "Name",
            Self::Platform => "Platform",
            Self::Url => "URL",
            Self::Login => "Login",
            Self::Stage => "Stage",
            Self::Role => "Role",
            Self::Access => "Access",
            Self::Auth => "Auth mechanism",
            Self::TokenAcquisition => "Token acquisition",
            Self::PreAuthorized => "Pre-authorized action categories",
            Self::Forbidden => "Forbidden (always require explicit user OK)",
        }
    }

    pub(super) fn is_metadata(self) -> bool {
        Self::OF_ENGAGEMENT.contains(&self)
    }

    /// The field that a line starts with, and the Markdown of its value.
    pub(super) fn starting(line: &str) -> Option<(Self, &str)> {
        let Some(found) = LABELLED.captures(line) else {
            // A list's label may stand alone above its items, without a colon.
            let is_list = |field: &Self| matches!(field, Self::PreAuthorized | Self::Forbidden);
            let is_bare = line
                .trim_matches(['*', '_'])
                .chars()
                .all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-');
            return Self::from_label(line)
                .filter(|field| is_bare && is_list(field))
                .map(|field| (field, &line[line.len()..]));
        };
        let value = line[found.get(0)?.end()..].trim();
        let value = match (found.name("open"), found.name("close")) {
            (Some(bold), None) => value
                .strip_prefix(bold.as_str())
                .or(value.strip_suffix(bold.as_str()))
                .unwrap_or(value),
            _ => value,
        };
        Some((Self::from_label(&found["label"])?, value.trim()))
    }

    fn from_label(label: &str) -> Option<Self> {
        let letters: String = label.chars().filter(|c| c.is_alphanumeric()).collect();
        let letters = letters.to_lowercase().replace("authoris", "authoriz");
        let stem =
            ["actioncategories", "actions"].iter().find_map(|tail| letters.strip_suffix(tail));
        Some(match stem.unwrap_or(&letters) {
            "engagementname" | "engagement" => Self::EngagementName,
            "lastreviewed" => Self::LastReviewed,
            "owner" => Self::Owner,
            "platform" => Self::Platform,
            "url" => Self::Url,
            "login" => Self::Login,
            "stage" => Self::Stage,
            "role" | "roles" => Self::Role,
            "access" => Self::Access,
            "authmechanism" | "auth" => Self::Auth,
            "tokenacquisition" => Self::TokenAcquisition,
            "preauthorized" => Self::PreAuthorized,
            "forbidden" => Self::Forbidden,
            _ => return None,
        })
    }
}
