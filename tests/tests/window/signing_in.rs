//! Signing in from Discover, out of order too, and the links that lead out of Remit.

use remit_tests::fake::{Pac, Reply, random_secret};
use remit_tests::window::eventually;
use serde_json::json;

use super::*;

const PAGE: &str = "https://login.example/device";

fn calls_with(sandbox: &Sandbox, part: &str) -> Vec<String> {
    sandbox.calls().into_iter().filter(|call| call.contains(part)).collect()
}

/// An expired az whose sign-in prints a code, and then does `next`. Gives the code.
fn expired_az(sandbox: &Sandbox, next: &str) -> String {
    let code = random_secret(9).to_uppercase();
    let login = format!("echo 'Open the page {PAGE} and enter the code {code}.' >&2\n{next}");
    let az =
        fake::az_cli(Az::Expired).0.on("login *", Reply::shell(login.replace("{code}", &code)));
    az.install(sandbox, &sandbox.bin().join("az"));
    sandbox.install(&sandbox.bin().join("xdg-open"), "");
    code
}

const WAIT: &str = "sleep 600 & started $!; wait";

async fn start_with_a_code(window: &Window) {
    window.click_in("Azure", "Sign in").await;
    window.click("Use a code instead").await;
}

async fn no_child_is_left(sandbox: &Sandbox) {
    eventually("the sign-in to end", async || sandbox.running_children().is_empty().then_some(()))
        .await;
}

#[tokio::test]
async fn a_sign_in_waits_for_its_confirmation_holds_up_no_other_cli_and_can_be_ended() {
    let sandbox = signed_in(Az::Expired);
    let code = expired_az(&sandbox, WAIT);
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.click_in("Azure", "Sign in").await;
    window.sees("everything on this computer that uses az").await;
    window.click("Cancel").await;
    assert_eq!(calls_with(&sandbox, "az login"), [""; 0]);
    let open_page = async || window.invoke("open_sign_in_page", json!({"cli": "az"})).await;
    assert!(open_page().await.is_err());

    start_with_a_code(&window).await;
    window.sees_in("Azure", &code).await;
    window.click("Read roles").await;
    window.sees_in("fabrikam/crm", "Admin access").await;
    window.click("Overview").await;
    window.click("Discover").await;
    window.click("Open the sign-in page").await;
    let opened = eventually("the page", async || calls_with(&sandbox, "xdg-open").pop()).await;
    assert_eq!(opened, format!("xdg-open {PAGE}"));
    window.inspect("sign-in-waiting").await;

    window.click("Cancel the sign-in").await;
    window.sees_in("Azure", "Sign-in expired").await;
    no_child_is_left(&sandbox).await;
    assert!(open_page().await.is_err());

    for leave in ["Start over", "close"] {
        start_with_a_code(&window).await;
        window.sees_in("Azure", &code).await;
        if leave == "close" {
            window.invoke("close_folder", json!({})).await.unwrap();
        } else {
            window.click(leave).await;
            window.click("Run checks").await;
        }
        no_child_is_left(&sandbox).await;
    }
    assert_eq!(calls_with(&sandbox, "az login").len(), 3);
    assert!(!sandbox.all_files_text().contains(&code));
}

#[tokio::test]
async fn a_failed_sign_in_says_why_without_its_code_and_the_terminal_is_the_fallback() {
    let sandbox = signed_in(Az::Expired);
    sandbox.add_env([("GTK_THEME", "Adwaita:dark")]);
    let code = expired_az(&sandbox, "echo 'ERROR: {code} is blocked by policy.' >&2; exit 1");
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    start_with_a_code(&window).await;
    window.sees_in("Azure", "The sign-in did not finish. ERROR: … is blocked by policy.").await;
    window.click_in("Azure", "Use a terminal instead").await;
    window.sees_in("Azure", "az login --tenant").await;
    window.inspect("sign-in-failed-dark").await;
    assert!(!window.text_in("").await.contains(&code));

    let code = expired_az(&sandbox, WAIT);
    window.resize(900, 600).await;
    window.script("document.documentElement.style.fontSize = '200%'").await;
    window.click_in("Azure", "Sign in").await;
    window.inspect("sign-in-question-large-text").await;
    window.click("Use a code instead").await;
    window.sees_in("Azure", &code).await;
    window.inspect("sign-in-waiting-large-text").await;
    window.press_close_button();
    window.wait_until_quit().await;
    assert_eq!(sandbox.running_children(), [0; 0]);
}

#[tokio::test]
async fn a_long_link_is_shown_whole_so_that_it_can_be_pasted_into_the_clients_browser() {
    let sandbox = Sandbox::new();
    let [client, challenge] = [32, 43].map(random_secret);
    let link =
        format!("https://oidc.example/authorize?client_id={client}&code_challenge={challenge}");
    let login = Reply::shell(format!("echo 'Please visit: {link}'\n{WAIT}"));
    let aws = fake::aws_cli(&sandbox, fake::Aws::Expired).0.on("sso login *", login);
    aws.install(&sandbox, &sandbox.bin().join("aws"));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.click_in("AWS", "fab-dev").await;
    window.click("Use this login").await;
    window.click_in("AWS", "Sign in").await;
    window.click("Sign in").await;
    window.sees_in("AWS", &link).await;
    window.inspect("sign-in-long-link").await;
    assert!(!sandbox.all_files_text().contains(&challenge));
}

#[tokio::test]
async fn pac_switches_to_another_profile_and_lists_an_environment_without_connecting() {
    let sandbox = Sandbox::new();
    let (pac, next) = (sandbox.bin().join("pac"), sandbox.root().join("next/pac"));
    let profiles = |[first, second]: [&str; 2]| {
        Reply::print(format!(
            "Index Active Kind Name User Cloud Type\n\
             [1] {first} UNIVERSAL contoso ann@contoso.example Public User\n\
             [2] {second} UNIVERSAL fabrikam {} Public User",
            remit_tests::loopback::azure::USER_UPN
        ))
    };
    let fake_pac = fake::pac_cli(Pac::SignedIn).0;
    fake_pac.clone().on("auth list", profiles(["", "*"])).install(&sandbox, &next);
    let switch = Reply::shell(format!("mv '{}' '{}'", next.display(), pac.display()));
    let before = fake_pac.on("auth list", profiles(["*", ""])).on("auth select --index 2", switch);
    before.install(&sandbox, &pac);

    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.click("Use fabrikam instead").await;
    window.inspect("switch-1-picker").await;
    window.click("Switch to this profile").await;
    window.sees("This becomes pac’s active profile").await;
    window.click("Switch").await;
    window.sees("2 environments ticked").await;
    window.click("List it without connecting: Fab Prod").await;
    window.inspect("switch-2-environments").await;
    window.click("Read roles").await;
    window.sees("Roles read for 1 environment. 1 listed without connecting.").await;
    window.sees_in("Fab Prod", "Access unknown").await;
    window.inspect("switch-3-folded").await;
    window.click("Review the draft").await;
    window.save_first().await;
    assert!(saved(&sandbox).contains(fake::pac::FAB_PROD));

    // A refresh does not connect to it either.
    window.click("Overview").await;
    window.click("Discover again").await;
    window.click("Run checks").await;
    window.click("Read roles").await;
    window.sees("1 listed without connecting.").await;
    let fetches = calls_with(&sandbox, " fetch ");
    assert!(!fetches.is_empty() && fetches.iter().all(|it| it.contains("fab-dev")), "{fetches:?}");
}

#[tokio::test]
async fn an_install_link_opens_and_the_page_cannot_name_another() {
    let sandbox = Sandbox::new();
    sandbox.install(&sandbox.bin().join("xdg-open"), "");
    let window = Window::open(&sandbox).await;
    window.click("Discover my access").await;
    window.click_in("GitHub", "How to install it").await;
    window.click("Open the page").await;
    eventually("the page", async || sandbox.calls().pop()).await;
    window.inspect("install-link").await;
    assert!(window.invoke("open_install_page", json!({"cli": PAGE})).await.is_err());
    assert_eq!(sandbox.calls(), ["xdg-open https://cli.github.com"]);
}
