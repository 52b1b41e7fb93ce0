use crate::{Platform, common};

pub const PLATFORM: Platform = Platform {
    cli: Some("aws"),
    name: "AWS",
    also_called: &["Amazon Web Services", "Amazon AWS"],
    noun: "account",
    nouns: "accounts",
    parse_id,
    reads_need_no_entry: false,
    reports_secret_access: true,
    catalogue: &[
        common::READ_CONFIGURATION.such_as("List resources and look at their settings"),
        common::READ_DATA.such_as("Download an S3 object or query a DynamoDB table"),
        common::DEPLOY_CODE
            .such_as("Publish a build to an existing Lambda function or ECS service"),
        common::CHANGE_APP_SETTINGS.such_as("Edit a Lambda function’s configuration"),
        common::START_STOP.such_as("Stop an EC2 instance or restart a database"),
        common::CHANGE_RESOURCES.such_as("Deploy a CloudFormation stack or add a bucket"),
        common::WRITE_DATA.such_as("Upload an S3 object or change DynamoDB items"),
        common::DELETE.such_as("Delete a stack or a bucket, or terminate an instance"),
        common::MANAGE_ACCESS.such_as("Attach an IAM policy, or change a bucket’s policy"),
        common::READ_SECRETS.such_as("Get a Secrets Manager value or decrypt a parameter"),
        common::ANY_WRITE,
    ],
};

pub fn is_account(text: &str) -> bool {
    text.len() == 12 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The console shows an account as `1111-2222-3333`.
fn parse_id(text: &str) -> Option<String> {
    Some(text.replace(['-', ' '], "")).filter(|id| is_account(id))
}
