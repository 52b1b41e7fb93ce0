//! `remit check`

use remit_tests::fake::{jwt, random_secret};
use remit_tests::{Sandbox, sandbox};
use serde_json::json;

use crate::support::{Ran, assert_no_leak, remit, rows};

fn check(contents: impl AsRef<[u8]>, options: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox::write(&sandbox.project().join("notes.md"), contents);
    remit(&sandbox, &format!("check notes.md {options}"))
}

#[test]
fn clean_text_is_a_success() {
    for text in ["", "Sign in with `az login`. The password is in the vault.\n"] {
        assert_eq!(check(text, "").exits(0).stdout, "No secrets found.\n");
        assert_eq!(check(text, "--json").exits(0).json(), json!({ "findings": [] }));
    }
}

#[test]
fn findings_say_what_and_where_and_never_the_value() {
    let secrets = [jwt(&json!({ "sub": "ann" })), random_secret(200)];
    let text = format!("# Notes\n{}\n\nsee {}\n", secrets[0], secrets[1]);
    let (as_json, as_text) = (check(&text, "--json").exits(1), check(&text, "").exits(1));
    assert_eq!(
        rows(&as_json.json()["findings"], &["line", "kind", "action"]),
        ["2 | jwt | refuse", "4 | random-run | redact"]
    );
    assert!(as_text.stdout.starts_with("Line 2 holds an access token"), "{as_text:?}");
    for ran in [as_json, as_text] {
        assert_no_leak(&secrets, &ran, &Sandbox::new());
    }
}

#[test]
fn a_vendor_is_named_and_a_doubtful_value_is_only_redacted() {
    let secrets = [format!("glpat-{}", random_secret(40))];
    let text = format!("- {}\nPassword: sql-west-7\nPassword: kept in the vault\n", secrets[0]);
    let ran = check(text, "--json").exits(1);
    assert_eq!(
        rows(&ran.json()["findings"], &["line", "kind", "action"]),
        ["1 | vendor-token | refuse", "2 | possible-secret | redact"]
    );
    assert_no_leak(&secrets, &ran, &Sandbox::new());
}

#[test]
fn offsets_count_the_files_own_bytes() {
    type Encode = fn(&str) -> Vec<u8>;
    let utf8: Encode = |text| text.into();
    let little: Encode = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Encode = |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect();

    let tokens = [jwt(&json!({ "sub": "ann" })), format!("ghp_{}", random_secret(36))];
    let text = format!("Zürich 🌍\r\n{}\r\n本番 {}", tokens[0], tokens[1]);
    for (mark, encode) in [("", utf8), ("\u{feff}", utf8), ("\u{feff}", little), ("\u{feff}", big)]
    {
        let bytes = encode(&format!("{mark}{text}"));
        let printed = check(&bytes, "--json").exits(1).json();
        assert_eq!(rows(&printed["findings"], &["line"]), ["2", "3"]);
        for (index, token) in tokens.iter().enumerate() {
            let offset = |name: &str| printed["findings"][index][name].as_u64().unwrap() as usize;
            assert_eq!(bytes[offset("start")..offset("end")], encode(token));
        }
    }
}

#[test]
fn the_limit_is_16_mib_and_the_last_byte_is_read() {
    let token = format!("ghp_{}", random_secret(36));
    let padded = |size: usize| " ".repeat(size - token.len()) + &token;
    let printed = check(padded(16 << 20), "--json").exits(1).json();
    assert_eq!(printed["findings"][0]["end"], 16 << 20);
    check(padded((16 << 20) + 1), "").exits(2).says("16 MiB");
}

#[test]
fn what_cannot_be_read_is_an_error_and_never_clean() {
    assert_eq!(check(b"a\n\xff", "").exits(2).says("not UTF-8").stdout, "");
    remit(&Sandbox::new(), "check missing.md").exits(2).says("There is no file");
    remit(&Sandbox::new(), "check .").exits(2).says("not an ordinary file");
}
