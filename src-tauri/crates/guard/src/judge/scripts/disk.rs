//! The files that a command's scripts are in, as the command will find them.

use std::collections::HashMap;
use std::path::PathBuf;

use remit_model::is_one_of;
use remit_shell::{Call, UNKNOWN};

use crate::surroundings::{Surroundings, native_path};
use crate::tools::dotenv;

/// Files of variables that are meant for credentials.
const CREDENTIALS: &str = "*secret*|*credential*|*token*|*.keys|*.vault";

pub(super) struct Disk<'a> {
    pub surroundings: &'a Surroundings,
}

impl Disk<'_> {
    /// `None` if only running would tell, or if it is on a share: a look would open a connection.
    pub(super) fn path(&self, call: &Call, text: &str) -> Option<PathBuf> {
        let text = native_path(&text.replace('\\', "/"));
        let path =
            if text.is_absolute() { text } else { self.surroundings.folder_of(call)?.join(text) };
        let shown = path.to_string_lossy();
        (!shown.contains(UNKNOWN) && !is_one_of("//*|\\\\*", &shown)).then_some(path)
    }

    pub(super) fn has(&self, call: &Call, file: &str) -> bool {
        self.path(call, file).is_some_and(|path| path.is_file())
    }

    /// `None` if the file is missing, or cannot or may not be read.
    pub(super) fn variables_in(&self, call: &Call, file: &str) -> Option<HashMap<String, String>> {
        let path = self.path(call, file).filter(|path| path.is_file())?;
        if is_one_of(CREDENTIALS, &path.file_name()?.to_string_lossy().to_lowercase()) {
            return None;
        }
        let mut variables = dotenv::read(&path).ok()?;
        let encrypted = variables.values_mut().filter(|value| value.starts_with("encrypted:"));
        encrypted.for_each(|value| *value = UNKNOWN.to_string());
        Some(variables)
    }
}
