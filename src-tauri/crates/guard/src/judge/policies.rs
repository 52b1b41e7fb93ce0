//! The policies that have a say in one request. Each is read once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::accepted;
use crate::decision::{Decision, Reason};
use crate::policy::Policy;
use crate::surroundings::Surroundings;

/// What has been looked up on disk. Several requests with the same surroundings may share it.
#[derive(Default)]
pub(crate) struct PolicyCache {
    /// By a call's folder.
    projects: RefCell<BTreeMap<Option<PathBuf>, Vec<PathBuf>>>,
    /// Whether a folder has an accepted copy.
    has_copy: RefCell<BTreeMap<PathBuf, bool>>,
    /// By project.
    policies: RefCell<BTreeMap<PathBuf, Rc<Policy>>>,
}

impl PolicyCache {
    pub(crate) fn with(project: PathBuf, policy: Policy) -> Self {
        let policies = RefCell::new([(project, Rc::new(policy))].into());
        Self { policies, ..Self::default() }
    }
}

pub(super) struct Policies<'a> {
    surroundings: &'a Surroundings,
    cache: &'a PolicyCache,
    by_project: BTreeMap<PathBuf, Rc<Policy>>,
}

impl<'a> Policies<'a> {
    pub(super) fn new(surroundings: &'a Surroundings, cache: &'a PolicyCache) -> Self {
        Self { surroundings, cache, by_project: BTreeMap::new() }
    }

    /// For a call that runs in `call_folder`. There is at least one, though it may have no file.
    pub(super) fn in_reach(&mut self, call_folder: Option<&Path>) -> Vec<Rc<Policy>> {
        let mut policies = Vec::new();
        let has_copy = |folder: &Path| {
            let look = || accepted::exists(&self.surroundings.settings, folder);
            *self.cache.has_copy.borrow_mut().entry(folder.to_owned()).or_insert_with(look)
        };
        let find = || Policy::projects_by(self.surroundings, call_folder, has_copy);
        let key = call_folder.map(Path::to_owned);
        let projects = self.cache.projects.borrow_mut().entry(key).or_insert_with(find).clone();
        for project in projects {
            let read = |project: &PathBuf| Rc::new(Policy::read(self.surroundings, project));
            let mut cached = self.cache.policies.borrow_mut();
            let policy = cached.entry(project.clone()).or_insert_with_key(read).clone();
            self.by_project.insert(project, policy.clone());
            policies.push(policy);
        }
        policies
    }

    /// What is wrong with those that have been in reach. `tool` is one that needed them, if any did.
    pub(super) fn troubles(&self, tool: Option<&'static str>) -> impl Iterator<Item = Decision> {
        let errors = self.by_project.values().filter_map(|policy| policy.file.as_ref().err());
        errors.map(move |error| Decision { tool, ..Reason::NoPolicy(error.message.clone()).into() })
    }

    pub(super) fn let_go_ahead(&self) -> bool {
        self.by_project.values().all(|policy| policy.lets_go_ahead)
    }
}
