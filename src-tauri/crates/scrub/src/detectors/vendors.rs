//! The marks that vendors put on their secrets.

use crate::finding::Kind::{self, *};

/// What surrounds a mark.
#[derive(Clone, Copy)]
pub(super) enum Format {
    /// It starts a word. At least so many letters, digits or these other characters follow.
    Prefix(usize, &'static str),
    /// It stands inside a random run of at least this length, with these other characters.
    Inside(usize, &'static str),
    /// Three characters, a digit, the mark, and 31 to 34 more.
    Entra,
    AwsKeyId,
    Jwt,
    /// A private key in PEM's or PuTTY's lines.
    Armour,
    /// The rest of the URL holds the secret.
    Hook,
    /// A URL's user and password.
    UrlLogin,
}
use Format::{Inside, Prefix};

const URL_SAFE: &str = "-_";
const DOTTED: &str = "-_.";
const BASE64: &str = "+/=";
const ANY: &str = "-_.+/=~";

/// What the secret is, its format, and its marks as `a|b`.
pub(super) const MARKS: &[(Kind, Format, &str)] = &[
    (Jwt, Format::Jwt, "eyJ|eyA|ewo|ew0"),
    (PrivateKey, Format::Armour, "PRIVATE|Private-Lines:"),
    (PrivateKey, Prefix(40, ""), "AGE-SECRET-KEY-1"),
    // OpenSSH's key format, and "-----BEGIN PRIVATE" or "RSA PRIVATE", in base64.
    (PrivateKey, Prefix(20, BASE64), "b3BlbnNzaC1rZXktdjE|LS0tLS1CRUdJTiBQUklWQVRF"),
    (PrivateKey, Prefix(20, BASE64), "LS0tLS1CRUdJTiBSU0EgUFJJVkFURS"),
    (UrlCredentials, Format::UrlLogin, "://"),
    (GithubToken, Prefix(20, ""), "ghp_|gho_|ghu_|ghr_"),
    (GithubToken, Prefix(20, DOTTED), "ghs_"),
    (GithubToken, Prefix(22, "_"), "github_pat_"),
    (EntraSecret, Format::Entra, "Q~"),
    (EntraRefreshToken, Prefix(60, "-_.*"), "0.A|1.A"),
    (EntraRefreshToken, Prefix(60, "-_.*!$"), "M.C5|M.R3_"),
    (AzureKey, Inside(50, "-_+/="), "JQQJ9"),
    (AzureKey, Inside(42, BASE64), "+ASt|+ACR|+ASb|+AEh|+ARm|+ABa|+AMC|ACDb|AzCa|AzSe|AIoT|APIM"),
    (AzureKey, Inside(50, "-_="), "AzFu"),
    (AzureKey, Inside(76, ""), "AZDO"),
    (AwsKey, Format::AwsKeyId, "AKIA|ASIA|ABIA|ACCA"),
    (AwsKey, Prefix(40, BASE64), "IQoJb3JpZ2lu|FwoGZXIvYXdz|FQoGZXIvYXdz|FQoDYXdz|AQoDYXdz"),
    (AwsKey, Prefix(60, BASE64), "ABSK|bedrock-api-key-"),
    (AwsKey, Prefix(40, "-_+/=:"), "aoaAAAAA|aorAAAAA"),
    (GoogleCredential, Prefix(20, DOTTED), "ya29."),
    (GoogleCredential, Prefix(30, URL_SAFE), "AIza|1//0|4/0A|AQ.Ab"),
    (GoogleCredential, Prefix(20, URL_SAFE), "GOCSPX-"),
    (AiKey, Prefix(20, URL_SAFE), "sk-|xai-|pplx-|nvapi-|tvly-|csk-|lsv2_|pcsk_"),
    (AiKey, Prefix(30, ""), "hf_|gsk_|r8_"),
    // GitLab
    (VendorToken, Prefix(18, DOTTED), "glpat-|gloas-|gldt-|glrt-|glcbt-|glptt-|glft-|glimt-"),
    (VendorToken, Prefix(18, DOTTED), "glagent-|glsoat-|GR1348941"),
    // Slack
    (VendorToken, Prefix(16, "-."), "xoxb-|xoxp-|xoxa-|xoxr-|xoxs-|xoxc-|xoxe-|xoxe.|xapp-"),
    // Stripe, Square, Shopify
    (VendorToken, Prefix(16, ""), "sk_live_|sk_test_|rk_live_|rk_test_"),
    (VendorToken, Prefix(20, ANY), "whsec_|sq0atp-|sq0csp-|shpat_|shpca_|shppa_|shpss_"),
    // Package registries
    (VendorToken, Prefix(30, ""), "npm_|rubygems_|oy2|AKCp|cmVmdGtu"),
    (VendorToken, Prefix(20, URL_SAFE), "pypi-Ag|dckr_pat_|dckr_oat_"),
    // SendGrid, Brevo, Mailgun, Twilio, Telegram
    (VendorToken, Prefix(40, DOTTED), "SG.|xkeysib-"),
    (VendorToken, Prefix(32, ""), "SK"),
    (VendorToken, Inside(43, "-_:"), ":AA"),
    // Atlassian, Linear, Notion, Figma, Postman, HubSpot
    (VendorToken, Prefix(24, "-_="), "ATATT|ATCTT|ATBB|lin_api_|ntn_|figd_|PMAK-"),
    (VendorToken, Prefix(40, ""), "secret_"),
    (VendorToken, Prefix(36, "-"), "pat-na1-|pat-eu1-"),
    // HashiCorp, Doppler, 1Password, Pulumi
    (VendorToken, Prefix(24, DOTTED), "hvs.|hvb.|hvr.|dp.pt.|dp.st.|dp.sa.|dp.ct.|ops_eyJ"),
    (VendorToken, Inside(60, DOTTED), ".atlasv1."),
    (VendorToken, Prefix(32, ""), "pul-"),
    // Hosting and data
    (VendorToken, Prefix(32, "-"), "dapi|dop_v1_|doo_v1_|dor_v1_|sbp_"),
    (VendorToken, Prefix(24, ANY), "sb_secret_|nfp_|fo1_|fm2_|HRKU-|pscale_tkn_|pscale_pw_|tskey-"),
    // Monitoring and CI
    (VendorToken, Prefix(24, ANY), "glsa_|glc_|sntrys_|sntryu_|NRAK-|dt0c01.|CCIPAT_|bkua_"),
    (VendorToken, Prefix(40, ""), "sqp_|squ_|sqa_"),
    (Webhook, Format::Hook, "hooks.slack.com/|hooks.zapier.com/|webhook.office.com/"),
    (Webhook, Format::Hook, "outlook.office.com/webhook|discord.com/api/webhooks/"),
    (Webhook, Format::Hook, "discordapp.com/api/webhooks/|maker.ifttt.com/"),
    (Webhook, Format::Hook, "events.pagerduty.com/integration/"),
];
