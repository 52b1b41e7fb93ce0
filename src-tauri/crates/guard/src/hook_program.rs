//! Which `remit` the hook runs. An agent goes ahead when a hook cannot start, so the path must
//! still be there after Remit has quit.

use std::env;
use std::path::{Path, PathBuf};

use remit_model::{Error, ErrorKind, Result};
use remit_store::APP_FOLDER;

/// The `remit` beside the running program, or else the one on PATH.
fn find_remit() -> Result<PathBuf> {
    let name = format!("remit{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().ok().map(|own| own.with_file_name(name));
    let on_path = || which::which_all_global("remit").ok()?.find(|path| path.is_absolute());
    beside.filter(|path| path.is_file()).or_else(on_path).ok_or_else(|| {
        Error::new(ErrorKind::Io, "The “remit” program was not found beside this app or on PATH.")
            .hint("Put it in the same folder as this app, then try again.")
    })
}

/// The `remit` that was found or, if that one is temporary, a copy in the user's data folder.
#[derive(Debug)]
pub struct HookProgram {
    found: PathBuf,
    copy: Option<PathBuf>,
    is_temporary: bool,
}

impl HookProgram {
    pub fn find() -> Result<Self> {
        let found = find_remit()?;
        let app_image = env::var_os("APPDIR").and_then(|folder| dunce::canonicalize(folder).ok());
        let is_temporary = is_temporary(&found, app_image.as_deref());
        let copy = dirs::data_local_dir().map(|data| data.join(APP_FOLDER).join("bin/remit"));
        Ok(Self { found, copy, is_temporary })
    }

    /// What goes in the hook.
    pub fn path(&self) -> &Path {
        self.copy.as_deref().filter(|_| self.is_temporary).unwrap_or(&self.found)
    }

    /// [`Self::path`], with the copy made if one is needed.
    pub fn put_in_place(&self) -> Result<&Path> {
        if self.path() != self.found {
            remit_store::copy_executable(&self.found, self.path())?;
        }
        Ok(self.path())
    }

    /// Keeps a copy that earlier hooks name at this version of Remit. It never makes one.
    pub fn update_copy(&self) -> Result<()> {
        match self.copy.as_deref().filter(|copy| copy.is_file()) {
            Some(copy) => remit_store::copy_executable(&self.found, copy),
            None => Ok(()),
        }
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
