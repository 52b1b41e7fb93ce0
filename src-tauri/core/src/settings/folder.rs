//! What is remembered about one project.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Settings;
use crate::Result;
use crate::capabilities::OwnCommand;
use crate::clients::Client;
use crate::scrub::{self, ClientName, Scrubber};
use crate::store::Project;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FolderSettings {
    pub clients: Vec<Client>,
    /// Fingerprints of random-looking runs, never the runs themselves.
    pub not_secret: BTreeSet<String>,
    pub declined: BTreeSet<String>,
    /// Entered on the Capabilities screen.
    pub commands: Vec<OwnCommand>,
    /// Fingerprints of the roles and access that platforms had reported at the last save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reported: Option<BTreeSet<u64>>,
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
}

impl Settings {
    pub fn of_project(&self, project: &Project) -> Result<FolderSettings> {
        self.read(&file_of(project))
    }

    /// Reads them afresh, since another window may have changed them. Returns what was written.
    pub fn change_project(
        &self,
        project: &Project,
        change: impl FnOnce(&mut FolderSettings),
    ) -> Result<FolderSettings> {
        self.change(&file_of(project), change)
    }
}

fn file_of(project: &Project) -> String {
    format!("folders/{}.json", scrub::fingerprint(&project.folder().to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;
    use crate::{ErrorKind, store};

    /// As format 1 was released. It must open whole for good.
    const FORMAT_1: &str = include_str!("../../fixtures/folder-settings-1.json");

    fn with_file(text: &str) -> (tempfile::TempDir, Settings, Project, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::open(folder.path()).unwrap();
        let file = folder.path().join(file_of(&project));
        store::write_private(&file, text.as_bytes()).unwrap();
        let settings = Settings::in_folder(folder.path());
        (folder, settings, project, file)
    }

    #[test]
    fn format_1_opens_whole_and_unknown_fields_stay() {
        let (_folder, settings, project, file) =
            with_file(&FORMAT_1.replacen('{', r#"{"later": [1],"#, 1));
        let read = settings.change_project(&project, |_| {}).unwrap();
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
            assert!(settings.of_project(&project).err().unwrap().message.ends_with("is damaged."));
            settings.change_project(&project, |it| it.declined.extend(["x".into()])).unwrap();
            assert_eq!(settings.of_project(&project).unwrap().declined.len(), 1);
            assert_eq!(fs::read_to_string(file.with_extension("damaged")).unwrap(), text);
        }
    }

    #[test]
    fn a_newer_format_is_left_alone() {
        let (_folder, settings, project, file) = with_file(r#"{"format": 2}"#);
        assert_eq!(
            settings.change_project(&project, |_| {}).err().unwrap().kind,
            ErrorKind::ReadOnly
        );
        assert_eq!(fs::read_to_string(file).unwrap(), r#"{"format": 2}"#);
    }
}
