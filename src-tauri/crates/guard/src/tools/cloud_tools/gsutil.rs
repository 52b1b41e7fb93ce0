//! gsutil is judged as `gcloud storage` is.

use remit_model::ActionId;
use remit_model::platforms::google_cloud::PLATFORM;

use super::command::{Command, owned};
use crate::tools::target::{self, COMPUTED, ids_after};
use crate::tools::{Effects, Tool, ToolCall, gcloud};

pub(crate) static GSUTIL: Tool =
    Tool { counts_with: "gs|cp|mv|rm|rb|rsync", ..Tool::new("gsutil", effects) };

fn effects(call: &ToolCall) -> Effects {
    // One letter means different things after different verbs.
    let has = |verb: &str| call.arguments().iter().any(|word| word.text == verb);
    let flags = match () {
        () if has("cp") || has("mv") || has("rsync") => "-o|-h|-i|-a|-j|-L|-s|-z|-x|-y",
        () if has("mb") => "-o|-h|-i|-u|-p|-b|-c|-l|-s|-k",
        () => "-o|-h|-i|-u|-p",
    };
    let mut command = Command::new(call, "gsutil", flags);
    if let [verb @ ("cp" | "mv" | "rsync"), _, ..] = command.words[..]
        && !command.actions.is_empty()
    {
        let arguments = &command.arguments;
        let mut actions = gcloud::copy_actions(verb, command.operands(), arguments);
        if verb == "rsync" && arguments.has("-d") && actions.contains(&ActionId::WriteData) {
            actions.push(ActionId::Delete);
        }
        if arguments.values("-a").iter().any(|acl| *acl != "private") {
            actions.push(ActionId::ManageAccess);
        }
        let is_dry_run = verb == "rsync" && arguments.has("-n");
        command.actions = if is_dry_run { vec![ActionId::ReadConfiguration] } else { actions };
    }
    command.effects(&PLATFORM, |command| {
        let buckets = owned(command.words.iter().flat_map(|text| ids_after(text, "gs://")));
        let project = command.value("-p");
        let mut targets =
            vec![project.map_or_else(|| gcloud::default_project(call, None), target::with_id)];
        let is_unread = buckets.iter().all(|bucket| bucket.contains(remit_shell::UNKNOWN));
        targets.extend(is_unread.then_some(Err(COMPUTED)));
        Ok((targets, buckets))
    })
}
