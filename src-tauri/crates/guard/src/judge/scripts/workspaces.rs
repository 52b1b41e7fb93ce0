//! The packages of a workspace, and turbo, nx and lerna, which run a script in several.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use remit_shell::{Arguments, Call};
use remit_tasks::{ProjectFiles, Run, Runner, TaskScript, parse_flags, strings};
use serde_json::Value;
use wildmatch::WildMatch;

use super::disk::{Disk, with_slashes};
use super::launchers::texts;
use super::start::Start;

const MOST_FOLDERS: usize = 1000;
const MOST_TASKS: usize = 32;

pub(super) struct Workspace {
    pub root: PathBuf,
    /// Each with its name.
    members: Vec<(PathBuf, String)>,
}

impl Workspace {
    pub(super) fn around(call: &Call, disk: &Disk) -> Option<Self> {
        disk.existing(call, ".")?.ancestors().find_map(|root| Self::read(root, disk))
    }

    fn read(root: &Path, disk: &Disk) -> Option<Self> {
        let (package, pnpm) =
            (document(root, "package.json", disk), document(root, "pnpm-workspace.yaml", disk));
        let lists = [&pnpm["packages"], &package["workspaces"], &package["workspaces"]["packages"]];
        let mut patterns = lists.map(strings).concat();
        if root.join("nx.json").exists() {
            patterns.extend(["apps/*", "libs/*"]);
        }
        let mut folders: Vec<PathBuf> = Vec::new();
        for pattern in patterns.iter().take(MOST_TASKS) {
            // `**` is followed three deep.
            let depths = if pattern.contains("**") { &["*", "*/*", "*/*/*"][..] } else { &["*"] };
            folders
                .extend(depths.iter().flat_map(|it| folders_at(root, &pattern.replace("**", it))));
        }
        folders.sort();
        folders.dedup();
        let member = |folder: PathBuf| {
            let files = ["package.json", "project.json"].map(|name| document(&folder, name, disk));
            let name = files.iter().find_map(|file| file["name"].as_str()).unwrap_or_default();
            (folder != root && files.iter().any(|file| file.is_object()))
                .then(|| (folder, name.to_owned()))
        };
        let members = Vec::from_iter(folders.into_iter().take(MOST_FOLDERS).filter_map(member));
        (!members.is_empty()).then(|| Self { root: root.to_owned(), members })
    }

    /// A filter that Remit does not understand may choose any member.
    pub(super) fn chosen(&self, filters: &[&str]) -> Vec<PathBuf> {
        let fits = |filter: &&str, (folder, name): &(PathBuf, String)| {
            let pattern = WildMatch::new(filter.trim_start_matches("./").trim_end_matches('/'));
            let place = with_slashes(folder.strip_prefix(&self.root).unwrap_or(folder));
            [name, name.rsplit('/').next().unwrap_or(name), &place]
                .iter()
                .any(|it| pattern.matches(it))
        };
        let are_understood = !filters.is_empty()
            && filters.iter().all(|it| self.members.iter().any(|member| fits(it, member)));
        let chosen = self
            .members
            .iter()
            .filter(|member| !are_understood || filters.iter().any(|it| fits(it, member)));
        chosen.map(|(folder, _)| folder.clone()).collect()
    }
}

fn document(folder: &Path, name: &str, disk: &Disk) -> Arc<Value> {
    disk.document(&with_slashes(&folder.join(name))).unwrap_or_default()
}

fn folders_at(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut folders = vec![root.to_owned()];
    for part in pattern.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).take(8) {
        let wild = WildMatch::new(part);
        let entries = folders.iter().filter_map(|it| it.read_dir().ok()).flatten().flatten();
        let fitting = entries.take(8 * MOST_FOLDERS).filter(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            wild.matches(&name) && name != "node_modules" && !name.starts_with('.')
        });
        folders = fitting.map(|it| it.path()).filter(|it| it.is_dir()).take(MOST_FOLDERS).collect();
    }
    folders
}

/// These scripts of the package in `folder`, each with its `pre` and `post` script.
pub(super) fn scripts_in(
    call: &Call,
    folder: &Path,
    names: &[&str],
    passed: &[&str],
    disk: &Disk,
) -> Vec<Start> {
    let file = folder.join("package.json");
    let run = Run { words: names, passed, environment: &|_| None };
    let plan = Runner::Npm.plan(disk, &with_slashes(&file), run).unwrap_or_default();
    plan.scripts.into_iter().map(|task| Start::task(call, &file, folder, task, disk)).collect()
}

pub(super) fn started_by(call: &Call, disk: &Disk) -> Option<Vec<Start>> {
    let program = call.program().filter(|it| matches!(&**it, "turbo" | "nx" | "lerna"))?;
    let valued_flags = "--filter|-F|--scope|--concurrency|-p|--projects|-t|--target*|-c|--configuration|--base|--head";
    let flags = parse_flags(&texts(call.arguments()), valued_flags);
    if flags.has("--dry*|--graph|-h|--help") {
        return Some(Vec::new());
    }
    let Some(workspace) = Workspace::around(call, disk) else {
        return Some(vec![Start::Unread(format!("{program}’s tasks"))]);
    };
    let lists = flags.values("--filter|-F|--scope|-p|--projects").into_iter();
    let mut filters = Vec::from_iter(lists.flat_map(|list| list.split(',')));
    let mut configuration = flags.values("-c|--configuration").pop();
    let tasks = match (&*program, &flags.operands[..]) {
        ("nx", ["run-many" | "affected", targets @ ..]) => {
            let lists = [&flags.values("-t|--target*"), targets].concat();
            lists.into_iter().flat_map(|list| list.split(',')).collect()
        }
        ("nx", ["run", target, ..]) => {
            let mut parts = target.split(':');
            filters.extend(parts.next());
            let task = parts.next()?;
            configuration = parts.next().or(configuration);
            vec![task, target.split_once(':')?.1]
        }
        ("nx", [target, project @ ..]) => {
            filters.extend(project.first());
            vec![*target]
        }
        (_, ["run", tasks @ ..] | tasks) => tasks.to_vec(),
    };
    let settings = document(&workspace.root, &format!("{program}.json"), disk);
    let mut starts = Vec::new();
    for (filters, task) in with_needed(&settings, &tasks, &filters) {
        let passed = if tasks.contains(&task) { &flags.rest[..] } else { &[] };
        for folder in workspace.chosen(&filters) {
            starts.extend(scripts_in(call, &folder, &[task], passed, disk));
            let project = document(&folder, "project.json", disk);
            let target = nx_target(task, &project["targets"][task], configuration, &flags);
            let file = folder.join("project.json");
            starts.extend(target.map(|it| Start::task(call, &file, &workspace.root, it, disk)));
        }
    }
    Some(starts)
}

/// Each task with the filters that choose its members. `web#build` is one member's task, and
/// `^build` is that of the members that this one depends on, which may be any.
fn with_needed<'a>(
    settings: &'a Value,
    tasks: &[&'a str],
    filters: &[&'a str],
) -> Vec<(Vec<&'a str>, &'a str)> {
    let mut all = Vec::new();
    let mut queue = Vec::from_iter(tasks.iter().map(|task| (filters.to_vec(), *task)));
    while let Some((filters, name)) = queue.pop().filter(|_| all.len() < MOST_TASKS) {
        let next = match (name.strip_prefix('^'), name.split_once('#')) {
            (Some(task), _) => (Vec::new(), task),
            (_, Some((member, task))) => (vec![member], task),
            _ => (filters, name),
        };
        if !all.contains(&next) {
            let definitions =
                ["tasks", "pipeline", "targetDefaults"].map(|key| &settings[key][next.1]);
            let needs = definitions.into_iter().flat_map(|it| strings(&it["dependsOn"]));
            queue.extend(needs.map(|need| (next.0.clone(), need)));
            all.push(next);
        }
    }
    all.reverse();
    all
}

/// A target of nx that is shell text.
fn nx_target(
    task: &str,
    target: &Value,
    configuration: Option<&str>,
    flags: &Arguments,
) -> Option<TaskScript> {
    let configuration = configuration.or(flags.has("--prod").then_some("production"));
    let chosen = &target["configurations"]
        [configuration.or(target["defaultConfiguration"].as_str()).unwrap_or("")];
    let places = [chosen, &target["options"], target];
    let commands = places.iter().find_map(|it| it.get("command").or(it.get("commands")))?;
    let commands = commands.as_array().map_or(std::slice::from_ref(commands), Vec::as_slice);
    let folder = places.iter().find_map(|it| it["cwd"].as_str()).unwrap_or(".");
    let lines = commands.iter().filter_map(|it| it.as_str().or(it["command"].as_str()));
    let text = format!("cd {}\n{}", remit_tasks::quoted(folder), Vec::from_iter(lines).join("\n"));
    Some(TaskScript { task: task.to_owned(), text, ..TaskScript::default() })
}
