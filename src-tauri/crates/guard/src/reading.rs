//! What the guard asks of each CLI's folder, and what it gives that folder to work with.

use std::path::{Path, PathBuf};

use remit_model::Named;
use remit_shell::{Call, UNKNOWN, Value, Word};

use super::Surroundings;

const LARGEST_SETTINGS: usize = 16 * 1024 * 1024;

pub(crate) struct Tool {
    pub name: &'static str,
    pub platform: &'static remit_model::Platform,
    pub read: fn(&Invocation) -> Reading,
    /// Its names as a Python module or a container image.
    pub also_called: &'static [&'static str],
    /// Reading anything but a secret needs no entry.
    pub reads_are_free: bool,
    /// Its default target comes from the folder's git remotes.
    pub follows_git: bool,
    /// Other programs that change its default, as `a|b*`.
    pub switched_by: &'static str,
    /// In lower case, parts of the paths of the files that hold its default.
    pub default_kept_in: &'static [&'static str],
    /// Understands a plain HTTP request, by method and URL, that another CLI sends to this platform.
    pub request: fn(&str, &str) -> Option<Reading>,
    /// For a login whose settings do not name its environment: all that they do say of it.
    pub describe_login: Option<fn(&Invocation, &Named) -> Option<String>>,
}

/// What one call does.
#[derive(Default)]
pub(crate) struct Reading {
    /// Catalogue ids, each with where it lands. `any-write` stands for a write of unknown kind.
    pub steps: Vec<(&'static str, Target)>,
    /// It changes what later calls take as their default.
    pub switches: bool,
    /// The buckets and the like that it names, in lower case. They may lie outside its target.
    pub resources: Vec<String>,
    /// The CLI whose platform it reaches, if that is not its own.
    pub reaches: Option<&'static str>,
}

impl Reading {
    /// `None` unless the rules found the command to be local.
    pub(crate) fn local(actions: &[&str]) -> Option<Self> {
        matches!(actions, ["local" | "switch"])
            .then(|| Self { switches: actions == ["switch"], ..Self::default() })
    }

    pub(crate) fn new(actions: &[&'static str], targets: &[Target]) -> Self {
        let on_each = |action: &&'static str| {
            targets.iter().map(|it| (*action, it.clone())).collect::<Vec<_>>()
        };
        Self { steps: actions.iter().flat_map(on_each).collect(), ..Self::default() }
    }

    /// Such as an alias or an extension, which may do anything anywhere.
    pub(crate) fn opaque() -> Self {
        Self::new(&["any-write"], &[Target::Untold("it runs an alias or an extension")])
    }

    #[must_use]
    pub(crate) fn naming<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.resources = names.into_iter().map(str::to_lowercase).collect();
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    At(Place),
    /// With the cause, as the end of a sentence.
    Untold(&'static str),
}

impl Target {
    pub(crate) const COMPUTED: Self = Self::Untold("part of it is known only when it runs");
    pub(crate) const NO_DEFAULT: Self = Self::Untold("it names none and no default was found");
    pub(crate) const SWITCHED: Self = Self::Untold("the same command changes the default");

    pub(crate) fn id(id: &str) -> Self {
        Self::checked(id, Place { ids: vec![id.to_lowercase()], ..Place::default() })
    }

    pub(crate) fn name(name: &str) -> Self {
        Self::checked(name, Place { names: vec![name.to_owned()], ..Place::default() })
    }

    fn checked(text: &str, place: Place) -> Self {
        let is_told = !text.is_empty() && !text.contains([UNKNOWN, '{']) && !text.starts_with('@');
        if is_told { Self::At(place) } else { Self::COMPUTED }
    }
}

/// An environment, by everything that local files say about it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    /// In lower case.
    pub ids: Vec<String>,
    /// What the platform calls it.
    pub names: Vec<String>,
    /// The local profile that leads there.
    pub login: Option<String>,
    /// Nothing shows that it exists, so without an entry the target cannot be told.
    pub is_assumed: bool,
}

/// One call, and the computer as that call will find it. Each `Err` is the target to report.
pub(crate) struct Invocation<'a> {
    pub(super) call: &'a Call,
    pub(super) surroundings: &'a Surroundings,
    pub(super) switched: bool,
}

impl Invocation<'_> {
    pub(crate) fn words(&self) -> &[Word] {
        self.call.arguments()
    }

    pub(crate) fn input(&self) -> Option<&Word> {
        self.call.input.as_ref()
    }

    /// Fails once an earlier call has changed the CLI's settings.
    pub(crate) fn ensure_not_switched(&self) -> Result<(), Target> {
        if self.switched { Err(Target::SWITCHED) } else { Ok(()) }
    }

    pub(crate) fn variable(&self, name: &str) -> Result<Option<String>, Target> {
        let value = match self.call.variable(name) {
            Value::Inherited => (self.surroundings.variables)(name),
            Value::Unset => None,
            Value::Known(value) => Some(value.to_owned()),
            Value::Unknown => {
                return Err(Target::Untold("its variables are known only when it runs"));
            }
        };
        Ok(value.filter(|value| !value.is_empty()))
    }

    /// Whether the command gives the variable a value of its own.
    pub(crate) fn changes(&self, name: &str) -> bool {
        matches!(self.call.variable(name), Value::Known(_))
    }

    /// The folder in which it runs.
    pub(crate) fn folder(&self) -> Result<PathBuf, Target> {
        let folder = self.surroundings.folder_of(self.call).filter(|folder| folder.is_dir());
        folder.ok_or(Target::Untold("its folder is known only when it runs"))
    }

    /// The path that a variable holds.
    pub(crate) fn path(&self, name: &str) -> Result<Option<PathBuf>, Target> {
        let Some(text) = self.variable(name)? else { return Ok(None) };
        Ok(Some(match Path::new(&text).strip_prefix("~") {
            Ok(below) if !name.ends_with("HOME") && name != "USERPROFILE" => {
                self.home()?.join(below)
            }
            _ if Path::new(&text).is_absolute() => text.into(),
            _ => self.folder()?.join(text),
        }))
    }

    pub(crate) fn home(&self) -> Result<PathBuf, Target> {
        self.path(if cfg!(windows) { "USERPROFILE" } else { "HOME" })?.ok_or(Target::NO_DEFAULT)
    }

    /// A settings file's text, which is empty if there is none. Never for a credential file.
    pub(crate) fn settings(&self, file: &Path) -> Result<String, Target> {
        let bytes = remit_store::read_bytes(file, LARGEST_SETTINGS).map_err(|_| UNREADABLE)?;
        Ok(encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0.into_owned())
    }
}

pub(crate) const UNREADABLE: Target = Target::Untold("the CLI’s settings could not be read");

/// What follows each `marker` in `text`, in any letter case, as far as an id can reach.
pub(crate) fn ids_after<'a>(text: &'a str, marker: &str) -> Vec<&'a str> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-.{}".contains(c) || c == UNKNOWN;
    let lower = text.to_ascii_lowercase();
    let starts = lower.match_indices(marker).map(|(at, _)| &text[at + marker.len()..]);
    starts.map(|rest| rest.split(|c| !is_part(c)).next().unwrap_or(rest)).collect()
}
