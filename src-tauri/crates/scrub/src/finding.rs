//! What the scrubber finds, and what is done about it.

use std::ops::Range;

use remit_model::{Error, ErrorKind};
use serde::Serialize;
use ts_rs::TS;

/// Replaces a doubtful value in the saved file.
pub const REDACTED: &str = "<rotate-and-set-as-env-var>";
/// Replaces a secret in anything that is shown or printed.
pub const HIDDEN: &str = "[secret hidden]";
const CLIENT_ADVICE: &str = "Choose whether to keep the name or anonymize it.";
pub const ROTATE_ADVICE: &str = "Remove it. If it is real, have it rotated: it may have been seen.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Handling {
    /// Nothing at all is written.
    Refuse,
    /// The value is replaced by [`REDACTED`].
    Redact,
    /// Nothing is written until the user has chosen to keep or anonymize the name.
    Ask,
}

/// What was found and where. Never the value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// Counted from 1.
    pub line: usize,
    /// Byte offsets into the whole text.
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
    pub action: Handling,
}

impl Finding {
    pub fn describe(&self) -> String {
        let advice = match self.action {
            Handling::Refuse => ROTATE_ADVICE,
            Handling::Redact => "Remit would redact it.",
            Handling::Ask => CLIENT_ADVICE,
        };
        format!("Line {} holds {}. {advice}", self.line, self.kind.description())
    }

    /// Why it stops a save.
    pub(crate) fn not_saved(&self) -> Error {
        let start = format!("Nothing was saved: line {}", self.line);
        if self.action == Handling::Ask {
            return Error::bad_input(format!("{start} names a client.")).hint(CLIENT_ADVICE);
        }
        let message = format!("{start} holds {}.", self.kind.description());
        Error::new(ErrorKind::Secret, message).hint(ROTATE_ADVICE)
    }
}

/// From the most certain to the least: where findings overlap, the first names them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    SeenToken,
    Jwt,
    PrivateKey,
    GithubToken,
    EntraSecret,
    EntraRefreshToken,
    AzureKey,
    AwsKey,
    GoogleCredential,
    AiKey,
    VendorToken,
    Webhook,
    SignedUrl,
    BearerToken,
    BasicCredentials,
    UrlCredentials,
    Password,
    LabelledSecret,
    RandomRun,
    /// Stands where a secret would, but might be a name. A refusal could lock the user out.
    PossibleSecret,
    ClientName,
}

impl Kind {
    pub fn description(self) -> &'static str {
        match self {
            Self::SeenToken => "a token from one of your logins",
            Self::Jwt => "an access token (JWT)",
            Self::PrivateKey => "a private key",
            Self::GithubToken => "a GitHub token",
            Self::EntraSecret => "a Microsoft Entra client secret",
            Self::EntraRefreshToken => "a Microsoft Entra refresh token",
            Self::AzureKey => "an Azure key or token",
            Self::AwsKey => "an AWS key or session token",
            Self::GoogleCredential => "a Google key or token",
            Self::AiKey => "an AI service's API key",
            Self::VendorToken => "an online service's key or token",
            Self::Webhook => "a webhook URL, which works as a key",
            Self::SignedUrl => "the signature or key of a URL",
            Self::BearerToken => "a bearer token",
            Self::BasicCredentials => "a user name and password in a Basic header",
            Self::UrlCredentials => "a password inside a URL",
            Self::Password => "a password",
            Self::LabelledSecret => "a key or token",
            Self::RandomRun => "a long random-looking value",
            Self::PossibleSecret => "a value that may be a password or key",
            Self::ClientName => "a client's name",
        }
    }

    pub(crate) fn handling(self) -> Handling {
        match self {
            Self::RandomRun | Self::PossibleSecret => Handling::Redact,
            Self::ClientName => Handling::Ask,
            _ => Handling::Refuse,
        }
    }
}

/// What a detector reports: a range of bytes, and what stands there.
pub(crate) type Hit = (Range<usize>, Kind);

/// Overlapping hits become one that covers them all, named after the most certain.
pub(crate) fn merge(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by_key(|(range, _)| range.start);
    let mut merged: Vec<Hit> = Vec::new();
    for (range, kind) in hits {
        match merged.last_mut() {
            Some((last, last_kind)) if range.start < last.end => {
                last.end = last.end.max(range.end);
                *last_kind = kind.min(*last_kind);
            }
            _ => merged.push((range, kind)),
        }
    }
    merged
}
