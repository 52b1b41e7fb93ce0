//! The servers, hosted apps and contexts that a project's own files name, for the user to add as
//! entries. Nothing in the home folder is read, since that knows other clients' too.

use std::fs;
use std::path::{Path, PathBuf};

use remit_model::is_one_of;
use remit_model::platforms::undiscovered::parse_host;

use super::hosts::{fleets, heroku, vercel, wrangler};
use super::repeats::without_repeats;
use super::{files, target};

/// Where deployments are described. Those below `apps` and `packages` are looked into as well.
const FOLDERS: [&str; 9] =
    ["", ".vercel", ".netlify", "config", "scripts", "bin", "deploy", "k8s", ".github/workflows"];
const SCRIPTS: &str = "*.sh|*.ps1|*.yml|*.yaml|*.mk|makefile|justfile|package.json";
const MOST_FILES: usize = 500;

/// Each host or app, with the file that names it, from the project's folder.
pub fn named_hosts(project: &Path) -> Vec<(String, String)> {
    let mut found = named_in_files(project, |name, file| {
        let field = |key| {
            let document = files::document(file).unwrap_or_default();
            Vec::from_iter(document[key].as_str().map(str::to_owned))
        };
        let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
        match (&*folder.to_string_lossy(), name) {
            (".vercel", "project.json") => {
                vercel::linked_project(file).map(|it| it.ids[..1].to_vec()).unwrap_or_default()
            }
            (".netlify", "state.json") => field("siteId"),
            _ if is_one_of("fly*.toml", name) => field("app"),
            _ if wrangler::CONFIG_FILES.contains(&name) => wrangler::worker_names(file),
            ("config", _) if is_one_of("deploy*.yml", name) => {
                fleets::kamal_servers(file).unwrap_or_default()
            }
            _ => in_script(name, file, hosts_in_line),
        }
    });
    found.extend(heroku::remotes(project).into_iter().map(|it| (it.1, ".git/config".to_owned())));
    let is_remote = |id: &str| matches!(target::with_host(id), Some(Ok(_)));
    found.retain(|(id, _)| parse_host(id).as_ref() == Some(&id.to_lowercase()) && is_remote(id));
    without_repeats(found)
}

/// The same for Kubernetes contexts.
pub fn named_contexts(project: &Path) -> Vec<(String, String)> {
    let mut found = named_in_files(project, |name, file| in_script(name, file, contexts_in_line));
    let is_literal = |c: char| c.is_ascii_alphanumeric() || "-_.:/@".contains(c);
    found.retain(|(id, _)| {
        id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id.chars().all(is_literal)
            && !is_one_of(super::kubernetes::LOCAL_CONTEXTS, id)
    });
    without_repeats(found)
}

fn named_in_files(
    project: &Path,
    ids_in: impl Fn(&str, &Path) -> Vec<String>,
) -> Vec<(String, String)> {
    // A link may lead to another client's folder.
    let listed = |folder: PathBuf, wants_folders: bool| {
        let is_real = folder.symlink_metadata().is_ok_and(|it| it.is_dir());
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES);
        let is_wanted =
            |kind: fs::FileType| if wants_folders { kind.is_dir() } else { kind.is_file() };
        let wanted = entries.filter(|it| is_real && it.file_type().is_ok_and(is_wanted));
        let mut paths = Vec::from_iter(wanted.map(|entry| entry.path()));
        paths.sort();
        paths
    };
    let parts = ["apps", "packages"].into_iter().flat_map(|it| listed(project.join(it), true));
    let roots = std::iter::once(project.to_owned()).chain(parts);
    let folders = roots.flat_map(|root| FOLDERS.map(|folder| root.join(folder)));
    let mut found = Vec::new();
    for file in folders.flat_map(|folder| listed(folder, false)).take(MOST_FILES) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let shown =
            file.strip_prefix(project).unwrap_or(&file).to_string_lossy().replace('\\', "/");
        found.extend(ids_in(&name, &file).into_iter().map(|id| (id, shown.clone())));
    }
    found
}

fn in_script(name: &str, file: &Path, ids_in: fn(&[&str]) -> Vec<String>) -> Vec<String> {
    let is_script = is_one_of(SCRIPTS, name) && !name.contains("lock");
    let text = if is_script { files::text(file).ok().flatten() } else { None }.unwrap_or_default();
    let of_line = |line: &str| {
        let words = line.split([' ', '\t', '=', '"', '\'', ',', ';', '\\']);
        ids_in(&Vec::from_iter(words.filter(|word| !word.is_empty())))
    };
    text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(of_line).collect()
}

/// `ann@web` or `web:/srv` after ssh, scp or rsync, and the app after `heroku -a` or `fly -a`.
fn hosts_in_line(words: &[&str]) -> Vec<String> {
    let after = |programs| {
        let start = words.iter().position(|it| is_one_of(programs, it.trim_start_matches('@')));
        start.map_or(&[][..], |start| &words[start + 1..])
    };
    let is_address = |word: &&&str| {
        !word.starts_with("git@")
            && !word.contains("://")
            && (word.contains('@') || is_one_of("*:/*|*:~*", word))
    };
    let host = after("ssh|scp|sftp|rsync").iter().find(is_address).and_then(|it| parse_host(it));
    let apps = after("heroku|fly|flyctl").windows(2).filter(|it| is_one_of("-a|--app", it[0]));
    host.filter(|it| it.len() > 1).into_iter().chain(apps.map(|it| it[1].to_owned())).collect()
}

fn contexts_in_line(words: &[&str]) -> Vec<String> {
    let has_kubectl = words.iter().any(|word| word.trim_start_matches('@') == "kubectl");
    let names_context = |word: &str| {
        is_one_of("--kube-context|use-context|kubectx|kubeContext:", word)
            || (has_kubectl && word == "--context")
    };
    words.windows(2).filter(|it| names_context(it[0])).map(|it| it[1].to_owned()).collect()
}
