//! The project's own scripts, and the interpreters that start them.

use super::{Folder, Judge, Options, ROOT, Verdict, resolve, tools};
use crate::commands::Effect;
use crate::commands::runners::appended;
use crate::paths::{folder_of, name_of};

const LONGEST_SCRIPT: u64 = 64 * 1024;
/// Where package managers put programs.
const INSTALLED: &[&str] = &["node_modules/", "venv/", "vendor/bin/"];
/// Generated launchers of well-known tools.
const WRAPPERS: &[&str] = &["gradlew", "mvnw", "manage.py"];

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

    pub(super) fn absent(&self, folder: Folder, path: &str) -> Verdict {
        match resolve(folder, path) {
            Some(file) => Verdict::missing(&file),
            None => Verdict::unknown("a script whose place cannot be told"),
        }
    }

    /// `None` also for a compiled program, which is no cause for a warning.
    pub(super) fn script_text(&self, file: &str) -> Option<std::sync::Arc<str>> {
        let size =
            self.repository.files.real(file)?.metadata().ok().filter(|it| !it.is_dir())?.len();
        (size <= LONGEST_SCRIPT).then(|| self.repository.text(file))?
    }

    fn shell_file(&self, folder: Folder, path: &str, arguments: &[&str]) -> Verdict {
        let Some(file) = resolve(folder, path).filter(|file| self.repository.has(file)) else {
            return self.absent(folder, path);
        };
        let arguments = appended(arguments);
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
}

pub(super) fn too_long(file: &str) -> Verdict {
    Verdict::unknown(&format!("{file}, which is too long to judge or cannot be read"))
}

/// Scripts find the project from their own place, in a few usual spellings.
fn with_own_place(text: &str, file: &str) -> String {
    let mut text =
        text.replace("$(git rev-parse --show-toplevel)", ROOT).replace("dirname -- ", "dirname ");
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
