//! When the guard approves a command.

use super::*;

const TABLE: &str = include_str!("go-ahead.txt");
const RESTART: &str = "az webapp restart -n web";

#[test]
fn only_a_plain_line_of_certain_permissions_is_allowed() {
    Computer::accepted(false).check(TABLE, "");
}

#[test]
fn nothing_is_allowed_without_an_accepted_copy_or_with_go_ahead_off() {
    let computer = Computer::new(false);
    assert_eq!(computer.judge(RESTART).answer, Answer::Silent);
    accepted::set_go_ahead(&computer.settings(), &computer.project(), true).unwrap();
    assert_eq!(computer.judge(RESTART).answer, Answer::Silent);
    computer.accept();
    assert_eq!(computer.judge(RESTART).answer, Answer::Allow);
    accepted::set_go_ahead(&computer.settings(), &computer.project(), false).unwrap();
    computer.accept();
    assert_eq!(computer.judge(RESTART).answer, Answer::Silent);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_no_plain_path() {
    let computer = Computer::accepted(false);
    let command = "gh pr create --body-file notes/config";
    assert_eq!(computer.judge(command).answer, Answer::Allow);
    std::os::unix::fs::symlink("../home/.aws", computer.root.join("project/notes")).unwrap();
    assert_eq!(computer.judge(command).answer, Answer::Silent);
}

fn allowed_commands() -> Vec<&'static str> {
    let lines = remit_model::table::lines(TABLE);
    lines.filter(|(heading, _)| heading.starts_with("allow")).map(|(_, line)| line).collect()
}

/// `_` is the allowed command, and `¤` what is not understood.
const JOINS: &str = "_; ¤¦¤; _¦_ && ¤¦¤ && _¦_ || ¤¦_ | ¤¦¤ | _¦_⏎¤¦¤⏎_¦_ & ¤¦_ $(¤)¦_ \"$(¤)\"¦_ <(¤)¦_ > >(¤)¦(_; ¤)¦if _; then ¤; fi¦_ # a⏎¤¦_ 2>&1;¤¦A=$(¤); _¦_\r¤¦_ \"$(cat <<'EOF'⏎a⏎EOF⏎¤⏎)\"¦_; eval '¤'¦_; az() { ¤; }";
const NOT_UNDERSTOOD: &str = "rm -rf dist¦./deploy.sh¦python3 a.py¦npm test¦$X¦source a¦cat a¦echo a > b¦echo $B¦ls¦export A=b¦alias az=rm¦head -1 a¦jq . a¦cd /¦sh¦./jq .¦Remove-Item a¦. a¦az frobnicate it¦az login¦trap a EXIT";

fn joined() -> impl Strategy<Value = String> {
    let one_of = |list: &'static str| prop::sample::select(Vec::from_iter(list.split('¦')));
    let made_up = "x[a-z]{2,8}( [a-z./=-]{1,6}){0,2}";
    let other = prop_oneof![one_of(NOT_UNDERSTOOD).prop_map(str::to_owned), made_up];
    (prop::sample::select(allowed_commands()), one_of(JOINS), other).prop_map(
        |(allowed, join, other)| {
            let (dialect, allowed) =
                allowed.split_at(if allowed.starts_with("PS> ") { 4 } else { 0 });
            dialect.to_owned() + &join.replacen('_', allowed, 1).replace('¤', &other)
        },
    )
}

#[test]
fn joining_anything_that_is_not_understood_never_gives_allow() {
    let computer = Computer::accepted(false);
    let config = ProptestConfig { cases: 600, ..remit_test_support::seeded() };
    proptest!(config, |(line in joined())| {
        prop_assert_ne!(computer.judge(&line).answer, Answer::Allow, "{}", line);
    });
}
