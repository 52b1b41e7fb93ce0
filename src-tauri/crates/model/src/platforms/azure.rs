use crate::{Platform, common, is_guid};

pub const PLATFORM: Platform = Platform {
    cli: Some("az"),
    name: "Azure",
    also_called: &["Microsoft Azure"],
    noun: "subscription",
    nouns: "subscriptions",
    parse_id,
    reads_need_no_entry: false,
    reports_secret_access: true,
    catalogue: &[
        common::READ_CONFIGURATION.such_as("List resources and look at their settings"),
        common::READ_DATA.such_as("Download a blob or query a database"),
        common::DEPLOY_CODE.such_as("Publish a build to an existing web app or function"),
        common::CHANGE_APP_SETTINGS.such_as("Edit a web app’s configuration"),
        common::START_STOP.such_as("Restart an app or stop a virtual machine"),
        common::CHANGE_RESOURCES.such_as("Run a Bicep deployment or add a storage account"),
        common::WRITE_DATA.such_as("Upload a blob or change database rows"),
        common::DELETE.such_as("Delete a resource or a resource group"),
        common::MANAGE_ACCESS.such_as("Assign a role, or change a key vault’s access policy"),
        common::READ_SECRETS.such_as("Show a key vault secret or list storage keys"),
        common::ANY_WRITE,
    ],
};

/// A subscription's GUID, alone or in a resource id.
fn parse_id(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let is_part_of_id = |c: char| c.is_ascii_alphanumeric() || "-.{}".contains(c);
    let id = match text.rsplit_once("subscriptions/") {
        Some((_, rest)) => rest.split(|c| !is_part_of_id(c)).next()?,
        None => &text,
    };
    is_guid(id).then(|| id.to_owned())
}
