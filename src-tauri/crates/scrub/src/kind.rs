use serde::Serialize;

use super::Handling;

/// From the most certain to the least: where findings overlap, the first names them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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

    pub(super) fn verdict(self) -> Handling {
        match self {
            Self::RandomRun | Self::PossibleSecret => Handling::Redact,
            Self::ClientName => Handling::Ask,
            _ => Handling::Refuse,
        }
    }
}
