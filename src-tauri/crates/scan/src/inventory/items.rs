//! Finds the agents, skills and commands in a folder, and names them as Claude Code does.

use std::collections::HashSet;
use std::path::PathBuf;

use remit_store::files::TOO_DEEP;

use super::frontmatter::{self, Fault, Frontmatter};
use super::json::DEEPEST;
use super::model::clipped;
use super::node::FileNode;
use super::{InventoryItem, ItemOrigin, ItemState};

const SKILL_FILE: &str = "SKILL.md";

/// Whose items these are, and their state unless a file has a fault of its own.
pub(super) struct ItemOwner {
    pub origin: ItemOrigin,
    pub plugin: Option<String>,
    pub state: ItemState,
    pub note: Option<String>,
}

impl ItemOwner {
    pub(super) fn scope(origin: ItemOrigin) -> Self {
        Self { origin, plugin: None, state: ItemState::Available, note: None }
    }

    pub(super) fn source(&self) -> String {
        let plugin = self.plugin.as_deref().unwrap_or_default();
        match self.origin {
            ItemOrigin::Project => "project".into(),
            ItemOrigin::User => "user".into(),
            ItemOrigin::Managed => "managed".into(),
            ItemOrigin::InstalledPlugin => format!("plugin {plugin}"),
            ItemOrigin::ShippedPlugin => format!("shipped plugin {plugin}"),
        }
    }
}

/// What Claude Code makes of one file.
enum Loading {
    Loads { remark: Option<String> },
    Fails(String),
}

/// Gathers one kind of item for one owner. A file or folder that is reached twice counts once.
pub(super) struct ItemFinder<'a> {
    owner: &'a ItemOwner,
    seen: HashSet<PathBuf>,
    pub items: Vec<InventoryItem>,
}

impl<'a> ItemFinder<'a> {
    pub(super) fn new(owner: &'a ItemOwner) -> Self {
        Self { owner, seen: HashSet::new(), items: Vec::new() }
    }

    /// `start` is a folder or one file.
    pub(super) fn agents(&mut self, start: &FileNode) {
        self.walk(start, &mut Vec::new(), false, &Self::agent);
    }

    pub(super) fn commands(&mut self, start: &FileNode) {
        self.walk(start, &mut Vec::new(), true, &|finder, file, folders| {
            let own = (file.name() != SKILL_FILE || folders.is_empty()).then(|| stem(file));
            let parts: Vec<String> = folders.iter().cloned().chain(own).collect();
            finder.command(file, &parts.join(":"));
        });
    }

    pub(super) fn command(&mut self, file: &FileNode, name: &str) -> Option<&mut InventoryItem> {
        let (file, head) = self.read(file)?;
        let remark = ignored_frontmatter(&head);
        Some(self.add(&file, name, head, Loading::Loads { remark }))
    }

    /// A command that a manifest holds in full.
    pub(super) fn inline_command(
        &mut self,
        manifest: &FileNode,
        name: &str,
        text: &str,
    ) -> &mut InventoryItem {
        let head = Frontmatter { description_line: None, ..frontmatter::read(text) };
        self.add(manifest, name, head, Loading::Loads { remark: None })
    }

    pub(super) fn skills(&mut self, folder: &FileNode) {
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
    pub(super) fn skill(&mut self, folder: &FileNode, folder_name: &str) -> bool {
        let Some(file) = folder.get(SKILL_FILE) else { return false };
        if let Some((file, head)) = self.read(&file) {
            let declared = head.name.as_deref().filter(|name| {
                self.owner.plugin.is_some() && head.fault.is_none() && !name.contains(' ')
            });
            let prefix = format!("{}:", self.owner.plugin.as_deref().unwrap_or_default());
            let name = declared.map(|name| name.strip_prefix(&prefix).unwrap_or(name));
            let (name, remark) =
                (name.unwrap_or(folder_name).to_owned(), ignored_frontmatter(&head));
            self.add(&file, &name, head, Loading::Loads { remark });
        }
        true
    }

    /// A plugin's agent loads whatever its frontmatter. Any other needs a name and a description.
    fn agent(&mut self, file: &FileNode, folders: &[String]) {
        let Some((file, head)) = self.read(file) else { return };
        let fault = head.fault.map(Fault::cause);
        let lacks = |field: &Option<String>, name| {
            field.is_none().then(|| format!("Its frontmatter has no {name}."))
        };
        let is_readme =
            head.fault == Some(Fault::Absent) && stem(&file).eq_ignore_ascii_case("readme");
        if self.owner.plugin.is_some() {
            let own = head.name.clone().filter(|_| fault.is_none()).unwrap_or_else(|| stem(&file));
            let name = [folders, &[own]].concat().join(":");
            let remark = fault.or(lacks(&head.description, "description")).map(|cause| {
                format!("{cause} It loads with no description, so it is unlikely to be picked.")
            });
            self.add(&file, &name, head, Loading::Loads { remark });
        } else if !is_readme {
            let name = head.name.clone().unwrap_or_else(|| stem(&file));
            let misnamed = (name.contains(':') || name.starts_with('-'))
                .then(|| "Its name may not hold “:” or start with “-”.".to_owned());
            let missing = lacks(&head.name, "name").or(lacks(&head.description, "description"));
            let cause = fault.or(missing).or(misnamed);
            self.add(
                &file,
                &name,
                head,
                cause.map_or(Loading::Loads { remark: None }, Loading::Fails),
            );
        }
    }

    /// Visits each Markdown file below `start`, with the names of the `folders` on the way to it.
    /// With `skill_rules`, a SKILL.md stands for its folder and hides the files beside it.
    fn walk(
        &mut self,
        start: &FileNode,
        folders: &mut Vec<String>,
        skill_rules: bool,
        visit: &impl Fn(&mut Self, &FileNode, &[String]),
    ) {
        if is_markdown(start) {
            return visit(self, start, folders);
        }
        let Some(folder) = start.as_folder() else { return };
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

    fn read(&mut self, file: &FileNode) -> Option<(FileNode, Frontmatter)> {
        if !self.seen.insert(file.real.clone()) {
            return None;
        }
        let text = file.text()?;
        let (file, text) = match file.link_in(&text).filter(is_really_markdown) {
            Some(linked) => (linked.clone(), linked.text()?),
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

    fn add(
        &mut self,
        file: &FileNode,
        name: &str,
        head: Frontmatter,
        mut loading: Loading,
    ) -> &mut InventoryItem {
        if file.behind_text_link {
            loading =
                Loading::Fails("It is behind a link that git checked out as a text file.".into());
        }
        let (state, note) = match loading {
            Loading::Loads { remark } => (self.owner.state, remark),
            Loading::Fails(cause) => (ItemState::WillNotLoad, Some(cause)),
        };
        if matches!(head.fault, Some(Fault::Invalid { .. } | Fault::Unclosed | Fault::NotFirst)) {
            file.warn(&head.fault.map(Fault::cause).unwrap_or_default());
        }
        let cut = head.is_cut.then_some("Its description is cut at “ #”; quotes would keep it.");
        let notes: Vec<&str> =
            [self.owner.note.as_deref(), note.as_deref(), cut].into_iter().flatten().collect();
        let name = clipped(name);
        self.items.push_mut(InventoryItem {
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

fn is_markdown(node: &FileNode) -> bool {
    !node.is_folder() && node.name().ends_with(".md")
}

/// By the name of the file that a link leads to.
fn is_really_markdown(node: &FileNode) -> bool {
    !node.is_folder() && node.real.extension().is_some_and(|extension| extension == "md")
}

fn stem(file: &FileNode) -> String {
    let name = file.name();
    name.strip_suffix(".md").unwrap_or(&name).to_owned()
}

fn ignored_frontmatter(head: &Frontmatter) -> Option<String> {
    let fault = head.fault.filter(|fault| *fault != Fault::Absent)?;
    Some(format!("{} It loads, but Claude Code ignores all its fields.", fault.cause()))
}

fn warn_if_loose(file: &FileNode) {
    let head = file.text().map(|text| frontmatter::read(&text));
    if head.is_some_and(|head| head.description.is_some()) {
        file.warn("It will not load: a skill is a file named SKILL.md in a folder of its own.");
    }
}

fn warn_of_misplaced(folder: &FileNode) {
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
