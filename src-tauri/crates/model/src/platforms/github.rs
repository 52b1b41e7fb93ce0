use crate::Tier::{Broad, Scoped};
use crate::{Access, ActionId, CatalogueAction, Platform, common, host_and_path};

pub const PLATFORM: Platform = Platform {
    cli: Some("gh"),
    name: "GitHub",
    also_called: &["GitHub Enterprise", "github.com"],
    noun: "repository",
    nouns: "repositories",
    parse_id,
    reads_need_no_entry: true,
    reports_secret_access: false,
    catalogue: &[
        common::READ_CONFIGURATION.such_as("Look at the code, settings and workflow runs"),
        common::READ_DATA.such_as("Download build artifacts or export issues"),
        CatalogueAction::write(ActionId::EditIssues, "open and edit issues", Scoped)
            .needing(Access::Read)
            .such_as("File an issue, or comment on one"),
        CatalogueAction::write(ActionId::PushBranches, "push branches", Scoped)
            .such_as("Push to a branch other than the default one"),
        CatalogueAction::write(ActionId::OpenPullRequests, "open pull requests", Scoped)
            .such_as("Propose a change, or comment on one"),
        CatalogueAction::write(ActionId::MergePullRequests, "merge pull requests", Broad)
            .such_as("Land a change on the default branch"),
        CatalogueAction::write(ActionId::RunWorkflows, "run workflows", Broad)
            .such_as("Start, rerun or cancel a GitHub Actions run"),
        CatalogueAction::write(ActionId::PublishReleases, "publish releases", Broad)
            .such_as("Create a release and upload its files"),
        CatalogueAction::write(ActionId::ChangeSettings, "change repository settings", Broad)
            .needing(Access::Admin)
            .such_as("Edit labels, variables or merge options"),
        common::DELETE.such_as("Delete a branch, a release or the repository"),
        common::MANAGE_ACCESS.such_as("Add a collaborator, or change branch protection"),
        common::READ_SECRETS.such_as("Print the login’s token"),
        common::ANY_WRITE,
    ],
};

fn parse_id(text: &str) -> Option<String> {
    repository_id(text, "github.com")
}

/// `host/owner/name` from that form, from `owner/name` or from a URL.
pub fn repository_id(text: &str, usual_host: &str) -> Option<String> {
    let text = match text.strip_prefix("git@") {
        Some(rest) => &format!("ssh://{}", rest.replacen(':', "/", 1)),
        None => text,
    };
    let (host, path) = match text.trim_end_matches('/').matches('/').count() {
        1 => (usual_host.to_owned(), text),
        _ => host_and_path(text),
    };
    let mut parts = path.split(['/', '?', '#']).filter(|part| !part.is_empty());
    let (owner, name) = (parts.next()?, parts.next()?);
    let host = host.trim_start_matches("www.").trim_start_matches("ssh.");
    Some(format!("{host}/{owner}/{}", name.strip_suffix(".git").unwrap_or(name)).to_lowercase())
}
