//! npm, pnpm, yarn and bun, and the programs that run several scripts at once.

use wildmatch::WildMatch;

use super::{Folder, Judge, Options, Verdict, tools};
use crate::commands::Effect;
use crate::commands::runners::{Kind, Runner};
use crate::paths::folder_of;

const VALUED: &str = "--filter -F -C --dir --prefix --cwd --workspace --loglevel --reporter --workspace-concurrency --from --include --exclude -j --jobs";
const FOLDERS: &str = "-C --dir --prefix --cwd";

impl Judge<'_> {
    pub(super) fn package_manager(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        match (program, arguments) {
            ("npm" | "pnpm" | "yarn" | "bun", _) => Some(self.managed(folder, program, arguments)),
            ("node", ["--run", rest @ ..]) => {
                Some(self.managed(folder, "npm", &[&["run"], rest].concat()))
            }
            ("run-s" | "run-p" | "npm-run-all" | "npm-run-all2", _) => {
                Some(self.run_all(folder, arguments))
            }
            ("concurrently" | "conc", _) => {
                let options = Options::read(
                    arguments,
                    "-n --names -c --prefix-colors -p --prefix -s --success -m",
                    usize::MAX,
                );
                let each = options.operands.iter().map(|command| match command.split_once(':') {
                    Some(("npm" | "pnpm" | "yarn" | "bun", script)) => {
                        self.run_all(folder, &[&script.replace('*', "**")])
                    }
                    _ => self.shell(folder, command),
                });
                Some(each.collect())
            }
            _ => None,
        }
    }

    fn managed(&self, folder: Folder, manager: &str, arguments: &[&str]) -> Verdict {
        // npm reads options anywhere. The others leave those after a script's name to the script.
        let (valued, most) = if manager == "npm" {
            (format!("{VALUED} -w"), usize::MAX)
        } else {
            (VALUED.to_owned(), 1)
        };
        let mut options = Options::read(arguments, &valued, most);
        let mut words = options.command();
        let mut filters =
            options.values(if manager == "npm" { "--workspace -w" } else { "--filter -F" });
        let mut is_everywhere = options.has("-r --recursive --workspaces -ws --ws");
        let mut is_script = false;
        loop {
            let skipped = match words[..] {
                ["workspace", name, ..] => {
                    filters.push(name);
                    2
                }
                ["workspaces", "foreach", ..] => 2,
                ["workspaces" | "recursive", ..] => 1,
                ["run" | "run-script", ..] if !is_script => 1,
                _ => break,
            };
            is_script |= words[0].starts_with("run");
            is_everywhere |= ["workspaces", "recursive"].contains(&words[0]);
            let more = Options::read(&words[skipped..], VALUED, 1);
            filters.extend(more.values("--filter -F"));
            is_everywhere |= more.has("-r --recursive --workspaces");
            words = more.command();
            options.found.extend(more.found);
        }
        if options.has("--watch --hot") && manager == "bun" {
            return Verdict::new(Effect::NeverEnds, "bun --watch");
        }
        let Some(mut folder) = options.folder(folder, FOLDERS) else {
            return Verdict::unknown(&format!("{manager} in a folder that cannot be told"));
        };
        let workspace = self.workspace_of(&folder);
        if let Some(workspace) =
            workspace.as_ref().filter(|_| manager == "pnpm" && options.has("-w --workspace-root"))
        {
            folder.clone_from(&workspace.root);
        }
        if let Some(at) = words.iter().position(|word| *word == "--") {
            words.remove(at);
        }
        let [name, passed @ ..] = &words[..] else {
            return Verdict::new(Effect::Writes, &format!("{manager} install"));
        };
        let name = if *name == "t" { "test" } else { name };
        if !is_script {
            if ["exec", "dlx", "x"].contains(&name) {
                let at = arguments.iter().position(|it| *it == name).map_or(0, |at| at + 1);
                let command = [&["npx"], &arguments[at..]].concat();
                return match workspace.filter(|_| is_everywhere || !filters.is_empty()) {
                    Some(workspace) => {
                        let chosen = workspace.chosen(&filters).into_iter();
                        chosen.map(|member| self.run(Some(&member.folder), &command)).collect()
                    }
                    None => self.run(Some(&folder), &command),
                };
            }
            if let Some(verdict) = self.known_tool(Some(&folder), manager, &words) {
                return verdict;
            }
            if manager == "npm" && !["test", "start"].contains(&name) {
                return Verdict::unknown(&format!("npm {name}"));
            }
        }
        if is_everywhere || !filters.is_empty() {
            let members = workspace
                .iter()
                .flat_map(|it| it.chosen(&filters))
                .map(|member| member.folder.as_str());
            let root = workspace
                .iter()
                .map(|it| it.root.as_str())
                .filter(|_| options.has("--include-workspace-root"));
            return self.in_each(members.chain(root), name, passed);
        }
        let package = self.nearest_runner(Kind::Npm, &folder);
        match package.as_ref().and_then(|package| self.script(package, name, passed)) {
            Some(verdict) => verdict,
            None if manager == "bun" && name.contains('.') => {
                self.source_file(Some(&folder), name, passed)
            }
            // They start a dependency's program by its name too.
            None if manager != "npm"
                && (tools::is_known(name)
                    || ["turbo", "nx", "lerna", "tsx", "node"].contains(&name)) =>
            {
                self.run(Some(&folder), &words)
            }
            None => Verdict::missing(&format!("the script {name}")),
        }
    }

    /// `None` if the package has no such script. pnpm takes `/pattern/` for several.
    fn script(&self, package: &Runner, name: &str, passed: &[&str]) -> Option<Verdict> {
        let pattern = name.strip_prefix('/').and_then(|it| it.strip_suffix('/'));
        let pattern =
            pattern.and_then(|it| regex::RegexBuilder::new(it).size_limit(1 << 16).build().ok());
        let names: Vec<&String> = match pattern {
            Some(pattern) => package.names.iter().filter(|it| pattern.is_match(it)).collect(),
            None => package.tasks.get_key_value(name).map(|(name, _)| name).into_iter().collect(),
        };
        (!names.is_empty())
            .then(|| names.iter().map(|name| self.task(Kind::Npm, package, name, passed)).collect())
    }

    pub(super) fn script_in(&self, folder: &str, name: &str, passed: &[&str]) -> Option<Verdict> {
        self.script(&*self.runner_in(Kind::Npm, folder)?, name, passed)
    }

    pub(super) fn in_each<'f>(
        &self,
        folders: impl Iterator<Item = &'f str>,
        name: &str,
        passed: &[&str],
    ) -> Verdict {
        let found: Vec<Verdict> =
            folders.filter_map(|folder| self.script_in(folder, name, passed)).collect();
        match found.is_empty() {
            true => Verdict::missing(&format!("the script {name}")),
            false => found.into_iter().collect(),
        }
    }

    fn run_all(&self, folder: Folder, arguments: &[&str]) -> Verdict {
        let Some(package) = folder.and_then(|folder| self.nearest_runner(Kind::Npm, folder)) else {
            return Verdict::missing("package.json");
        };
        let options = Options::read(arguments, "--max-parallel --npm-path", usize::MAX);
        let each = options.operands.iter().map(|operand| {
            let mut words = operand.split_whitespace().filter(|word| *word != "--");
            let pattern = words.next().unwrap_or_default();
            let passed: Vec<&str> = words.chain(options.rest.iter().copied()).collect();
            // For npm-run-all, one `*` stops at a colon. concurrently's does not, so it is given two.
            let (wild, parts) = (WildMatch::new(pattern), pattern.split(':').count());
            let fits = |name: &&String| {
                wild.matches(name) && (pattern.contains("**") || name.split(':').count() == parts)
            };
            let found: Vec<Verdict> = package
                .names
                .iter()
                .filter(fits)
                .filter_map(|name| self.script_in(folder_of(&package.path), name, &passed))
                .collect();
            if found.is_empty() {
                Verdict::unknown(&format!("the script {pattern}, which Remit cannot find"))
            } else {
                found.into_iter().collect()
            }
        });
        each.collect()
    }
}
