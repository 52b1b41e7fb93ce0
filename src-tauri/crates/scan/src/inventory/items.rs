//! Finds the agents, skills and commands in a folder, and names them as Claude Code does.

use std::collections::HashSet;
use std::path::PathBuf;

use remit_store::files::TOO_DEEP;

use super::frontmatter::{self, Fault, Head};
use super::model::clipped;
use super::node::{DEEPEST, Node};
use super::{Item, Origin, State};

const SKILL_FILE: &str = "SKILL.md";

/// Whose items these are, and how they stand unless a file has a fault of its own.
pub(super) struct Owner {
    pub origin: Origin,
    pub plugin: Option<String>,
    pub state: State,
    pub note: Option<String>,
}

impl Owner {
    pub(super) fn scope(origin: Origin) -> Self {
        Self { origin, plugin: None, state: State::Available, note: None }
    }

    pub(super) fn source(&self) -> String {
        let plugin = self.plugin.as_deref().unwrap_or_default();
        match self.origin {
            Origin::Project => "project".into(),
            Origin::User => "user".into(),
            Origin::Managed => "managed".into(),
            Origin::InstalledPlugin => format!("plugin {plugin}"),
            Origin::ShippedPlugin => format!("shipped plugin {plugin}"),
        }
    }
}

/// Gathers one kind of item for one owner. A file or folder that is reached twice counts once.
pub(super) struct Finder<'a> {
    owner: &'a Owner,
    seen: HashSet<PathBuf>,
    pub items: Vec<Item>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(owner: &'a Owner) -> Self {
        Self { owner, seen: HashSet::new(), items: Vec::new() }
    }

    /// `place` is a folder or one file.
    pub(super) fn agents(&mut self, place: &Node) {
        self.walk(place, &mut Vec::new(), false, &Self::agent);
    }

    pub(super) fn commands(&mut self, place: &Node) {
        self.walk(place, &mut Vec::new(), true, &|finder, file, folders| {
            let own = (file.name() != SKILL_FILE || folders.is_empty()).then(|| stem(file));
            let parts: Vec<String> = folders.iter().cloned().chain(own).collect();
            finder.command(file, &parts.join(":"));
        });
    }

    pub(super) fn command(&mut self, file: &Node, name: &str) -> Option<&mut Item> {
        let (file, head) = self.read(file)?;
        let note = ignored_frontmatter(&head);
        Some(self.add(&file, name, head, Ok(note)))
    }

    /// A command that a manifest holds in full.
    pub(super) fn inline_command(&mut self, manifest: &Node, name: &str, text: &str) -> &mut Item {
        let head = Head { description_line: None, ..frontmatter::read(text) };
        self.add(manifest, name, head, Ok(None))
    }

    pub(super) fn skills(&mut self, folder: &Node) {
        if self.owner.plugin.is_some() && self.skill(folder, &folder.name()) {
            return;
        }
        for entry in folder.entries() {
            if is_markdown(&entry) {
                warn_if_loose(&entry);
            } else if let Some(skill) = entry.as_folder() {
                let name = skill.name();
                let is_reserved =
                    self.owner.plugin.is_none() && name.eq_ignore_ascii_case("synced");
                if is_reserved && let Some(file) = skill.get(SKILL_FILE) {
                    file.warn("It will not load: Claude Code reserves the folder name “synced”.");
                } else if !is_reserved && !self.skill(&skill, &name) {
                    warn_of_misplaced(&skill);
                }
            }
        }
    }

    /// Whether the folder holds a skill.
    pub(super) fn skill(&mut self, folder: &Node, folder_name: &str) -> bool {
        let Some(file) = folder.get(SKILL_FILE) else { return false };
        if let Some((file, head)) = self.read(&file) {
            let declared = head.name.as_deref().filter(|name| {
                self.owner.plugin.is_some() && head.fault.is_none() && !name.contains(' ')
            });
            let prefix = format!("{}:", self.owner.plugin.as_deref().unwrap_or_default());
            let name = declared.map(|name| name.strip_prefix(&prefix).unwrap_or(name));
            let (name, note) = (name.unwrap_or(folder_name).to_owned(), ignored_frontmatter(&head));
            self.add(&file, &name, head, Ok(note));
        }
        true
    }

    fn agent(&mut self, file: &Node, folders: &[String]) {
        let Some((file, head)) = self.read(file) else { return };
        let fault = head.fault.map(Fault::cause);
        let lacks = |field: &Option<String>, name| {
            field.is_none().then(|| format!("Its frontmatter has no {name}."))
        };
        if self.owner.plugin.is_some() {
            let own = head.name.clone().filter(|_| fault.is_none()).unwrap_or_else(|| stem(&file));
            let name = [folders, &[own]].concat().join(":");
            let note = fault.or(lacks(&head.description, "description")).map(|cause| {
                format!("{cause} It loads with no description, so it is unlikely to be picked.")
            });
            self.add(&file, &name, head, Ok(note));
        } else if head.fault != Some(Fault::Absent) || !stem(&file).eq_ignore_ascii_case("readme") {
            let name = head.name.clone().unwrap_or_else(|| stem(&file));
            let misnamed = (name.contains(':') || name.starts_with('-'))
                .then(|| "Its name may not hold “:” or start with “-”.".to_owned());
            let missing = lacks(&head.name, "name").or(lacks(&head.description, "description"));
            self.add(&file, &name, head, fault.or(missing).or(misnamed).map_or(Ok(None), Err));
        }
    }

    /// With `skill_rules`, a SKILL.md stands for its folder and hides the files beside it.
    fn walk(
        &mut self,
        place: &Node,
        folders: &mut Vec<String>,
        skill_rules: bool,
        visit: &impl Fn(&mut Self, &Node, &[String]),
    ) {
        if is_markdown(place) {
            return visit(self, place, folders);
        }
        let Some(folder) = place.as_folder() else { return };
        if folders.len() > DEEPEST {
            return folder.warn(TOO_DEEP);
        }
        if !self.seen.insert(folder.real.clone()) {
            return;
        }
        let mut entries = folder.entries();
        if skill_rules && entries.iter().any(|entry| entry.name() == SKILL_FILE) {
            entries.retain(|entry| entry.is_folder() || entry.name() == SKILL_FILE);
        }
        for entry in entries {
            if is_markdown(&entry) {
                visit(self, &entry, folders);
            } else {
                folders.push(entry.name());
                self.walk(&entry, folders, skill_rules, visit);
                folders.pop();
            }
        }
    }

    fn read(&mut self, file: &Node) -> Option<(Node, Head)> {
        let text =
            self.seen.insert(file.real.clone()).then(|| file.text(frontmatter::is_whole))??;
        let (file, text) = match file.link_in(&text).filter(is_really_markdown) {
            Some(target) => (target.clone(), target.text(frontmatter::is_whole)?),
            None => (file.clone(), text),
        };
        let mut head = frontmatter::read(&text);
        // A link may lead to a settings file, whose first line must not become a description.
        head.opening.take_if(|_| !is_really_markdown(&file));
        if let Some(Fault::PastLimit(limit)) = head.fault {
            file.warn(limit);
            return None;
        }
        Some((file, head))
    }

    /// `verdict` is a remark on a file that loads, or the reason that it does not.
    fn add(
        &mut self,
        file: &Node,
        name: &str,
        head: Head,
        verdict: Result<Option<String>, String>,
    ) -> &mut Item {
        let verdict = match file.behind_text_link {
            true => Err("It is behind a link that git checked out as a text file.".to_owned()),
            false => verdict,
        };
        let (state, note) = match verdict {
            Ok(note) => (self.owner.state, note),
            Err(cause) => (State::WillNotLoad, Some(cause)),
        };
        if matches!(head.fault, Some(Fault::Invalid { .. } | Fault::Unclosed | Fault::NotFirst)) {
            file.warn(&head.fault.map(Fault::cause).unwrap_or_default());
        }
        let cut = head.is_cut.then_some("Its description is cut at “ #”; quotes would keep it.");
        let notes: Vec<&str> =
            [self.owner.note.as_deref(), note.as_deref(), cut].into_iter().flatten().collect();
        let name = clipped(name);
        self.items.push_mut(Item {
            name: self.owner.plugin.as_ref().map_or(name.clone(), |it| format!("{it}:{name}")),
            source: self.owner.source(),
            description: clipped(&head.description.or(head.opening).unwrap_or_default()),
            origin: self.owner.origin,
            plugin: self.owner.plugin.clone(),
            state,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
            evidence: file.evidence(head.description_line),
        })
    }
}

fn is_markdown(node: &Node) -> bool {
    !node.is_folder() && node.name().ends_with(".md")
}

fn is_really_markdown(node: &Node) -> bool {
    !node.is_folder() && node.real.extension().is_some_and(|extension| extension == "md")
}

fn stem(file: &Node) -> String {
    let name = file.name();
    name.strip_suffix(".md").unwrap_or(&name).to_owned()
}

fn ignored_frontmatter(head: &Head) -> Option<String> {
    let fault = head.fault.filter(|fault| *fault != Fault::Absent)?;
    Some(format!("{} It loads, but Claude Code ignores all its fields.", fault.cause()))
}

fn warn_if_loose(file: &Node) {
    let head = file.text(frontmatter::is_whole).map(|text| frontmatter::read(&text));
    if head.is_some_and(|head| head.description.is_some()) {
        file.warn("It will not load: a skill is a file named SKILL.md in a folder of its own.");
    }
}

fn warn_of_misplaced(folder: &Node) {
    for entry in folder.entries() {
        if entry.name() != SKILL_FILE && entry.name().eq_ignore_ascii_case(SKILL_FILE) {
            entry.warn("It will not load: the name must be SKILL.md, in capitals.");
        } else if entry.is_folder()
            && let Some(file) = entry.get(SKILL_FILE)
        {
            file.warn("It is too deep to load from the skills folder: only one level is searched.");
        }
    }
}
