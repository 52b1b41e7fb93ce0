//! In the tables, `⏎` is a line break and `PS>` marks PowerShell. Their commands are model-labelled.

use std::fs;

use remit_model::is_one_of;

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
    Computer::new(false).check(include_str!("reasons.txt"), "");
}

/// Its headers name the context file, where the CLIs point by default, and the answer.
#[test]
fn commands_as_agents_write_them() {
    let files = [include_str!("agent-commands.txt"), include_str!("roundabout-commands.txt")];
    for section in files.iter().flat_map(|file| file.split("\n[").skip(1)) {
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
    let platforms = [
        ("pac", "Power Platform"),
        ("az", "Azure"),
        ("aws", "AWS"),
        ("gcloud", "Google Cloud"),
        ("gh", "GitHub"),
    ];
    for tool in tools::TOOLS.0 {
        let (_, platform) = platforms
            .iter()
            .find(|(name, _)| *name == tool.name)
            .expect("name the new tool's platform above");
        let platform = remit_model::platform(Some(platform));
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("src/tools/{}/actions.txt", tool.name));
        let table = fs::read_to_string(file).unwrap();
        for action in remit_model::table::lines(&table).flat_map(|(heading, _)| heading.split(' '))
        {
            assert!(
                is_one_of("local|switch|group", action)
                    || platform.by_id(action.parse().unwrap()).is_some(),
                "{action}"
            );
        }
    }
}
