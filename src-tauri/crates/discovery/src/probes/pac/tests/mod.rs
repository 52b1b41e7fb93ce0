//! The probe against a fake pac. Whole layouts are in the command line's tests.

mod calls;
mod environments;
mod logins;
mod roles;
mod templates;
mod token;

use std::sync::{Arc, Mutex};

use remit_model::lock;
use remit_process::Failure;
use remit_process::fake::{fails, prints};
use remit_test_support::jwt;
use serde_json::json;

use super::*;
use crate::probes::tests::fake::{Fake, Opened};
use crate::probes::{Grants, ListedEnvironment};

const TENANT: &str = "a41d7c38-02be-4f57-8c19-777788889999";
const OBJECT: &str = "01d00001-0000-4000-8000-000000000001";
const DEV: &str = "11111111-1111-1111-1111-111111111111";
const ORGANIZATION: &str = "22222222-2222-2222-2222-222222222222";
const URL: &str = "https://fab-dev.crm4.dynamics.com";
const USER: &str = "robin@fab.example";

type Pac = Fake<super::environments::PacLogin>;

impl Pac {
    /// Robin, with one sandbox.
    fn new() -> Self {
        let own = json!({"FriendlyName": "Fab Dev", "EnvironmentIdentifier": {"Id": DEV}, "EnvironmentUrl": URL});
        Self::of(&PROBE)
            .fails("", "Error: Not a valid command.")
            .says("auth list", format!("[1] * UNIVERSAL {USER} Public User Fab Dev {URL}/"))
            .says("auth who", format!("Tenant Id: {TENANT}\nEntra ID Object Id: {OBJECT}"))
            .says("auth token", jwt(&json!({ "tid": TENANT })))
            .prints("env list --json", json!([own]))
            .says("admin list --json", typed("Fab Dev", URL, "Sandbox"))
    }
}

/// With these whole commands printing these texts.
fn pac(replies: &[(&str, &str)]) -> Opened {
    let says = |pac: Pac, (command, text): &(&str, &str)| pac.says(&format!("{command}$"), text);
    replies.iter().fold(Pac::new(), says).open()
}

fn typed(name: &str, url: &str, kind: &str) -> String {
    json!([{"EnvironmentId": DEV, "EnvironmentUrl": url, "DisplayName": name, "Type": kind}])
        .to_string()
}

/// With these answers to the queries, in order. None may be left over.
async fn grants_from(pac: Pac, answers: &[&str]) -> Grants {
    let connected = |answer: &&str| {
        if answer.starts_with("Connected") {
            return answer.to_string();
        }
        format!("Connected as {USER}\nConnected to... Fab Dev\n\n{answer}")
    };
    let answers = Arc::new(Mutex::new(Vec::from_iter(answers.iter().rev().map(connected))));
    let left = Arc::clone(&answers);
    let pac = pac.on("fetch", move || prints(lock(&left).pop().expect("no more calls")));
    let grants = pac.open().grants().await;
    assert_eq!(*lock(&answers), [""; 0]);
    grants
}
