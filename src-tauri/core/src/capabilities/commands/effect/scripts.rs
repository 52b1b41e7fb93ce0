//! The project's own scripts. Shell is parsed. Other languages are searched for what a check
//! has no need of, and any such sign leaves the effect unknown.

use std::collections::HashSet;

use super::{Folder, Judge, Options, ROOT, Verdict, resolve, signs, tools};
use crate::capabilities::commands::runners::quoted;
use crate::capabilities::commands::{Effect, purpose};
use crate::capabilities::names::{folder_of, join, name_of};

const LONGEST_SCRIPT: u64 = 64 * 1024;
const MOST_IMPORTS: usize = 24;
/// Where package managers put programs.
const INSTALLED: &[&str] = &["node_modules/", "venv/", "vendor/bin/"];
/// Generated launchers of well-known tools.
const WRAPPERS: &[&str] = &["gradlew", "mvnw", "manage.py"];

const CLOUDS: &[&str] = &[
    "boto3",
    "aws-sdk",
    "azure.identity",
    "@azure/",
    "google.cloud",
    "@google-cloud",
    "googleapis",
    "@octokit",
    "firebase-admin",
];
const SERVERS: &[&str] = &[
    ".listen(",
    "createServer(",
    "serve_forever",
    "uvicorn",
    "app.run(",
    "Bun.serve(",
    "Deno.serve(",
];
const CHANGES: &[&str] = &[
    "writeFile",
    "appendFile",
    "WriteStream",
    "outputFile",
    "writeJson",
    "outputJson",
    "rmSync",
    "rmdir",
    "unlink",
    "rename",
    "copyFile",
    "cpSync",
    "copySync",
    "emptyDir",
    "removeSync",
    ".rm(",
    " rm(",
    ".cp(",
    "rimraf",
    "Bun.write",
    "writeTextFile",
    "write_text",
    "write_bytes",
    "shutil",
    "os.remove",
    "os.replace",
    "\"w\"",
    "'w'",
    "\"wb\"",
    "'wb'",
    "\"a\")",
    "'a')",
    "\"w+\"",
    "\"r+\"",
    "to_csv",
    ".save(",
    "fix: true",
];
/// What a check or a build may do only in ways that cannot be told from the text.
const OPAQUE: &[&str] = &[
    "child_process",
    "execa",
    "shelljs",
    "\"zx",
    "'zx",
    "Bun.spawn",
    "Bun.$",
    "$`",
    "Deno.Command",
    "spawn",
    "subprocess",
    "os.system",
    "os.exec",
    "os.popen",
    "fetch(",
    "http",
    "axios",
    "undici",
    "requests",
    "urllib",
    "socket",
    "sqlite",
    "sqlalchemy",
    "psycopg",
    "prisma",
    "\"pg\"",
    "'pg'",
    "mongo",
    "redis",
    "watch",
    "Watch",
    "setInterval",
    "while True",
    "while (true)",
    "input(",
    "stdin",
    "prompts",
    "eval(",
    "importlib",
    "dotenv",
];

impl Judge<'_> {
    /// A program named by its path.
    pub(super) fn local_program(
        &self,
        folder: Folder,
        path: &str,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        let is_installed = INSTALLED.iter().any(|it| path.contains(it))
            || (path.starts_with('/') && !path.starts_with(ROOT));
        if !path.contains(['/', '\\']) || is_installed {
            return None;
        }
        let is_tool = tools::is_known(program) || WRAPPERS.contains(&program);
        let Some(file) = resolve(folder, path).filter(|file| self.repository.has(file)) else {
            // Such as `bin/golangci-lint`, which a build puts there.
            return (!is_tool || WRAPPERS.contains(&program)).then(|| self.absent(folder, path));
        };
        if WRAPPERS.contains(&program) {
            return None;
        }
        let Some(text) = self.script_text(&file) else {
            return (!is_tool).then(|| too_long(&file));
        };
        let shebang = text.lines().next().filter(|line| line.starts_with("#!"));
        match shebang {
            Some(line) if line.contains("ruby") && is_tool => None,
            Some(line)
                if line.contains("sh") && !line.contains("pwsh") && !line.contains("fish") =>
            {
                Some(self.shell_file(folder, path, arguments))
            }
            None if file.ends_with(".sh") || !name_of(&file).contains('.') => {
                Some(self.shell_file(folder, path, arguments))
            }
            _ => Some(self.source_file(folder, path, arguments)),
        }
    }

    pub(super) fn interpreter(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        let is_python = program == "py"
            || program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') == "python";
        let is_shell = ["sh", "bash", "zsh", "dash", "source", "."].contains(&program);
        let others =
            ["node", "tsx", "ts-node", "vite-node", "jiti", "esno", "ruby", "pwsh", "powershell"];
        if !is_python && !is_shell && !others.contains(&program) {
            return None;
        }
        let options =
            Options::read(arguments, "-r --require --import --loader -W -X -o --env-file", 1);
        let command = options.command();
        let (file, passed) = command.split_first()?;
        let mut verdict = match *file {
            _ if options.has("-c -e -p --eval -Command") && !is_shell => {
                Verdict::unknown(&format!("code given to {program}"))
            }
            "build" if options.has("-m") => self.run(folder, &["pyproject-build"]),
            _ if is_python && (options.has("-m") || file.ends_with("manage.py")) => {
                self.run(folder, &[&[name_of(file)], passed].concat())
            }
            _ if is_shell && file.ends_with("/activate") => Verdict::default(),
            _ if is_shell && file.contains(".env") => {
                Verdict::new(Effect::NeedsCredentials, "variables from a .env file")
            }
            _ if is_shell => self.shell_file(folder, file, passed),
            _ if file.contains("node_modules/") => {
                self.run(folder, &[&[name_of(file).trim_end_matches(".js")], passed].concat())
            }
            _ => self.source_file(folder, file, passed),
        };
        verdict.add(tools::by_flags(program, &arguments[..arguments.len() - passed.len()]));
        Some(verdict)
    }

    fn absent(&self, folder: Folder, path: &str) -> Verdict {
        match resolve(folder, path) {
            Some(file) => Verdict::missing(&file),
            None => Verdict::unknown("a script whose place cannot be told"),
        }
    }

    /// `None` also for a compiled program, which is no cause for a warning.
    fn script_text(&self, file: &str) -> Option<std::sync::Arc<str>> {
        let size =
            self.repository.files.real(file)?.metadata().ok().filter(|it| !it.is_dir())?.len();
        (size <= LONGEST_SCRIPT).then(|| self.repository.text(file))?
    }

    fn shell_file(&self, folder: Folder, path: &str, arguments: &[&str]) -> Verdict {
        let Some(file) = resolve(folder, path).filter(|file| self.repository.has(file)) else {
            return self.absent(folder, path);
        };
        let arguments: String = arguments.iter().map(|it| format!(" {}", quoted(it))).collect();
        self.once(format!("{file} in {folder:?}{arguments}"), || {
            let Some(text) = self.script_text(&file) else { return too_long(&file) };
            // As a function, so that the parser fills in `$1` and `$@`.
            let script = format!(
                "remit_script() {{\n:\n{}\n}}\nremit_script{arguments}",
                with_own_place(&text, &file)
            );
            Verdict { is_foreign: false, ..self.shell(folder, &script) }
        })
    }

    pub(super) fn source_file(&self, folder: Folder, path: &str, arguments: &[&str]) -> Verdict {
        let Some(file) = resolve(folder, path).and_then(|file| self.module(&file)) else {
            return self.absent(folder, path);
        };
        let mut verdict = self.once(file.clone(), || self.sources_from(&file));
        verdict.add(tools::by_flags(&file, arguments));
        verdict
    }

    fn sources_from(&self, file: &str) -> Verdict {
        let named = purpose::of_script(file);
        let is_build = named == Some(crate::capabilities::commands::Purpose::Build);
        let is_searchable =
            [".js", ".mjs", ".cjs", ".ts", ".mts", ".py"].iter().any(|it| file.ends_with(it));
        let mut verdict = Verdict::default();
        if named.is_none() || !is_searchable {
            verdict = Verdict::unknown(file);
        }
        verdict.covers.extend(named.map(|purpose| ("", Some(purpose))));
        let (mut queue, mut seen) = (vec![file.to_owned()], HashSet::new());
        while let Some(path) = queue.pop() {
            if !seen.insert(path.clone()) {
                continue;
            }
            let text = self
                .script_text(&path)
                .filter(|it| seen.len() <= MOST_IMPORTS && self.spend(it.len() / 8));
            let Some(text) = text else {
                verdict.add(too_long(file));
                break;
            };
            let code: Vec<&str> =
                text.lines().filter(|it| !it.trim_start().starts_with(['#', '/', '*'])).collect();
            let code = code.join("\n");
            let shows = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
            verdict.add(signs::variables(&code));
            verdict.add(match () {
                () if shows(CLOUDS) => {
                    Verdict::new(Effect::NeedsCredentials, &format!("a cloud's library in {path}"))
                }
                () if named.is_none() && path == file && shows(SERVERS) => {
                    Verdict::new(Effect::NeverEnds, &format!("a server in {path}"))
                }
                () if named.is_none() && path == file && shows(CHANGES) => {
                    Verdict::new(Effect::Writes, file)
                }
                () if shows(SERVERS) || shows(OPAQUE) || (shows(CHANGES) && !is_build) => {
                    Verdict::unknown(file)
                }
                () if is_build
                    && shows(&["rmSync", ".rm(", " rm(", "rimraf", "rmtree", "emptyDir"]) =>
                {
                    Verdict::new(Effect::Writes, &format!("{file}, which deletes"))
                }
                () => Verdict::default(),
            });
            if verdict.effect != Effect::Check {
                break;
            }
            for import in imports(&code, &path) {
                match self.module(&import) {
                    Some(module) => queue.push(module),
                    None if !path.ends_with(".py") => verdict.add(Verdict::unknown(file)),
                    None => {}
                }
            }
        }
        verdict
    }

    /// The file that an import names.
    fn module(&self, path: &str) -> Option<String> {
        let stem = path.strip_suffix(".js").unwrap_or(path);
        let endings = [".ts", ".js", ".mjs", ".py", "/index.ts", "/index.js", "/__init__.py"];
        let mut files =
            [path.to_owned()].into_iter().chain(endings.map(|end| format!("{stem}{end}")));
        files.find(|file| self.repository.files.root().join(file).is_file())
    }
}

fn too_long(file: &str) -> Verdict {
    Verdict::unknown(&format!("{file}, which is too long to judge or cannot be read"))
}

/// Scripts find the project from their own place, in a few usual spellings.
fn with_own_place(text: &str, file: &str) -> String {
    let mut text = text.replace("$(git rev-parse --show-toplevel)", ROOT);
    for own in [
        "\"$0\"",
        "$0",
        "\"${0}\"",
        "\"${BASH_SOURCE[0]}\"",
        "${BASH_SOURCE[0]}",
        "\"$BASH_SOURCE\"",
    ] {
        text = text.replace(
            &format!("$(dirname {own})"),
            &format!(
                "{ROOT}/{}",
                folder_of(file).replace(|c: char| !c.is_alphanumeric() && !"/._-".contains(c), "?")
            ),
        );
    }
    text
}

/// The project's own modules that a file may import, from the root.
fn imports(code: &str, path: &str) -> Vec<String> {
    let folder = folder_of(path);
    if path.ends_with(".py") {
        let modules = code
            .lines()
            .map(str::trim)
            .filter_map(|line| line.strip_prefix("from ").or(line.strip_prefix("import ")));
        let modules = modules
            .filter_map(|rest| rest.split([' ', ',']).next())
            .map(|it| it.trim_start_matches('.').replace('.', "/"));
        return modules
            .flat_map(|module| [folder, "", "src"].map(|from| join(from, &module)))
            .flatten()
            .collect();
    }
    let lines = code.lines().filter(|line| {
        ["import", "from ", "require("].iter().any(|it| line.contains(it))
            && !line.contains("import.meta")
    });
    let literals = lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    literals
        .filter(|it| it.starts_with("./") || it.starts_with("../"))
        .filter(|it| !it.ends_with(".json"))
        .filter_map(|it| join(folder, it))
        .collect()
}
