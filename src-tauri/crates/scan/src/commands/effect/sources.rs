//! Scripts in JavaScript and Python. They are not parsed, but searched with their imports for
//! what a check has no need of. Any such sign, or a name that is no check's, rules a check out.

use std::collections::HashSet;

use super::scripts::too_long;
use super::{Folder, Judge, Verdict, resolve, signs, tools};
use crate::commands::{Effect, Purpose, purpose};
use crate::paths::{folder_of, join};
use crate::text::literals;

const MOST_IMPORTS: usize = 24;

#[rustfmt::skip]
const CLOUDS: &[&str] = &[
    "boto3", "aws-sdk", "azure.identity", "@azure/", "google.cloud", "@google-cloud", "googleapis",
    "@octokit", "firebase-admin",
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
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "writeFile", "appendFile", "WriteStream", "outputFile", "writeJson", "outputJson", "rmSync",
    "rmdir", "unlink", "rename", "copyFile", "cpSync", "copySync", "emptyDir", "removeSync", ".rm(",
    " rm(", ".cp(", "rimraf", "Bun.write", "writeTextFile", "write_text", "write_bytes", "shutil",
    "os.remove", "os.replace", "\"w\"", "'w'", "\"wb\"", "'wb'", "\"a\")", "'a')", "\"w+\"",
    "\"r+\"", "to_csv", ".save(", "fix: true",
];
/// What a check or a build may do only in ways that cannot be told from the text.
#[rustfmt::skip]
const OPAQUE: &[&str] = &[
    "child_process", "execa", "shelljs", "\"zx", "'zx", "Bun.spawn", "Bun.$", "$`", "Deno.Command",
    "spawn", "subprocess", "os.system", "os.exec", "os.popen", "fetch(", "http", "axios", "undici",
    "requests", "urllib", "socket", "sqlite", "sqlalchemy", "psycopg", "prisma", "\"pg\"", "'pg'",
    "mongo", "redis", "watch", "Watch", "setInterval", "while True", "while (true)", "input(",
    "stdin", "prompts", "eval(", "importlib", "dotenv",
];

impl Judge<'_> {
    pub(super) fn source_file(&self, folder: Folder, path: &str, arguments: &[&str]) -> Verdict {
        let Some(file) = resolve(folder, path).and_then(|file| self.module(&file)) else {
            return self.absent(folder, path);
        };
        let mut verdict = self.once(file.clone(), || self.sources_from(&file));
        // In such a mode it may not write, but only running it would tell.
        if verdict.effect == Effect::Writes
            && arguments.iter().any(|it| ["check", "dry-run"].contains(&it.trim_start_matches('-')))
        {
            verdict.effect = Effect::Unknown;
        }
        verdict.add(tools::by_flags(&file, arguments));
        verdict
    }

    fn sources_from(&self, file: &str) -> Verdict {
        let named = purpose::of_script(file);
        let is_build = named == Some(Purpose::Build);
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
    lines
        .flat_map(literals)
        .filter(|it| it.starts_with("./") || it.starts_with("../"))
        .filter(|it| !it.ends_with(".json"))
        .filter_map(|it| join(folder, it))
        .collect()
}
