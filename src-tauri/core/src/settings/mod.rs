//! What Remit remembers between runs. It is private, so it lives outside every project.

mod app;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use app::{AppSettings, RecentFolder, WindowSize};

use crate::capabilities::OwnCommand;
use crate::clients::Client;
use crate::scrub::{self, ClientName, Scrubber};
use crate::store::{self, Project};
use crate::{Error, ErrorKind, Result};

pub(crate) const APP_FOLDER: &str = "app.remit.desktop";
const FORMAT: u64 = 1;
const LARGEST_FILE: usize = 1024 * 1024;

/// The folder that holds the settings. The default has none, and remembers nothing.
#[derive(Debug, Clone, Default)]
pub struct Settings(Option<PathBuf>);

/// What is remembered about one project.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FolderSettings {
    pub clients: Vec<Client>,
    /// Fingerprints of random-looking runs, never the runs themselves.
    pub not_secret: BTreeSet<String>,
    pub declined: BTreeSet<String>,
    /// Entered on the Capabilities screen.
    pub commands: Vec<OwnCommand>,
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

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    settings: T,
}

impl Settings {
    pub fn of_user() -> Self {
        Self(dirs::config_dir().map(|folder| folder.join(APP_FOLDER)))
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(Some(folder.to_owned()))
    }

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

    fn read<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let Some(file) = self.0.as_ref().map(|folder| folder.join(name)) else {
            return Ok(T::default());
        };
        let Some(bytes) = store::read_bytes(&file, LARGEST_FILE)? else { return Ok(T::default()) };
        let json: Option<Value> =
            store::decode(&bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        if json.as_ref().and_then(|json| json["format"].as_u64()) > Some(FORMAT) {
            let message = format!("A newer version of Remit wrote {}.", file.display());
            return Err(Error::new(ErrorKind::ReadOnly, message).hint("Update Remit."));
        }
        let versioned = json.and_then(|json| serde_json::from_value::<Versioned<T>>(json).ok());
        versioned
            .map(|it| it.settings)
            .ok_or_else(|| Error::bad_input(format!("{} is damaged.", file.display())))
    }

    fn change<T: Serialize + DeserializeOwned + Default>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<T> {
        let file = self.0.as_ref().map(|folder| folder.join(name));
        let mut settings: T = match (self.read(name), &file) {
            (Err(error), Some(file))
                if matches!(error.kind, ErrorKind::BadInput | ErrorKind::TooLarge) =>
            {
                // Set aside rather than lost: a person may still make sense of it.
                fs::rename(file, file.with_extension("damaged"))
                    .map_err(|error| store::io_error("move", file, &error))?;
                T::default()
            }
            (read, _) => read?,
        };
        change(&mut settings);
        if let Some(file) = file {
            let json = serde_json::json!(Versioned { format: FORMAT, settings: &settings });
            store::write_private(&file, format!("{json:#}\n").as_bytes())?;
        }
        Ok(settings)
    }

    pub(crate) fn remembers(&self) -> bool {
        self.0.is_some()
    }
}

fn file_of(project: &Project) -> String {
    format!("folders/{}.json", scrub::fingerprint(&project.folder().to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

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
