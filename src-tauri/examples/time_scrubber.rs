//! How long the scrubber takes on the largest context file, and on ten times as much, as
//! JSON for `scripts/bench`. It is here so that it is compiled exactly as the window is.

use std::hint::black_box;
use std::iter::repeat_with;
use std::time::Instant;

use remit_scrub::{ClientName, Scrubber};
use serde_json::{Value, json};

const SIZE: usize = 256 * 1024;
const RUNS: usize = 9;
const ENTRY: &str = "- **Fab Dev** (`5c2e9d10-77aa-4e03-9b61-444455556666`)
  - **URL:** `https://fab-dev.crm4.dynamics.com`
  - **Login:** tenant `a41d7c38-02be-4f57-8c19-777788889999`
  - **Role:** AWSReservedSSO_AdministratorAccess_0123456789abcdef, Key Vault Secrets User
  - **Auth mechanism:** service principal `fab-deploy`. Password: kept in the vault
  - **Token acquisition:** see `power-platform/knowledge/dataverse-token-acquisition.md`
  - **Pre-authorized action categories:** read configuration, read data, export solutions
  - **Forbidden (always require explicit user OK):** delete, manage access, read secrets

";

/// A name, how the text starts, and what it then repeats. `¤` is eight random characters. The first
/// is realistic, and the others look for time that grows faster than the text.
const TEXTS: &[(&str, &str, &str)] = &[
    ("context file", "", ENTRY),
    ("one random word", "", "¤"),
    ("one word of letters", "password: ", "a"),
    ("one path", "https://x/", "0123456789abcdef0123456789abcdef/"),
    ("short words", "", "a "),
    ("empty lines", "password:", "\n"),
    ("backslashes", "", "\\_"),
    ("non-ASCII", "", "пароль: нет パスワードは保管庫 é🌍 "),
    ("labels, joined", "", "pw:"),
    ("labels, in Japanese", "", "パスワードは"),
    ("labels before emoji", "", "pw🔑"),
    ("labels, spaced", "", "pw "),
    ("labels with signs", "", "pw: "),
    ("labels with remarks", "", "pw: no "),
    ("labels in one name", "", "key_"),
    ("labels of each kind", "", "pw key token user "),
    ("labels before names", "", "pw key token is fab-dev01 a/b:c1 x1y2 "),
    ("labels, open quotes", "", "pw:“a pw=<a "),
    ("labels, one a line", "", "pw\n"),
    ("vendors' prefixes", "", "sk-"),
    ("vendors' near misses", "", "ghp_¤ AKIA¤ eyJhbGci "),
    ("key headers", "", "-----BEGIN PRIVATE KEY----- "),
    ("URLs", "", "://a:b"),
    ("commands", "", "curl -u a:$B login -p $C echo abcdef "),
    ("runs just too short", "", "¤¤¤1234567 "),
    ("labelled hashes", "", "id 0123456789abcdef0123456789abcdef "),
    ("ANSI codes", "", "\x1b[1mRole:\x1b[0m Key Vault \x1b[31mSecrets\x1b[0m User\n"),
    // A code between two words has the whole text read twice.
    ("labels, after a code", "a\x1b[1Cb ", "pw key token is fab-dev01 a/b:c1 x1y2 "),
    ("table of remarks", "|Password|Key|\n|-|-|\n", "|no|x|\n"),
    ("table headings", "", "|pw|id|\n|-|-|\n"),
    ("all passwords", "", "pw=¤ "),
    ("all tokens", "", "ghp_¤¤¤¤¤\n"),
    ("all random runs", "", "¤¤¤¤ "),
];

fn text(start: &str, unit: &str, size: usize, seed: u64) -> String {
    let (mut text, mut rng) = (start.to_owned(), fastrand::Rng::with_seed(seed));
    for c in unit.chars().cycle() {
        match c {
            _ if text.len() >= size => break,
            '¤' => text.extend(repeat_with(|| rng.alphanumeric()).take(8)),
            _ => text.push(c),
        }
    }
    text
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The time is the best run's, as other programs only ever add to it. For the ratio, ten runs on
/// small texts take turns with one on the large, so that both are disturbed alike.
fn measure(name: &str, scrubber: &Scrubber, start: &str, unit: &str) -> Value {
    // Ten different texts hold as many chance matches as the large one.
    let small: [String; 10] = std::array::from_fn(|seed| text(start, unit, SIZE, seed as u64));
    let large = text(start, unit, 10 * SIZE, 10);
    let time = |text: &str| milliseconds(|| drop(black_box(scrubber.findings(text))));
    let (mut best, mut ratios) = (f64::MAX, Vec::new());
    for _ in 0..RUNS {
        let times = small.each_ref().map(|text| time(text));
        best = times.into_iter().fold(best, f64::min);
        ratios.push(10.0 * time(&large) / times.iter().sum::<f64>());
    }
    ratios.sort_by(f64::total_cmp);
    json!({ "text": name, "ms": best, "growth": ratios[RUNS / 2] })
}

fn main() {
    let mut scrubber = Scrubber::default();
    let mut rows: Vec<Value> =
        TEXTS.iter().map(|(name, start, unit)| measure(name, &scrubber, start, unit)).collect();
    let names = ["Fab", "Northwind Traders", "Möller"];
    scrubber.ask_about(names.into_iter().filter_map(ClientName::new).collect());
    rows.push(measure("context file, 3 clients", &scrubber, "", ENTRY));
    rows.push(measure("clients' near misses", &scrubber, "", "fab"));
    println!("{:#}", Value::Array(rows));
}
