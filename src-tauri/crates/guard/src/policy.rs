//! What holds in one project: its context file, narrowed by the copy that the user accepted, and
//! their timed exceptions.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use remit_activity::{Activity, Exception};
use remit_model::{ActionId, Engagement, Entry, Error, Result};
use remit_scrub::fingerprint;
use remit_store::{FILE, FOLDER, Project, Settings, owner};

use crate::accepted::{self, AcceptedCopy};
use crate::surroundings::Surroundings;

pub(crate) struct Policy {
    pub folder: PathBuf,
    /// An error if it is missing or cannot be used, or if the accepted copy cannot.
    pub file: Result<Engagement>,
    /// `None` if there is none, or it is the same as the file.
    pub accepted: Option<Engagement>,
    /// There is an accepted copy, and the user has not switched Go ahead off.
    pub lets_go_ahead: bool,
    settings: Settings,
    /// Read only once a step would ask.
    exceptions: OnceCell<Vec<Exception>>,
}

impl Policy {
    /// The folders whose policies have a say, and at least one. An accepted copy has its say even if
    /// its file is gone, or a subfolder has a file of its own: a `git pull` can bring either about.
    pub(crate) fn projects(
        surroundings: &Surroundings,
        call_folder: Option<&Path>,
    ) -> Vec<PathBuf> {
        let has_copy = |folder: &Path| accepted::exists(&surroundings.settings, folder);
        Self::projects_by(surroundings, call_folder, has_copy)
    }

    /// The same, for a caller that remembers which folders have an accepted copy.
    pub(crate) fn projects_by(
        surroundings: &Surroundings,
        call_folder: Option<&Path>,
        has_copy: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let mut projects = surroundings.projects(call_folder);
        let has_own = |folder: &PathBuf| owner::has_own_copy(&surroundings.settings, folder);
        let is_settled = !projects.is_empty() && projects.iter().all(has_own);
        if surroundings.follows_accepted_copy && !is_settled {
            let mut accepted = surroundings.nearest_folders(call_folder, has_copy);
            accepted.retain(|folder| !projects.contains(folder));
            projects.extend(accepted);
        }
        if projects.is_empty() { vec![surroundings.folder.clone()] } else { projects }
    }

    pub(crate) fn read(surroundings: &Surroundings, folder: &Path) -> Self {
        let copy = if surroundings.follows_accepted_copy {
            AcceptedCopy::read(&surroundings.settings, folder)
        } else {
            Ok(None)
        };
        let text = read_text(folder);
        let file = text.clone().and_then(|text| accepted::parse(&text));
        let is_same = |copy: &AcceptedCopy| {
            text.as_ref().is_ok_and(|text| fingerprint(text) == copy.fingerprint)
        };
        let lets_go_ahead = matches!(&copy, Ok(Some(copy)) if copy.go_ahead);
        let differing = copy.map(|copy| copy.filter(|it| !is_same(it)));
        let parsed =
            differing.and_then(|copy| copy.map(|it| accepted::parse(&it.text)).transpose());
        let (file, accepted, lets_go_ahead) = match parsed {
            Ok(accepted) => (file, accepted, lets_go_ahead),
            // Nobody can tell whether the file has widened, so everything asks. Its Never still holds.
            Err(cause) => (Err(unreadable_copy(&cause)), file.ok(), false),
        };
        let (folder, settings) = (folder.to_owned(), surroundings.settings.clone());
        Self { folder, file, accepted, lets_go_ahead, settings, exceptions: OnceCell::new() }
    }

    pub(crate) fn is_excepted(&self, entry: &Entry, action: ActionId) -> bool {
        let read = || Activity::of(&self.settings, &self.folder).exceptions();
        self.exceptions.get_or_init(read).iter().any(|exception| exception.covers(entry, action))
    }
}

fn unreadable_copy(cause: &Error) -> Error {
    Error::bad_input(format!(
        "The rules that you accepted cannot be read, so accept them again in Remit: {cause}"
    ))
}

fn read_text(folder: &Path) -> Result<String> {
    let missing = || Error::bad_input(format!("This project has no {FOLDER}/{FILE}."));
    let project = Project::open(folder).map_err(|_| missing())?;
    project
        .read()
        .map_err(accepted::unreadable)?
        .ok_or_else(missing)?
        .text()
        .map_err(accepted::unreadable)
}
