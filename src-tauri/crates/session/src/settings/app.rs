//! What is remembered about the app as a whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use remit_model::{Result, plain};
use remit_process::Located;
use remit_store::{Project, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

const FILE: &str = "app.json";
const MOST_RECENT_FOLDERS: usize = 8;
const TEXT_SIZES: (u32, u32) = (80, 200);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AppSettings {
    /// Newest first.
    recent_folders: Vec<String>,
    pub window: Option<WindowSize>,
    /// In percent.
    text_size: Option<u32>,
    /// The CLIs that the user pointed out, by name.
    pub programs: BTreeMap<String, Located>,
    /// Written by a later Remit, and kept for it.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// In the system's scaled pixels. The size is the one to return to from maximized.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    pub width: u32,
    pub height: u32,
    pub maximized: bool,
}

#[derive(Debug, Serialize, TS)]
#[ts(export)]
pub struct RecentFolder {
    /// What the window calls it by, so that it never hands over a path.
    pub id: String,
    pub name: String,
    /// The folder that holds it.
    pub place: String,
    #[serde(skip)]
    pub path: PathBuf,
}

impl AppSettings {
    pub fn read(settings: &Settings) -> Result<Self> {
        settings.read(FILE)
    }

    /// Reads them afresh, since another window may have changed them. Returns what was written.
    pub fn change(settings: &Settings, change: impl FnOnce(&mut Self)) -> Result<Self> {
        settings.change(FILE, change)
    }

    /// Does not look at the folders: one on a lost network drive could keep the caller waiting.
    pub fn recent_folders(&self) -> Vec<RecentFolder> {
        let paths = self.recent_folders.iter().filter(|path| Path::new(path).is_absolute());
        paths.take(MOST_RECENT_FOLDERS).map(|path| RecentFolder::at(path)).collect()
    }

    pub fn add_recent(&mut self, project: &Project) {
        // JSON cannot hold a name that is not Unicode.
        let Some(folder) = project.folder().to_str() else { return };
        self.recent_folders.retain(|other| other != folder);
        self.recent_folders.insert(0, folder.to_owned());
        self.recent_folders.truncate(MOST_RECENT_FOLDERS);
    }

    pub fn remove_recent(&mut self, id: &str) {
        self.recent_folders.retain(|path| RecentFolder::at(path).id != id);
    }

    pub fn clear_recent(&mut self) {
        self.recent_folders.clear();
    }

    pub fn text_size(&self) -> u32 {
        self.text_size.unwrap_or(100).clamp(TEXT_SIZES.0, TEXT_SIZES.1)
    }

    pub fn set_text_size(&mut self, percent: u32) {
        self.text_size = Some(percent);
    }
}

impl RecentFolder {
    fn at(text: &str) -> Self {
        let path = Path::new(text);
        let parent = path.parent().unwrap_or(path);
        let in_home = std::env::home_dir()
            .filter(|_| cfg!(unix))
            .and_then(|home| Some(Path::new("~").join(parent.strip_prefix(home).ok()?)));
        let place: PathBuf = in_home.as_deref().unwrap_or(parent).components().collect();
        Self {
            id: remit_scrub::fingerprint(text).chars().take(16).collect(),
            name: plain(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()),
            place: plain(&place.to_string_lossy()),
            path: path.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use remit_model::ErrorKind;

    use super::*;

    /// As format 1 was released. It must open whole for good.
    const FORMAT_1: &str = include_str!("../../fixtures/app-settings-1.json");

    fn with_file(text: &str) -> (tempfile::TempDir, Settings, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let (settings, file) = (Settings::in_folder(folder.path()), folder.path().join(FILE));
        fs::write(&file, text).unwrap();
        (folder, settings, file)
    }

    #[test]
    fn format_1_opens_whole_and_unknown_fields_stay() {
        let text = format!("\u{feff}{}", FORMAT_1.replacen('{', r#"{"later": [1],"#, 1));
        let (_folder, settings, file) = with_file(&text);
        let read = AppSettings::change(&settings, |_| {}).unwrap();
        assert_eq!(read.window, Some(WindowSize { width: 1300, height: 900, maximized: true }));
        assert_eq!((read.recent_folders.len(), read.text_size(), read.programs.len()), (2, 125, 2));

        let written: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let released: Map<String, Value> = serde_json::from_str(FORMAT_1).unwrap();
        assert!(released.iter().all(|(name, value)| written[name] == *value));
        assert_eq!(written["later"][0], 1);
    }

    #[test]
    fn damaged_settings_are_set_aside_and_newer_ones_left_alone() {
        let (_folder, settings, file) = with_file(r#"{"format": 1, "window": "big"}"#);
        assert_eq!(AppSettings::read(&settings).err().unwrap().kind, ErrorKind::BadInput);
        AppSettings::change(&settings, |app| app.set_text_size(150)).unwrap();
        assert_eq!(AppSettings::read(&settings).unwrap().text_size(), 150);
        assert!(file.with_extension("damaged").exists());

        let (_folder, settings, file) = with_file(r#"{"format": 2}"#);
        assert_eq!(AppSettings::change(&settings, |_| {}).err().unwrap().kind, ErrorKind::ReadOnly);
        assert_eq!(fs::read_to_string(file).unwrap(), r#"{"format": 2}"#);
    }

    #[test]
    fn text_stays_readable_whatever_the_file_says() {
        for (stored, used) in [("0", 80), ("null", 100), ("110", 110), ("9000", 200)] {
            let (_folder, settings, _) =
                with_file(&format!(r#"{{"format": 1, "text_size": {stored}}}"#));
            assert_eq!(AppSettings::read(&settings).unwrap().text_size(), used);
        }
    }

    #[test]
    fn recent_folders_are_newest_first_without_repeats_and_few() {
        let root = tempfile::tempdir().unwrap();
        let mut app = AppSettings::default();
        for name in "abcdefghijd".chars() {
            let folder = root.path().join(name.to_string());
            fs::create_dir_all(&folder).unwrap();
            app.add_recent(&Project::open(&folder).unwrap());
        }
        let names = |app: &AppSettings| -> String {
            app.recent_folders().into_iter().map(|recent| recent.name).collect()
        };
        assert_eq!(names(&app), "djihgfec");
        app.remove_recent(&app.recent_folders()[1].id);
        assert_eq!(names(&app), "dihgfec");
    }
}
