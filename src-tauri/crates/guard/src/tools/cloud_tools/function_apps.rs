//! Azure's tools for function apps and static web apps.

use remit_model::ActionId;
use remit_model::platforms::azure::PLATFORM;

use super::azd::subscriptions_of;
use super::command::{Command, owned};
use crate::tools::az::subscriptions;
use crate::tools::target::UnknownTarget;
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static FUNC: Tool = Tool {
    other_names: &["azure-functions-core-tools"],
    counts_with: "functionapp|azurecontainerapps",
    ..Tool::new("func", func)
};
pub(crate) static SWA: Tool =
    Tool { other_names: &["static-web-apps-cli"], counts_with: "deploy", ..Tool::new("swa", swa) };

fn func(call: &ToolCall) -> Effects {
    let flags =
        "--subscription|--slot|--build|-b|--name|--access-token|--*-version|--script-root|--prefix";
    let mut command = Command::new(call, "func", flags);
    if command.words.starts_with(&["azure", "functionapp"]) && !command.actions.is_empty() {
        let more = [
            ("--publish-local-settings|-i|--publish-settings-only|-o", ActionId::ChangeAppSettings),
            ("--show-keys", ActionId::ReadSecrets),
        ];
        let given = more.into_iter().filter(|(flags, _)| command.arguments.has(flags));
        command.actions.extend(given.map(|(_, action)| action).collect::<Vec<_>>());
    }
    command.effects(&PLATFORM, |command| {
        let app = command.value("--name").or(command.operands().first().copied());
        let app = app.ok_or(UnknownTarget("it names no app"))?;
        let targets = match command.value("--subscription") {
            Some(subscription) => vec![subscriptions::named(call, subscription)],
            None => subscriptions_of(call, app),
        };
        Ok((targets, owned([app])))
    })
}

fn swa(call: &ToolCall) -> Effects {
    let flags = "--subscription-id|-S|--app-name|-n|--deployment-token|-d|--env";
    Command::new(call, "swa", flags).effects(&PLATFORM, |command| {
        let has_token = command.arguments.has("--deployment-token|-d")
            || call.variable("SWA_CLI_DEPLOYMENT_TOKEN")?.is_some();
        let app = command.value("--app-name|-n").filter(|_| !has_token);
        let app = app.ok_or(UnknownTarget("a deployment token chooses its app"))?;
        let targets = match command.value("--subscription-id|-S") {
            Some(subscription) => vec![subscriptions::named(call, subscription)],
            None => subscriptions_of(call, app),
        };
        Ok((targets, owned([app])))
    })
}
