use std::fs;

use super::*;
use crate::probes::pac::token;
use crate::probes::pac::token::{READ_CACHE, cache_file};

fn issued(audience: &str, tenant: &str, object: &str) -> String {
    jwt(&json!({"aud": audience, "tid": tenant, "oid": object}))
}

/// The audience of the token that was chosen, or else why there is no table.
async fn shown(ticked: bool, printed: &str, cache: &[u8]) -> String {
    let pac = Pac::new().says("auth token", printed);
    let pac = if ticked { pac.ticking(READ_CACHE.id) } else { pac }.open();
    let file = cache_file(pac.runner.variables()).unwrap();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, cache).unwrap();
    let claims = pac.listing().await.unwrap().claims.unwrap();
    assert_eq!(pac.runner.surprises(), [""; 0]);
    claims.value("aud").unwrap_or(claims.note).to_owned()
}

fn cache(own_tokens: bool) -> Vec<u8> {
    let entry = |audience, tenant, object, expires: &str| json!({"realm": tenant, "expires_on": expires, "secret": issued(audience, tenant, object)});
    let mut cache = json!({
        "AccessToken": {
            "a": entry("another client", ORGANIZATION, OBJECT, "99"),
            "b": entry("another user", TENANT, DEV, "99"),
        },
        "IdToken": {"a": entry("id token", TENANT, OBJECT, "99")},
        "RefreshToken": {"a": entry("refresh token", TENANT, OBJECT, "99")},
    });
    if own_tokens {
        cache["AccessToken"]["c"] = entry("older", TENANT, OBJECT, "9");
        cache["AccessToken"]["d"] = entry("cached", TENANT, OBJECT, "10");
    }
    cache.to_string().into_bytes()
}

#[tokio::test]
async fn the_command_comes_first_and_the_cache_needs_its_tick() {
    let token = issued("printed", TENANT, OBJECT);
    let missing = "Error: Not a valid command.\nhttps://aka.ms/PowerPlatformCLI";
    let cases = [
        (true, format!("Connected as {USER}\r\nToken: {token}\r\n"), cache(true), "printed"),
        (false, json!({"Token": token}).to_string(), cache(true), "printed"),
        (false, "z".repeat(80), cache(true), "opaque"),
        (true, missing.into(), cache(true), "cached"),
        (false, missing.into(), cache(true), "Older versions"),
        (true, missing.into(), cache(false), "no readable one"),
        (true, missing.into(), b"\x01\0\0\0\xd0\x8c".into(), "no readable one"),
        (true, missing.into(), br#"{"AccessToken": 2}"#.into(), "no readable one"),
    ];
    for (ticked, printed, cache, expected) in cases {
        let shown = shown(ticked, &printed, &cache).await;
        assert!(shown.contains(expected), "{shown}, not {expected}");
    }
}

#[test]
fn only_a_plain_file_is_offered() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cache");
    assert!(!token::is_plain(&file));
    let cases: [(&[u8], bool); 4] =
        [(b"", false), (b"\x01\0\0\0{", false), (b"\xef\xbb\xbf{}", true), (b"{}", true)];
    for (contents, is_plain) in cases {
        fs::write(&file, contents).unwrap();
        assert_eq!(token::is_plain(&file), is_plain);
    }
    #[cfg(unix)]
    {
        let link = folder.path().join("link");
        std::os::unix::fs::symlink(&file, &link).unwrap();
        assert!(!token::is_plain(&link));
    }
}
