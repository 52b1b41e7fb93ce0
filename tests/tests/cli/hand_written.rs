//! The guard, on files that people typed. The tables of wordings are among the guard crate's tests.

use std::fs::File;

use remit_tests::Sandbox;
use remit_tests::fake::{self, Aws};
use remit_tests::sandbox::write;
use serde_json::{Value, json};

fn asks(sandbox: &Sandbox, command: &str) -> bool {
    let event = sandbox.root().join("event");
    let input = json!({ "command": command });
    write(&event, json!({ "cwd": sandbox.project(), "tool_input": input }).to_string());
    let output = sandbox.command(&["guard"]).stdin(File::open(event).unwrap()).output().unwrap();
    !output.stdout.is_empty()
}

#[test]
fn a_profile_with_plain_keys_counts_once_this_computer_has_discovered_it() {
    let sandbox = Sandbox::new();
    fake::aws(&sandbox, Aws::Many(1));
    let (config, credentials) = (".aws/config", ".aws/credentials");
    let keys =
        format!("aws_access_key_id = made-up\naws_secret_access_key = {}", fake::random_secret(40));
    write(&sandbox.home().join(config), "[profile fab-dev-1]\nregion = eu-west-1\n");
    write(&sandbox.home().join(credentials), format!("[fab-dev-1]\n{keys}\n"));
    let saved = sandbox.remit(&["discover", "--yes", "--save", "--only", "aws"]);
    assert!(saved.status.success(), "{saved:?}");
    let deploy = "aws lambda update-function-code --function-name f --profile fab-dev-1";
    assert!(!asks(&sandbox, deploy));

    // A colleague has the same file, and a profile of the same name.
    let colleague = Sandbox::new();
    write(&colleague.context_file(), std::fs::read(sandbox.context_file()).unwrap());
    write(&colleague.home().join(config), "[profile fab-dev-1]\nregion = eu-west-1\n");
    assert!(asks(&colleague, deploy));

    write(&sandbox.home().join(config), "[profile fab-dev-1]\ncredential_process = other\n");
    assert!(asks(&sandbox, deploy));
}

#[test]
fn an_unclosed_fence_hides_no_restriction_and_is_named_by_its_line() {
    let (sandbox, id) = (Sandbox::new(), "7d3c1a52-90be-4c11-a6f4-0a0b0c0d0e0f");
    let entry = format!("## Active environments\n- **dev** (`{id}`)\n  - Pre-authorized: delete\n");
    let delete = format!("az group delete -n x --subscription {id}");
    write(&sandbox.context_file(), &entry);
    assert!(!asks(&sandbox, &delete));

    write(&sandbox.context_file(), format!("{entry}  ```sh\n  az login\n  - Forbidden: delete\n"));
    assert!(asks(&sandbox, &delete));
    let shown: Value = serde_json::from_slice(&sandbox.remit(&["show", "--json"]).stdout).unwrap();
    assert!(
        shown["warnings"][0].as_str().unwrap().starts_with("Line 4: this code fence"),
        "{shown}"
    );
}
