use super::*;

fn computer_with_scripts(line_ending: &str) -> Computer {
    let computer = Computer::new(false);
    for file in include_str!("scripts-project.txt").split("\n=== ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        computer.put(&format!("project/{name}"), text.replace('\n', line_ending));
    }
    computer
}

#[test]
fn launchers_hand_on_their_variables_and_folder() {
    computer_with_scripts("\n").check(include_str!("launchers.txt"), "");
}

#[test]
fn scripts_are_judged_with_their_arguments() {
    for line_ending in ["\n", "\r\n"] {
        computer_with_scripts(line_ending).check(include_str!("scripts.txt"), "");
    }
}

#[test]
fn everyday_scripts_need_no_context_file() {
    let computer = computer_with_scripts("\n");
    computer.put("project/gradlew", "#!/bin/sh\nexec \"$JAVACMD\" \"$@\"");
    std::fs::remove_file(computer.root.join(CONTEXT)).unwrap();
    let everyday = "npm test\nnpm install\nnpm run build\nmake clean\njust build\ntask lint\n\
        ./gradlew test\npnpm -r lint\npython tools/live.py";
    computer.check(everyday, "silent: ");
    computer.check("npm run deploy", "ask: has no .ravenclaude");
}

#[test]
fn a_line_that_goes_through_a_script_is_never_allowed() {
    let computer = computer_with_scripts("\n");
    computer.accept();
    computer.check("az webapp restart", "allow: ");
    computer
        .check("npm run deploy\nnpx az webapp restart\naz webapp restart && make -n", "silent: ");
}

#[test]
fn the_projects_own_repository_is_no_cause_to_ask() {
    let command = "mytool github.com/fabrikam/crm";
    Computer::new(true).check(command, "silent: ");
    Computer::new(false).check(command, "ask: fabrikam/crm (PROD)");
}

#[test]
fn a_script_that_cannot_be_read_asks_only_if_something_is_at_stake() {
    let computer = Computer::new(false);
    let padding = |lines| "# nothing to see here\n".repeat(lines);
    computer.put("project/long.sh", padding(15_000) + "az vm stop");
    computer.put("project/idle.sh", padding(15_000));
    computer.put("project/huge.sh", padding(100_000));
    computer.put("project/binary", [0xff, 0, 1]);
    computer.put("project/folder.sh/a", "");
    computer.put("elsewhere/stop.sh", "az vm stop --subscription az-prod");
    computer.put("elsewhere/profile", "export AWS_PROFILE=dev");
    computer
        .check("./long.sh\n./huge.sh prod\nbash //server/share/deploy.sh", "ask: cannot follow");
    computer.check("./idle.sh\n./huge.sh\n./binary deploy\nsh folder.sh", "silent: ");
    computer.check("bash ../elsewhere/stop.sh", "ask: az-prod (PROD)");
    computer.check(". ../elsewhere/profile; aws ecs update-service", "ask: cannot be told");
}

#[test]
#[cfg(unix)]
fn a_script_that_is_a_device_is_not_opened() {
    let computer = Computer::new(false);
    for name in ["a.sh", "Makefile", "package.json", ".env"] {
        std::os::unix::fs::symlink("/dev/zero", computer.root.join("project").join(name)).unwrap();
    }
    computer.check("./a.sh\nmake\nnpm test\nsource .env\npython a.sh", "silent: ");
    computer.check("./a.sh prod\nmake deploy\nnpm run deploy", "ask: cannot follow");
}
