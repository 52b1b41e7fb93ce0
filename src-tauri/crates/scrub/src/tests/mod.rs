use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::{Strategy, any, prop_oneof};
use proptest::sample::select;
use remit_model::ErrorKind;
use remit_test_support::{BASE62, HEX, drawn, jwt, random_run};
use serde_json::json;

use crate::text::looks_issued;
use crate::*;

mod commands;
mod throwaway;

#[track_caller]
fn check_refused(template: &str, secret: &str, kind: Kind) {
    let text = format!("# Title\n\n{}\nafter\n", template.replace("@@", secret));
    let findings = Scrubber::default().findings(&text);
    let found: Vec<_> =
        findings.iter().map(|f| (f.line, &text[f.start..f.end], f.kind, f.action)).collect();
    assert_eq!(found, [(3, secret, kind, Handling::Refuse)], "{template}");
    let error = Scrubber::default().scrub(&text).unwrap_err();
    assert!(!format!("{error:?}").contains(secret));
}

#[test]
fn refuses_a_token_whose_body_spells_syllables_by_chance() {
    let bodies = (0..500_000).map(|seed| drawn(BASE62, 36, seed));
    let wordy: Vec<String> = bodies.filter(|body| !looks_issued(body)).take(3).collect();
    assert_eq!(wordy.len(), 3);
    for body in wordy {
        check_refused("see @@", &format!("ghp{}{body}", '_'), Kind::GithubToken);
    }
    for words in ["YourPersonalAccessTokenGoesHere12345", "MyGitHubPatForCiAndCd2024"] {
        assert_eq!(Scrubber::default().findings(&format!("see ghp{}{words}", '_')), []);
    }
}

#[test]
fn a_token_after_a_key_that_is_cut_short_is_covered_whole() {
    let key = format!("-----BEGIN {} KEY-----\n{}", "PRIVATE", random_run(64));
    for seed in 0..50 {
        let token = jwt(&json!({"aud": "x"})) + &drawn(&format!("{BASE62}---___"), 300, seed);
        check_refused("@@.", &format!("{key} id: {token}"), Kind::PrivateKey);
    }
}

#[test]
fn refuses_tokens_wherever_they_stand() {
    let token = jwt(&json!({"aud": "x"}));
    for place in [
        "@@",
        "- use `@@` here",
        "| a | @@ |",
        "TOKEN=@@",
        r#"{"accessToken": "@@"}"#,
        "Authorization: Bearer @@",
    ] {
        check_refused(place, &token, Kind::Jwt);
    }
    check_refused("- @@", &token.replace('_', r"\_"), Kind::Jwt);
    check_refused("see @@.", &format!("ghp{}{}", '_', random_run(36)), Kind::GithubToken);
    check_refused("curl -H \"Authorization: Bearer @@\"", &random_run(20), Kind::BearerToken);
    check_refused(
        "Bearer token @@",
        &format!("{}.{}", random_run(9), drawn(HEX, 9, 8)),
        Kind::BearerToken,
    );
    check_refused("bearer @@", &drawn(HEX, 12, 1), Kind::BearerToken);
    check_refused(
        "Authorization: Basic @@",
        &STANDARD.encode("ann:opensesame"),
        Kind::BasicCredentials,
    );
    check_refused("AZURE_CLIENT_SECRET=@@", &random_run(24), Kind::LabelledSecret);
    check_refused("- **API key:** `@@`", &drawn(HEX, 32, 2), Kind::LabelledSecret);
}

#[test]
fn ansi_codes_and_carriage_returns_hide_nothing() {
    let token = format!("ghp{}{}", '_', random_run(36));
    for (text, masked) in [
        (format!("\x1b[32m{token}\x1b[0m"), "[secret hidden]\x1b[0m"),
        (format!("\x1b[01;31m\x1b[K{}\x1b[m{}", &token[..4], &token[4..]), "[secret hidden]"),
        (
            "\x1b[1mPassword:\x1b[0m hunter2\r\n".into(),
            "\x1b[1mPassword:\x1b[0m [secret hidden]\r\n",
        ),
        ("Password:\rSummer2024!\r".into(), "Password:\r[secret hidden]\r"),
    ] {
        assert_eq!(Scrubber::default().mask(&text), masked);
    }
}

#[test]
fn a_code_that_stands_for_a_space_joins_no_secret_to_its_neighbour() {
    let token = format!("ghp{}{}", '_', random_run(36));
    let key = format!("AK{}{}", "IA", drawn("ABCDEFGHJKLMNPQRSTUVWXYZ234567", 16, 1));
    for (text, secret) in [
        ("id @@\x1b[1Cactive", &key),
        ("@@\x1b[2;1Hnext line", &key),
        ("id\x1b[32m @@\x1b[0mnext", &key),
        ("id\x1b[1C@@", &key),
        ("\x1b[32m@@\x1b[1Cactive", &key),
        ("id\x1b[1C\x1b[32m@@\x1b[0m\x1b[1Cactive", &key),
        ("login --password\x1b[1C@@", &"Summer2024!".to_owned()),
        ("\x1b[@@", &token),
    ] {
        let text = text.replace("@@", secret);
        let refused =
            |it: &Finding| it.action == Handling::Refuse && text[it.start..it.end].contains(secret);
        assert!(Scrubber::default().findings(&text).iter().any(refused), "{text:?}");
    }
}

#[test]
fn both_readings_of_ansi_codes_count_in_short_and_long_text() {
    let token = format!("ghp{}{}", '_', random_run(36));
    let (head, tail) = token.split_at(10);
    // Each reading of the codes finds one of the two.
    let short = format!("{head}\x1b[m{tail}\nlogin --password\x1b[1CSummer2024!\n");
    let long = short.clone() + &"plain words\n".repeat(6000);
    let findings = Scrubber::default().findings(&short);
    assert_eq!(findings.len(), 2);
    assert_eq!(Scrubber::default().findings(&long), findings);
}

#[test]
fn refuses_a_private_key_whole() {
    let (dashes, body) = ("-".repeat(5), random_run(64));
    for name in ["PRIVATE KEY", "RSA PRIVATE KEY", "OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK"] {
        for gap in ["\n", " ", r"\n"] {
            let open = format!("{dashes}BEGIN {name}{dashes}{gap}{body}{gap}{body}");
            check_refused(
                "@@",
                &format!("{open}{gap}{dashes}END {name}{dashes}"),
                Kind::PrivateKey,
            );
            check_refused("@@", &open, Kind::PrivateKey);
        }
    }
}

#[test]
fn refuses_passwords() {
    let chosen = format!("Tr{}!x9", drawn(BASE62, 4, 3));
    let places = [
        "password: @@",
        "- **Password:** @@",
        "- **Password**: `@@`",
        "pwd=@@;",
        "pass: @@",
        "DB_PASS=@@",
        "PGPASSWORD=@@ psql",
        "adminPassword = \"@@\"",
        r#"{"password": "@@"}"#,
        "az login --password @@ -u x",
        "| Password | @@ |",
        "The password is @@.",
        "DB_PASSWORD_PROD=@@",
        "admin password (dev): @@",
        "Password for the admin account: @@",
        "passwords: @@",
        "password1: @@",
        "pw: @@",
        "password — @@",
        "password: -> @@",
        "<password>@@</password>",
        "az login -u ann -p @@",
        "curl -u ann:@@ https://x",
        "password - @@",
        "*Password:* @@",
        "`password:` @@",
        "password:\u{a0}@@",
        "password: set to @@",
        "Password: sent, it is @@ now",
        "Passphrase: @@ (for the vault)",
    ];
    for place in places {
        check_refused(place, &chosen, Kind::Password);
    }
    check_refused("password: @@", &["let", "me", "in"].concat(), Kind::Password);
    check_refused("password: \"@@\"", &["correct", "horse", "battery"].join(" "), Kind::Password);
    for odd in [
        "ADMIN_2024",
        "$UPER5ECRET",
        "Hello...123",
        "<Hx9!kq",
        "Morning",
        "butterflies",
        "purple monkey dishwasher",
    ] {
        check_refused("password: @@", odd, Kind::Password);
    }
    check_refused("passphrase: \"@@\"", "the quick brown fox 42", Kind::Password);
    assert_eq!(Scrubber::default().findings(&format!("Password:\n  - {chosen}"))[0].line, 2);
    check_refused("postgres://app:@@@db.example/x", &chosen, Kind::UrlCredentials);
}

#[test]
fn passes_ordinary_content_untouched() {
    let (sha1, id) = (drawn(HEX, 40, 4), drawn(HEX, 32, 5));
    let lines = [
        "Password: kept in the vault",
        "MFA bypass: forbidden",
        "pass: 12 fail: 0",
        "Password: expires after 90 days",
        "rotate the password fab-dev01",
        "az login -u ann -p $PW",
        "https://fab.example:8443?u=a@b.c",
        "first pass: review the solution",
        "Second pass: deploy",
        "Password: rotate every 90 days",
        "Password: Entra ID only",
        "reset password: always ask",
        "password: \"kept in the vault\"",
        "PASSWORD_SECRET_NAME=fab-dev01",
        "Password policy: 14 characters",
        "password: abc...",
        "orgb8e4f1a2.api.crm11.dynamics.com",
        "d111111abcdef8.execute-api.eu-west-1.amazonaws.com",
        "Password:\n- **Role:** Tier2",
        "Password: rotated every quarter",
        "password: none",
        "password: $DB_PASSWORD",
        "password: <your password>",
        "pwd=${PW}",
        "Password: ********",
        "password: AZURE_CLIENT_SECRET",
        "Password: 1Password, item Fabrikam",
        "Reset a password for users",
        "Labels such as `pwd:`, `pass:` and more",
        "Tests must pass 100% of the time",
        "Use a Bearer token from the CLI",
        "Authorization: Bearer $TOKEN",
        "Bearer authentication only",
        "Basic User, basic reporting",
        "- **Token acquisition:** cloud CLI logged in; see `power-platform/knowledge/dataverse-token-acquisition.md`",
        "- **Forbidden (always require explicit user OK):** delete, manage access, read secrets",
        "secret: fab-deploy-client-secret",
        "token: read-only",
        "| password-reset-dev | Reads only. |",
        "AmazonEC2ContainerRegistryPowerUser and AWSElasticBeanstalkManagedUpdatesCustomerRolePolicy",
        "arn:aws:iam::123456789012:role/aws-service-role/AWSServiceRoleForAmazonEKSNodegroup",
        "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/read",
        "/subscriptions/0b1f6471-1bf0-4dda-aec3-111122223333/resourceGroups/rg-app",
        "5c2e9d10-77aa-4e03-9b61-444455556666",
        "sub-fab-lz-corp-prd-weu-001-sap-hr-mgmt",
        "MC_rg-aks-prd-01_aks-prd-01_westeurope",
        "github.com/fabrikam/crm-dataverse-plugins-2024",
        "AZURE_EXTENSION_USE_DYNAMIC_INSTALL",
        "surveyJuneResults.csv",
        "https://fab-dev.crm4.dynamics.com:443/api/data/v9.2/WhoAmI",
        "|--------------------------------------|---|",
        &format!("commit {sha1}"),
        &format!("sha256:{sha1}"),
        &format!("Tenant id: `{id}`"),
        &format!("- **Fab** (`{id}`)"),
        &format!("https://github.com/fabrikam/crm/commit/{sha1}"),
        &format!("ghp{}{}", '_', "x".repeat(36)),
        REDACTED,
        HIDDEN,
    ];
    for line in lines {
        let coloured = |text: &str| format!("\x1b[33m{text}\x1b[m");
        let each_word = line.split(' ').map(coloured).collect::<Vec<_>>().join(" ");
        for line in [line, &coloured(line), &each_word] {
            assert_eq!(Scrubber::default().findings(line), [], "{line:?}");
        }
    }
}

#[test]
fn redacts_nearly_every_random_run_whole() {
    let base64 = format!("{BASE62}+/");
    let dotted = format!("{BASE62}_~.-");
    let base64url = format!("{BASE62}-_");
    for alphabet in [BASE62, &base64, &base64url, HEX, &BASE62[..26], &BASE62[26..], &dotted] {
        let redacted = (0..500).filter(|&seed| {
            let run = drawn(alphabet, 34 + seed as usize % 40, seed);
            let text = format!("- uses {} daily", run.trim_matches('.'));
            Scrubber::default()
                .scrub(&text)
                .map_or(true, |out| out.as_str() == format!("- uses {REDACTED} daily"))
        });
        let count = redacted.count();
        assert!(count >= 495, "{count} of 500 from {alphabet}");
    }
}

#[test]
fn a_mark_lets_a_random_run_through_but_never_a_refusal() {
    let (run, token) = (random_run(40), jwt(&json!({})));
    let mut scrubber = Scrubber::default();
    scrubber.set_marks([fingerprint(&run), fingerprint(&token)]);
    assert_eq!(scrubber.scrub(&run).unwrap().as_str(), run);
    assert!(scrubber.scrub(&token).is_err());
    assert!(scrubber.scrub(&format!("password: {run}")).is_err());
}

#[test]
fn refuses_a_token_of_this_run_whatever_it_looks_like() {
    let tokens = SeenTokens::default();
    let scrubber = Scrubber::knowing(tokens.clone());
    let text = "an-opaque-token-of-plain-words";
    assert!(scrubber.scrub(text).is_ok());
    tokens.admit(text.to_owned());
    assert_eq!(scrubber.scrub(text).unwrap_err().kind, ErrorKind::Secret);
    assert_eq!(
        scrubber.hide_secrets(&json!({"a": [format!("x {text}")]})),
        json!({"a": ["x [secret hidden]"]})
    );
}

#[test]
fn marks_are_hashes_and_can_be_replaced() {
    assert!(fingerprint("abc").starts_with("ba7816bf8f01cfea"));
    let (run, mut scrubber) = (random_run(40), Scrubber::default());
    scrubber.set_marks([fingerprint(&run)]);
    assert_eq!(scrubber.findings(&run), []);
    scrubber.set_marks([]);
    assert_eq!(scrubber.mask(&run), REDACTED);
}

#[test]
fn asks_about_a_client_and_weakens_no_other_finding() {
    let mut scrubber = Scrubber::default();
    scrubber.ask_about(["Fabrikam", "Env"].into_iter().filter_map(ClientName::new).collect());
    let text = format!("{REDACTED}\nrg-fabrikam");
    let error = scrubber.scrub(&text).unwrap_err();
    assert_eq!(error.kind, ErrorKind::BadInput);
    assert_eq!(error.message, "Nothing was saved: line 2 names a client.");
    assert_eq!(scrubber.mask(&text), format!("{REDACTED}\nrg-[client]"));
    assert_eq!(scrubber.hide_secrets(&text), json!(text));
    assert!(scrubber.warnings(&text).is_empty());

    let both = format!("Fabrikam\npassword: Fabrikam{}!", 2024);
    assert_eq!(scrubber.scrub(&both).unwrap_err().kind, ErrorKind::Secret);
    assert_eq!(scrubber.mask(&both), format!("[client]\npassword: {HIDDEN}"));

    let run = format!("fabrikam{}", random_run(40));
    assert_eq!(scrubber.mask(&run), REDACTED);
    scrubber.set_marks([fingerprint(&run)]);
    assert_eq!(scrubber.findings(&run)[0].action, Handling::Ask);
}

#[test]
fn names_the_vendor() {
    let run = random_run(90);
    let cases = [
        (format!("{}8Q~{}", &run[..3], &run[3..37]), Kind::EntraSecret),
        (format!("1.A{run}"), Kind::EntraRefreshToken),
        (format!("{}+ASt{}==", &run[..76], &run[76..82]), Kind::AzureKey),
        (format!("AKIA{}", run[..16].to_uppercase()), Kind::AwsKey),
        (format!("ya29.{run}"), Kind::GoogleCredential),
        (format!("sk-ant-{run}"), Kind::AiKey),
        (format!("glpat-{}", &run[..20]), Kind::VendorToken),
        (format!("hooks.slack.com/services/T1/B1/{}", &run[..24]), Kind::Webhook),
    ];
    for (secret, kind) in cases {
        for place in ["- @@", "| a | @@ |", "see `@@`.", "NAME=@@"] {
            check_refused(place, &secret, kind);
        }
    }
    check_refused("https://st.example/c?sp=r&sig=@@&sv=1", &run[..43], Kind::SignedUrl);
    check_refused("password: @@", &["$ecret", "Pass"].concat(), Kind::Password);
}

#[test]
fn a_doubtful_value_is_redacted_and_can_be_marked() {
    let (text, mut scrubber) = ("Password: sql-west-7", Scrubber::default());
    assert_eq!(scrubber.scrub(text).unwrap().as_str(), format!("Password: {REDACTED}"));
    scrubber.set_marks([fingerprint("sql-west-7")]);
    assert_eq!(scrubber.scrub(text).unwrap().as_str(), text);
}

/// What the rules look for, and characters of every width. `¦` separates the pieces.
const PIECES: &str = "password¦pass¦pw¦token¦key¦id¦user¦Bearer¦Basic¦Authorization¦eyJhbGciOi¦ghp_¦\
    sk-¦8Q~¦+ASt¦AKIA¦-----BEGIN ¦PRIVATE KEY-----¦Private-Lines:¦END¦hooks.slack.com/¦://¦curl -u ¦\
    mysql -p¦echo ¦sqlplus ¦login -p ¦openssl -pass pass:¦:thin:¦@tcp(¦ is ¦ as ¦ / ¦value¦|-|\n¦\
    signtool /p ¦net use ¦7z -p¦ConvertTo-SecureString¦ | ¦vault:¦id of ¦a.sharepoint.com/?d=¦((¦))¦\
    <rotate-and-set-as-env-var>¦Summer24¦no¦: ¦: ¦ ¦ ¦ ¦ ¦:¦=¦|¦@¦.¦...¦,¦;¦/¦`¦\"¦'¦\\¦*¦**¦_¦<¦>¦(¦)¦\
    {¦}¦$¦%¦!¦-¦\r¦\n¦\t¦é¦本¦“¦”¦…¦•¦：¦\u{a0}¦🌍";

fn any_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        12 => select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
        2 => (1..44_usize, any::<u64>()).prop_map(|(length, seed)| drawn(BASE62, length, seed)),
        1 => any::<u64>().prop_map(|seed| drawn(HEX, 32, seed)),
    ];
    proptest::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

static SHORT_NAME: LazyLock<Option<ClientName>> = LazyLock::new(|| ClientName::new("pw"));

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 1000, ..remit_test_support::seeded() })]

    #[test]
    fn findings_are_ordered_slices_of_any_text(text in any_text()) {
        let mut scrubber = Scrubber::default();
        scrubber.ask_about(SHORT_NAME.iter().cloned().collect());
        let mut end = 0;
        for found in scrubber.findings(&text) {
            assert!(found.start >= end && text.get(found.start..found.end).is_some_and(|s| !s.is_empty()));
            end = found.end;
        }
    }

    #[test]
    fn redacted_text_is_clean_on_a_second_pass(text in any_text()) {
        let scrubber = Scrubber::default();
        match scrubber.scrub(&text) {
            Ok(redacted) => assert_eq!(scrubber.findings(redacted.as_str()), []),
            Err(error) => assert!(error.message.contains("holds"), "{}", error.message),
        }
    }
}
