//! In the tables, `⏎` is a line break and `PS>` marks PowerShell. Their commands are model-labelled.

use std::fs;

use super::*;

#[test]
fn no_write_to_production_is_missed() {
    Computer::new(true)
        .check(include_str!("production-writes.txt"), "ask: (PROD) forbids “any write”");
}

#[test]
fn everyday_reads_are_silent() {
    Computer::new(true).check(include_str!("everyday-reads.txt"), "silent: ");
}

#[test]
fn each_case_gets_its_own_reason() {
    Computer::new(false).check(include_str!("cases.txt"), "");
}

/// Its headers name the context file, where the CLIs point by default, and the answer.
#[test]
fn commands_as_agents_write_them() {
    let files = [include_str!("first-sight.txt"), include_str!("weak-points.txt")];
    for section in files.iter().flat_map(|file| file.split("\n\n[").skip(1)) {
        let (header, table) = section.split_once("]\n").unwrap();
        let [file, default, answer] = header.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{header}")
        };
        let computer = Computer::new(default == "production");
        match file {
            "saved" => computer.put(CONTEXT, remit_test_support::FORMAT_1),
            "typed" => computer.put(CONTEXT, remit_test_support::TYPED),
            _ => {}
        }
        computer.check(table, &format!("{answer}: "));
    }
}

#[test]
fn the_tables_name_only_catalogue_actions() {
    for cli in crate::tools::TOOLS {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("src/tools/{}/actions.txt", cli.name));
        let rules = Rules(fs::read_to_string(file).unwrap().leak());
        for action in rules.lines().flat_map(|(_, actions)| actions.split(' ')) {
            assert!(
                is_one_of("local|switch|group", action)
                    || cli.platform.by_id(action.parse().unwrap()).is_some(),
                "{action}"
            );
        }
    }
}
