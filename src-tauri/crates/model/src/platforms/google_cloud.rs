use crate::Tier::Broad;
use crate::{ActionId, CatalogueAction, Platform, common};

pub const PLATFORM: Platform = Platform {
    cli: Some("gcloud"),
    name: "Google Cloud",
    also_called: &["GCP", "Google Cloud Platform"],
    noun: "project",
    nouns: "projects",
    parse_id,
    reads_need_no_entry: false,
    reports_secret_access: true,
    catalogue: &[
        common::READ_CONFIGURATION.such_as("List resources and look at their settings"),
        common::READ_DATA.such_as("Download an object or query a BigQuery table"),
        common::DEPLOY_CODE
            .such_as("Deploy a revision of an existing Cloud Run service or function"),
        common::CHANGE_APP_SETTINGS.such_as("Edit a Cloud Run service’s variables"),
        common::START_STOP.such_as("Stop a virtual machine or restart a Cloud SQL instance"),
        common::CHANGE_RESOURCES.such_as("Add a bucket or apply a Terraform plan"),
        common::WRITE_DATA.such_as("Upload an object or change database rows"),
        CatalogueAction::write(ActionId::EnableServices, "enable services", Broad)
            .such_as("Turn on an API for the project"),
        common::DELETE.such_as("Delete a resource or shut down the project"),
        common::MANAGE_ACCESS.such_as("Add an IAM binding, or create a service account key"),
        common::READ_SECRETS.such_as("Access a Secret Manager version or print a token"),
        common::ANY_WRITE,
    ],
};

fn parse_id(text: &str) -> Option<String> {
    Some(text.trim_start_matches("projects/").to_lowercase()).filter(|id| !id.contains([' ', '/']))
}
