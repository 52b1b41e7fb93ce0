//! What is remembered about one project.

use std::collections::BTreeSet;
use std::fs;

use remit_model::Result;
use remit_scan::OwnCommand;
use remit_scrub::{ClientName, Scrubber};
use remit_store::whereabouts::{Likeness, Whereabouts};
use remit_store::{Project, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::anonymizing::Client;

const FOLDERS: &str = "folders";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FolderSettings {
    pub clients: Vec<Client>,
    /// The stand-ins in the file for which the user chose to give no name.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) unnamed_stand_ins: BTreeSet<String>,
    /// Fingerprints of random-looking runs, never the runs themselves.
    pub not_secret: BTreeSet<String>,
    pub declined: BTreeSet<String>,
    /// Fingerprints of the suggestions that got "Not this one".
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) dismissed: BTreeSet<String>,
    /// Entered on the Capabilities screen.
    pub commands: Vec<OwnCommand>,
    /// Fingerprints of the roles and access that platforms had reported at the last save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reported: Option<BTreeSet<u64>>,
    /// `None` in format 1 as it was first released. Such settings belong to their path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) whereabouts: Option<Whereabouts>,
    /// Written by a later Remit, and kept for it.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl FolderSettings {
    /// Gives a scrubber the marks, and the client names that are still undecided.
    pub fn configure(&self, scrubber: &mut Scrubber) {
        let undecided = self.clients.iter().filter(|client| client.choice.is_none());
        scrubber.ask_about(undecided.filter_map(|client| ClientName::new(&client.name)).collect());
        scrubber.set_marks(self.not_secret.iter().cloned());
    }

    /// They follow a folder that was renamed or moved.
    pub fn read(settings: &Settings, project: &Project) -> Result<Self> {
        settings.read(&file_of(settings, project))
    }

    /// Reads them afresh, since another window may have changed them. Returns what was written.
    pub fn change(
        settings: &Settings,
        project: &Project,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self> {
        settings.change(&file_of(settings, project), |stored: &mut Self| {
            change(stored);
            stored.whereabouts = Some(whereabouts_of(project));
        })
    }

    /// As [`read`](Self::read). If there are any, it also notes where the folder is
    /// now, so that they are found after the next move.
    pub(crate) fn read_for_open_project(
        settings: &Settings,
        project: &Project,
    ) -> Result<Option<Self>> {
        let file = file_of(settings, project);
        let stored: Self = settings.read(&file)?;
        if !has_file(settings, &file) {
            return Ok(None);
        }
        if stored.whereabouts != Some(whereabouts_of(project)) {
            // They can be used even where they cannot be written.
            return Ok(Some(Self::change(settings, project, |_| {}).unwrap_or(stored)));
        }
        Ok(Some(stored))
    }
}

/// The file that holds this project's settings, or is to hold them. A file is named after the
/// path that its folder first had, and is never renamed.
fn file_of(settings: &Settings, project: &Project) -> String {
    let by_path = file_for(project);
    let Some(folder) = settings.folder() else { return by_path };
    let here = whereabouts_of(project);
    let recorded = |file: &str| settings.read::<FolderSettings>(file).ok()?.whereabouts;
    let at_path = recorded(&by_path);
    if at_path.as_ref().and_then(|it| it.likeness(&here)) == Some(Likeness::Folder) {
        return by_path;
    }

    let mut candidates = Vec::new();
    for entry in fs::read_dir(folder.join(FOLDERS)).into_iter().flatten().flatten() {
        let file = format!("{FOLDERS}/{}", entry.file_name().to_string_lossy());
        if file.ends_with(".json")
            && let Some(likeness) = recorded(&file).and_then(|it| it.likeness(&here))
        {
            candidates.push((likeness, file));
        }
    }
    // Settings that are damaged, or say nothing of their folder, belong to their path.
    if at_path.is_none() && has_file(settings, &by_path) {
        candidates.push((Likeness::Path, by_path.clone()));
    }
    if let Some((_, file)) = candidates.into_iter().max() {
        return file;
    }
    // Another folder may have had this path before, and its settings stay its own. One that
    // cannot be read may be this folder's, so it is the one to report.
    let (mut file, mut number) = (by_path.clone(), 1);
    while recorded(&file).is_some() {
        number += 1;
        file = by_path.replace(".json", &format!("-{number}.json"));
    }
    file
}

fn whereabouts_of(project: &Project) -> Whereabouts {
    let text = project.read().ok().flatten().and_then(|stored| stored.text().ok());
    let parsed = text.and_then(|text| remit_context_file::parse(&text).ok());
    Whereabouts::of(project.folder(), &parsed.map(|parsed| parsed.engagement).unwrap_or_default())
}

fn has_file(settings: &Settings, file: &str) -> bool {
    settings.folder().is_some_and(|folder| folder.join(file).exists())
}

fn file_for(project: &Project) -> String {
    format!("{FOLDERS}/{}.json", remit_scrub::fingerprint(&project.folder().to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use remit_model::ErrorKind;

    use super::*;

    /// As format 1 was released. It must open whole for good.
    const FORMAT_1: &str = include_str!("../../fixtures/folder-settings-1.json");

    fn with_file(text: &str) -> (tempfile::TempDir, Settings, Project, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::open(folder.path()).unwrap();
        let file = folder.path().join(file_for(&project));
        remit_store::write_private(&file, text.as_bytes()).unwrap();
        let settings = Settings::in_folder(folder.path());
        (folder, settings, project, file)
    }

    #[test]
    fn format_1_opens_whole_and_unknown_fields_stay() {
        let (_folder, settings, project, file) =
            with_file(&FORMAT_1.replacen('{', r#"{"later": [1],"#, 1));
        let read = FolderSettings::change(&settings, &project, |_| {}).unwrap();
        assert_eq!((read.clients.len(), read.not_secret.len(), read.declined.len()), (2, 1, 1));

        let written: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let released: Map<String, Value> = serde_json::from_str(FORMAT_1).unwrap();
        assert!(released.iter().all(|(name, value)| written[name] == *value));
        assert_eq!(written["later"][0], 1);
    }

    #[test]
    fn a_damaged_file_is_said_and_set_aside() {
        for text in ["", "{\"format\": 1, \"clients\": 7}", "\0", "[]"] {
            let (_folder, settings, project, file) = with_file(text);
            assert!(
                FolderSettings::read(&settings, &project)
                    .err()
                    .unwrap()
                    .message
                    .ends_with("is damaged.")
            );
            FolderSettings::change(&settings, &project, |it| it.declined.extend(["x".into()]))
                .unwrap();
            assert_eq!(FolderSettings::read(&settings, &project).unwrap().declined.len(), 1);
            assert_eq!(fs::read_to_string(file.with_extension("damaged")).unwrap(), text);
        }
    }

    #[test]
    fn a_newer_format_is_left_alone() {
        let (_folder, settings, project, file) = with_file(r#"{"format": 2}"#);
        assert_eq!(
            FolderSettings::change(&settings, &project, |_| {}).err().unwrap().kind,
            ErrorKind::ReadOnly
        );
        assert_eq!(fs::read_to_string(file).unwrap(), r#"{"format": 2}"#);
    }
}
