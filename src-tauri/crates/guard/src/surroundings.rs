use std::path::{Path, PathBuf};

use remit_shell::Call;
use remit_store::{Settings, Variables};

type Lookup = dyn Fn(&str) -> Option<String> + Sync;

/// Where a command starts.
pub(super) struct Surroundings {
    pub folder: PathBuf,
    pub variables: Box<Lookup>,
    /// Remit's own, which remember where logins lead.
    pub settings: Settings,
}

impl Surroundings {
    pub(crate) fn inherited(folder: PathBuf) -> Self {
        let lookup =
            |name: &str| std::env::var_os(name).map(|it| it.to_string_lossy().into_owned());
        Self { folder, variables: Box::new(lookup), settings: Settings::of_user() }
    }

    /// Those of a session that is started in this folder.
    pub(crate) fn on(variables: &Variables, folder: &Path, settings: &Settings) -> Self {
        let (variables, session) = (variables.clone(), folder.display().to_string());
        let lookup = move |name: &str| match name {
            "CLAUDE_PROJECT_DIR" => Some(session.clone()),
            _ => variables.get(name).map(|it| it.to_string_lossy().into_owned()),
        };
        Self { folder: folder.to_owned(), variables: Box::new(lookup), settings: settings.clone() }
    }

    pub(crate) fn path(&self, variable: &str) -> Option<PathBuf> {
        (self.variables)(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    /// `None` if only running the command would tell.
    pub(crate) fn folder_of(&self, call: &Call) -> Option<PathBuf> {
        match call.directory() {
            Some(to) => Some(self.folder.join(native(to.known()?))),
            None => Some(self.folder.clone()),
        }
    }

    /// The nearest folder with a `.ravenclaude` file at or above each place where a command stands.
    pub(crate) fn projects(&self, folder: Option<&Path>) -> Vec<PathBuf> {
        let session = self.path("CLAUDE_PROJECT_DIR");
        let mut found = Vec::new();
        for start in [session.as_deref(), Some(&self.folder), folder].into_iter().flatten() {
            let start = dunce::canonicalize(start).unwrap_or_else(|_| start.to_owned());
            let has_file = |folder: &&Path| {
                let file =
                    folder.join(remit_store::FOLDER).join(remit_store::FILE).symlink_metadata();
                file.map_or_else(
                    |error| error.kind() == std::io::ErrorKind::PermissionDenied,
                    |_| true,
                )
            };
            let nearest = start.ancestors().find(has_file).map(Path::to_owned);
            found.extend(nearest.filter(|project| !found.contains(project)));
        }
        found
    }
}

/// Git Bash writes `C:\x` as `/c/x`.
pub(super) fn native(path: &str) -> PathBuf {
    match path.as_bytes() {
        [b'/', drive, b'/', ..] if cfg!(windows) && drive.is_ascii_alphabetic() => {
            format!("{}:{}", *drive as char, &path[2..]).into()
        }
        _ => path.into(),
    }
}
