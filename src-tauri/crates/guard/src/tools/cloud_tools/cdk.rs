//! The CDK's profile says whose credentials it starts from, but each stack's own `env` says where
//! that stack lands, and the CDK will assume a role there. The app is code, so this only looks for
//! account numbers in its entry file and in `cdk.json`.

use std::path::Path;

use remit_model::is_one_of;
use remit_model::platforms::aws::{PLATFORM, is_account};
use serde_json::Value;

use super::command::{Command, DECIDED_BY_CODE, Found, owned};
use crate::tools::aws::profile;
use crate::tools::stage_names::{STAGE_SETTINGS, sounds_like_dev_or_test};
use crate::tools::target::{self, Target};
use crate::tools::{Tool, files};

pub(crate) static CDK: Tool = Tool {
    other_names: &["aws-cdk"],
    counts_with: "deploy|destroy|bootstrap|watch|rollback|import",
    ..Tool::new("cdk", |call| Command::new(call, "cdk", FLAGS).effects(&PLATFORM, find))
};

const FLAGS: &str = "--app|-a|--build|--context|-c|--plugin|-p|--profile|--region|--role-arn|-r|--output|-o|--require-approval|--tags|-t|--change-set-name|--method|-m|--parameters|--outputs-file|-O|--toolkit-stack-name|--progress|--concurrency|--notification-arns|--trust*|--qualifier|--cloudformation-execution-policies";
const STAGE_VARIABLES: [&str; 5] = ["STAGE", "ENV", "ENVIRONMENT", "CDK_ENV", "DEPLOY_ENV"];

fn find(command: &Command) -> Found {
    let (call, stacks) = (command.call, command.operands());
    let settings = files::document(&call.path("cdk.json")?)?;
    let own = profile::account(call, command.value("--profile").or(settings["profile"].as_str()));
    let given = command.arguments.values("-c|--context");
    let mut stages = Vec::new();
    for (name, value) in given.iter().filter_map(|it| it.split_once('=')) {
        let name = name.to_lowercase();
        stages.extend(
            is_one_of("*env|*envname|*environment|*stage|config", &name).then(|| value.to_owned()),
        );
    }
    for name in STAGE_VARIABLES.iter().filter(|name| call.sets_variable(name)) {
        stages.extend(call.variable(name)?);
    }
    if stages.is_empty() {
        let saved = STAGE_SETTINGS.split('|').filter_map(|key| settings["context"][key].as_str());
        stages = owned(saved);
    }
    let names = [owned(stacks.iter().copied()), stages.clone()].concat();

    // As in `cdk bootstrap aws://123456789012/eu-west-1`.
    let texts = [stacks, &given, &command.arguments.values("-r|--role-arn")].concat();
    let mut targets: Vec<Target> = texts.iter().flat_map(|text| accounts_in(text)).collect();
    if command.words[0] == "bootstrap" && !stacks.is_empty() {
        targets.extend((targets.len() < stacks.len()).then_some(DECIDED_BY_CODE));
        return Ok((targets, names));
    }
    let app = command.value("--app|-a").or(settings["app"].as_str()).unwrap_or_default();
    let code = entry_file(&call.folder()?, app);
    let by_stack = stacks.iter().map(|stack| accounts_of_stack(code.as_deref()?, stack));
    if let Some(accounts) = by_stack.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()) {
        targets.extend(accounts.into_iter().flatten());
        return Ok((targets, names));
    }

    let says_dev =
        |names: &[&str]| !names.is_empty() && names.iter().all(|it| sounds_like_dev_or_test(it));
    let is_tied = says_dev(stacks) || says_dev(&Vec::from_iter(stages.iter().map(String::as_str)));
    let mut all = accounts_in(code.as_deref().unwrap_or_default());
    if let Value::Object(context) = &settings["context"] {
        all.extend(context.values().flat_map(|value| accounts_in(&value.to_string())));
    }
    let ids = |target: &Target| target.as_ref().map(|it| it.ids.clone()).unwrap_or_default();
    let has_own = all.iter().any(|it| ids(it) == ids(&own));
    all.retain(|it| ids(it) != ids(&own));
    if is_tied && (has_own || all.is_empty()) {
        // The name and the profile agree.
    } else if !all.is_empty() && (stacks.is_empty() || !has_own) {
        targets.append(&mut all);
    } else if !all.is_empty() || (!has_own && code.is_none_or(|code| may_choose_account(&code))) {
        targets.push(DECIDED_BY_CODE);
    }
    targets.push(own);
    Ok((targets, names))
}

/// The text of `bin/app.ts` in `npx ts-node bin/app.ts`, without lines that are comments.
fn entry_file(folder: &Path, app: &str) -> Option<String> {
    let mut words = app.split([' ', '"', '\'']);
    let file = words.rfind(|word| is_one_of("*.ts|*.mts|*.js|*.mjs|*.py|*.go", word))?;
    let text = files::text(&folder.join(file)).ok()??;
    let is_code =
        |line: &&str| !["//", "#", "/*", "*"].iter().any(|it| line.trim_start().starts_with(it));
    Some(text.lines().filter(is_code).collect::<Vec<_>>().join("\n"))
}

/// Whether a stack is given an `env` or an account other than the profile's own.
fn may_choose_account(code: &str) -> bool {
    let code = code.replace(' ', "").replace("process.env", "");
    let is_own = |line: &str| line.contains("CDK_DEFAULT_ACCOUNT") && !line.contains("DEPLOY");
    let names_account = code.lines().any(|it| it.to_lowercase().contains("account") && !is_own(it));
    let has_env =
        ["env:", "env=", "env,", "env}", "Env:", "..."].iter().any(|it| code.contains(it));
    names_account || (has_env && !code.lines().any(is_own))
}

/// Those in the rest of `new Ledger(app, 'STACK', { env: { account: '…' } })`, or on the line that
/// defines the `live` of `{ env: live }`.
fn accounts_of_stack(code: &str, stack: &str) -> Option<Vec<Target>> {
    let start = ['\'', '"'].iter().find_map(|it| code.find(&format!("{it}{stack}{it},")))?;
    let mut depth = 1;
    let end = code[start..].find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    let arguments = code[start..start + end].replace([' ', '\n'], "");
    let (_, env) = arguments.split_once("env:").or(arguments.split_once("env="))?;
    let name = env.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let definition = match env[name.len()..].chars().next() {
        None | Some(',' | '}') => code.split_once(&format!("{name} ="))?.1,
        _ => env,
    };
    Some(accounts_in(definition.split(['}', ')', ';']).next()?)).filter(|all| !all.is_empty())
}

fn accounts_in(text: &str) -> Vec<Target> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| is_account(word)).map(target::with_id).collect()
}
