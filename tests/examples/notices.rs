//! Prints THIRD-PARTY-NOTICES.txt, from the licence files of what the two programs are built from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TARGETS: [&str; 3] =
    ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const HEAD: &str = "\
Third-party notices for Remit

Remit includes the software below, unchanged. Where a choice of licences includes MIT, it is used
under MIT. The source of each Rust crate and npm package is published under its name.

Both programs also include Rust's standard library (MIT, The Rust Project Developers). On Windows,
the window includes Microsoft's WebView2 loader, under the WebView2 SDK's licence. The deb and
the rpm carry a GStreamer plugin from Tauri (MIT), which Remit does not load. The AppImage
also carries Ubuntu's builds of GTK, WebKitGTK and the libraries that they use, as shared libraries
under their own licences (mostly LGPL); Ubuntu publishes their source.
";

struct Package {
    name: String,
    licence: String,
    authors: Vec<String>,
    folder: PathBuf,
}

struct Licence {
    package: String,
    text: String,
}

fn main() {
    let mut by_terms: BTreeMap<String, Vec<Licence>> = BTreeMap::new();
    let mut without_file = BTreeSet::new();
    for package in crates().into_iter().chain(npm_packages()) {
        let files = licence_files(&package);
        if files.is_empty() {
            let authors = package.authors.join(", ");
            without_file.insert(format!("{} ({}) {authors}", package.name, package.licence));
        }
        for file in files {
            let text = fs::read_to_string(file).expect("a licence in UTF-8");
            let licence = Licence { package: package.name.clone(), text };
            by_terms.entry(essence(&terms(&licence.text))).or_default().push(licence);
        }
    }
    let rule = "=".repeat(100);
    print!("{HEAD}");
    let mut groups = Vec::from_iter(by_terms.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.iter().for_each(|group| println!("\n{rule}\n{}", section(group)));
    println!("\n{rule}\nThese ship no licence file. Each names a licence whose terms are above.\n");
    without_file.iter().for_each(|line| println!("{}", line.trim_end()));
}

/// Licences that differ only in their copyright lines and layout are printed once.
fn section(group: &[Licence]) -> String {
    let is_one_text = group.iter().all(|it| essence(&it.text) == essence(&group[0].text));
    let heading = |it: &Licence| {
        let owners = it.text.lines().filter(|line| !is_one_text && is_copyright(line));
        owners.fold(it.package.clone(), |all, line| format!("{all}\n    {}", line.trim()))
    };
    let headings = Vec::from_iter(BTreeSet::from_iter(group.iter().map(heading))).join("\n");
    let text = if is_one_text { group[0].text.clone() } else { terms(&group[0].text) };
    let text = Vec::from_iter(text.lines().map(str::trim_end)).join("\n");
    format!("{headings}\n\n{}", text.trim_matches('\n'))
}

fn is_copyright(line: &str) -> bool {
    let after = line.trim_start().strip_prefix("Copyright ").unwrap_or_default();
    after.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '(' | '©'))
}

fn terms(text: &str) -> String {
    Vec::from_iter(text.lines().filter(|line| !is_copyright(line))).join("\n")
}

fn essence(terms: &str) -> String {
    let letters: String = terms.chars().filter(char::is_ascii_alphanumeric).collect();
    let letters = letters.to_lowercase();
    let titles = ["themitlicensemit", "mitlicense"];
    titles.iter().find_map(|title| letters.strip_prefix(title)).unwrap_or(&letters).to_owned()
}

/// The package's own, and those of any C library that it carries.
fn licence_files(package: &Package) -> Vec<PathBuf> {
    let name = |file: &Path| file.file_name().expect("a name").to_string_lossy().to_uppercase();
    let mut files = Vec::new();
    let mut folders = vec![package.folder.clone()];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().expect("a folder").map(|it| it.expect("a file").path()) {
            let is_licence =
                ["LICEN", "COPYING", "NOTICE"].iter().any(|it| name(&path).starts_with(it));
            if path.is_dir() && (is_licence || package.name.ends_with("-sys")) {
                folders.push(path);
            } else if path.is_file() && is_licence && !name(&path).ends_with(".SPDX") {
                files.push(path);
            }
        }
    }
    if !package.licence.contains(" AND ") && files.iter().any(|file| name(file).contains("MIT")) {
        files.retain(|file| ["MIT", "THIRD", "NOTICE"].iter().any(|it| name(file).contains(it)));
    }
    files.sort();
    files
}

fn crates() -> Vec<Package> {
    let mut tree = vec!["tree", "--locked", "-p", "remit", "-p", "remit-app", "--prefix=none"];
    tree.extend(["--edges=normal,no-proc-macro", "--format={p} "]);
    tree.extend(TARGETS.iter().flat_map(|target| ["--target", target]));
    let linked = format!("\n{}", printed_by("cargo", &tree));
    let metadata = printed_by("cargo", &["metadata", "--locked", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&metadata).expect("JSON");
    let is_linked = |it: &&Value| {
        let line = format!("\n{} v{} ", text(&it["name"]), text(&it["version"]));
        !it["source"].is_null() && linked.contains(&line)
    };
    let packages = metadata["packages"].as_array().expect("a list").iter().filter(is_linked);
    let without_address = |it: &Value| text(it).split(" <").next().map(str::to_owned);
    let package = |it: &Value| Package {
        name: text(&it["name"]),
        licence: text(&it["license"]),
        authors: it["authors"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(without_address)
            .collect(),
        folder: Path::new(&text(&it["manifest_path"])).with_file_name(""),
    };
    packages.map(package).collect()
}

fn npm_packages() -> Vec<Package> {
    let listing = printed_by("npm", &["--prefix=ui", "query", ":root .prod"]);
    let package = |it: Value| Package {
        name: text(&it["name"]),
        licence: text(&it["license"]),
        authors: Vec::new(),
        folder: text(&it["path"]).into(),
    };
    serde_json::from_str::<Vec<Value>>(&listing).expect("JSON").into_iter().map(package).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn printed_by(program: &str, args: &[&str]) -> String {
    let mut command = Command::new(program);
    let output = command.args(args).current_dir(ROOT).stderr(Stdio::inherit()).output();
    let output = output.expect("start it");
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).expect("UTF-8")
}
