//! Which `remit` the hook runs. Its path must still be there after Remit has quit.

use std::path::{Path, PathBuf};
use std::{env, fs};

use remit_model::Result;
use remit_store::APP_FOLDER;

const MADE_UP: &str =
    if cfg!(windows) { r"C:\Sample\Remit\remit.exe" } else { "/sample/Remit/remit" };

/// The `remit` that was found or, if that one is temporary, a copy in the user's data folder.
#[derive(Debug)]
pub struct HookProgram {
    found: PathBuf,
    copy: Option<PathBuf>,
    is_temporary: bool,
    is_made_up: bool,
}

impl HookProgram {
    /// The `remit` beside the running program, or else the one on PATH.
    pub fn find() -> Option<Self> {
        let name = format!("remit{}", env::consts::EXE_SUFFIX);
        let beside = env::current_exe().ok().map(|own| own.with_file_name(name));
        let on_path = || which::which_all_global("remit").ok()?.find(|path| path.is_absolute());
        let found = beside.filter(|path| path.is_file()).or_else(on_path)?;
        let app_image = env::var_os("APPDIR").and_then(|folder| dunce::canonicalize(folder).ok());
        let is_temporary = is_temporary(&found, app_image.as_deref());
        let copy = dirs::data_local_dir().map(|data| data.join(APP_FOLDER).join("bin/remit"));
        Some(Self { found, copy, is_temporary, is_made_up: false })
    }

    pub fn at(path: &Path) -> Self {
        Self { found: path.to_owned(), copy: None, is_temporary: false, is_made_up: false }
    }

    pub(super) fn made_up() -> Self {
        Self { is_made_up: true, ..Self::at(Path::new(MADE_UP)) }
    }

    /// What goes in the hook.
    pub(super) fn path(&self) -> &Path {
        self.copy.as_deref().filter(|_| self.is_temporary).unwrap_or(&self.found)
    }

    /// Makes the copy, if one is needed.
    pub(super) fn put_in_place(&self) -> Result<()> {
        if self.path() == self.found {
            return Ok(());
        }
        remit_store::copy_executable(&self.found, self.path())
    }

    /// Keeps a copy that earlier hooks name at this version of Remit. It never makes one.
    pub fn update_copy(&self) -> Result<()> {
        match self.copy.as_deref().filter(|copy| copy.is_file()) {
            Some(copy) => remit_store::copy_executable(&self.found, copy),
            None => Ok(()),
        }
    }

    /// Whether a hook that names `path` runs this program, or its copy. A link that the project
    /// holds does not count, since the agent could point it elsewhere.
    pub(super) fn is_at(&self, path: &Path, project: &Path) -> bool {
        if self.is_made_up {
            return path == self.found;
        }
        if !path.is_absolute() || which::which(path).is_err() {
            return false;
        }
        if Some(path) == self.copy.as_deref() {
            return fs::read(path)
                .is_ok_and(|copy| fs::read(&self.found).is_ok_and(|it| it == copy));
        }
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let is_in_project =
            path.ancestors().skip(1).filter_map(real).any(|it| it.starts_with(project));
        path == self.found || (!is_in_project && real(path) == real(&self.found))
    }
}

/// In an AppImage's mount, on a disk image, or where macOS runs an app that was not moved to
/// Applications.
fn is_temporary(program: &Path, app_image: Option<&Path>) -> bool {
    app_image.is_some_and(|mount| program.starts_with(mount))
        || program.starts_with("/Volumes")
        || program.iter().any(|part| part == "AppTranslocation")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mounted_or_translocated_program_is_temporary() {
        let mount = Some(Path::new("/tmp/.mount_Remit1"));
        for (program, app_image, expected) in [
            ("/usr/bin/remit", None, false),
            ("/usr/bin/remit", mount, false),
            ("/Applications/Remit.app/Contents/MacOS/remit", None, false),
            ("/tmp/.mount_Remit1/usr/bin/remit", mount, true),
            ("/Volumes/Remit/Remit.app/Contents/MacOS/remit", None, true),
            ("/private/var/folders/x/T/AppTranslocation/1/d/Remit.app/remit", None, true),
        ] {
            assert_eq!(is_temporary(Path::new(program), app_image), expected, "{program}");
        }
    }
}
