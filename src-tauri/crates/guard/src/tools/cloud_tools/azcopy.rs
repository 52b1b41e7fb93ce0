//! azcopy reaches storage accounts by their URLs. Only the account's name is taken from one, since
//! the rest may hold a signature.

use remit_model::platforms::azure::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::UNKNOWN;

use super::azd::subscriptions_of;
use super::command::Command;
use crate::tools::target::{self, COMPUTED, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall};

pub(crate) static AZCOPY: Tool =
    Tool { counts_with: "copy|cp|sync|remove|rm|make", ..Tool::new("azcopy", effects) };

const FLAGS: &str = "--include-*|--exclude-*|--from-to|--log-level|--output-*|--content-*|--cache-control|--*-tier|--blob-type|--cap-mbps|--metadata|--overwrite|--delete-destination|--list-of-files|--block-size-mb";

fn effects(call: &ToolCall) -> Effects {
    let command = Command::new(call, "azcopy", FLAGS);
    let mut written = command.actions.clone();
    if command.arguments.values("--delete-destination").iter().any(|it| *it != "false")
        && written == [ActionId::WriteData]
    {
        written.push(ActionId::Delete);
    }
    let is_copy = command.words.first().is_some_and(|verb| is_one_of("copy|cp|sync", verb));
    let is_remote = |path: &str| path.contains("://") || path.starts_with(UNKNOWN);
    let paths = command.operands();
    if written.is_empty() || !paths.iter().any(|path| is_remote(path)) {
        return command.effects(&PLATFORM, |_| Err(UnknownTarget("it names no storage account")));
    }
    let mut effects = Effects::default();
    for (index, url) in paths.iter().enumerate().filter(|(_, path)| is_remote(path)).take(8) {
        let is_source = is_copy && index == 0 && paths.len() > 1;
        let actions = if is_source && written != [ActionId::ReadConfiguration] {
            &[ActionId::ReadData][..]
        } else {
            &written
        };
        let host = target::with_host(url.split('?').next().unwrap_or(url));
        let targets = match host {
            // Azurite.
            None => continue,
            Some(Ok(host)) => {
                let account = host.ids[0].split('.').next().unwrap_or_default();
                effects.resources.push(account.to_owned());
                subscriptions_of(call, account)
            }
            Some(Err(_)) if is_source && !url.contains("://") => continue,
            Some(Err(_)) => vec![Err(COMPUTED)],
        };
        effects.steps.extend(Effects::on(&PLATFORM, actions, &targets).steps);
    }
    effects
}
