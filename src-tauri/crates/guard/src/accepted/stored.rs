//! Which stored copy is a folder's. Its file is named after the folder's path, but a folder can be
//! renamed, and another client's project can take its place.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use remit_model::{Engagement, Result};
use remit_scrub::fingerprint;
use remit_store::git::Repository;
use remit_store::owner::{COPIES, copy_for, has_own_copy, in_main_checkout, owner};
use remit_store::whereabouts::{Likeness, Whereabouts};
use remit_store::{Project, Settings};
use serde::{Deserialize, Serialize};

use super::{AcceptedCopy, parse};

/// The folder in which a copy was accepted.
#[derive(Serialize, Deserialize)]
pub(super) struct Origin {
    whereabouts: Whereabouts,
    /// Fingerprints of its git remotes.
    remotes: BTreeSet<String>,
    #[serde(skip)]
    has_no_entries: bool,
}

struct Found {
    likeness: Likeness,
    file: String,
    copy: AcceptedCopy,
}

impl Origin {
    fn of(folder: &Path, file: &Engagement) -> Self {
        let remotes = Repository::around(folder).map(|it| it.remotes(None)).unwrap_or_default();
        let names = remotes.iter().map(|it| format!("{}/{}", it.host, it.path).to_lowercase());
        Self {
            whereabouts: Whereabouts::of(folder, file),
            remotes: names.map(|name| fingerprint(&name)).collect(),
            has_no_entries: file.entries.is_empty(),
        }
    }

    /// At the same path, a file that is gone or rewritten must not be enough to shed the copy.
    fn likeness(&self, here: &Self) -> Option<Likeness> {
        let (then, now) = (&self.whereabouts, &here.whereabouts);
        let is_same = !self.remotes.is_disjoint(&here.remotes)
            || (here.has_no_entries && then.key() == now.key());
        then.likeness(now).or((then.has_same_path(now) && is_same).then_some(Likeness::Path))
    }
}

/// The copy that counts in `folder`. Fails if the one at its path is damaged.
pub(super) fn read(settings: &Settings, folder: &Path) -> Result<Option<AcceptedCopy>> {
    let owner = owner(settings, folder);
    let mut found = find(settings, &owner)?;
    if found.is_none()
        && let Some(main) = in_main_checkout(folder)
    {
        found = find(settings, if owner == main { folder } else { &main })?;
    }
    Ok(found.map(|found| found.copy))
}

pub(crate) fn exists(settings: &Settings, folder: &Path) -> bool {
    !matches!(read(settings, folder), Ok(None))
}

/// Leaves the copy under the folder's present path.
pub(super) fn change(
    settings: &Settings,
    project: &Project,
    change: impl FnOnce(&mut AcceptedCopy),
) -> Result<()> {
    let (folder, by_path) = (project.folder(), copy_for(project.folder()));
    let mut copy = read(settings, folder).ok().flatten().unwrap_or_default();
    change(&mut copy);
    copy.origin = Some(Origin::of(folder, &parse(&copy.text).unwrap_or_default()));

    let own = find(settings, folder).ok().flatten().filter(|it| it.likeness == Likeness::Folder);
    let own = own.map(|found| found.file);
    // The folder that had this path before may live on under another.
    if own.as_ref() != Some(&by_path)
        && let Ok(earlier) = settings.read::<AcceptedCopy>(&by_path)
        && let Some(key) = earlier.origin.as_ref().map(|it| it.whereabouts.key())
    {
        settings.change(&format!("{COPIES}/{key}.json"), |aside| *aside = earlier)?;
    }
    settings.change(&by_path, |stored| *stored = copy)?;
    if let (Some(old), Some(folder)) = (own.filter(|file| *file != by_path), settings.folder()) {
        // If it stays, the one at the path still comes first.
        let _ = fs::remove_file(folder.join(old));
    }
    Ok(())
}

/// Only a folder that is not the one recorded at its path pays for a search.
fn find(settings: &Settings, folder: &Path) -> Result<Option<Found>> {
    let by_path = copy_for(folder);
    if has_own_copy(settings, folder) {
        let copy: AcceptedCopy = settings.read(&by_path)?;
        if copy.origin.as_ref().is_none_or(|origin| origin.whereabouts.is_at(folder)) {
            return Ok(Some(Found { likeness: Likeness::Folder, file: by_path, copy }));
        }
    }
    let here = LazyCell::new(|| Origin::of(folder, &context_file_in(folder).unwrap_or_default()));
    let candidates = all(settings).filter_map(|(file, copy)| {
        Some(Found { likeness: copy.origin.as_ref()?.likeness(&here)?, file, copy })
    });
    Ok(candidates.max_by_key(|it| (it.likeness, it.file == by_path, it.file.clone())))
}

/// Every project's copy that can be read, with its file.
pub(super) fn all(settings: &Settings) -> impl Iterator<Item = (String, AcceptedCopy)> {
    let listing = settings.folder().and_then(|it| fs::read_dir(it.join(COPIES)).ok());
    let entries = listing.into_iter().flatten().flatten();
    let files = entries.map(|it| format!("{COPIES}/{}", it.file_name().display()));
    files.filter(|file| file.ends_with(".json")).filter_map(|file| {
        let copy = settings.read(&file).ok()?;
        Some((file, copy))
    })
}

fn context_file_in(folder: &Path) -> Option<Engagement> {
    parse(&Project::open(folder).ok()?.read().ok()??.text().ok()?).ok()
}
