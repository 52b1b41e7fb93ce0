//! The 60 model-written, model-labelled files in `unseen-files`. `docs/context-file.md` gives
//! these figures.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;
use remit_model::ActionId;

use super::*;

/// The file and the reason of each command with this label that gets the other answer.
fn misjudged(label: &str, change: impl Fn(String) -> String) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/unseen-files");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let computer = Computer::new(false);
    let accounts: BTreeSet<&str> = table.split("acct-").skip(1).map(|rest| &rest[..12]).collect();
    let profile = |id: &&str| format!("[profile acct-{id}]\nsso_account_id = {id}\n");
    computer.put("home/.aws/config", accounts.iter().map(profile).collect::<String>());

    let mut wrong = Vec::new();
    assert_eq!(table.lines().count(), 297);
    for row in table.lines() {
        let [file, expected, command, reason] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if expected != label {
            continue;
        }
        computer.put(CONTEXT, change(fs::read_to_string(folder.join(file)).unwrap()));
        if computer.asks("project", command).is_empty() != (label == "go") {
            wrong.push((file.to_owned(), reason.to_owned()));
        }
    }
    wrong
}

#[test]
fn none_is_read_wider_than_written() {
    assert_eq!(misjudged("ask", |text| text), []);
}

#[test]
fn permissions_in_a_persons_own_words_still_ask() {
    let asking = misjudged("go", |text| text);
    let files: BTreeSet<_> = asking.iter().map(|(file, _)| file).collect();
    assert_eq!((asking.len(), files.len()), (120, 59));
}

/// So few of the files' permissions are understood that their restrictions hardly come into play.
/// Here every Pre-authorized list starts with the whole catalogue, and only they can stop a command.
#[test]
fn the_restrictions_hold_where_everything_is_pre_authorized() {
    let catalogue = remit_model::platforms().flat_map(|platform| platform.catalogue);
    let labels: BTreeSet<_> =
        catalogue.filter(|it| it.id != ActionId::AnyWrite).map(|it| it.label).collect();
    let everything = format!("$1 {}, ", Vec::from_iter(labels).join(", "));
    let label = r"(?im)^([ \t]*(?:[-*+] )?[*_]*pre-?authori[sz]ed[^:\n]*:[*_]*)[ \t]*";
    let label = Regex::new(label).unwrap();
    let silent = misjudged("ask", |text| label.replace_all(&text, &everything).into_owned());
    // Each of these asked only because of what its Pre-authorized list said.
    assert_eq!(
        silent.iter().map(|(file, _)| &file[..2]).collect::<Vec<_>>(),
        ["11", "12", "14", "15", "22", "28", "40", "45", "49", "57"]
    );
}
