//! pac's output: its profiles, its details, its environments and its roles.

use std::sync::LazyLock;

use regex::Regex;
use remit_discovery::fuzzing::{Tables, pac_tables};

use crate::{Target, assert_one_visible_line, seeds, with_either_ending};

pub(crate) const TARGET: Target =
    Target { name: "pac", seeds, check: |text, _| check(text), work: |text| drop(read(text)) };

/// Both go on to be arguments.
static ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(Default-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$").expect("valid")
});
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^https://[a-z0-9][a-z0-9.-]*$").expect("valid"));

fn read(text: &str) -> Tables {
    pac_tables(text, "robin@fabrikam.example")
}

fn seeds() -> Vec<String> {
    let transcript = seeds::files("discovery/src/probes/pac/sample/transcript.txt", "").concat();
    let outputs = transcript.split("\n$ ").filter_map(|call| Some(call.split_once('\n')?.1.into()));
    let listing = "Active Display Name Environment ID Environment URL Type Organization ID\n\
        *      Sales\nDev fab00011-5b7d-4f20-8c46-a1e9037d2b84 https://dev.crm.dynamics.com/ Sandbox \
        fab00001-2d94-4e07-b6a8-91c3f5d7e022\n";
    outputs
        .chain([listing.into()])
        .chain(seeds::literals("discovery/src/probes/pac/tests"))
        .collect()
}

fn check(text: &str) {
    let tables = read(text);
    tables.names.iter().for_each(|name| assert_one_visible_line(name));
    assert!(tables.ids.iter().all(|id| ID.is_match(id)), "{tables:?}");
    assert!(tables.addresses.iter().all(|address| ADDRESS.is_match(address)), "{tables:?}");

    let [unix, windows] = with_either_ending(text);
    assert_eq!(read(&format!("\u{feff}{windows}")), read(&unix), "the way of saving matters");
}
