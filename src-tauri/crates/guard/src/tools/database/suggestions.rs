//! The remote databases that a project's own files name, for the user to add to the context file.

use std::path::{Path, PathBuf};

use remit_model::is_one_of;

use super::config;
use crate::tools::repeats::without_repeats;
use crate::tools::{dotenv, files, sql};

const FILES: &str = "appsettings*.json|database.yml|alembic.ini|flyway*.conf|flyway*.toml|liquibase*.properties|knexfile.*|drizzle*.config.*|schema.prisma|atlas.hcl|profiles.yml|*.publish.xml|application*.properties|project-ref";
const SAMPLES: &str = "*example*|*sample*|*template*|*.dist";
/// Their own folders are looked into as well.
const PARENTS: &str = "src|apps|packages|services|backend|supabase";
const SKIPPED: &str = "node_modules|vendor|target|bin|obj|dist|build|test|tests|.git|.venv|venv";
const MOST_FOLDERS: usize = 200;
const MOST_ENTRIES: usize = 1_000;
const MOST_HOSTS: usize = 50;

/// Each host once, with a file that names it, as a path from `project`.
pub fn named_hosts(project: &Path) -> Vec<(String, String)> {
    let mut hosts: Vec<(String, String)> = Vec::new();
    let mut folders = vec![PathBuf::new()];
    for index in 0..MOST_FOLDERS {
        let Some(folder) = folders.get(index).cloned() else { break };
        let entries = std::fs::read_dir(project.join(&folder)).into_iter().flatten().flatten();
        let mut entries = Vec::from_iter(entries.take(MOST_ENTRIES));
        entries.sort_by_key(std::fs::DirEntry::file_name);
        let is_parent = index == 0 || is_one_of(PARENTS, &folder.to_string_lossy());
        for entry in entries {
            // A link is neither, so nothing outside the project is read.
            let (name, Ok(kind)) =
                (entry.file_name().to_string_lossy().into_owned(), entry.file_type())
            else {
                continue;
            };
            if kind.is_dir() && is_parent && !is_one_of(SKIPPED, &name) {
                folders.push(folder.join(name));
            } else if kind.is_file() && !is_one_of(SAMPLES, &name) {
                let file = folder.join(&name).to_string_lossy().replace('\\', "/");
                let named = in_file(&entry.path(), &name);
                hosts.extend(named.into_iter().map(|host| (host, file.clone())));
            }
        }
    }
    without_repeats(hosts).into_iter().take(MOST_HOSTS).collect()
}

fn in_file(file: &Path, name: &str) -> Vec<String> {
    let is_dotenv = is_one_of(".env|.env.*", name);
    let text = (is_dotenv || is_one_of(FILES, name)).then(|| files::text(file).ok()?).flatten();
    let text = text.unwrap_or_default();
    let mut connections: Vec<String> = if is_dotenv {
        let is_database = |(name, value): &(String, String)| {
            config::is_connection(value)
                || (config::is_database_variable(name) && !value.starts_with("http"))
        };
        dotenv::parse(&text).into_iter().filter(is_database).map(|it| it.1).collect()
    } else if name == "project-ref" {
        vec![format!("db.{}.supabase.co", text.trim())]
    } else if name.starts_with("appsettings") {
        config::strings(&text).filter(|it| config::is_connection(it)).map(str::to_owned).collect()
    } else {
        let settings = config::settings(&text, "", config::is_code(name));
        settings
            .into_iter()
            .flat_map(|it| it.literals)
            .filter(|it| !it.starts_with("http"))
            .map(str::to_owned)
            .collect()
    };
    connections.sort();
    let hosts = connections.iter().filter_map(|it| sql::host(it)?.ok()?.ids.into_iter().next());
    // A name without a dot is mostly a container's.
    hosts.filter(|host| host.contains('.')).collect()
}
