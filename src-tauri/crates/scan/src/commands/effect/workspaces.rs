//! Commands that fan out over a workspace: turbo, nx and lerna.

use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};
use rayon::prelude::*;
use serde_json::Value;
use wildmatch::WildMatch;

use super::{Folder, Judge, Options, Verdict, signs};
use crate::commands::Effect;
use crate::commands::runners::quoted;
use crate::paths::{below, upward};
use crate::stack::workspace::members;
use crate::text::{entries, strings};

pub(super) struct Workspace {
    pub root: String,
    members: Vec<Member>,
    by_name: HashMap<String, usize>,
}

pub(super) struct Member {
    pub folder: String,
    name: String,
    manifest: Arc<Value>,
}

impl Workspace {
    /// A filter that Remit does not understand may choose any member.
    pub(super) fn chosen(&self, filters: &[&str]) -> Vec<&Member> {
        let mut chosen = Vec::new();
        for filter in filters {
            let (wild, depth) =
                (WildMatch::new(filter.trim_start_matches("./")), filter.matches('/').count());
            let is_in_folder = |it: &Member| {
                wild.matches(&it.folder)
                    && (filter.contains("**") || it.folder.matches('/').count() < depth)
            };
            let before = chosen.len();
            chosen.extend(
                self.members.iter().filter(|it| wild.matches(&it.name) || is_in_folder(it)),
            );
            if chosen.len() == before {
                return self.members.iter().collect();
            }
        }
        if chosen.is_empty() { self.members.iter().collect() } else { chosen }
    }

    fn named(&self, name: &str) -> Option<&Member> {
        self.by_name.get(name).map(|&at| &self.members[at])
    }

    fn dependencies<'a>(&'a self, member: &'a Member) -> impl Iterator<Item = &'a Member> {
        let listed = ["dependencies", "devDependencies", "optionalDependencies"]
            .into_iter()
            .flat_map(|key| entries(&member.manifest[key]));
        listed.filter_map(|(name, _)| self.by_name.get(name)).map(|&at| &self.members[at])
    }
}

impl Judge<'_> {
    pub(super) fn workspace_of(&self, folder: &str) -> Option<Arc<Workspace>> {
        upward(folder).find_map(|root| {
            self.workspaces.get(root, || {
                let repository = self.repository;
                let member = |folder: String| {
                    let manifest =
                        repository.document(&below(&folder, "package.json")).unwrap_or_default();
                    Member {
                        name: manifest["name"].as_str().unwrap_or_default().to_owned(),
                        folder,
                        manifest,
                    }
                };
                let members: Vec<Member> = members(repository, "node", root)
                    .into_par_iter()
                    .with_min_len(32)
                    .map(member)
                    .collect();
                let by_name =
                    members.iter().enumerate().map(|(at, it)| (it.name.clone(), at)).collect();
                (!members.is_empty())
                    .then(|| Arc::new(Workspace { root: root.to_owned(), members, by_name }))
            })
        })
    }

    pub(super) fn fan_out(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        if !["turbo", "nx", "lerna"].contains(&program) {
            return None;
        }
        let valued = "--filter -F --scope --concurrency --cache-dir --output-logs --log-order --ui --env-mode --base --head -p --projects --exclude";
        let options = Options::read(arguments, valued, usize::MAX);
        let Some(workspace) = folder.and_then(|folder| self.workspace_of(folder)) else {
            return Some(Verdict::unknown(&format!("{program}, without declared workspaces")));
        };
        let everyone = || workspace.members.iter().map(|member| member.folder.as_str());
        let mut verdict = match (program, &options.operands[..]) {
            (_, ["watch", ..]) => Verdict::new(Effect::NeverEnds, &format!("{program} watch")),
            ("turbo", ["run", tasks @ ..] | tasks) => self
                .once(format!("turbo {} {arguments:?}", workspace.root), || {
                    self.turbo(&workspace, tasks, &options)
                }),
            ("lerna", ["run", name, ..]) => self.in_each(everyone(), name, &options.rest),
            ("nx", ["run-many" | "affected", targets @ ..]) => {
                let listed = options
                    .values("-t --target --targets")
                    .into_iter()
                    .chain(targets.iter().copied());
                self.nx(
                    &workspace,
                    listed.flat_map(|list| list.split(',')).filter(|it| !it.is_empty()).collect(),
                )
            }
            ("nx", ["run", target]) => {
                self.nx(&workspace, target.split(':').skip(1).take(1).collect())
            }
            ("nx", [target, ..]) => self.nx(&workspace, vec![*target]),
            _ => return None,
        };
        let flags: Vec<&str> =
            arguments.iter().copied().filter(|it| !it.starts_with("--ui")).collect();
        verdict.add(super::tools::by_flags(program, &flags));
        Some(verdict)
    }

    fn turbo(&self, workspace: &Workspace, tasks: &[&str], options: &Options) -> Verdict {
        let settings = |folder: &str| self.repository.document(&below(folder, "turbo.json"));
        let Some(shared) = settings(&workspace.root) else {
            return Verdict::unknown("turbo, without a turbo.json that Remit can read");
        };

        let root = Member {
            folder: workspace.root.clone(),
            name: "//".to_owned(),
            manifest: Arc::default(),
        };
        let owner = |name: &str| if name == "//" { Some(&root) } else { workspace.named(name) };

        let mut queue: Vec<(&Member, String)> = Vec::new();
        for &task in tasks {
            if let Some((package, task)) = task.split_once('#') {
                queue.extend(owner(package).map(|member| (member, task.to_owned())));
                continue;
            }
            let in_root = defined(&shared, &format!("//#{task}")).map(|_| &root);
            let chosen =
                workspace.chosen(&options.values("--filter -F")).into_iter().chain(in_root);
            queue.extend(chosen.map(|member| (member, task.to_owned())));
        }
        let (mut seen, mut verdict, mut ran) = (HashSet::new(), Verdict::default(), false);
        while let Some((member, task)) = queue.pop() {
            if !seen.insert((&member.folder, task.clone())) {
                continue;
            }
            if !self.spend(0) {
                return Verdict::too_many_steps();
            }
            let passed = if tasks.contains(&task.as_str()) { &options.rest[..] } else { &[] };
            let script = self.script_in(&member.folder, &task, passed);
            let general = defined(&shared, &[member.name.as_str(), "#", &task].concat())
                .or_else(|| defined(&shared, &task));
            let own_file = settings(&member.folder).filter(|_| member.name != "//");
            let own = own_file.as_ref().and_then(|file| defined(file, &task));
            for definition in general.iter().chain(&own) {
                if script.is_some() {
                    verdict.add(turbo_settings(definition));
                }
                for need in strings(&definition["dependsOn"])
                    .into_iter()
                    .chain(strings(&definition["with"]))
                {
                    match (need.strip_prefix('^'), need.split_once('#')) {
                        (Some(need), _) => queue
                            .extend(workspace.dependencies(member).map(|it| (it, need.to_owned()))),
                        (_, Some((package, need))) => {
                            queue.extend(owner(package).map(|it| (it, need.to_owned())))
                        }
                        _ => queue.push((member, need.to_owned())),
                    }
                }
            }
            ran |= script.is_some();
            // A task that is only needed counts for its effect, not for what the command is for.
            let mut script = script.unwrap_or_default();
            script.covers.retain(|_| tasks.iter().any(|it| it.rsplit('#').next() == Some(&task)));
            verdict.add(script);
        }
        if ran { verdict } else { Verdict::unknown("turbo tasks that no package has") }
    }

    /// Any project may be chosen, so all count.
    fn nx(&self, workspace: &Workspace, targets: Vec<&str>) -> Verdict {
        let shared =
            self.repository.document(&below(&workspace.root, "nx.json")).unwrap_or_default();
        let mut verdict = match shared["plugins"].as_array().is_some_and(|it| !it.is_empty()) {
            true => Verdict::unknown("targets that nx's plugins infer"),
            false => Verdict::default(),
        };
        let mut queue: Vec<String> = targets.into_iter().map(str::to_owned).collect();
        let (mut seen, mut ran) = (HashSet::new(), false);
        while let Some(target) = queue.pop() {
            if !seen.insert(target.clone()) {
                continue;
            }
            let mut definitions = vec![shared["targetDefaults"][&target].clone()];
            for member in &workspace.members {
                let project = self
                    .repository
                    .document(&below(&member.folder, "project.json"))
                    .unwrap_or_default();
                definitions.extend(
                    [&project, &member.manifest["nx"]]
                        .iter()
                        .filter_map(|it| it["targets"].get(&target).cloned()),
                );
                let script = self.script_in(&member.folder, &target, &[]);
                ran |= script.is_some();
                verdict.add(script.unwrap_or_default());
            }
            for definition in &definitions {
                let options = &definition["options"];
                let commands = [&definition["command"], &options["command"], &options["commands"]]
                    .map(strings)
                    .concat();
                let folder = options["cwd"]
                    .as_str()
                    .map(|it| format!("cd {}; ", quoted(it)))
                    .unwrap_or_default();
                commands.iter().for_each(|it| {
                    verdict.add(self.shell(Some(&workspace.root), &format!("{folder}{it}")))
                });
                ran |= !commands.is_empty();
                if commands.is_empty() && definition["executor"].is_string() {
                    verdict.add(Verdict::unknown("an nx executor"));
                }
                let needs = definition["dependsOn"].as_array().into_iter().flatten();
                let needs = needs.filter_map(|it| it.as_str().or(it["target"].as_str()));
                queue.extend(needs.map(|it| it.trim_start_matches('^').to_owned()));
            }
            if !self.spend(workspace.members.len()) {
                return Verdict::too_many_steps();
            }
        }
        if ran { verdict } else { Verdict::unknown("nx targets that Remit cannot find") }
    }
}

fn turbo_settings(definition: &Value) -> Verdict {
    if definition["persistent"] == true {
        return Verdict::new(Effect::NeverEnds, "a persistent turbo task");
    }
    // `passThroughEnv` is for what a task may use, and `env` for what it depends on.
    signs::variables(&strings(&definition["env"]).join(" "))
}

fn defined<'a>(turbo: &'a Value, task: &str) -> Option<&'a Value> {
    turbo["tasks"].get(task).or(turbo["pipeline"].get(task))
}
