//! A laptop with two clients' logins in every CLI.

use remit_tests::fake::{Aws, Gcloud, Pac};

use super::*;

#[tokio::test]
async fn one_clients_environments_reach_the_file_and_nothing_of_the_others() {
    let sandbox = signed_in(Az::TwoTenants);
    fake::pac(&sandbox, Pac::TwoClients);
    fake::aws(&sandbox, Aws::TwoRoutes);
    fake::gcloud(&sandbox, Gcloud::TwoClients);
    let window = Window::open(&sandbox).await;
    window.click("Discover my access").await;
    window.sees("Connecting to an environment can add you to it").await;
    window.inspect("five-1-consent").await;
    window.click("Run checks").await;

    let logins: [(&str, &[&str]); 4] = [
        ("Power Platform", &["fabrikam"]),
        ("Azure", &["Fabrikam"]),
        ("AWS", &["fab-dev", "fab-dev-readonly", "fab-prod"]),
        ("Google Cloud", &["fabrikam (active)"]),
    ];
    for (platform, _) in logins {
        window.sees_in(platform, "Which login").await;
        assert!(window.text_in(platform).await.to_lowercase().contains("contoso"), "{platform}");
    }
    window.inspect("five-2-logins").await;
    for (platform, names) in logins {
        for name in names {
            window.click_in(platform, name).await;
        }
        window
            .click_in(platform, if names.len() > 1 { "Use these logins" } else { "Use this login" })
            .await;
        // The cards below move when this one fills in.
        window.sees_in(platform, "will the agent work with?").await;
    }

    // Two profiles reach fab-dev. Neither starts ticked, and ticking one unticks the other.
    window.sees("9 environments ticked").await;
    window.sees_in("AWS", "tick the one that the agent will use").await;
    for profile in ["fab-dev", "fab-dev-readonly"] {
        window.click_in("AWS", &format!("fab-dev through {profile}")).await;
        window.sees_in("AWS", "2 of 2 accounts").await;
    }
    window.inspect("five-3-two-routes").await;
    assert!(!sandbox.calls().iter().any(|call| call.contains(" fetch ")), "pac connected early");
    window.click("Read roles").await;
    window.sees("Roles read for 10 environments").await;
    window.inspect("five-4-roles").await;

    window.click("Copy diagnostics").await;
    let diagnostics = window.find("//textarea").await.prop("value").await.unwrap().unwrap();
    window.inspect("five-5-diagnostics").await;
    window.click("Copy").await;
    window.sees("Copied").await;
    window.click("Close").await;
    for cli in ["pac", "az", "aws", "gcloud", "gh"] {
        assert!(diagnostics.contains(&format!("\n{cli}: Ready\n")), "{diagnostics}");
    }

    window.click("Review the draft").await;
    window.save_first().await;
    window.inspect("five-6-saved").await;
    let shown = sandbox.remit(&["show", "--json"]).stdout;
    let shown: serde_json::Value = serde_json::from_slice(&shown).unwrap();
    let summary = |entry: &serde_json::Value| {
        ["cli", "name", "stage", "access"].map(|field| entry[field].as_str().unwrap()).join(" | ")
    };
    assert_eq!(
        Vec::from_iter(shown["environments"].as_array().unwrap().iter().map(summary)),
        [
            "pac | Fab Dev | dev | admin",
            "az | fab-dev | dev | write",
            "aws | fab-dev | dev | read",
            "gcloud | fab-web-dev | dev | write",
            "az | fab-uat | test | read",
            "pac | Fab Prod | prod | write",
            "az | fab-prod | prod | admin",
            "aws | fab-prod | prod | read",
            "gcloud | fab-web-prod | prod | admin",
            "gh | fabrikam/crm | prod | admin",
        ]
    );
    let file = saved(&sandbox);
    assert!(file.contains("profile `fab-dev-readonly`") && !file.contains("ann@"), "{file}");
    let other_tenant = remit_tests::loopback::azure::GUEST_TENANT;
    for text in [file, diagnostics, sandbox.calls().join("\n")] {
        assert!(!text.to_lowercase().contains("contoso") && !text.contains(other_tenant), "{text}");
    }
}

#[tokio::test]
async fn output_that_is_not_understood_reaches_the_diagnostics_as_a_layout() {
    let sandbox = Sandbox::new();
    let surprise = fake::Reply::print("Profil: contoso (42)");
    fake::FakeCli::default().on("*", surprise).install(&sandbox, &sandbox.bin().join("pac"));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees_in("Power Platform", "the answer was not understood").await;
    window.click("Copy diagnostics").await;
    let diagnostics = window.find("//textarea").await.prop("value").await.unwrap().unwrap();
    assert!(diagnostics.contains("out| xxxxxx: xxxxxxx (99)"), "{diagnostics}");
}

#[tokio::test]
async fn six_hundred_projects_show_after_one_listing_and_can_be_searched() {
    let sandbox = Sandbox::new();
    fake::gcloud(&sandbox, Gcloud::Many(600));
    let window = Window::open(&sandbox).await;
    consent(&window).await;
    window.sees("1 of 600 projects").await;
    let about_projects =
        Vec::from_iter(sandbox.calls().into_iter().filter(|call| call.contains(" projects ")));
    assert!(
        matches!(&about_projects[..], [only] if only.contains("projects list")),
        "{about_projects:?}"
    );

    window.type_in("", "Search projects", "599").await;
    window.click("fab-app-599-dev").await;
    window.click("Read roles").await;
    window.sees("Roles read for 2 environments").await;
    window.sees_in("fab-app-599-dev", "Write access").await;
}
