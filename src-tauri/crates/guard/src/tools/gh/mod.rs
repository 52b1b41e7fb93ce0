//! What a gh command would do, and in which repository. hosts.yml may hold a token, so it is never
//! opened.

mod api;
mod repository;

use std::collections::BTreeMap;

use remit_model::is_one_of;
use remit_shell::{UNKNOWN, Word};
use serde::Deserialize;

use crate::{Arguments, Invocation, Reading, Rules, Syntax, Target, Tool};

pub(super) static TOOL: Tool = Tool {
    name: "gh",
    platform: &remit_model::platforms::github::PLATFORM,
    read: |call| read(call, call.words(), true),
    also_called: &[],
    reads_are_free: true,
    follows_git: true,
    switched_by: "",
    default_kept_in: &[".git/config"],
    request: |_, _| None,
    describe_login: None,
};

const RULES: Rules = Rules(include_str!("actions.txt"));
const SWITCHES: &str = "--help|--version|--yes|-y|--confirm|--admin|--auto|--disable-auto|--squash|--merge|--rebase|--delete-branch*|--draft|--fill*|--web|--force|--approve|--request-changes|--undo|--*-last|--create-if-none|--enable-*|--allow-*|--accept-*|--paginate|--slurp|--silent|--include|--verbose|--show-token|--cleanup-tag|--failed|--prerelease|--generate-notes|--clobber";
const ACCOUNT: Target = Target::Untold("it reaches beyond any one repository");

fn read(call: &Invocation, words: &[Word], may_be_alias: bool) -> Reading {
    let has = |names: &[&str]| names.iter().all(|name| words.iter().any(|word| word.text == *name));
    // A letter means something else in each command.
    let letters = match () {
        () if has(&["pr", "merge"]) => "|-d|-m|-r|-s",
        () if has(&["pr", "close"]) => "|-d",
        () if has(&["auth", "status"]) => "|-t|-a",
        () if has(&["api"]) => "|-i",
        () if has(&["pr", "review"]) => "|-a|-c|-r|--comment",
        () if has(&["pr", "create"]) => "|-d|-f|-w",
        () => "",
    };
    let switches = &format!("{SWITCHES}{letters}");
    let arguments = Arguments::parse(
        words,
        &Syntax { switches, takes_lists: false, long_with_one_dash: false },
    );
    let operands = &arguments.operands[..];
    let is_built_in = operands.first().is_none_or(|first| is_one_of(BUILT_IN, first));
    if is_built_in && (arguments.wants_help || operands.is_empty()) {
        return Reading::default();
    }
    if operands[0] == "api" {
        return api::read(call, &arguments);
    }
    let (mut actions, length) = RULES.of_start(operands);
    if actions == ["any-write"] || !is_built_in {
        if let Some(expanded) = alias(call, words).filter(|_| may_be_alias) {
            return expanded.map_or_else(Reading::opaque, |words| read(call, &words, false));
        }
        match operands {
            ["co", ..] => {}
            ["extension" | "extensions" | "ext", "exec", ..] => return Reading::opaque(),
            _ if !is_built_in => return Reading::opaque(),
            // A group alone prints its help.
            [_] if arguments.flags.is_empty() => return Reading::default(),
            _ => {}
        }
    }
    match operands {
        ["auth", "status", ..] if arguments.has("--show-token|-t") => {
            actions = vec!["read-secrets"]
        }
        ["config", "get", key, ..] if key.contains("token") => actions = vec!["read-secrets"],
        ["pr", "merge" | "close", ..] if arguments.has("--delete-branch|-d") => {
            actions.push("delete")
        }
        ["repo", "edit", ..] if arguments.has("--visibility") => actions.push("manage-access"),
        _ => {}
    }
    // Merging as an administrator passes over branch protection.
    if arguments.has("--admin") {
        actions.push("manage-access");
    }
    Reading::local(&actions)
        .unwrap_or_else(|| Reading::new(&actions, &targets(call, &arguments, length.min(2))))
}

const BUILT_IN: &str = "agent*|alias|api|at|attestation|auth|browse|cache|codespace|cs|completion|config|discussion|ext|extension|extensions|gist|gpg-key|help|issue|label|licenses|org|pr|preview|project|release|repo|rs|ruleset|run|search|secret|skill|skills|ssh-key|status|variable|version|workflow|reference|environment|formatting|exit-codes|actions";

fn targets(call: &Invocation, arguments: &Arguments, length: usize) -> Vec<Target> {
    let (command, operands) = arguments.operands.split_at(length);
    let named = |text: &&str| repository::named(call, text);
    let mut targets: Vec<Target> = arguments.values("--repo|-R").iter().map(named).collect();
    let mut others = Vec::new();
    match command {
        ["gist" | "project" | "ssh-key" | "gpg-key" | "codespace" | "cs" | "org", ..]
        | ["repo", "create" | "new" | "fork"]
        | ["auth", "refresh"] => targets.push(ACCOUNT),
        ["secret" | "variable", _] if arguments.has("--org|-o|--user|-u") => targets.push(ACCOUNT),
        ["repo", "delete" | "edit" | "archive" | "unarchive" | "sync"] => {
            targets.extend(operands.first().map(named));
            // An unfamiliar switch may have swallowed the operand.
            others.extend(arguments.values("--template").iter().map(named));
        }
        ["pr" | "issue" | "discussion", verb] => {
            let is_url = |text: &&&str| is_one_of("*://*|*/*#*", text) || text.starts_with(UNKNOWN);
            let by_url: Vec<Target> = operands.iter().filter(is_url).map(named).collect();
            let is_only_urls = by_url.len() == operands.len();
            // With --repo, a number that is computed stays in that repository.
            let is_scoped = !targets.is_empty();
            let by_url = by_url.into_iter().filter(|it| !(is_scoped && *it == Target::COMPUTED));
            if is_only_urls { &mut targets } else { &mut others }.extend(by_url);
            others.extend(operands.get(1).filter(|_| *verb == "transfer").map(named));
            let flags =
                arguments.flags.iter().filter(|it| !is_one_of("--body|-b|--title|-t", &it.name));
            let swallowed = flags.flat_map(|flag| &flag.values).filter(|it| {
                !it.contains(' ') && is_one_of("https://*/pull/*|https://*/issues/*", it)
            });
            others.extend(swallowed.map(named));
        }
        _ => {}
    }
    if targets.is_empty() {
        targets = repository::default(call).unwrap_or_else(|untold| vec![untold]);
    }
    // `-dR x` is `-d -R x` where -d is a switch.
    let hides_repo = call
        .words()
        .iter()
        .any(|it| it.text.len() < 6 && is_one_of("-*R", &it.text) && it.text != "-R");
    if arguments.unknown > 0 || (hides_repo && !arguments.has("-R")) {
        others.push(Target::COMPUTED);
    }
    [targets, others].concat()
}

/// The words that an alias stands for. `Some(None)` if they cannot be told.
fn alias(call: &Invocation, words: &[Word]) -> Option<Option<Vec<Word>>> {
    #[derive(Deserialize)]
    struct Config {
        aliases: Option<BTreeMap<String, String>>,
    }
    if call.ensure_not_switched().is_err() {
        return Some(None);
    }
    let below = |name, folder| Some(call.path(name).ok()??.join(folder));
    let folder = below("GH_CONFIG_DIR", "")
        .or_else(|| below("XDG_CONFIG_HOME", "gh"))
        .or_else(|| below("AppData", "GitHub CLI").filter(|_| cfg!(windows)))
        .or_else(|| Some(call.home().ok()?.join(".config/gh")))?;
    let config: Config =
        serde_saphyr::from_str(&call.settings(&folder.join("config.yml")).ok()?).ok()?;
    let (length, expansion) = config.aliases?.into_iter().find_map(|(name, expansion)| {
        let length = name.split(' ').count();
        name.split(' ')
            .eq(words.iter().take(length).map(|word| word.text.as_str()))
            .then_some((length, expansion))
    })?;
    let (mut expansion, mut rest) = (expansion, Vec::new());
    for (index, word) in words[length..].iter().enumerate() {
        match expansion.contains('$') {
            true => expansion = expansion.replace(&format!("${}", index + 1), &word.text),
            false => rest.push(word.clone()),
        }
    }
    let expanded = shlex::split(&expansion).filter(|_| !expansion.starts_with('!'));
    Some(expanded.map(|words| words.into_iter().map(Word::new).chain(rest).collect()))
}
