//! What an aws command would do, and in which account. The credentials file is never opened.

mod profile;

use remit_model::is_one_of;
use remit_model::platforms::aws::is_account;
use remit_shell::UNKNOWN;
use remit_store::Variables;
use remit_store::cli_config::ini;

use crate::{Arguments, Invocation, Place, Reading, Rules, Syntax, Target, Tool, ids_after};

pub(super) static TOOL: Tool = Tool {
    name: "aws",
    platform: &remit_model::platforms::aws::PLATFORM,
    read,
    also_called: &["awscli", "aws-cli", "aws2"],
    reads_are_free: false,
    follows_git: false,
    switched_by: "assume|awsume|asp|acp|awsp|granted|saml2aws|aws-sso*|aws-azure-login|gimme-aws-creds|okta-aws*|*-awscredential*|initialize-aws*",
    default_kept_in: &[".aws/config", ".aws/credentials"],
    request: |_, _| None,
    describe_login: Some(profile::describe),
};

const RULES: Rules = Rules(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--no-*|--debug|--version|--cli-auto-prompt|--recursive|--force|--dry*|--delete|--quiet|--only-show-errors|--follow*|--human-readable|--summarize|--with-decryption|--exact-timestamps|--size-only|--help",
    takes_lists: false,
    long_with_one_dash: false,
};

fn read(call: &Invocation) -> Reading {
    let mut arguments = Arguments::parse(call.words(), &SYNTAX);
    // aws takes any unambiguous start of a flag.
    for (flag, shortest) in [("--profile", 3), ("--with-decryption", 3), ("--delete", 5)] {
        arguments.spell_out(flag, shortest);
    }
    let operands = &arguments.operands[..];
    let command = &operands[..operands.len().min(2)];
    if is_aliased(call, command) {
        return Reading::opaque();
    }
    // After a flag, `help` may be one more value in a list.
    let ending = call.words().iter().rev().map(|word| word.text.as_str());
    let is_help = operands.len() <= 3
        && operands.last() == Some(&"help")
        && operands.iter().rev().zip(ending).take(2).all(|(operand, word)| *operand == word);
    if operands.is_empty()
        || is_help
        || arguments.wants_help
        || arguments.has("--generate-cli-skeleton")
    {
        return Reading::default();
    }
    let mut actions = match command.iter().any(|word| word.contains(UNKNOWN)) {
        true => vec!["any-write"],
        false => RULES.of(command),
    };
    refine(&arguments, &mut actions);
    if let Some(local) = Reading::local(&actions) {
        return local;
    }
    let mut targets = vec![caller(call, &arguments).unwrap_or_else(|untold| untold)];
    let texts = arguments.texts();
    // A layer is only used, and is often another account's.
    let layers = arguments.values("--layers");
    targets.extend(texts.iter().filter(|it| !layers.contains(it)).flat_map(|it| accounts_in(it)));
    let owners = arguments.values("--account-id|--aws-account-id|--registry-id|--domain-owner|--expected-bucket-owner|--catalog-id");
    targets.extend(owners.into_iter().filter(|id| is_account(id)).map(Target::id));
    let addresses = arguments.values("--queue-url|--topic-arn|--target-arn");
    if arguments.unknown > 0 || addresses.iter().any(|it| it.starts_with(UNKNOWN)) {
        targets.push(Target::COMPUTED);
    }
    let buckets = texts.iter().flat_map(|text| ids_after(text, "s3://"));
    Reading::new(&actions, &targets)
        .naming(buckets.chain(arguments.values("--*bucket|--*bucket-name")))
}

/// Where operands or flags decide what a command does.
fn refine(arguments: &Arguments, actions: &mut Vec<&'static str>) {
    let mentions =
        |word: &str| arguments.texts().iter().any(|text| text.to_lowercase().contains(word));
    match arguments.operands[..] {
        ["s3", verb @ ("cp" | "sync" | "mv"), ..] => {
            let paths = &arguments.operands[2..];
            let remote = arguments.texts().iter().filter(|it| it.starts_with("s3://")).count();
            let is_download = matches!(paths, [from, to] if from.starts_with("s3://") && !to.starts_with(UNKNOWN) && remote == 1);
            let from_bucket = paths.first().is_some_and(|from| from.starts_with("s3://"));
            *actions = [(from_bucket, "read-data"), (!is_download, "write-data")]
                .into_iter()
                .chain([(
                    (verb == "mv" && from_bucket) || (arguments.has("--delete") && !is_download),
                    "delete",
                )])
                .filter_map(|(applies, action)| applies.then_some(action))
                .collect();
        }
        ["configure", "get", name, ..]
            if is_one_of("*key*|*token*|*secret*", name) || name.contains(UNKNOWN) =>
        {
            *actions = vec!["read-secrets"];
        }
        ["ssm", verb, ..]
            if verb.starts_with("get-parameter")
                && (arguments.has("--with-decryption|--cli-input-*") || arguments.unknown > 0) =>
        {
            *actions = vec!["read-secrets"];
        }
        ["dynamodb", "batch-write-item" | "transact-write-items", ..] if mentions("delete") => {
            actions.push("delete")
        }
        ["route53", "change-resource-record-sets", ..] if mentions("delete") => {
            actions.push("delete")
        }
        ["sqs" | "sns", verb, ..] if verb.starts_with("set-") && mentions("policy") => {
            actions.push("manage-access")
        }
        _ => {}
    }
    let shares =
        arguments.has("--grant*") || arguments.values("--acl").iter().any(|it| *it != "private");
    if shares && arguments.operands[0].starts_with("s3") {
        actions.push("manage-access");
    }
}

/// In ARNs, queue URLs and registry hosts.
fn accounts_in(text: &str) -> Vec<Target> {
    let in_arns = text.match_indices("arn:aws").filter_map(|(at, _)| text[at..].split(':').nth(4));
    let in_queues = ids_after(text, ".amazonaws.com/")
        .into_iter()
        .filter(|_| text.contains("sqs.") || text.contains("queue."));
    let in_hosts =
        text.match_indices(".dkr.ecr.").filter_map(|(at, _)| text.get(at.checked_sub(12)?..at));
    let in_function = text.split_once(":function:").map(|it| it.0).filter(|it| !it.contains(':'));
    let found = in_arns.chain(in_queues).chain(in_hosts).chain(in_function);
    found.filter(|id| is_account(id) || id.contains(UNKNOWN)).map(Target::id).collect()
}

/// `--profile` beats keys in the environment, which beat `AWS_PROFILE`.
fn caller(call: &Invocation, arguments: &Arguments) -> Result<Target, Target> {
    call.ensure_not_switched()?;
    let profile = match arguments.values("--profile").pop() {
        Some(profile) => profile.to_owned(),
        None => {
            for name in ["AWS_ACCESS_KEY_ID", "AWS_WEB_IDENTITY_TOKEN_FILE"] {
                if call.variable(name)?.is_some() {
                    return Err(Target::Untold("its credentials come from variables"));
                }
            }
            match (call.variable("AWS_PROFILE")?, call.variable("AWS_DEFAULT_PROFILE")?) {
                (Some(one), Some(other)) if one != other => {
                    return Err(Target::Untold("two variables name different profiles"));
                }
                (one, other) => one.or(other).unwrap_or_else(|| "default".to_owned()),
            }
        }
    };
    if profile.contains(UNKNOWN) || profile.is_empty() {
        return Err(Target::COMPUTED);
    }
    if call.changes("AWS_SHARED_CREDENTIALS_FILE") {
        return Err(Target::Untold("it uses another credentials file"));
    }
    let ids = Vec::from_iter(profile::account_of(call, &profile)?);
    if ids.is_empty() && (call.changes("AWS_CONFIG_FILE") || call.changes(Variables::HOME)) {
        return Err(Target::Untold("it uses other settings, which name no account"));
    }
    let is_assumed = ids.is_empty() && profile == "default";
    Ok(Target::At(Place { ids, login: Some(profile), is_assumed, ..Place::default() }))
}

/// An alias can put any shell command in a built-in's place.
fn is_aliased(call: &Invocation, command: &[&str]) -> bool {
    let text = call.home().and_then(|home| call.settings(&home.join(".aws/cli/alias")));
    let sections = ini::parse(&text.unwrap_or_default(), &[]).unwrap_or_default();
    sections.iter().any(|(header, names)| {
        match (&header.split_whitespace().collect::<Vec<_>>()[..], command) {
            (["toplevel"], [service, ..]) => names.contains_key(*service),
            (["command", aliased], [service, operation]) => {
                aliased == service && names.contains_key(*operation)
            }
            _ => false,
        }
    })
}
