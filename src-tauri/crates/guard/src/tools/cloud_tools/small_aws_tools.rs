//! SST, the Elastic Beanstalk CLI and Amplify.

use remit_model::platforms::aws::PLATFORM;

use super::command::{Command, DECIDED_BY_CODE, Found, owned};
use crate::tools::aws::profile;
use crate::tools::stage_names::sounds_like_dev_or_test;
use crate::tools::target::{self, NO_DEFAULT, UnknownTarget};
use crate::tools::{Effects, Tool, files};

pub(crate) static SST: Tool = Tool {
    counts_with: "deploy|remove",
    ..Tool::new("sst", |call| {
        Command::new(call, "sst", "--stage|--profile").effects(&PLATFORM, sst)
    })
};
pub(crate) static EB: Tool = Tool {
    counts_with: "deploy|terminate|setenv",
    ..Tool::new("eb", |call| noting_switch(&Command::new(call, "eb", EB_FLAGS), eb))
};
pub(crate) static AMPLIFY: Tool = Tool {
    counts_with: "--envName|checkout|publish",
    ..Tool::new("amplify", |call| noting_switch(&Command::new(call, "amplify", ""), amplify))
};

const EB_FLAGS: &str =
    "--profile|-r|--region|-e|--environment|-l|--label|--version|-m|--message|--timeout";

fn noting_switch(command: &Command, find: fn(&Command) -> Found) -> Effects {
    Effects { changes_default: command.is_switch, ..command.effects(&PLATFORM, find) }
}

/// `sst.config.ts` is code, and often picks the profile by the stage.
fn sst(command: &Command) -> Found {
    let call = command.call;
    let stage = command.value("--stage").map(str::to_owned).or(call.variable("SST_STAGE")?);
    let code = files::text(&command.project_file(&["sst.config.ts"])?)?.unwrap_or_default();
    let mut targets = vec![profile::account(call, command.value("--profile"))];
    // Without a stage, it uses the developer's personal one.
    let is_tied = stage.as_deref().is_none_or(sounds_like_dev_or_test);
    let may_choose = ["profile", "assumeRole", "role:"].iter().any(|word| code.contains(word));
    targets.extend((may_choose && !is_tied).then_some(DECIDED_BY_CODE));
    Ok((targets, Vec::from_iter(stage)))
}

fn eb(command: &Command) -> Found {
    let call = command.call;
    let settings = files::document(&command.project_file(&[".elasticbeanstalk/config.yml"])?)?;
    let own = command.value("--profile").map(str::to_owned).or(call.variable("AWS_EB_PROFILE")?);
    let own = own.as_deref().or(settings["global"]["profile"].as_str());
    let named = command.operands().first().copied().filter(|name| !name.contains('='));
    let names = match command.value("-e|--environment").or(named) {
        Some(name) => owned([name]),
        None => {
            call.ensure_default_unchanged("eb")?;
            // Each git branch has its default, and any may be checked out.
            let branches = settings["branch-defaults"].as_object().ok_or(NO_DEFAULT)?;
            owned(branches.values().filter_map(|branch| branch["environment"].as_str()))
        }
    };
    Ok((vec![profile::account(call, own)], names))
}

fn amplify(command: &Command) -> Found {
    let call = command.call;
    call.ensure_default_unchanged("amplify")?;
    let file = command.project_file(&["amplify/team-provider-info.json"])?;
    let checked_out = files::document(&file.with_file_name(".config/local-env-info.json"))?;
    let name = match command.words[..] {
        ["env", "remove", name] => name,
        ["delete", ..] => return Err(UnknownTarget("it deletes every environment of the app")),
        _ => checked_out["envName"].as_str().ok_or(NO_DEFAULT)?,
    };
    let environments = files::document(&file)?;
    let stack = environments[name]["awscloudformation"]["StackId"].as_str();
    let account = stack.and_then(|arn| arn.split(':').nth(4)).ok_or(NO_DEFAULT)?;
    Ok((vec![target::with_id(account)], owned([name])))
}
