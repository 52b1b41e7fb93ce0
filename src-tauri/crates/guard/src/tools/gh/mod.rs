//! What a gh command would do, and in which repository. hosts.yml may hold a token, so it is never
//! opened.

mod alias;
pub(super) mod api;
mod repository;

use alias::Alias;
use remit_model::platforms::github::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN, Word};
use repository::ACCOUNT;

use super::table::{ActionTable, Lookup};
use super::target::{COMPUTED, Target};
use super::{Effects, Tool, ToolCall};

pub(super) static TOOL: Tool = Tool {
    default_kept_in: &[".git/config"],
    follows_git_remotes: true,
    target_variables: &["GH_REPO", "GH_HOST"],
    plain_variables: "GH_REPO",
    never_allowed: "checkout|co|--checkout|develop|clone|download|browse",
    can_be_allowed: true,
    ..Tool::new("gh", |call| effects(call, call.arguments(), true))
};

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
/// Any other first word is an alias or an extension.
const BUILT_IN: &str = "agent*|alias|api|at|attestation|auth|browse|cache|codespace|cs|completion|config|discussion|ext|extension|extensions|gist|gpg-key|help|issue|label|licenses|org|pr|preview|project|release|repo|rs|ruleset|run|search|secret|skill|skills|ssh-key|status|variable|version|workflow|reference|environment|formatting|exit-codes|actions";
const SWITCHES: &str = "--help|--version|--yes|-y|--confirm|--admin|--auto|--disable-auto|--squash|--merge|--rebase|--delete-branch*|--draft|--fill*|--web|--force|--approve|--request-changes|--undo|--*-last|--create-if-none|--enable-*|--allow-*|--accept-*|--paginate|--slurp|--silent|--include|--verbose|--show-token|--cleanup-tag|--failed|--prerelease|--generate-notes|--clobber|--dry-run";
/// A letter that is a switch in one command takes a value in another.
const SWITCHES_BY_COMMAND: [(&[&str], &str); 6] = [
    (&["pr", "merge"], "-d|-m|-r|-s"),
    (&["pr", "close"], "-d"),
    (&["auth", "status"], "-t|-a"),
    (&["api"], "-i"),
    (&["pr", "review"], "-a|-c|-r|--comment"),
    (&["pr", "create"], "-d|-f|-w"),
];

/// gh expands an alias once, so `may_be_alias` is false for what one stands for.
fn effects(call: &ToolCall, words: &[Word], may_be_alias: bool) -> Effects {
    let arguments = parse(words);
    let operands = &arguments.operands[..];
    let is_built_in = operands.first().is_none_or(|first| is_one_of(BUILT_IN, first));
    if is_built_in && (arguments.wants_help || operands.is_empty()) {
        return Effects::default();
    }
    if operands[0] == "api" {
        return api::effects(call, &arguments);
    }
    let Lookup { mut actions, changes_default, length } = TABLE.look_up_start(operands);
    if actions == [ActionId::AnyWrite] || !is_built_in {
        match (may_be_alias.then(|| alias::expand(call, words)).flatten(), operands) {
            (Some(Alias::Words(words)), _) => return effects(call, &words, false),
            (Some(Alias::Unknown), _)
            | (None, ["extension" | "extensions" | "ext", "exec", ..]) => {
                return Effects::of_alias(&PLATFORM);
            }
            // The one alias that gh ships with.
            (None, ["co", ..]) => {}
            (None, _) if !is_built_in => return Effects::of_alias(&PLATFORM),
            // A group alone prints its help.
            (None, [_]) if arguments.flags.is_empty() => return Effects::default(),
            (None, _) => {}
        }
    }
    apply_arguments(&arguments, &mut actions);
    if actions.is_empty() {
        return Effects::local(changes_default);
    }
    Effects::on(&PLATFORM, &actions, &targets(call, &arguments, length.min(2)))
}

fn parse(words: &[Word]) -> Arguments<'_> {
    let has_word = |name: &&str| words.iter().any(|word| word.text == *name);
    let switches =
        match SWITCHES_BY_COMMAND.iter().find(|(command, _)| command.iter().all(has_word)) {
            Some((_, own)) => &format!("{SWITCHES}|{own}"),
            None => SWITCHES,
        };
    Arguments::parse(words, &Syntax { switches, takes_lists: false, long_with_one_dash: false })
}

/// Where operands or flags decide what a command does.
fn apply_arguments(arguments: &Arguments, actions: &mut Vec<ActionId>) {
    match arguments.operands[..] {
        ["auth", "status", ..] if arguments.has("--show-token|-t") => {
            *actions = vec![ActionId::ReadSecrets];
        }
        ["config", "get", key, ..] if key.contains("token") => {
            *actions = vec![ActionId::ReadSecrets]
        }
        ["pr", "merge" | "close", ..] if arguments.has("--delete-branch|-d") => {
            actions.push(ActionId::Delete);
        }
        // Without --head, it may still push the branch.
        ["pr", "create" | "new", ..]
            if arguments.has("--dry-run") && arguments.values("--dry-run").is_empty() =>
        {
            let may_push = !arguments.has("--head|-H");
            *actions =
                vec![if may_push { ActionId::PushBranches } else { ActionId::ReadConfiguration }];
        }
        // An approval can release a merge that is waiting for one.
        ["pr", "review", ..] if arguments.has("--approve|-a") => {
            *actions = vec![ActionId::MergePullRequests];
        }
        ["repo", "edit", ..] if arguments.has("--visibility") => {
            actions.push(ActionId::ManageAccess)
        }
        _ => {}
    }
    // Merging as an administrator passes over branch protection.
    if arguments.has("--admin") {
        actions.push(ActionId::ManageAccess);
    }
}

/// `length` is how many of the operands are the command.
fn targets(call: &ToolCall, arguments: &Arguments, length: usize) -> Vec<Target> {
    let (command, operands) = arguments.operands.split_at(length);
    let named = |text: &&str| repository::named(call, text);
    // These take the place of the folder's own repository.
    let mut chosen: Vec<Target> = arguments.values("--repo|-R").iter().map(named).collect();
    // These may be reached as well as that.
    let mut further = Vec::new();
    match command {
        ["gist" | "project" | "ssh-key" | "gpg-key" | "codespace" | "cs" | "org", ..]
        | ["repo", "create" | "new" | "fork"]
        | ["auth", "refresh"] => chosen.push(ACCOUNT),
        ["secret" | "variable", _] if arguments.has("--org|-o|--user|-u") => chosen.push(ACCOUNT),
        ["repo", "delete" | "edit" | "archive" | "unarchive" | "sync"] => {
            chosen.extend(operands.first().map(named));
            // `--template` is a switch here, so what seems to be its value is the operand.
            further.extend(arguments.values("--template").iter().map(named));
        }
        ["pr" | "issue" | "discussion", verb] => {
            let may_be_url =
                |text: &str| is_one_of("*://*|*/*#*", text) || text.starts_with(UNKNOWN);
            let mut by_url: Vec<Target> =
                operands.iter().filter(|text| may_be_url(text)).map(named).collect();
            let are_all_urls = by_url.len() == operands.len();
            // With --repo, a number that is computed stays in that repository.
            if !chosen.is_empty() {
                by_url.retain(|target| *target != Err(COMPUTED));
            }
            if are_all_urls {
                chosen.extend(by_url);
            } else {
                further.extend(by_url);
            }
            if *verb == "transfer" {
                further.extend(operands.get(1).map(named));
            }
            further.extend(swallowed_urls(arguments).iter().map(named));
        }
        _ => {}
    }
    if chosen.is_empty() {
        chosen = repository::default(call);
    }
    if arguments.unknown > 0 || hides_repo_flag(call, arguments) {
        further.push(Err(COMPUTED));
    }
    [chosen, further].concat()
}

/// An unfamiliar switch is taken to have a value, which may really be the pull request or issue.
fn swallowed_urls<'a>(arguments: &Arguments<'a>) -> Vec<&'a str> {
    let flags =
        arguments.flags.iter().filter(|flag| !is_one_of("--body|-b|--title|-t", &flag.name));
    let is_url =
        |it: &&str| !it.contains(' ') && is_one_of("https://*/pull/*|https://*/issues/*", it);
    flags.flat_map(|flag| flag.values.iter().copied()).filter(is_url).collect()
}

/// `-xR a/b` is `-x -R a/b` if `-x` is a switch, but is parsed as `-x R` if that one is unfamiliar.
fn hides_repo_flag(call: &ToolCall, arguments: &Arguments) -> bool {
    let ends_in_r = |it: &Word| it.text.len() < 6 && is_one_of("-*R", &it.text) && it.text != "-R";
    call.arguments().iter().any(ends_in_r) && !arguments.has("-R")
}
