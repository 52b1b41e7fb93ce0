//! Which installed server to start for a stack. Only files are looked at.

use std::path::{Path, PathBuf};

use remit_process::{Machine, is_inside};
use remit_store::Files;

use super::languages::Language;
use super::servers::{Companion, Server};
use super::{Plan, agent};
use crate::inventory::DeclaredServer;

const EVERY_SERVER: &str = "It inherits no credentials, and its downloads are switched off.";
const IN_PLACE: &str = "It reads the project. Its caches go to a temporary folder.";
const ON_A_COPY: &str = "It is shown a copy of one file in a temporary folder, not the project.";
const GO_SHIM: &str = "your go may be a version manager's, which lets a project pick the program";

pub(super) struct InstalledServer {
    pub server: &'static Server,
    pub file: PathBuf,
    /// What [`Server::needs`] asks for: `tsserver.js`, or the folder of `go`.
    pub companion: Option<PathBuf>,
    pub copy_because: Option<&'static str>,
}

/// The server that the agent's plugin names, if it is one that Remit knows; else the first found.
pub(super) async fn choose(
    machine: &Machine,
    project: &Path,
    language: &Language,
    declared: Option<&DeclaredServer>,
) -> Option<InstalledServer> {
    let declared = declared.filter(|it| it.enabled).map(agent::command);
    let mut installed = Vec::new();
    for server in language.servers {
        installed.extend(locate(machine, project, server).await);
    }
    installed.into_iter().min_by_key(|InstalledServer { server, companion, .. }| {
        let may_fail = server.needs == Companion::Tsserver && companion.is_none();
        (may_fail, declared != Some(server.name))
    })
}

async fn locate(
    machine: &Machine,
    project: &Path,
    server: &'static Server,
) -> Option<InstalledServer> {
    let file = machine.find(server.name, project).await?;
    let (mut companion, mut copy_because) = (None, server.copy_because);
    match server.needs {
        Companion::None => {}
        Companion::TypeScript7 => {
            let manifest = in_typescript(&file, "package.json", project)?;
            let manifest = Files::project(manifest.parent()?).text(&manifest)?;
            let manifest: serde_json::Value = serde_json::from_str(&manifest).ok()?;
            let major = manifest["version"].as_str()?.split('.').next()?.parse::<u32>().ok()?;
            if major < 7 {
                return None;
            }
        }
        Companion::Tsserver => {
            let beside = [Some(file.clone()), machine.find("tsserver", project).await];
            let mut beside = beside.iter().flatten();
            companion = beside.find_map(|near| in_typescript(near, "lib/tsserver.js", project));
        }
        Companion::Go => {
            companion = machine.find("go", project).await.and_then(|go| toolchain_folder(&go));
            copy_because = companion.is_none().then_some(GO_SHIM);
        }
    }
    Some(InstalledServer { server, file, companion, copy_because })
}

/// A file of the `typescript` package that Node would find from `program`.
fn in_typescript(program: &Path, file: &str, project: &Path) -> Option<PathBuf> {
    let program = dunce::canonicalize(program).ok()?;
    let packages = program.ancestors().map(|folder| folder.join("node_modules/typescript"));
    let package = packages.into_iter().find(|package| package.is_dir())?;
    dunce::canonicalize(package.join(file)).ok().filter(|file| !is_inside(file, project))
}

/// The folder of `go`, if that is Go's own program and not a version manager's shim.
fn toolchain_folder(go: &Path) -> Option<PathBuf> {
    let folder = dunce::canonicalize(go).ok()?.parent()?.to_owned();
    folder.parent()?.join("pkg/tool").is_dir().then_some(folder)
}

pub(super) fn describe(language: &Language, installed: Option<&InstalledServer>) -> Plan {
    let stack = language.stack;
    let Some(InstalledServer { server, file, copy_because, .. }) = installed else {
        let (argv, safeguards) = Default::default();
        return Plan { stack, server: None, argv, safeguards, install: Some(language.install) };
    };
    let args = server.args.iter().map(|&arg| arg.to_owned());
    let shown = if copy_because.is_some() { ON_A_COPY } else { IN_PLACE };
    Plan {
        stack,
        server: Some(server.name),
        argv: [file.display().to_string()].into_iter().chain(args).collect(),
        safeguards: [&[shown], server.safeguards, &[EVERY_SERVER]].concat(),
        install: None,
    }
}
