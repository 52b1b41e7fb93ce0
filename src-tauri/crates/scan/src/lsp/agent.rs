//! Whether the agent gets a server. It reaches one only through a plugin.

use super::languages::Language;
use super::{LspStatus, StackReport};
use crate::inventory::DeclaredServer;

/// The first enabled declaration for an extension wins. Failing that, one that could be enabled.
pub(super) fn declaration<'a>(
    language: &Language,
    declared: &'a [DeclaredServer],
) -> Option<&'a DeclaredServer> {
    let extension = format!(".{}", language.extensions[0].0);
    declared.iter().filter(|it| it.extensions.contains(&extension)).min_by_key(|it| !it.enabled)
}

/// The declared program, without what Windows adds to its name.
pub(super) fn command(declared: &DeclaredServer) -> &str {
    declared.command.trim_end_matches(".exe").trim_end_matches(".cmd")
}

/// Says in the report whether the agent can use the declared server. `is_installed` is about the
/// declared program, and is `None` if nobody looked.
pub(super) fn note_usability(
    report: &mut StackReport,
    declared: Option<&DeclaredServer>,
    is_installed: Option<bool>,
) {
    let Some(declared) = declared else {
        report.usable_by_agent = Some(false);
        report.agent_note = "No plugin gives the agent a language server for it.".to_owned();
        return;
    };
    let command = command(declared);
    let has_answered = report.features.iter().any(|it| it.status == LspStatus::Available);
    let (is_usable, rest) = match (report.server == Some(command), is_installed) {
        _ if !declared.enabled => (Some(false), "but is not enabled"),
        (true, _) if has_answered => (Some(true), "so the agent can use it"),
        // Remit's own restrictions may be the cause.
        (true, _) => (None, "which gave Remit no answer"),
        (false, Some(false)) => (Some(false), "which is not installed outside the project"),
        (false, _) => (None, "which was not probed"),
    };
    report.plugin = declared.enabled.then(|| declared.plugin.clone());
    report.usable_by_agent = is_usable;
    report.agent_note = format!("The plugin {} declares {command}, {rest}.", declared.plugin);
}
