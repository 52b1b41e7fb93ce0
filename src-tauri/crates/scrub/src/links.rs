//! Links that name a document, and open only for those who may see it.

/// With their subdomains. `1drv.ms` is not one: its links are made to open without a login.
const DOCUMENT_HOSTS: &str = "sharepoint.com sharepoint.us sharepoint.cn onedrive.live.com \
    teams.microsoft.com teams.microsoft.us teams.live.com office.com office365.com cloud.microsoft \
    loop.microsoft.com graph.microsoft.com entra.microsoft.com admin.microsoft.com powerapps.com \
    powerapps.us powerautomate.com flow.microsoft.com powerplatform.microsoft.com \
    powerpages.microsoft.com copilotstudio.microsoft.com powerbi.com fabric.microsoft.com \
    dynamics.com portal.azure.com vault.azure.net dev.azure.com visualstudio.com docs.google.com \
    drive.google.com console.cloud.google.com console.aws.amazon.com github.com atlassian.net \
    service-now.com lightning.force.com figma.com notion.so safelinks.protection.outlook.com";
/// Besides those that end in "id": parameters that name a thing or a place in it, or track a click.
const ID_PARAMETERS: &str = "d sourcedoc nav wd wdlor xsdata sdata clickparams ovuser context hint \
    connectionname version parent rootfolder pagename v atlorigin";

/// Whether the first address in the word is on one of those hosts, with or without `https://`.
pub(super) fn is_document_link(word: &str) -> bool {
    let address = word.split_once("://").map_or(word, |(_, address)| address);
    let host = address.split(['/', '?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    let is_under = |domain: &str| {
        host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    // Before an `@` stands a login, and a webhook's address is its key.
    let is_webhook = host.contains("webhook") || address.contains("/webhook/");
    !host.contains('@') && !is_webhook && DOCUMENT_HOSTS.split(' ').any(is_under)
}

/// Whether this is SharePoint's `?d=w`, after which a document's id follows. It tells by itself, for
/// a link may be wrapped in another, or be cut off from its host by a space in a folder's name.
pub(super) fn starts_document_id(before: &str) -> bool {
    ["?d=w", "&d=w", "%3Fd%3Dw"].iter().any(|start| before.ends_with(start))
}

/// Whether what follows `before` in such a link is an id: a step of the path, or the value of a
/// parameter that is known to hold one. `?tempauth=` and `?share=` stand in for a login.
pub(super) fn is_id_next(before: &str, run: &str) -> bool {
    let Some((start, _)) = before.rsplit_once('=') else { return !before.ends_with([',', ';']) };
    let Some((_, name)) = start.rsplit_once(['?', '&', ';', '#']) else {
        return !before.ends_with('=');
    };
    let name = name.to_ascii_lowercase();
    let is_session = name == "sid" || name.contains("session");
    // Outlook's Safe Links put a list of ids there.
    let is_list = name == "data" && run.contains("%7C");
    is_list
        || (name.ends_with("id") && !is_session)
        || ID_PARAMETERS.split(' ').any(|it| it == name)
}
