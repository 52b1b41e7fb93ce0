//! One of an agent's settings files, with the handlers of Remit's that it holds.

use std::fs;
use std::path::{Path, PathBuf};

use remit_model::Result;
use remit_store::whereabouts::is_gone;
use serde_json::Value;

use super::command::{GuardCall, Keep};
use super::edit::{Edit, unusable};
use super::handler::{self, Handler};
use super::splice;
use crate::agents::Agent;
use crate::agents::setup::System;

/// Each removal reads the file again. The user's own file has a few for each project.
const MOST_HANDLERS: usize = 300;

#[derive(Clone)]
pub(super) struct HookFile {
    pub edit: Edit,
    /// As the agent would name it, with no link followed.
    pub named: PathBuf,
    /// The project, if this is the user's own file.
    pub only: Option<String>,
    pub settings: Value,
    agent: &'static Agent,
    /// Every project's.
    handlers: Vec<Handler>,
    /// The file's folder, and the one above if it is the agent's too. They may have to be made.
    folders: Vec<PathBuf>,
}

impl HookFile {
    /// `depth` counts the folders that are the agent's own.
    pub(super) fn new(
        agent: &'static Agent,
        edit: Edit,
        named: PathBuf,
        depth: usize,
        only: Option<String>,
    ) -> Result<Self> {
        let folders = named.ancestors().skip(1).take(depth).map(Path::to_owned).collect();
        let (settings, handlers) = Default::default();
        let mut file = Self { edit, named, only, settings, agent, handlers, folders };
        file.parse()?;
        if file.handlers.len() > MOST_HANDLERS {
            return Err(file.unusable(format!("runs Remit more than {MOST_HANDLERS} times")));
        }
        Ok(file)
    }

    /// This project's handlers.
    pub(super) fn own_handlers(&self) -> Vec<&Handler> {
        self.handlers.iter().filter(|handler| self.is_own(handler)).collect()
    }

    fn is_own(&self, handler: &Handler) -> bool {
        self.only.is_none() || handler.call.only == self.only
    }

    pub(super) fn is_as_written(&self, system: System) -> bool {
        let handlers = self.own_handlers();
        handlers.iter().all(|handler| handler.call.only == self.only)
            && handler::are_as_written(self.agent, &handlers, &self.settings, system)
    }

    /// Removes those of this project's handlers that are `wanted`.
    pub(super) fn remove_hook(&mut self, wanted: impl Fn(&GuardCall) -> bool) -> Result<()> {
        let is_wanted = |it: &&Handler| wanted(&it.call);
        while let Some(handler) = self.own_handlers().into_iter().rfind(is_wanted).cloned() {
            self.remove(&handler)?;
        }
        Ok(())
    }

    /// Those that the handlers of a user's own file are for.
    pub(super) fn projects(&self) -> impl Iterator<Item = &str> {
        self.handlers.iter().filter_map(|handler| handler.call.only.as_deref())
    }

    /// A folder that is gone cannot be opened, so nothing else could disconnect it.
    pub(super) fn remove_hooks_of_gone_projects(&mut self) -> Result<()> {
        let is_left_over = |handler: &&Handler| {
            let project = handler.call.only.as_deref().map(Path::new);
            project.is_some_and(|it| it.is_absolute() && is_gone(it))
        };
        while let Some(handler) = self.handlers.iter().rfind(is_left_over).cloned() {
            self.remove(&handler)?;
        }
        Ok(())
    }

    fn remove(&mut self, handler: &Handler) -> Result<()> {
        let splice = splice::remove(self.agent.setup, self.edit.text(), handler);
        match splice.map_err(|problem| self.unusable(problem))? {
            Some(splice) => self.edit.splice(splice),
            None => {
                self.edit.delete();
                self.edit.made_folders = self.folders_made_with(handler.call.keep);
            }
        }
        self.parse()
    }

    /// Replaces this project's handlers, unless they are right already. Writing them again could
    /// move them in their list, and Codex would then ask to trust them again.
    pub(super) fn add_hook(&mut self, program: &str, system: System) -> Result<()> {
        let names_program = self.own_handlers().iter().all(|it| it.call.program == program);
        if names_program && self.is_as_written(system) {
            return Ok(());
        }
        let (agent, setup) = (self.agent, self.agent.setup);
        // What must stay is judged without any project's handlers, which may go in any order.
        let mut bare = Self { only: None, ..self.clone() };
        bare.remove_hook(|_| true)?;
        let kept_folder = self.kept_folder();
        self.remove_hook(|_| true)?;
        for event in setup.events {
            let keep = match &bare.edit.text {
                Some(text) => splice::empty_container(setup, text, event.name),
                None => Ok(kept_folder),
            };
            let keep = keep.map_err(|problem| self.unusable(problem))?;
            let (program, only) = (program.to_owned(), self.only.clone());
            let call = GuardCall { program, agent: Some(agent.name.to_owned()), only, keep };
            let entry = handler::new_entry(agent, event, &call, system);
            let splice = splice::add(setup, self.edit.text(), event.name, entry);
            self.edit.splice(splice.map_err(|problem| self.unusable(problem))?);
        }
        self.edit.made_folders = self.folders_made_with(kept_folder);
        self.parse()
    }

    /// Which folder was there, empty, before the file.
    fn kept_folder(&self) -> Option<Keep> {
        if let Some(handler) = self.handlers.first() {
            return handler.call.keep.filter(|keep| matches!(keep, Keep::Folder | Keep::Parent));
        }
        let is_empty = |folder: &Path| fs::read_dir(folder).is_ok_and(|mut it| it.next().is_none());
        let mut folders = self.folders.iter().zip([Keep::Folder, Keep::Parent]);
        folders.find(|(folder, _)| is_empty(folder)).map(|(_, keep)| keep)
    }

    fn folders_made_with(&self, keep: Option<Keep>) -> Vec<PathBuf> {
        let count = match keep {
            None => self.folders.len(),
            Some(Keep::Parent) => 1,
            Some(_) => 0,
        };
        self.folders.iter().take(count).cloned().collect()
    }

    fn parse(&mut self) -> Result<()> {
        let settings = splice::parse(self.agent.setup, self.edit.text());
        self.settings = settings.map_err(|problem| self.unusable(problem))?;
        self.handlers = handler::find_all(self.agent.setup, &self.settings);
        Ok(())
    }

    fn unusable(&self, problem: String) -> remit_model::Error {
        unusable(&self.edit.shown, &problem)
    }
}
