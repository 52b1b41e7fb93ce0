//! The scripts that a pipeline's jobs run, without those of the jobs that deploy or release.
//!
//! GitHub's and Azure's files have one shape: stages hold jobs, jobs hold steps, any of them may
//! declare variables, and any may stand for a template. So one walk serves both.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use remit_model::is_one_of;
use remit_store::Files;
use remit_tasks::entries;
use serde_json::Value;

use super::files::{Pipeline, is_release, runs_on_changes};
use super::variables::{Variables, scalar};
use super::{gitlab, isolation, table};
use crate::paths::{folder_of, join};
use crate::text::line_at;

const DEEPEST_TEMPLATE: usize = 4;
/// For one pipeline, with its templates.
const MOST_NODES: usize = 2000;
const MOST_SCRIPTS: usize = 500;
const SCRIPT_KEYS: [&str; 5] = ["run", "script", "bash", "pwsh", "powershell"];
const FOLDER_KEYS: &str = "working-directory|workingdirectory|working_directory|workingdir|workdir|\
    cwd|dir|build-root-directory|projectdirectory";

/// One step's shell text, with the pipeline's variables filled in.
pub(super) struct Script {
    pub text: String,
    pub folder: String,
    pub path: String,
    /// Where the step starts.
    pub line: Option<usize>,
    pub has_credentials: bool,
    /// Its job has started some by then, such as a database.
    pub has_services: bool,
    /// Such a job mostly deploys, so only its tests are of interest: they may reach that environment.
    pub has_environment: bool,
    /// Its job has no secret, sign-in or service, so what passes there needs none.
    pub is_isolated: bool,
    /// The same for all scripts of one job.
    pub job: usize,
}

#[derive(Clone)]
struct Scope {
    file: Rc<(Pipeline, Value)>,
    variables: Variables,
    /// GitHub's default for `run` steps.
    folder: String,
    depth: usize,
    is_in_job: bool,
    has_services: bool,
    has_environment: bool,
    has_live_secret: bool,
    is_isolated: bool,
}

#[derive(Default)]
struct JobState {
    releases: bool,
    is_signed_in: bool,
    reaches_out: bool,
    has_services: bool,
    first_script: usize,
}

struct JobReader<'a> {
    files: &'a Files,
    templates: HashMap<String, Option<Rc<(Pipeline, Value)>>>,
    nodes: usize,
    /// In each file, where the last step was found. Two steps may have the same text.
    offsets: HashMap<String, usize>,
    job: JobState,
    scripts: Vec<Script>,
}

pub(super) fn scripts(files: &Files, pipeline: Pipeline) -> Vec<Script> {
    let Some(mut document) = pipeline.parse(files).filter(runs_on_changes) else {
        return Vec::new();
    };
    let mut reader = JobReader {
        files,
        templates: HashMap::new(),
        nodes: 0,
        offsets: HashMap::new(),
        job: JobState::default(),
        scripts: Vec::new(),
    };
    let mut included = Vec::new();
    if pipeline.is_gitlab() {
        let paths = gitlab::includes(&document).into_iter().take(MOST_NODES / 100);
        included.extend(
            paths.filter_map(|path| reader.template(&join("", path.trim_start_matches('/'))?)),
        );
        let all = included.iter().map(|it| &it.1).chain([&document]).flat_map(entries);
        document = gitlab::as_workflow(&all.map(|(key, value)| (key, value.clone())).collect());
    }
    let variables = Variables::default().for_template(&document, &Value::Null);
    // GitLab hands its secrets to every job, with no word of them in the file.
    let is_isolated = !pipeline.is_gitlab();
    let file = Rc::new((pipeline, document));
    let scope = Scope {
        file: file.clone(),
        variables,
        folder: String::new(),
        depth: 0,
        is_in_job: false,
        has_services: false,
        has_environment: false,
        has_live_secret: false,
        is_isolated,
    };
    reader.node("", &file.1, &scope);
    reader.scripts
}

impl JobReader<'_> {
    /// `key` is a job's name, where jobs are listed by name.
    fn node(&mut self, key: &str, node: &Value, outer: &Scope) {
        self.nodes += 1;
        if let Some(items) = node.as_array() {
            return items.iter().for_each(|item| self.node("", item, outer));
        }
        if self.nodes > MOST_NODES
            || !node.is_object()
            || is_for_releases(key, node, outer.is_in_job)
            || is_for_one_system(node)
            || may_fail(node)
        {
            return;
        }
        let declares = ["env", "variables", "strategy", "defaults", "services", "environment"];
        let declares = declares.iter().any(|it| node.get(it).is_some());
        let scope = if declares { &outer.with(node) } else { outer };
        let reaches_out = scope.is_isolated && isolation::is_broken_by(node);
        self.job.reaches_out |= reaches_out && scope.is_in_job;
        let is_apart = reaches_out || isolation::skips_pull_requests(node);
        let scope = if is_apart { &Scope { is_isolated: false, ..scope.clone() } } else { scope };
        self.step(node, scope);
        // A template that is not the project's own may still be handed the project's steps.
        let handed = entries(&node["parameters"]).filter(|_| node.get("template").is_some());
        for (key, child) in entries(node).chain(handed) {
            match child {
                Value::Object(jobs) if key == "jobs" => {
                    // Of a command's forms the first is kept, and one system's may suit no other.
                    let jobs = jobs.iter().sorted_by_key(|(_, job)| runs_on_one_system(job));
                    jobs.for_each(|(name, job)| self.node(name, job, scope));
                }
                _ if key.ends_with("teps") && !scope.is_in_job => self.job(child, scope),
                _ if is_one_of("stages|jobs|steps|extends|runs|${{*", key) => {
                    self.node("", child, scope)
                }
                _ => {}
            }
        }
    }

    fn job(&mut self, steps: &Value, scope: &Scope) {
        let first = self.scripts.len();
        self.job = JobState { first_script: first, ..JobState::default() };
        self.node("", steps, &Scope { is_in_job: true, ..scope.clone() });
        if self.job.releases {
            self.scripts.truncate(first);
        } else if self.job.reaches_out {
            self.scripts.iter_mut().skip(first).for_each(|script| script.is_isolated = false);
        }
    }

    fn step(&mut self, node: &Value, scope: &Scope) {
        let inputs = node.get("with").unwrap_or(&node["inputs"]);
        let input = |names: &str| {
            entries(inputs)
                .find(|(key, _)| is_one_of(names, &key.to_lowercase()))
                .and_then(|it| scalar(it.1))
        };
        let action = ["uses", "task", "template"].iter().find_map(|key| node[key].as_str());
        if let Some(template) = action.and_then(|it| self.local_template(node, it, scope)) {
            let given = node.get("with").unwrap_or(&node["parameters"]);
            let variables = scope.variables.for_template(&template.1, given);
            let inner = Scope {
                file: template.clone(),
                variables,
                folder: String::new(),
                depth: scope.depth + 1,
                ..*scope
            };
            return self.node("", &template.1, &inner);
        }
        let own = SCRIPT_KEYS.iter().find_map(|key| node[key].as_str());
        let Some(written) = own.or(action) else { return };
        let lower = written.to_lowercase();
        let text = match own {
            Some(text) => Some(text.to_owned()),
            None if is_one_of("bash@*|powershell@*|cmdline@*", &lower)
                && input("script").is_some() =>
            {
                input("script")
            }
            None => table::command_of(&lower, input),
        };
        let all =
            format!("{lower}\n{}", text.as_deref().filter(|_| own.is_none()).unwrap_or_default());
        let is_always_run = node.get("if").is_none() && node.get("condition").is_none();
        self.job.releases |= is_always_run && table::releases(&all);
        self.job.is_signed_in |= is_always_run && table::signs_in(&all);
        self.job.has_services |= table::starts_a_service(&all);
        self.job.reaches_out |=
            self.job.has_services || table::signs_in(&all) || table::reaches_out(&all);
        let Some(text) = text.filter(|_| self.scripts.len() < MOST_SCRIPTS) else { return };

        let own_folder = entries(node).find(|(key, _)| is_one_of(FOLDER_KEYS, &key.to_lowercase()));
        let folder = own_folder.and_then(|it| scalar(it.1)).or_else(|| input(FOLDER_KEYS));
        let folder = folder.as_deref().or(own.map(|_| scope.folder.as_str())).unwrap_or_default();
        let is_given_a_secret = isolation::is_given_a_secret(node);
        let pipeline = &scope.file.0;
        let line = line_of(
            &pipeline.text,
            written,
            self.offsets.entry(pipeline.path.clone()).or_default(),
        );
        for filled in scope.variables.fill(&[&text, folder]) {
            let [text, folder] = <[String; 2]>::try_from(filled).expect("one for each text");
            let has_credentials = is_given_a_secret
                || self.job.is_signed_in
                || scope.has_environment
                || scope.has_live_secret;
            self.scripts.push(Script {
                text,
                folder,
                path: pipeline.path.clone(),
                line,
                has_credentials,
                has_services: scope.has_services || self.job.has_services,
                has_environment: scope.has_environment,
                is_isolated: scope.is_isolated,
                job: self.job.first_script,
            });
        }
    }

    /// Azure's `template: a.yml`, or GitHub's `uses: ./a`, which is a workflow or an action's folder.
    fn local_template(
        &mut self,
        node: &Value,
        name: &str,
        scope: &Scope,
    ) -> Option<Rc<(Pipeline, Value)>> {
        let name = name.trim_end_matches("@self");
        let path = match (node.get("template"), name.strip_prefix('/')) {
            _ if scope.depth >= DEEPEST_TEMPLATE || name.contains('@') => None,
            (Some(_), Some(from_top)) => join("", from_top),
            (Some(_), None) => join(folder_of(&scope.file.0.path), name),
            (None, _) => join("", name.strip_prefix("./")?),
        }?;
        if is_one_of("*.yml|*.yaml", &path) {
            return self.template(&path);
        }
        ["action.yml", "action.yaml"].iter().find_map(|file| self.template(&join(&path, file)?))
    }

    fn template(&mut self, path: &str) -> Option<Rc<(Pipeline, Value)>> {
        let read = || {
            let pipeline = Pipeline::read(self.files, path)?;
            let document = pipeline.parse(self.files)?;
            Some(Rc::new((pipeline, document)))
        };
        self.templates.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

impl Scope {
    fn with(&self, node: &Value) -> Self {
        let mut inner = self.clone();
        inner.variables.declare(node);
        inner.has_services |= node.get("services").is_some();
        inner.has_live_secret |= isolation::names_a_live_system(&node["env"]);
        inner.has_environment |= !node["environment"].is_null();
        if let Some(folder) = node["defaults"]["run"]["working-directory"].as_str() {
            inner.folder = folder.to_owned();
        }
        inner
    }
}

/// A stage or a job by its name, and any of them or a step by its condition.
fn is_for_releases(key: &str, node: &Value, is_step: bool) -> bool {
    let text_of = |key: &str| node[key].as_str().unwrap_or_default();
    // Only its first word, since "Build (Release)" names a configuration.
    let titles =
        ["name", "displayName"].map(|key| text_of(key).split(' ').next().unwrap_or_default());
    let is_job = !key.is_empty() || node.get("job").is_some() || node.get("stage").is_some();
    let names = [key, text_of("job"), text_of("stage"), text_of("template")]
        .into_iter()
        .chain(titles.into_iter().filter(|_| is_job));
    let condition = [text_of("if"), text_of("condition")].concat();
    let is_for_tags = (condition.contains("refs/tags") || condition.contains("== 'release'"))
        && !condition.contains(['!', '|'])
        && !condition.contains("not(");
    is_for_tags
        || node["enabled"] == false
        || node["if"] == false
        || (!is_step && (node.get("deployment").is_some() || names.into_iter().any(is_release)))
}

fn runs_on_one_system(job: &Value) -> bool {
    job["runs-on"].as_str().is_some_and(|it| is_one_of("windows*|macos*", it))
}

/// CI passes whatever it gives, so it may well fail.
fn may_fail(node: &Value) -> bool {
    node["continue-on-error"] == true || node["continueOnError"] == true
}

/// As in `if: matrix.os == 'windows-latest'`. A step for Linux alone mostly just runs once.
fn is_for_one_system(node: &Value) -> bool {
    let condition = node["if"].as_str().unwrap_or_default().to_lowercase();
    ["== 'windows", "== 'macos"].iter().any(|it| condition.contains(it)) && !condition.contains('|')
}

/// Where `written` starts in the file, from `offset` on if it is there. Moves `offset` past it.
fn line_of(file: &str, written: &str, offset: &mut usize) -> Option<usize> {
    let first = written.lines().map(str::trim).find(|it| !it.is_empty())?;
    // YAML may have folded several lines into one.
    let starts = [first, first.split(" -").next()?, first.split(' ').next()?];
    let from = |offset: usize, start: &str| {
        let is_value = |at: &usize| {
            !file[..*at]
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains("name:") || line.contains('#'))
        };
        let mut places = file[offset..].match_indices(start).map(|(at, _)| offset + at);
        places.find(is_value).map(|at| (at, at + start.len()))
    };
    let (at, end) = starts.into_iter().find_map(|it| from(*offset, it).or_else(|| from(0, it)))?;
    *offset = end;
    Some(line_at(file, at))
}
