//! The context files that have a say in one request. Each is read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use remit_model::{Engagement, Error, Result};
use remit_store::{FILE, FOLDER, Project};

use crate::surroundings::Surroundings;

pub(super) struct ContextFiles<'a> {
    surroundings: &'a Surroundings,
    by_project: HashMap<PathBuf, Rc<Engagement>>,
}

impl<'a> ContextFiles<'a> {
    pub(super) fn new(surroundings: &'a Surroundings) -> Self {
        Self { surroundings, by_project: HashMap::new() }
    }

    /// For a call that runs in `call_folder`. Fails if there is none, or any cannot be used.
    pub(super) fn in_reach(&mut self, call_folder: Option<&Path>) -> Result<Vec<Rc<Engagement>>> {
        let mut engagements = Vec::new();
        for project in self.surroundings.projects(call_folder) {
            if !self.by_project.contains_key(&project) {
                self.by_project.insert(project.clone(), Rc::new(read(&project)?));
            }
            engagements.push(self.by_project[&project].clone());
        }
        if engagements.is_empty() { Err(missing()) } else { Ok(engagements) }
    }
}

fn missing() -> Error {
    Error::bad_input(format!("This project has no {FOLDER}/{FILE}."))
}

fn read(folder: &Path) -> Result<Engagement> {
    let unreadable = |error| Error::bad_input(format!("The context file is unreadable: {error}"));
    let stored = Project::open(folder).and_then(|project| project.read()).map_err(unreadable)?;
    let text = stored.ok_or_else(missing)?.text().map_err(unreadable)?;
    let parsed = remit_context_file::parse(&text).map_err(unreadable)?;
    if parsed.is_newer_format {
        return Err(Error::bad_input("A newer version of Remit wrote the context file."));
    }
    Ok(parsed.engagement)
}
