//! Deleting what a tool makes anew, by which nothing is lost.

use remit_model::is_one_of;
use remit_shell::UNKNOWN;

use super::{Assessor, Folder, resolve};
use crate::paths::{below, folder_of, name_of, upward};

const CACHES: &str = "*.tsbuildinfo|.eslintcache|.nyc_output|.coverage|__pycache__|\
    .pytest_cache|.mypy_cache|.ruff_cache";
/// Beside a package.json. Some projects keep sources there, so git must ignore the folder too.
const BUILD_OUTPUT: &str = "dist|dist-*|build|lib|out|es|esm|cjs|coverage|.next|.turbo|.svelte-kit";

impl Assessor<'_> {
    /// As `rimraf dist/types .eslintcache` does.
    pub(super) fn deletes_only_output(
        &self,
        folder: Folder,
        program: &str,
        arguments: &[&str],
    ) -> bool {
        let is_build_output = |path: String| {
            upward(&path).any(|it| {
                is_one_of(BUILD_OUTPUT, name_of(it))
                    && self.repository.has(&below(folder_of(it), "package.json"))
                    && self.repository.tree.ignores(it)
            })
        };
        let is_output = |path: &&str| {
            !path.contains(UNKNOWN)
                && (is_one_of(CACHES, name_of(path.trim_end_matches('/')))
                    || resolve(folder, path).is_some_and(is_build_output))
        };
        let mut paths = arguments.iter().filter(|it| !it.starts_with('-')).peekable();
        is_one_of("rm|rimraf|premove|del|del-cli", program)
            && !arguments.iter().any(|it| it.starts_with("--cwd"))
            && paths.peek().is_some()
            && paths.all(is_output)
    }
}
