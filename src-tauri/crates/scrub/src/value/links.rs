//! Links that name a document, and open only for those who may see it.

use std::sync::LazyLock;

use remit_model::table::words_under;

const TABLE: &str = include_str!("links.txt");
static HOSTS: LazyLock<Vec<&str>> = LazyLock::new(|| words_under(TABLE, "document host").collect());

/// Whether the first address in the word is on a host of `links.txt`, with or without `https://`.
pub(crate) fn is_document_link(word: &str) -> bool {
    let address = word.split_once("://").map_or(word, |(_, address)| address);
    let host = address.split(['/', '?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    let is_under = |domain: &&str| {
        host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
    };
    // Before an `@` stands a login, and a webhook's address is its key.
    let is_webhook = host.contains("webhook") || address.contains("/webhook/");
    !host.contains('@') && !is_webhook && HOSTS.iter().any(is_under)
}

/// Whether this is SharePoint's `?d=w`, after which a document's id follows. It tells by itself, for
/// a link may be wrapped in another, or be cut off from its host by a space in a folder's name.
pub(crate) fn starts_document_id(before: &str) -> bool {
    ["?d=w", "&d=w", "%3Fd%3Dw"].iter().any(|start| before.ends_with(start))
}

/// Whether what follows `before` in such a link is an id: a step of the path, or the value of a
/// parameter that is known to hold one. `?tempauth=` and `?share=` stand in for a login.
pub(crate) fn is_id_next(before: &str, run: &str) -> bool {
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
        || words_under(TABLE, "id parameter").any(|it| it == name)
}
