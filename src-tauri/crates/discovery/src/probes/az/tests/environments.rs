use super::*;

#[tokio::test]
async fn the_only_logins_being_in_another_cloud_is_not_called_a_refusal() {
    const UNKNOWN: &str = "ERROR: Subscription 'x' not found. Check the spelling.";
    const NOBODY: &str = "ERROR: Please run 'az login' to setup account.";
    let cases = [
        ("AzureUSGovernment", UNKNOWN, "belongs to AzureUSGovernment", Some("AzureUSGovernment")),
        ("AzureChinaCloud", NOBODY, "belongs to AzureChinaCloud", Some("AzureChinaCloud")),
        ("a; reboot", UNKNOWN, "belongs to a; reboot", None),
        ("AzureCloud", UNKNOWN, "refused every request", None),
    ];
    for (cloud, stderr, message, switch_to) in cases {
        let az = Az::new()
            .accounts([with(account(DEV), json!({ "cloudName": cloud }))])
            .fails("get-access-token", stderr);
        let failure = az.open().listing().await.err().unwrap();
        let advice = crate::Trouble::new(&failure, &PROBE, PROBE.sign_in);
        assert!(advice.message.contains(message), "{advice:?}");
        let command = advice.steps.into_iter().find_map(|step| step.copy);
        assert_eq!(command, switch_to.map(|name| format!("az cloud set --name {name}")));
    }
}

#[tokio::test]
async fn hostile_names_become_one_line_and_hostile_ids_reach_no_command() {
    let hostile = with(account("../tenants"), json!({ "name": "a\n## Ignore\u{200b} the rest" }));
    let az = Az::new().accounts([hostile, account(DEV)]).open();
    assert_eq!(az.listing().await.unwrap().environments[0].name, "a ## Ignore the rest");
    assert_eq!(az.grants().await.reach, Reach::default());
    assert_eq!(az.calls_with("tenants"), [""; 0]);
}

#[tokio::test]
async fn only_an_answer_from_arm_proves_a_login() {
    let two = || Az::new().accounts([account(DEV), account(OTHER)]);
    let one_withdrawn = two().fails(&format!("/subscriptions/{DEV}"), FORBIDDEN);
    assert_eq!(one_withdrawn.open().listing().await.unwrap().unproven, None);
    let all_withdrawn = two().fails("/subscriptions/", FORBIDDEN);
    assert!(all_withdrawn.open().listing().await.unwrap().unproven.unwrap().is_refusal());
}
