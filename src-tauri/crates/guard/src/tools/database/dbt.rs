//! dbt's target: an output of the project's profile in `profiles.yml`.

use remit_model::Platform;
use remit_model::platforms::google_cloud;
use remit_model::platforms::undiscovered::DATABASE;
use serde_json::Value;

use super::place::Place;
use crate::tools::target::{COMPUTED, NO_DEFAULT, Target, UnknownTarget, with_id};
use crate::tools::{files, sql};

/// BigQuery's belong to a Google Cloud project.
pub(super) fn targets(place: &Place) -> (&'static Platform, Vec<Target>) {
    let (platform, target) =
        target(place).unwrap_or_else(|unknown| (&DATABASE, Some(Err(unknown))));
    let is_service = |it: &Target| {
        platform.cli.is_none()
            && it.as_ref().is_ok_and(|it| it.ids.iter().any(|id| place.is_service(id)))
    };
    (platform, Vec::from_iter(target.filter(|it| !place.is_remote && !is_service(it))))
}

fn target(place: &Place) -> Result<(&'static Platform, Option<Target>), UnknownTarget> {
    let given = |flags, variable| match place.invocation.arguments.values(flags).pop() {
        Some(value) => Ok(Some(value.to_owned())),
        None => place.variable(variable),
    };
    let project = place.find(["dbt_project.yml"].into_iter())?.ok_or(NO_DEFAULT)?;
    let beside_project = project.with_file_name("profiles.yml");
    let profiles = files::document(&match given("--profiles-dir", "DBT_PROFILES_DIR")? {
        Some(folder) => place.call.path(&folder)?.join("profiles.yml"),
        None if beside_project.exists() => beside_project,
        None => place.call.home()?.join(".dbt/profiles.yml"),
    })?;
    let profile = match given("--profile", "DBT_PROFILE")? {
        Some(name) => &profiles[name],
        None => &profiles[filled_in(&files::document(&project)?["profile"], place)?],
    };
    let output = match given("-t|--target", "DBT_TARGET")? {
        Some(name) => &profile["outputs"][name],
        None => &profile["outputs"][filled_in(&profile["target"], place)?],
    };
    let setting = |keys: &[&str]| {
        filled_in(keys.iter().find_map(|key| output.get(key)).ok_or(NO_DEFAULT)?, place)
    };
    Ok(match output["type"].as_str() {
        Some("bigquery") => {
            (&google_cloud::PLATFORM, Some(with_id(&setting(&["project", "database"])?)))
        }
        Some("snowflake") => {
            (&DATABASE, sql::host(&format!("{}.snowflakecomputing.com", setting(&["account"])?)))
        }
        Some("duckdb" | "sqlite") if !setting(&["path"]).is_ok_and(|it| it.starts_with("md:")) => {
            (&DATABASE, None)
        }
        _ => (&DATABASE, sql::host(&setting(&["host", "server"])?)),
    })
}

/// Of dbt's templates, only a whole `{{ env_var('NAME', 'default') }}` is followed.
fn filled_in(value: &Value, place: &Place) -> Result<String, UnknownTarget> {
    let text = value.as_str().ok_or(NO_DEFAULT)?;
    let Some(inside) = text.strip_prefix("{{") else { return Ok(text.to_owned()) };
    match inside.trim().split(['\'', '"']).collect::<Vec<_>>()[..] {
        ["env_var(", name, ") }}" | ")}}"] => place.variable(name)?.ok_or(COMPUTED),
        ["env_var(", name, _, default, ") }}" | ")}}"] => {
            Ok(place.variable(name)?.unwrap_or(default.to_owned()))
        }
        _ => Err(COMPUTED),
    }
}
