//! What a server is started with and shown: the project, or a generated one with a copied file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use remit_process::{Service, is_inside};
use remit_store::PrivateFolder;
use url::Url;

use super::installed::InstalledServer;
use super::interview::{InterviewSetup, TimeLimits};
use super::servers::{CACHES, Companion, OFFLINE, ServerPaths};
use super::source_file::SourceFile;

const OUTPUT_CAP_MIB: usize = 64;

pub(super) fn prepare(
    project: &Path,
    installed: &InstalledServer,
    source: &SourceFile,
    limits: TimeLimits,
) -> io::Result<(Service, InterviewSetup)> {
    let scratch = scratch_folder(project)?;
    let base = dunce::canonicalize(scratch.path())?;
    let generated = base.join("project");
    for folder in [&generated, &base.join("cache"), &base.join("tmp")] {
        fs::create_dir(folder)?;
    }
    let (root, file) = match installed.copy_because {
        Some(_) => (generated.clone(), generate(&generated, source)?),
        None => (source.package.clone(), source.path.clone()),
    };

    let server = installed.server;
    let fixed = OFFLINE.iter().chain(server.env).map(|&(name, it)| (name, OsString::from(it)));
    let below = CACHES.iter().chain(server.scratch_env);
    let setup = InterviewSetup {
        root: address(&root)?,
        file: address(&file)?,
        language_id: source.language_id,
        text: source.text.clone(),
        configuration: (server.configure)(&ServerPaths {
            scratch: &base,
            companion: installed.companion.as_deref(),
        }),
        limits,
    };
    let service = Service {
        file: installed.file.clone(),
        args: server.args.iter().map(|&arg| arg.to_owned()).collect(),
        env: fixed.chain(below.map(|&(name, it)| (name, base.join(it).into()))).collect(),
        tools: installed.companion.clone().filter(|_| server.needs == Companion::Go),
        folder: generated,
        scratch,
        deadline: limits.in_all(),
        output_cap_mib: OUTPUT_CAP_MIB,
    };
    Ok((service, setup))
}

/// In the home folder if it can be: servers obey files in the folders above their own, and anyone
/// can plant those in the temporary folder.
fn scratch_folder(project: &Path) -> io::Result<PrivateFolder> {
    let parents = env::home_dir().into_iter().chain([env::temp_dir()]);
    let mut parents = parents.filter(|folder| folder.is_absolute() && !is_inside(folder, project));
    let made = parents.find_map(|folder| PrivateFolder::for_language_server(&folder).ok());
    made.ok_or_else(|| io::Error::other("there is no writable folder outside the project"))
}

/// The copy gets a fixed name, because servers run files for their names, such as `gems.rb`.
#[expect(clippy::disallowed_methods, reason = "private scratch files, which nobody is shown")]
fn generate(folder: &Path, source: &SourceFile) -> io::Result<PathBuf> {
    for (name, text) in source.language.generated {
        fs::write(folder.join(name), text)?;
    }
    let copy = folder.join("sample").with_extension(source.extension);
    fs::write(&copy, &source.text).map(|()| copy)
}

fn address(path: &Path) -> io::Result<String> {
    Url::from_file_path(path).map(String::from).map_err(|()| io::ErrorKind::InvalidFilename.into())
}
