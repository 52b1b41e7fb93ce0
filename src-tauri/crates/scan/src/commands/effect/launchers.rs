//! Programs that prepare an environment and then start another.

use remit_model::sounds_like_production;

use super::{Folder, Judge, Options, Verdict, tools};
use crate::commands::Effect;
use crate::paths::{below, upward};
use crate::text::strings;

const UV: &str = "--with --with-requirements --with-editable --from --python -p --group --only-group --no-group --extra --no-extra --package --project --directory --env-file --index --resolution";

/// The words that start one, and its options that take a value.
const LAUNCHERS: &[(&[&str], &str)] = &[
    (&["npx"], "-p --package"),
    (&["pnpx"], ""),
    (&["bunx"], "-p --package"),
    (&["corepack"], ""),
    (&["dotenv"], "-e -v -c -f"),
    (&["dotenvx", "run"], "-f -e"),
    (&["env-cmd"], "-f -e"),
    (&["c8"], "-r --reporter"),
    (&["nyc"], "-r --reporter"),
    (&["xvfb-run"], "-s"),
    (&["uv", "run"], UV),
    (&["uv", "tool", "run"], UV),
    (&["uvx"], UV),
    (&["poetry", "run"], ""),
    (&["pdm", "run"], ""),
    (&["pipenv", "run"], ""),
    (&["rye", "run"], ""),
    (&["hatch", "run"], ""),
    (&["pipx", "run"], "--spec"),
    (&["coverage", "run"], "--source --rcfile --include --omit"),
    (&["bundle", "exec"], ""),
    (&["dotnet", "tool", "run"], ""),
];

impl Judge<'_> {
    pub(super) fn launcher(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> Option<Verdict> {
        let after_dashes =
            || arguments.iter().position(|it| *it == "--").map(|at| &arguments[at + 1..]);
        match (program, arguments) {
            ("mise", ["exec" | "x", ..]) => return Some(self.run(folder, after_dashes()?)),
            ("rustup", ["run", _, command @ ..]) => return Some(self.run(folder, command)),
            ("cross-env-shell", _) => return Some(self.shell(folder, &arguments.join(" "))),
            ("cargo", _) => return self.cargo_alias(folder?, arguments),
            ("go", ["run" | "tool", package, rest @ ..]) if !package.starts_with('.') => {
                let mut parts = package.split('@').next()?.rsplit('/');
                let name = parts.find(|part| !part.starts_with('v') || part.len() > 3)?;
                return tools::is_known(name).then(|| self.run(folder, &[&[name], rest].concat()));
            }
            _ => {}
        }
        let (start, valued) = LAUNCHERS
            .iter()
            .find(|(start, _)| start[0] == program && arguments.starts_with(&start[1..]))?;
        let options = Options::read(&arguments[start.len() - 1..], valued, 1);
        let mut command = options.command();
        let first = *command.first()?;
        let is_file = first.ends_with(".py") && !first.ends_with("manage.py");
        // `prettier@3.9.4`, `ruff==0.5` and `@biomejs/biome`.
        if !first.starts_with('.') && !is_file && (first.starts_with('@') || !first.contains('/')) {
            command[0] = first.rsplit('/').next()?.split(['@', '=']).next()?;
        }
        if is_file {
            command.insert(0, "python");
        }
        let folder = options.folder(folder, "--directory");
        let mut verdict = self.run(folder.as_deref(), &command);
        let mut files = options.values("-e -f -c --env-file").into_iter();
        if files.any(|file| {
            sounds_like_production(file) || file.contains("staging") || file.contains("secret")
        }) {
            verdict.add(Verdict::new(Effect::NeedsCredentials, "a live environment's variables"));
        }
        Some(verdict)
    }

    fn cargo_alias(&self, folder: &str, arguments: &[&str]) -> Option<Verdict> {
        let at = arguments.iter().position(|it| !it.starts_with(['+', '-']))?;
        let files = upward(folder)
            .filter_map(|above| self.repository.document(&below(above, ".cargo/config.toml")));
        let alias = files
            .into_iter()
            .find_map(|file| file["alias"].get(arguments[at]).map(|it| strings(it).join(" ")))?;
        let words = ["cargo"]
            .into_iter()
            .chain(alias.split_whitespace())
            .chain(arguments[at + 1..].iter().copied());
        Some(self.run(Some(folder), &words.collect::<Vec<_>>()))
    }
}
