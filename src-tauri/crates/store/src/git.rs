//! What Remit needs to know about the project's repository. Read from files: starting git in an
//! unknown repository would run whatever its configuration names.

use std::path::{Path, PathBuf};

use gix_index::decode::Options;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use remit_model::{Error, Result};

use crate::cli_config::git::GitSettings;
use crate::cli_config::ssh;
use crate::read::settings_text;

const LARGEST_INDEX_PART: usize = 1024 * 1024 * 1024;

pub struct Repository {
    root: PathBuf,
    /// `.git`, or the folder that a worktree shares with its main checkout.
    common: PathBuf,
    /// `.git`, or a worktree's own folder in it.
    own: PathBuf,
    /// The user's own list of ignore rules counts, as it does for git.
    has_users_rules: bool,
}

/// Without the user name or password that the remote's URL may hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remote {
    pub host: String,
    pub path: String,
}

impl Remote {
    /// `None` for a path on this computer. An SSH alias is followed, by the settings in `home`.
    pub fn parse(url: &str, home: Option<&Path>) -> Option<Self> {
        let url = gix_url::parse(url).ok()?;
        let written = url.host()?.to_lowercase();
        let home = home.filter(|_| url.scheme == gix_url::Scheme::Ssh);
        let real = home.and_then(|home| ssh::resolve(url.host()?, home, None));
        let path = url.path.to_string();
        let path = path.trim_matches('/');
        Some(Self {
            host: real.map_or(written, |real| real.name),
            path: path.strip_suffix(".git").unwrap_or(path).to_owned(),
        })
    }
}

impl Repository {
    pub fn around(folder: &Path) -> Option<Self> {
        // Git passes over an empty `.git`, such as the one that Codex's sandbox makes.
        let has_git = |folder: &&Path| {
            [".git", ".git/HEAD", ".git/config"].iter().any(|file| folder.join(file).is_file())
        };
        let root = folder.ancestors().find(has_git)?;
        let dot_git = root.join(".git");
        let own = match settings_text(&dot_git) {
            Some(pointer) => root.join(pointer.strip_prefix("gitdir:")?.trim()),
            None => dot_git,
        };
        let common =
            settings_text(&own.join("commondir")).map_or(own.clone(), |path| own.join(path.trim()));
        Some(Self { root: root.to_owned(), common, own, has_users_rules: true })
    }

    /// For a simulated computer, which must read nothing of this one.
    #[must_use]
    pub fn without_users_rules(self) -> Self {
        Self { has_users_rules: false, ..self }
    }

    /// The top folder of the checkout.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The real path of the folder that holds `info/exclude`. A `.git` file can name any folder, so
    /// one that it leads to must look like git's.
    pub fn git_folder(&self) -> Option<PathBuf> {
        let folder = dunce::canonicalize(&self.common).ok()?;
        let looks_like_gits = folder.join("HEAD").is_file() && folder.join("objects").is_dir();
        (looks_like_gits || folder == self.root.join(".git")).then_some(folder)
    }

    /// `None` for the main checkout.
    pub fn worktree_name(&self) -> Option<String> {
        let name = self.own.file_name().filter(|_| self.own != self.common)?;
        Some(name.to_string_lossy().into_owned())
    }

    /// Whether `file`, which lies inside the repository, is in git's index.
    pub fn tracks(&self, file: &Path) -> Result<bool> {
        let index = self.own.join("index");
        // Opening a named pipe would block for ever.
        if !index.is_file() {
            return Ok(false);
        }
        let config = self.config();
        let hash = match config.as_ref().and_then(|it| it.string("extensions.objectFormat")) {
            Some(format) if format.eq_ignore_ascii_case(b"sha256") => gix_hash::Kind::Sha256,
            _ => gix_hash::Kind::Sha1,
        };
        // A damaged or made-up index can claim any number of entries.
        let options = Options { alloc_limit_bytes: Some(LARGEST_INDEX_PART), ..Options::default() };
        let state = gix_index::File::at(&index, hash, true, options).map_err(|_| {
            Error::bad_input(format!("Git’s list of files, {}, cannot be read.", index.display()))
                .hint("Repair the repository, then try again.")
        })?;
        let path = self.relative(file);
        let ignores_case = config.and_then(|it| it.boolean("core.ignoreCase").ok()?) == Some(true);
        Ok(state.entries().iter().map(|entry| entry.path(&state)).any(|tracked| {
            // A sparse index lists a folder in place of the files in it.
            let length = if tracked.ends_with(b"/") { tracked.len() } else { path.len() };
            let start = path.as_bytes().get(..length).unwrap_or_default();
            tracked == start || (ignores_case && tracked.eq_ignore_ascii_case(start))
        }))
    }

    /// The line of an ignore list that matches `file` and nothing else.
    pub fn pattern_for(&self, file: &Path) -> String {
        let escaped = |character: char| match character {
            '\\' | '*' | '?' | '[' | ']' | '{' | '}' => format!("\\{character}"),
            // A line cannot hold these.
            '\n' | '\r' => "?".to_owned(),
            _ => character.to_string(),
        };
        format!("/{}", self.relative(file).chars().map(escaped).collect::<String>())
    }

    fn relative(&self, file: &Path) -> String {
        let path = file.strip_prefix(&self.root).unwrap_or(file);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn config(&self) -> Option<gix_config::File> {
        settings_text(&self.common.join("config"))?.parse().ok()
    }

    /// For a folder in a linked worktree, the same place in the main checkout.
    pub fn in_main_checkout(&self, folder: &Path) -> Option<PathBuf> {
        let main = dunce::canonicalize(&self.common).ok().filter(|it| it.ends_with(".git"))?;
        let place = main.parent()?.join(folder.strip_prefix(&self.root).ok()?);
        dunce::canonicalize(place).ok().filter(|place| place != folder)
    }

    /// Where `folder` lies in this checkout. It is a folder of this one, or of another checkout of
    /// which this is a linked worktree. `None` for any other.
    pub fn place_of(&self, folder: &Path) -> Option<PathBuf> {
        let other = Self::around(folder)?;
        let is_linked = || {
            self.worktree_name().is_some()
                && self.git_folder().is_some_and(|it| Some(it) == other.git_folder())
        };
        let relative = folder.strip_prefix(&other.root).ok()?;
        (self.root == other.root || is_linked()).then(|| self.root.join(relative))
    }

    /// The repository's settings, after those of the user whose folder is `home`.
    pub fn settings(&self, home: Option<&Path>) -> GitSettings {
        let own = [self.common.join("config"), self.own.join("config.worktree")];
        GitSettings::read(home, &self.own, &own)
    }

    pub fn remotes(&self, home: Option<&Path>) -> Vec<Remote> {
        self.named_remotes(home, "url").into_iter().map(|(_, remote, _)| remote).collect()
    }

    /// Each with its name, and its value for `setting`.
    pub fn named_remotes(
        &self,
        home: Option<&Path>,
        setting: &str,
    ) -> Vec<(String, Remote, Option<String>)> {
        let settings = self.settings(home);
        let with_name = |(name, url): (&str, &str)| {
            let remote = Remote::parse(&settings.rewrite_url(url, false), home)?;
            let value = settings.last(&format!("remote.{name}.{setting}"));
            Some((name.to_owned(), remote, value.map(str::to_owned)))
        };
        settings.by_subsection("remote", "url").filter_map(with_name).collect()
    }

    /// `None` if HEAD is detached or cannot be read.
    pub fn current_branch(&self) -> Option<String> {
        branch_in(&self.own.join("HEAD"), "refs/heads/")
    }

    /// As the last clone or fetch saw it.
    pub fn default_branch(&self, remote: &str) -> Option<String> {
        let folder = format!("refs/remotes/{remote}/");
        branch_in(&self.common.join(&folder).join("HEAD"), &folder)
    }

    /// `name` is like `refs/tags/v1`.
    pub fn has_ref(&self, name: &str) -> bool {
        let is_packed = |list: String| list.lines().any(|it| it.split(' ').nth(1) == Some(name));
        self.common.join(name).is_file()
            || settings_text(&self.common.join("packed-refs")).is_some_and(is_packed)
    }

    pub fn has_hook(&self, name: &str, settings: &GitSettings) -> bool {
        match settings.last("core.hookspath") {
            Some(folder) => folder.starts_with('~') || self.root.join(folder).join(name).exists(),
            None => self.common.join("hooks").join(name).exists(),
        }
    }

    /// Whether an ignore rule covers `file`, which lies inside the repository.
    pub fn ignores(&self, file: &Path) -> bool {
        self.ignores_with(
            file,
            &settings_text(&self.common.join("info/exclude")).unwrap_or_default(),
        )
    }

    /// The same, if `info/exclude` held this text.
    pub fn ignores_with(&self, file: &Path, exclude: &str) -> bool {
        let rules_in = |folder: &Path, list: PathBuf| {
            ignore_rules(folder, &settings_text(&list).unwrap_or_default())
        };
        let mut everywhere = vec![ignore_rules(&self.root, exclude.trim_start_matches('\u{feff}'))];
        if self.has_users_rules {
            everywhere.push(GitignoreBuilder::new(&self.root).build_global().0);
        }
        let below_root = |path: &&Path| path.starts_with(&self.root);
        // An ignored folder hides all that is in it, and the nearest rule decides.
        file.ancestors().filter(|path| below_root(path) && *path != self.root).any(|path| {
            let nearest_first = path.ancestors().skip(1).take_while(below_root);
            nearest_first
                .map(|folder| rules_in(folder, folder.join(".gitignore")))
                .chain(everywhere.iter().cloned())
                .map(|rules| rules.matched(path, path != file).map(|_| ()))
                .find(|matched| !matched.is_none())
                .is_some_and(|matched| matched.is_ignore())
        })
    }
}

/// As in git, a pattern that is not valid matches nothing.
pub fn ignore_rules(folder: &Path, text: &str) -> Gitignore {
    let mut rules = GitignoreBuilder::new(folder);
    text.lines().for_each(|line| drop(rules.add_line(None, line)));
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}

/// A repository in the reftable format keeps `.invalid` there.
fn branch_in(file: &Path, folder: &str) -> Option<String> {
    let text = settings_text(file)?;
    let branch = text.strip_prefix("ref:")?.trim().strip_prefix(folder)?;
    (branch != ".invalid").then(|| branch.to_owned())
}

#[cfg(test)]
mod tests {
    use remit_test_support::folder_with;

    use super::*;

    #[test]
    fn reads_remotes_in_every_spelling_from_a_worktrees_subfolder() {
        let config = "[remote \"origin\"]\n\turl = git@GitHub.com:fabrikam/crm.git\n\
            [remote \"up\"]\n\turl = https://ann@github.com/northwind/api/\n\
            [remote \"work\"]\n\turl = ssh://git@ghe.contoso.example:22/a/b.git\n\
            [remote \"local\"]\n\turl = ../elsewhere\n\
            [submodule \"lib\"]\n\turl = https://github.com/other/lib\n";
        let folder = folder_with(&[
            ("main/.git/config", config),
            ("main/.git/worktrees/w/commondir", "../..\n"),
            ("w/.git", "gitdir: ../main/.git/worktrees/w\n"),
        ]);
        let remotes = Repository::around(&folder.path().join("w/src")).unwrap().remotes(None);
        let names: Vec<_> = remotes.iter().map(|r| format!("{}/{}", r.host, r.path)).collect();
        assert_eq!(
            names,
            ["github.com/fabrikam/crm", "github.com/northwind/api", "ghe.contoso.example/a/b"]
        );
    }

    #[test]
    fn applies_ignore_rules_as_git_does() {
        let ignored = |files: &[(&str, &str)]| {
            let folder = folder_with(&[files, &[(".git/config", "")]].concat());
            Repository::around(folder.path()).unwrap().ignores(&folder.path().join("app/.r/f.md"))
        };
        assert!(!ignored(&[(".gitignore", "target\n")]));
        assert!(ignored(&[(".gitignore", ".r/\n")]));
        assert!(ignored(&[(".gitignore", "\u{feff}.r/\r\n")]));
        assert!(ignored(&[(".git/info/exclude", "f.md\n")]));
        assert!(!ignored(&[(".gitignore", "*.md\n"), ("app/.gitignore", "!f.md\n")]));
        assert!(ignored(&[(".gitignore", ".r/\n!f.md\n")]));
    }
}
