//! What must hold even if the page misbehaves.

use serde_json::json;

use super::*;

#[tokio::test]
async fn no_cli_starts_before_consent_or_without_it() {
    let sandbox = signed_in(Az::OneTenant);
    let window = Window::open(&sandbox).await;
    let steps = [
        ("check_again", json!({"cli": "az"})),
        ("pick_logins", json!({"cli": "az", "names": []})),
        ("read_roles", json!({"cli": "az", "keys": []})),
    ];
    let refuses_az = async || {
        for (command, args) in &steps {
            assert_eq!(
                window.invoke(command, args.clone()).await.unwrap_err()["kind"],
                "no-consent",
                "{command}"
            );
        }
    };

    window.click("Discover my access").await;
    window.sees("az found").await;
    window.click("Cancel").await;
    refuses_az().await;
    assert_eq!(sandbox.calls(), [""; 0]);

    window.click("Discover my access").await;
    window.click("Azure").await;
    window.click("Run checks").await;
    window.sees("1 environment ticked").await;
    refuses_az().await;
    let calls = sandbox.calls();
    assert!(!calls.is_empty() && calls.iter().all(|call| call.starts_with("gh ")), "{calls:?}");
}

#[tokio::test]
async fn a_direct_call_cannot_save_a_secret() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox).await;
    let edit = async |edit| window.invoke("edit", json!({"edit": edit})).await.unwrap();
    edit(json!({"kind": "add-environment", "name": "dev", "id": "", "platform": null})).await;

    let value = fake::random_secret(20);
    let secrets = [
        fake::jwt(&json!({"aud": "x"})),
        format!("password: {value}"),
        format!("Bearer {value}7x"),
        format!("{0}BEGIN PRIVATE KEY{0}\n{value}\n{0}END PRIVATE KEY{0}", "-".repeat(5)),
    ];
    for secret in &secrets {
        edit(json!({"kind": "set-owner", "text": secret})).await;
        window.invoke("mark_not_secret", json!({"run": secret})).await.unwrap();
        let refusal = window
            .invoke("save", json!({"seen": 0, "text": "harmless", "force": true}))
            .await
            .unwrap_err();
        assert_eq!(refusal["kind"], "secret");
        assert!(!has_left_a_trace(&sandbox));
    }
    let seen = [window.received_ipc().await, sandbox.all_files_text(), window.output()].concat();
    assert!(seen.contains("[secret hidden]") && seen.contains("a request failed"));
    assert!(!seen.contains(&value) && !seen.contains(&secrets[0]));

    edit(json!({"kind": "set-owner", "text": "ops"})).await;
    window.invoke("save", json!({"seen": 0})).await.unwrap();
    assert!(saved(&sandbox).contains("**Owner:** ops"));
}

#[tokio::test]
async fn the_page_has_only_remits_commands_and_no_network() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox).await;
    for command in [
        "plugin:window|close",
        "plugin:path|resolve_directory",
        "plugin:webview|create_webview_window",
    ] {
        let refusal = window.invoke(command, json!({})).await.unwrap_err();
        assert!(refusal.as_str().unwrap().contains("not allowed"), "{refusal}");
    }

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    window
        .script(&format!(
            "window.blocked = [];
            addEventListener('securitypolicyviolation', (event) => blocked.push(event.effectiveDirective));
            fetch('{url}').catch(() => {{}});
            new Image().src = '{url}';
            document.body.append(Object.assign(document.createElement('script'), {{ text: 'window.ran = true' }}));"
        ))
        .await;
    let all_blocked =
        async || (window.script("return new Set(blocked).size").await == 3).then_some(());
    remit_tests::window::eventually("three violations of the CSP", all_blocked).await;

    window.script(&format!("window.open('{url}'); location.href = '{url}'")).await;
    window.click("Discover my access").await;
    window.sees("az not installed").await;
    assert_eq!(
        window.script("return [location.protocol, window.ran]").await,
        json!(["tauri:", null])
    );
    assert!(listener.accept().is_err(), "the page reached the network");
}
