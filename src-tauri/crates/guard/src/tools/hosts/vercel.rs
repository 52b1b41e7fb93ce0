//! What a vercel command would do, and whether to a project's production or to its previews.

use std::path::Path;

use remit_model::ActionId::DeployCode;
use remit_shell::UNKNOWN;

use super::app::{Command, known_as};
use crate::tools::table::ActionTable;
use crate::tools::target::{NO_DEFAULT, Target};
use crate::tools::{Effects, Tool, ToolCall, files};

pub(crate) static TOOL: Tool = Tool {
    other_names: &["vc"],
    default_kept_in: &[".vercel/project.json"],
    counts_with: "--prod|deploy|promote|rollback|env|remove",
    target_variables: &["VERCEL_PROJECT_ID"],
    ..Tool::new("vercel", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("vercel-actions.txt"));
const SWITCHES: &str = "--prod|--production|--prebuilt|--yes|-y|--confirm|--force|-f|--debug|-d|--no-*|--public|--skip-domain|--with-cache|--logs|-l|--sensitive|--safe|--follow|--wait|--json|--version|-v";

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::read(call, &TABLE, SWITCHES);
    let is_folder =
        |word: &str| word.starts_with(['.', '/']) || call.path(word).is_ok_and(|it| it.is_dir());
    // `vercel` alone deploys, and so does `vercel ./site`.
    let (deploys, folder) = match command.words[..] {
        [] | ["deploy"] => (true, None),
        ["deploy", folder, ..] => (true, Some(folder)),
        [folder] if command.actions == [remit_model::ActionId::AnyWrite] && is_folder(folder) => {
            (true, Some(folder))
        }
        _ => (false, None),
    };
    if deploys && !command.arguments.wants_help && !command.arguments.has("--version|-v") {
        command.actions = vec![DeployCode];
    }
    let named = command.value("--target|--environment");
    let environment = match command.words[..] {
        _ if command.arguments.has("--prod|--production") => "production",
        _ if deploys => named.unwrap_or("preview"),
        ["pull", ..] | ["env", "pull" | "run", ..] => named.unwrap_or("development"),
        ["env", _, _, environment, ..] => environment,
        _ => "production",
    };
    let project = || match command.words[..] {
        ["remove" | "rm", name, ..] | ["project" | "projects", "remove" | "rm", name, ..] => {
            known_as([name])
        }
        // The domain is what changes.
        ["alias", "set", _, domain] => known_as([domain]),
        _ => project(call, command.value("--cwd").or(folder), command.value("--project")),
    };
    if environment.contains(UNKNOWN) || remit_model::sounds_like_production(environment) {
        command.on(|| vec![project()])
    } else {
        command.on_preview_of(project)
    }
}

fn project(call: &ToolCall, folder: Option<&str>, named: Option<&str>) -> Target {
    if named.is_some() {
        return known_as(named);
    }
    let folder = dunce::canonicalize(call.path(folder.unwrap_or("."))?).map_err(|_| NO_DEFAULT)?;
    let link_in = |above: &Path| {
        let (own, shared) = (above.join(".vercel/project.json"), above.join(".vercel/repo.json"));
        match own.exists() {
            true => Some(linked_project(&own)),
            false => shared.exists().then(|| project_of_repository(&shared, above, &folder)),
        }
    };
    let linked = folder.ancestors().find_map(link_in).unwrap_or(Err(NO_DEFAULT));
    match call.variable("VERCEL_PROJECT_ID")? {
        Some(id) if !linked.as_ref().is_ok_and(|it| it.ids.contains(&id.to_lowercase())) => {
            known_as([&*id])
        }
        _ => call.ensure_default_unchanged("vercel").and(linked),
    }
}

/// `vercel link --repo` lists each project with its folder.
fn project_of_repository(file: &Path, root: &Path, folder: &Path) -> Target {
    let links = files::document(file)?;
    let mut projects = links["projects"].as_array().into_iter().flatten().filter(|project| {
        project["directory"].as_str().is_some_and(|own| folder.starts_with(root.join(own)))
    });
    let (Some(project), None) = (projects.next(), projects.next()) else { return Err(NO_DEFAULT) };
    known_as(["name", "id"].iter().filter_map(|key| project[key].as_str()))
}

/// Older files have no name.
pub(crate) fn linked_project(file: &Path) -> Target {
    let link = files::document(file)?;
    known_as(["projectName", "projectId"].iter().filter_map(|key| link[key].as_str()))
}
