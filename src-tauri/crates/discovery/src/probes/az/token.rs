//! A login's token: its claims, and the object id to which roles are assigned.

use remit_model::is_guid;
use remit_process::{Failure, Runner};
use serde::Deserialize;

use super::accounts::Tenancy;
use super::calls::call;
use super::commands;
use crate::probes::Claims;

pub(super) async fn claims(runner: &Runner, subscription: &str) -> Result<Claims, Failure> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct TokenResponse {
        access_token: String,
    }
    let response: TokenResponse = call(runner, &commands::TOKEN, &[subscription]).await?;
    Ok(Claims::of(&runner.keep_token(response.access_token)))
}

pub(super) async fn object_id(
    runner: &Runner,
    claims: &Claims,
    tenancy: &Tenancy,
) -> Option<String> {
    #[derive(Deserialize)]
    struct SignedInUser {
        id: String,
    }
    let id = match claims.value("oid") {
        Some(id) => id.to_owned(),
        None if tenancy.is_default_user => {
            call::<SignedInUser>(runner, &commands::SIGNED_IN_USER, &[]).await.ok()?.id
        }
        None => return None,
    };
    is_guid(&id).then_some(id)
}
