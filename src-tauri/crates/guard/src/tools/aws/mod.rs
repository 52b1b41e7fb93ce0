//! What an aws command would do, and in which account.

pub(super) mod profile;

use remit_model::platforms::aws::{PLATFORM, is_account};
use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, Syntax, UNKNOWN};
use remit_store::cli_config::aws as config;

use super::table::{ActionTable, Lookup};
use super::target::{self, COMPUTED, Target, UnknownTarget, ids_after};
use super::{Effects, Tool, ToolCall};

pub(super) static TOOL: Tool = Tool {
    other_names: &["awscli", "aws-cli", "aws2"],
    default_changed_by: "leapp|assume*|awsume|awsctx|awsx|aws-profile*|aws-switch*|aws-mfa|aws-adfs|aws-okta|aws-google-auth|onelogin-aws*|clisso|yawsso|ssocreds|kion|asp|acp|awsp|granted|saml2aws|aws-sso*|aws-azure-login|gimme-aws-creds|okta-aws*|*-awscredential*|initialize-aws*",
    default_kept_in: &[".aws/config", ".aws/credentials"],
    target_variables: &[
        "AWS_PROFILE",
        "AWS_DEFAULT_PROFILE",
        "AWS_ACCESS_KEY_ID",
        "AWS_WEB_IDENTITY_TOKEN_FILE",
        config::CONFIG.variable,
        config::CREDENTIALS.variable,
    ],
    plain_variables: "AWS_PROFILE|AWS_REGION|AWS_DEFAULT_REGION",
    // The reads among these show variables or start-up scripts, which may hold secrets.
    never_allowed: "list-functions|list-versions-by-function|get-function|get-function-configuration|describe-task-definition|describe-instance-attribute|describe-launch-template-versions|describe-launch-configurations|describe-configuration-settings|describe-service|batch-get-projects|batch-get-builds|get-app|list-apps|get-template|--debug|--endpoint-url|--no-verify-ssl|--ca-bundle|--cli-input-json|--cli-input-yaml|update-kubeconfig|login",
    describe_login: Some(profile::describe),
    can_be_allowed: true,
    ..Tool::new("aws", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "--no-*|--debug|--version|--cli-auto-prompt|--recursive|--force|--dry*|--delete|--quiet|--only-show-errors|--follow*|--human-readable|--summarize|--with-decryption|--exact-timestamps|--size-only|--help",
    takes_lists: false,
    long_with_one_dash: false,
};
/// Each is followed by any number of accounts or organizational units, in which the call acts.
const MEMBER_FLAGS: &str = "--accounts|--*account-ids|--account-details|--deployment-targets|--target-locations*|--organizational-unit*";
/// These act in other accounts, whether or not they name any.
const ORGANIZATION_WIDE: &str = "update-stack-set|*-organization-config-rule|*-organization-conformance-pack|*-organization-configuration|*able-control|*able-baseline";
const ORGANIZATION: Target = Err(UnknownTarget("it reaches beyond any one account"));
const ACCOUNT_FLAGS: &str = "--*account-id|--*-account|--target-id|--registry-id|--domain-owner|--expected-bucket-owner|--catalog-id";

fn effects(call: &ToolCall) -> Effects {
    let mut arguments = Arguments::parse(call.arguments(), &SYNTAX);
    // aws takes any unambiguous start of a flag.
    for (flag, shortest) in [("--profile", 3), ("--with-decryption", 3), ("--delete", 5)] {
        arguments.spell_out(flag, shortest);
    }
    let operands = &arguments.operands[..];
    let command = &operands[..operands.len().min(2)];
    if is_aliased(call, command) {
        return Effects::of_alias(&PLATFORM);
    }
    if operands.is_empty()
        || arguments.wants_help
        || call.ends_in_help(operands)
        || arguments.has("--generate-cli-skeleton")
    {
        return Effects::default();
    }
    let Lookup { mut actions, changes_default, .. } = TABLE.look_up(command);
    apply_arguments(&arguments, &mut actions);
    if actions.is_empty() {
        return Effects::local(changes_default);
    }
    if is_dry_run(&arguments) {
        actions = vec![ActionId::ReadConfiguration];
    }
    let mut buckets: Vec<&str> =
        arguments.texts().into_iter().flat_map(|text| ids_after(text, "s3://")).collect();
    if buckets.is_empty() && operands[0] == "s3" {
        buckets.extend(operands.last().filter(|path| path.starts_with(UNKNOWN)));
    }
    let effects = Effects::on(&PLATFORM, &actions, &targets(call, &arguments))
        .with_resources(buckets.into_iter().chain(arguments.values("--*bucket|--*bucket-name")));
    Effects { is_confined: true, ..effects }
}

/// aws refuses these flags where an operation has no dry run.
fn is_dry_run(arguments: &Arguments) -> bool {
    let is_asked_for =
        arguments.has("--dry-run|--dryrun") || arguments.values("--invocation-type") == ["DryRun"];
    is_asked_for && !arguments.has("--no-dry*") && arguments.unknown == 0
}

fn is_aliased(call: &ToolCall, command: &[&str]) -> bool {
    let text = call.home().and_then(|home| call.read_settings(&home.join(config::ALIAS_FILE)));
    config::is_aliased(&text.unwrap_or_default(), command) == Some(true)
}

/// Where operands or flags decide what a command does.
fn apply_arguments(arguments: &Arguments, actions: &mut Vec<ActionId>) {
    let mentions =
        |word: &str| arguments.texts().iter().any(|text| text.to_lowercase().contains(word));
    let may_decrypt = arguments.has("--with-decryption|--cli-input-*") || arguments.unknown > 0;
    match arguments.operands[..] {
        ["s3", verb @ ("cp" | "sync" | "mv"), ..] => *actions = copy_actions(verb, arguments),
        ["configure", "get", name, ..]
            if is_one_of("*key*|*token*|*secret*", name) || name.contains(UNKNOWN) =>
        {
            *actions = vec![ActionId::ReadSecrets];
        }
        ["ssm", verb, ..] if verb.starts_with("get-parameter") && may_decrypt => {
            *actions = vec![ActionId::ReadSecrets];
        }
        ["dynamodb", "batch-write-item" | "transact-write-items", ..]
        | ["route53", "change-resource-record-sets", ..]
            if mentions("delete") =>
        {
            actions.push(ActionId::Delete);
        }
        ["sqs" | "sns", verb, ..] if verb.starts_with("set-") && mentions("policy") => {
            actions.push(ActionId::ManageAccess);
        }
        _ => {}
    }
    let shares =
        arguments.has("--grant*") || arguments.values("--acl").iter().any(|acl| *acl != "private");
    if shares && arguments.operands[0].starts_with("s3") {
        actions.push(ActionId::ManageAccess);
    }
}

/// A copy counts as an upload unless it is plainly from one bucket to a local path.
fn copy_actions(verb: &str, arguments: &Arguments) -> Vec<ActionId> {
    let paths = &arguments.operands[2..];
    let from_bucket = paths.first().is_some_and(|from| from.starts_with("s3://"));
    let buckets = arguments.texts().iter().filter(|text| text.starts_with("s3://")).count();
    let is_download =
        from_bucket && buckets == 1 && matches!(paths, [_, to] if !to.starts_with(UNKNOWN));
    let mut actions = Vec::new();
    if from_bucket {
        actions.push(ActionId::ReadData);
    }
    if !is_download {
        actions.push(ActionId::WriteData);
    }
    if (verb == "mv" && from_bucket) || (arguments.has("--delete") && !is_download) {
        actions.push(ActionId::Delete);
    }
    actions
}

/// The profile's own account, and any other that the arguments name.
fn targets(call: &ToolCall, arguments: &Arguments) -> Vec<Target> {
    let mut targets = vec![profile::account(call, arguments.values("--profile").pop())];
    // A layer is only used, and is often another account's.
    let layers = arguments.values("--layers");
    for text in arguments.texts().into_iter().filter(|text| !layers.contains(text)) {
        targets.extend(accounts_in(text));
    }
    let owners = arguments.values(ACCOUNT_FLAGS).into_iter().filter(|id| is_account(id));
    targets.extend(owners.map(target::with_id));
    let members = members(call);
    let is_organization_wide = match arguments.operands[..] {
        ["organizations", ..] => true,
        [_, verb, ..] => members.is_empty() && is_one_of(ORGANIZATION_WIDE, verb),
        _ => false,
    };
    targets.extend(members);
    targets.extend(is_organization_wide.then_some(ORGANIZATION));
    let addresses = arguments.values("--queue-url|--topic-arn|--target-arn");
    if arguments.unknown > 0 || addresses.iter().any(|address| address.starts_with(UNKNOWN)) {
        targets.push(Err(COMPUTED));
    }
    targets
}

/// As in `--accounts 1… 2…` and `--deployment-targets OrganizationalUnitIds=ou-…`.
fn members(call: &ToolCall) -> Vec<Target> {
    let (mut members, mut follows_flag) = (Vec::new(), false);
    for word in call.arguments() {
        let mut text = word.text.as_str();
        if text.starts_with("--") {
            let (flag, value) = text.split_once('=').unwrap_or((text, ""));
            (follows_flag, text) = (is_one_of(MEMBER_FLAGS, flag), value);
        }
        if !follows_flag {
            continue;
        }
        let parts = text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != UNKNOWN);
        members.extend(parts.filter_map(|part| match part {
            _ if is_account(part) || part.contains(UNKNOWN) => Some(target::with_id(part)),
            _ if is_one_of("ou-*|r-*|o-*|file|AccountsUrl|s3|https", part) => Some(ORGANIZATION),
            _ => None,
        }));
    }
    members
}

fn accounts_in(text: &str) -> Vec<Target> {
    // arn:aws:sns:eu-west-1:ACCOUNT:topic
    let arns = text.match_indices("arn:aws");
    let mut ids: Vec<&str> = arns.filter_map(|(at, _)| text[at..].split(':').nth(4)).collect();
    // https://sqs.eu-west-1.amazonaws.com/ACCOUNT/queue
    if text.contains("sqs.") || text.contains("queue.") {
        ids.extend(ids_after(text, ".amazonaws.com/"));
    }
    // ACCOUNT.dkr.ecr.eu-west-1.amazonaws.com
    let registries = text.match_indices(".dkr.ecr.");
    ids.extend(registries.filter_map(|(at, _)| text.get(at.checked_sub(12)?..at)));
    // ACCOUNT:function:name
    ids.extend(text.split_once(":function:").map(|it| it.0).filter(|id| !id.contains(':')));
    ids.into_iter()
        .filter(|id| is_account(id) || id.contains(UNKNOWN))
        .map(target::with_id)
        .collect()
}
