//! The settings of git that say where a push goes. Others, which may hold a token, are not kept.

use std::path::{Path, PathBuf};

use remit_model::is_one_of;

use crate::read::settings_text;

const KEPT: &str = "remote|branch|push|url|alias|core|heroku";
/// With those that are included.
const MOST_FILES: usize = 16;

/// Keys are like `remote.origin.pushurl`: in lower case but for the middle part.
#[derive(Default)]
pub struct GitSettings {
    values: Vec<(String, String)>,
    files_read: usize,
}

impl GitSettings {
    /// The user's files, and then `own_files`.
    pub(crate) fn read(home: Option<&Path>, git_folder: &Path, own_files: &[PathBuf]) -> Self {
        let users = home.map(|home| [home.join(".config/git/config"), home.join(".gitconfig")]);
        let mut settings = Self::default();
        for file in users.iter().flatten().chain(own_files) {
            settings.add_file(file, home.unwrap_or(Path::new("~")), git_folder);
        }
        settings
    }

    fn add_file(&mut self, file: &Path, home: &Path, git_folder: &Path) {
        let Some(text) = settings_text(file) else { return };
        let Ok(parsed) = text.parse::<gix_config::File>() else { return };
        self.files_read += 1;
        for section in parsed.sections() {
            let name = section.header().name().to_string().to_lowercase();
            let middle = section.header().subsection_name().map(ToString::to_string);
            let is_included = match (name.as_str(), &middle) {
                ("include", None) => true,
                ("includeif", Some(condition)) => is_met(condition, home, git_folder),
                _ => false,
            };
            for path in section.values("path").iter().filter(|_| is_included) {
                if self.files_read < MOST_FILES {
                    let included = file.with_file_name("").join(in_home(&path.to_string(), home));
                    self.add_file(&included, home, git_folder);
                }
            }
            if !is_one_of(KEPT, &name) {
                continue;
            }
            let start = middle.map_or(name.clone(), |middle| format!("{name}.{middle}"));
            let mut keys = Vec::from_iter(section.value_names().map(|it| it.to_lowercase()));
            keys.sort();
            keys.dedup();
            for key in keys {
                let values = section.values(&key).into_iter();
                self.values.extend(values.map(|it| (format!("{start}.{key}"), it.to_string())));
            }
        }
    }

    /// As `git -c key=value` does.
    pub fn set(&mut self, setting: &str) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
        let (section, rest) = key.split_once('.').unwrap_or_default();
        let (middle, name) = rest.split_at(rest.rfind('.').unwrap_or_default());
        let key = format!("{}.{middle}{}", section.to_lowercase(), name.to_lowercase());
        self.values.push((key, value.to_owned()));
    }

    pub fn all(&self, key: &str) -> Vec<&str> {
        let of_key = self.values.iter().filter(|(own, _)| own == key);
        of_key.map(|(_, value)| value.as_str()).collect()
    }

    pub fn last(&self, key: &str) -> Option<&str> {
        self.all(key).pop()
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.last(key).is_some_and(|it| !is_one_of("false|no|off|0", &it.to_lowercase()))
    }

    /// For `remote` and `url`, each remote's name with its URL.
    pub fn by_subsection<'a>(
        &'a self,
        section: &'a str,
        name: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.values.iter().filter_map(move |(key, value)| {
            let middle = key.strip_prefix(section)?.strip_prefix('.')?;
            Some((middle.strip_suffix(name)?.strip_suffix('.')?, value.as_str()))
        })
    }

    /// By the longest `url.<base>.insteadOf` that fits. For a push, `pushInsteadOf` comes first.
    pub fn rewrite_url(&self, url: &str, is_push: bool) -> String {
        let by = |name| {
            let fitting = self.by_subsection("url", name).filter(|(_, old)| url.starts_with(old));
            let (new, old) = fitting.max_by_key(|(_, old)| old.len())?;
            Some(format!("{new}{}", &url[old.len()..]))
        };
        let for_push = if is_push { by("pushinsteadof") } else { None };
        for_push.or_else(|| by("insteadof")).unwrap_or_else(|| url.to_owned())
    }
}

/// Of the conditions, only a folder's is understood: `gitdir:~/clients/wren/`.
fn is_met(condition: &str, home: &Path, git_folder: &Path) -> bool {
    let Some(("gitdir" | "gitdir/i", pattern)) = condition.split_once(':') else { return false };
    let comparable = |path: &Path| path.to_string_lossy().replace('\\', "/").to_lowercase();
    let pattern = comparable(&in_home(pattern, home)).replace("**", "*");
    is_one_of(&format!("*{pattern}*"), &comparable(git_folder))
}

fn in_home(path: &str, home: &Path) -> PathBuf {
    path.strip_prefix("~/").map_or_else(|| path.into(), |below| home.join(below))
}
