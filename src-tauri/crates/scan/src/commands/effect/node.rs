//! npm, pnpm, yarn and bun, and the programs that run several scripts at once.

use remit_model::is_one_of;
use remit_tasks::{CONCURRENTLY_FLAGS, ManagerCall, Runner, TaskList};

use super::{Assessment, Assessor, Effect, Folder, folder, is_known, parse_flags};

impl Assessor<'_> {
    pub(super) fn node_runner(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Assessment> {
        Some(match (program, arguments) {
            ("npm" | "pnpm" | "yarn" | "bun", _) => {
                self.package_manager(folder, program, arguments)
            }
            ("node", ["--run", rest @ ..]) => {
                self.package_manager(folder, "npm", &[&["run"], rest].concat())
            }
            ("run-s" | "run-p" | "npm-run-all" | "npm-run-all2", _) => {
                self.npm_run_all(folder, arguments)
            }
            ("concurrently" | "conc", _) => {
                let assess = |command: &str| match command.split_once(':') {
                    // Its `*` also matches colons, as npm-run-all's `**` does.
                    Some(("npm" | "pnpm" | "yarn" | "bun", script)) => {
                        self.npm_run_all(folder, &[&script.replace('*', "**")])
                    }
                    _ => self.shell(folder, command),
                };
                parse_flags(arguments, CONCURRENTLY_FLAGS)
                    .operands
                    .into_iter()
                    .map(assess)
                    .collect()
            }
            _ => return None,
        })
    }

    fn package_manager(&self, folder: Folder, manager: &str, arguments: &[&str]) -> Assessment {
        let call = ManagerCall::parse(manager, arguments);
        if manager == "bun" && call.own.has("--watch|--hot") {
            return Assessment::new(Effect::NeverEnds, "bun --watch");
        }
        let Some(folder) = folder::chosen_by(ManagerCall::FOLDER_FLAGS, &call.own, folder) else {
            return Assessment::folder_not_known(manager);
        };
        let workspace = self.workspace_of(&folder);
        let root = workspace.as_ref().map(|workspace| workspace.root.as_str());
        let is_at_root = manager == "pnpm" && call.own.has("-w|--workspace-root");
        let folder = root.filter(|_| is_at_root).unwrap_or(&folder);
        let members = || {
            let chosen = workspace.iter().flat_map(|workspace| workspace.chosen(&call.filters));
            chosen.map(|member| member.folder.as_str())
        };
        let (name, passed) = match &call.words[..] {
            [] => return Assessment::new(Effect::Writes, &format!("{manager} install")),
            ["t", passed @ ..] => ("test", passed),
            [name, passed @ ..] => (*name, passed),
        };
        if !call.says_run {
            if is_one_of("exec|dlx|x", name) {
                let start = arguments.iter().position(|it| *it == name).map_or(0, |at| at + 1);
                let command = [&["npx"], &arguments[start..]].concat();
                if call.is_for_members && workspace.is_some() {
                    return members().map(|member| self.program(Some(member), &command)).collect();
                }
                return self.program(Some(folder), &command);
            }
            if let Some(subcommand) = self.known_tool(Some(folder), manager, &call.words) {
                return subcommand;
            }
            if manager == "npm" && !is_one_of("test|start", name) {
                return Assessment::unknown(&format!("npm {name}"));
            }
        }
        if call.is_for_members {
            let root = root.filter(|_| call.own.has("--include-workspace-root"));
            return self.script_in_each(members().chain(root), name, passed);
        }
        let package = self.nearest_tasks(Runner::Npm, folder);
        match package.and_then(|package| self.script(&package, name, passed)) {
            Some(script) => script,
            None if manager == "bun" && name.contains('.') => {
                self.source_file(Some(folder), name, passed)
            }
            // They start a dependency's program by its name too.
            None if manager != "npm"
                && (is_known(name) || is_one_of("turbo|nx|lerna|tsx|node", name)) =>
            {
                self.program(Some(folder), &call.words)
            }
            None => Assessment::missing(&format!("the script {name}")),
        }
    }

    /// `None` if the package has no such script. pnpm takes `/pattern/` for several.
    fn script(&self, package: &TaskList, name: &str, passed: &[&str]) -> Option<Assessment> {
        let assess = |name: &str| self.task(Runner::Npm, package, name, passed);
        let pattern = name.strip_prefix('/').and_then(|it| it.strip_suffix('/'));
        match pattern.and_then(|it| regex::RegexBuilder::new(it).size_limit(1 << 16).build().ok()) {
            Some(pattern) => {
                let names = package.names.iter().filter(|name| pattern.is_match(name));
                names.map(|name| assess(name)).reduce(Assessment::and)
            }
            None => package.tasks.contains_key(name).then(|| assess(name)),
        }
    }

    pub(super) fn script_in(
        &self,
        folder: &str,
        name: &str,
        passed: &[&str],
    ) -> Option<Assessment> {
        self.script(&*self.tasks_in(Runner::Npm, folder)?, name, passed)
    }

    pub(super) fn script_in_each<'f>(
        &self,
        folders: impl Iterator<Item = &'f str>,
        name: &str,
        passed: &[&str],
    ) -> Assessment {
        let found = folders.filter_map(|folder| self.script_in(folder, name, passed));
        found
            .reduce(Assessment::and)
            .unwrap_or_else(|| Assessment::missing(&format!("the script {name}")))
    }

    fn npm_run_all(&self, folder: Folder, arguments: &[&str]) -> Assessment {
        let Some(package) = folder.and_then(|folder| self.nearest_tasks(Runner::Npm, folder))
        else {
            return Assessment::missing("package.json");
        };
        let arguments = parse_flags(arguments, "--max-parallel|--npm-path");
        let assess = |operand: &&str| {
            let mut words = operand.split_whitespace().filter(|word| *word != "--");
            let pattern = words.next().unwrap_or_default();
            let passed: Vec<&str> = words.chain(arguments.rest.iter().copied()).collect();
            let found =
                package.matching(pattern).filter_map(|it| self.script(&package, it, &passed));
            found.reduce(Assessment::and).unwrap_or_else(|| {
                Assessment::unknown(&format!("the script {pattern}, which Remit cannot find"))
            })
        };
        arguments.operands.iter().map(assess).collect()
    }
}
