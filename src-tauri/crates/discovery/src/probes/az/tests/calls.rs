use std::mem::discriminant;
use std::sync::atomic::{AtomicUsize, Ordering};

use remit_process::Output;

use super::*;

const THROTTLED: &str = r#"ERROR: Too Many Requests({"error":{"code":"TooManyRequests"}})"#;

fn leading_to(link: &str, items: impl IntoIterator<Item = Value>) -> Value {
    with(page(items), json!({ "nextLink": link }))
}

/// Reader, on a first page that ends with this link.
fn first_page(link: &str) -> Az {
    Az::new().prints("/roleAssignments", leading_to(link, [grant(ANN, READER, WHOLE)]))
}

/// <https://github.com/Azure/azure-cli/issues/15214>
#[tokio::test]
async fn a_link_gives_only_its_continuation() {
    let link = "https://elsewhere.example/x?API-Version=1&%24filter=atScope()&$skipToken=a+b%3D";
    let az = first_page(link).lists("$skipToken", [grant(ANN, OWNER, WHOLE)]).open();
    assert_eq!(az.grants().await.reach.describe(), ADMIN);
    let calls = az.calls_with("/roleAssignments");
    assert_eq!(calls[1], format!("{} $skipToken=a+b=", calls[0]));
}

#[tokio::test]
async fn a_bad_link_or_page_keeps_what_came_before() {
    let cases = [
        ("not a link", "not understood"),
        ("https://arm.example/x?api-version=1", "not understood"),
        ("https://arm.example/x?--method=delete", "not safe"),
        ("https://arm.example/x?$skipToken=@/etc/passwd", "not safe"),
        ("https://arm.example/x?$skipToken=a%26calc", "not safe"),
        ("https://arm.example/x?$skipToken=refused", "refused"),
    ];
    for (link, note) in cases {
        let az = first_page(link).fails("=refused", FORBIDDEN);
        let access = "read (inferred); unknown through roles that could not be listed";
        check(az, access, &["Reader"], &[note]).await;
    }
}

#[tokio::test]
async fn links_in_a_circle_are_followed_once() {
    let link = |token| format!("https://arm.example/x?$skipToken={token}");
    let az = first_page(&link("a"))
        .prints("$skipToken=a", leading_to(&link("b"), [grant(ANN, OWNER, WHOLE)]))
        .prints("$skipToken=b", leading_to(&link("a"), []));
    check(az, ADMIN, &["Owner", "Reader"], &["not understood"]).await;
}

#[tokio::test]
async fn an_endless_list_stops_at_a_limit() {
    let count = AtomicUsize::new(0);
    let az = Az::new().on("/roleAssignments", move || {
        let next = count.fetch_add(1, Ordering::Relaxed);
        prints(leading_to(&format!("https://arm.example/x?$skipToken={next}"), []))
    });
    check(az, "unknown", &[], &["limit of 100 pages"]).await;
}

#[tokio::test(start_paused = true)]
async fn throttling_is_retried_three_times() {
    let throttled = |times| {
        let count = AtomicUsize::new(0);
        Az::new().on("/roleAssignments", move || {
            if count.fetch_add(1, Ordering::Relaxed) < times {
                return fails(1, THROTTLED);
            }
            prints(page([grant(ANN, OWNER, WHOLE)]))
        })
    };
    check(throttled(3), ADMIN, &["Owner"], &[]).await;
    check(throttled(4), "unknown", &[], &["limiting requests"]).await;
}

#[tokio::test]
async fn what_each_error_means() {
    let said = String::new;
    let cases = [
        ("ERROR: Please run 'az login' to setup account.", Failure::SignedOut),
        ("ERROR: User 'a' does not exist in MSAL token cache. Run `az login`.", Failure::SignedOut),
        ("ERROR: AADSTS50076: Use MFA.\naz logout\naz login", Failure::Expired(said())),
        (r#"ERROR: Unauthorized({"error":{}})"#, Failure::Expired(said())),
        ("ERROR: x: Failed to establish a new connection", Failure::Offline(said())),
        ("Traceback (most recent call last):\nKeyError: 'x'", Failure::Other(said())),
    ];
    for (stderr, expected) in cases {
        let failure = Az::new().fails("rest ", stderr).open().listing().await.unwrap_err();
        assert_eq!(discriminant(&failure), discriminant(&expected), "{stderr}");
    }
}

#[tokio::test]
async fn an_error_that_quotes_the_token_is_masked() {
    let token = "an opaque credential".replace(' ', "-");
    let stderr = format!("ERROR: rejected {token} today");
    let az = Az::new().token("get-access-token", &token).on("rest ", move || fails(1, &stderr));
    let failure = az.open().listing().await.unwrap_err();
    assert_eq!(failure.detail(), Some("rejected [secret hidden] today"));
}

/// <https://github.com/pulumi/pulumi-azure/issues/1098>
#[tokio::test]
async fn a_warning_beside_an_answer_is_no_failure() {
    let stderr = "WARNING: Unable to encode the output with cp1252 encoding.";
    let warns = || Output { stderr: stderr.into(), ..prints(json!([account(DEV)])) };
    let listing = Az::new().on("account list", warns).open().listing().await.unwrap();
    assert_eq!(listing.environments[0].id, DEV);
}
