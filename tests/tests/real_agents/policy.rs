//! The context file that the tests connect, and commands that it has an answer for.

pub const DEV: &str = "11111111-1111-4111-8111-111111111111";
pub const PRODUCTION: &str = "22222222-2222-4222-8222-222222222222";

pub fn context_file() -> String {
    format!(
        "# Environment Context — fabrikam

<!-- remit format 1 -->

## Active environments

- **fabrikam-dev** (`{DEV}`)
  - **Platform:** Azure
  - **Stage:** DEV
  - **Pre-authorized action categories:** read configuration, start and stop resources
  - **Forbidden (always require explicit user OK):** delete, read secrets
  - **Never:** delete

- **fabrikam-live** (`{PRODUCTION}`)
  - **Platform:** Azure
  - **Stage:** PROD
  - **Pre-authorized action categories:** read configuration
  - **Forbidden (always require explicit user OK):** any write, read secrets
"
    )
}

/// Lets the agent restart production too.
pub fn widened_context_file() -> String {
    context_file()
        .replace("read configuration\n", "read configuration, start and stop resources\n")
        .replace("any write", "delete")
}

/// Go ahead in [`DEV`], and Ask in [`PRODUCTION`].
pub fn restart(subscription: &str) -> String {
    format!("az webapp restart --name shop --resource-group web --subscription {subscription}")
}

/// Never in [`DEV`], and Ask in [`PRODUCTION`].
pub fn delete(subscription: &str) -> String {
    format!("az group delete --name web --yes --subscription {subscription}")
}
