//! BigQuery's CLI. A table lies in the project that its name starts with, and otherwise in the
//! call's own, so one call may read in one project and write in another.

use remit_model::platforms::google_cloud::PLATFORM;
use remit_model::{ActionId, is_one_of};
use remit_shell::UNKNOWN;

use super::command::Command;
use crate::tools::target::{self, COMPUTED, Target};
use crate::tools::{Effects, Tool, ToolCall, files, gcloud, sql};

pub(crate) static BQ: Tool = Tool {
    default_kept_in: &[".bigqueryrc"],
    counts_with: "query|load|rm|mk|cp|insert|update",
    target_variables: &["BIGQUERYRC"],
    ..Tool::new("bq", effects)
};

const FLAGS: &str = "--project_id|--dataset_id|--destination_table|--bigqueryrc|--location|--*format|--max_*|-n|--parameter|--label|--set_label|--schema|--description|--view|--*expiration|--time_partitioning_*|--clustering_fields|--skip_leading_rows|--field_delimiter|-F|--job_id|--source|--member|--role";
const PUBLIC_PROJECTS: &str = "bigquery-public-data|publicdata";
const BEFORE_A_CHANGED_TABLE: &str =
    "insert|into|update|delete|merge|table|view|function|procedure|model|call|overwrite";

fn effects(call: &ToolCall) -> Effects {
    let mut command = Command::new(call, "bq", FLAGS);
    if command.actions.is_empty() {
        return Effects::default();
    }
    let operands = command.operands().to_vec();
    let is_dry_run = command.actions == [ActionId::ReadConfiguration];
    let (mut read, mut changed) = (Vec::new(), Vec::new());
    let query;
    match command.words[0] {
        "query" if !is_dry_run => {
            let input = call.input().map_or(UNKNOWN.into(), |word| word.text.clone());
            query = if operands.is_empty() { input } else { operands.join(" ") };
            (read, changed) = tables_in(&query);
            command.actions = sql::actions(&query).into_iter().map(in_a_project).collect();
            if query.trim_start().starts_with(UNKNOWN) {
                changed.push(UNKNOWN.into());
            }
            if let Some(table) = command.value("--destination_table") {
                command.actions.push(ActionId::WriteData);
                changed.push(table.to_owned());
            }
            // What it only reads, it reads where those tables are.
            if changed.is_empty() && command.actions.iter().all(is_read) {
                changed = std::mem::take(&mut read);
            }
        }
        "cp" | "extract" if !is_dry_run && operands.len() > 1 => {
            read.extend(operands[0].split(',').map(str::to_owned));
            changed.push(operands[1].to_owned());
        }
        "query" => {}
        _ => changed.extend(operands.first().map(|it| (*it).to_owned())),
    }
    if command.words[0] == "update" && command.arguments.has("--source") {
        command.actions.push(ActionId::ManageAccess);
    }
    let own = own_project(&command);
    let projects = |tables: &[String]| -> Vec<Target> {
        let named = tables.iter().map(|table| project_of(table));
        let named = named.filter(|id| !id.is_some_and(|id| is_one_of(PUBLIC_PROJECTS, id)));
        named.map(|id| id.map_or(own.clone(), target::with_id)).collect()
    };
    let mut effects = command.effects(&PLATFORM, |_| {
        let targets = if changed.is_empty() { vec![own.clone()] } else { projects(&changed) };
        // A dataset's name may say production. Its tables' names say other things.
        let datasets = changed.iter().map(|it| it.rsplit_once('.').map_or(&it[..], |it| it.0));
        Ok((
            targets,
            datasets.filter_map(|it| it.rsplit([':', '.']).next()).map(str::to_owned).collect(),
        ))
    });
    effects.steps.extend(Effects::on(&PLATFORM, &[ActionId::ReadData], &projects(&read)).steps);
    effects
}

fn is_read(action: &ActionId) -> bool {
    matches!(action, ActionId::ReadData | ActionId::ReadConfiguration)
}

/// A table is one of a project's resources, where a database's is part of its code.
fn in_a_project(action: ActionId) -> ActionId {
    if action == ActionId::DeployCode { ActionId::ChangeResources } else { action }
}

fn own_project(command: &Command) -> Target {
    let call = command.call;
    let given =
        command.value("--dataset_id").and_then(project_of).or(command.value("--project_id"));
    if let Some(id) = given {
        return target::with_id(id);
    }
    call.ensure_default_unchanged("bq")?;
    let file = match command.value("--bigqueryrc") {
        Some(path) => call.path(path)?,
        None => call.path_or_usual("BIGQUERYRC", ".bigqueryrc")?,
    };
    let text = files::text(&file)?.unwrap_or_default();
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    let saved = settings.rfind(|(name, _)| name.trim().trim_start_matches('-') == "project_id");
    let of_gcloud = gcloud::default_project(call, None);
    let Some((_, id)) = saved else { return of_gcloud };
    // The launcher that comes with gcloud passes gcloud's project as a flag, which wins.
    let saved = target::with_id(id.trim());
    if of_gcloud.is_ok() && of_gcloud != saved {
        return Err(target::UnknownTarget("bq’s settings and gcloud’s name different projects"));
    }
    if call.ensure_default_unchanged("gcloud").is_ok() { saved } else { Err(COMPUTED) }
}

/// In `project:dataset` or `project.dataset.table`. An unknown start may be a project too.
fn project_of(table: &str) -> Option<&str> {
    let parts = table.split('.').take_while(|it| !it.eq_ignore_ascii_case("information_schema"));
    let is_schema_view = table.to_lowercase().contains("information_schema");
    let first = table.split(['.', ':']).next()?;
    let has_project = table.contains(':') || parts.count() >= 3 - usize::from(is_schema_view);
    ((has_project || first.starts_with(UNKNOWN)) && !table.contains("://")).then_some(first)
}

/// Those that a query reads, and those that it changes, each by the word before it.
fn tables_in(query: &str) -> (Vec<String>, Vec<String>) {
    let query = query.to_lowercase().replace(['`', '[', ']'], "");
    let words = query.split(|c: char| c.is_whitespace() || "(),;".contains(c));
    let is_filler = |word: &&str| is_one_of("|if|not|exists", word);
    let words: Vec<&str> = ["", ""].into_iter().chain(words.filter(|it| !is_filler(it))).collect();
    let (mut read, mut changed) = (Vec::new(), Vec::new());
    for window in words.windows(3) {
        match *window {
            // A dataset's name has one part less than a table's.
            [_, "schema", name] => changed.push(format!("{name}.")),
            [.., name] if !name.contains(['.', UNKNOWN]) => {}
            ["delete", "from", name] => changed.push(name.to_owned()),
            [_, "from" | "join" | "using" | "clone" | "copy", name] => read.push(name.to_owned()),
            [_, before, name] if is_one_of(BEFORE_A_CHANGED_TABLE, before) => {
                changed.push(name.to_owned());
            }
            _ => {}
        }
    }
    (read, changed)
}
