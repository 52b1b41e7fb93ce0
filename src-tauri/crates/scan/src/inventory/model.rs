//! What the inventory reports. Every text in it is one visible line.

use remit_model::plain;
use remit_store::Evidence;
use serde::Serialize;
use ts_rs::TS;

const LONGEST_TEXT: usize = 4000;

/// One visible line, of a length that a table can hold.
pub(super) fn clipped(text: &str) -> String {
    let end = text.floor_char_boundary(LONGEST_TEXT);
    plain(&text[..end]) + if end < text.len() { "…" } else { "" }
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[ts(export)]
pub struct Inventory {
    pub agents: Vec<Item>,
    pub skills: Vec<Item>,
    pub commands: Vec<Item>,
    pub plugins: Vec<Plugin>,
    pub flow: Flow,
    pub lsp_settings: LspSettings,
    pub language_servers: Vec<DeclaredServer>,
    pub mcp_servers: Vec<McpServer>,
}

/// An agent, a skill or a slash command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "InventoryItem")]
pub struct Item {
    /// As the agent calls it: `review`, `git:push` or `plugin:review`.
    pub name: String,
    /// `project`, `user`, `managed`, `plugin NAME` or `shipped plugin NAME`.
    pub source: String,
    pub description: String,
    pub origin: Origin,
    pub plugin: Option<String>,
    pub state: State,
    /// Why it is in that state, or what else is amiss. Whole sentences.
    pub note: Option<String>,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "ItemOrigin")]
pub enum Origin {
    Project,
    User,
    Managed,
    InstalledPlugin,
    ShippedPlugin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(export, rename = "ItemState")]
pub enum State {
    Available,
    /// Loads once the agent works in its subfolder.
    OnDemand,
    /// The repository ships it, and this user has not installed it.
    NotEnabled,
    /// Installed, and switched off.
    Disabled,
    Shadowed,
    WillNotLoad,
}

impl State {
    pub fn is_usable(self) -> bool {
        matches!(self, Self::Available | Self::OnDemand)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Available => "available",
            Self::OnDemand => "on demand",
            Self::NotEnabled => "not enabled",
            Self::Disabled => "disabled",
            Self::Shadowed => "shadowed",
            Self::WillNotLoad => "will not load",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "InventoryPlugin")]
pub struct Plugin {
    pub name: String,
    pub marketplace: Option<String>,
    pub version: Option<String>,
    pub description: String,
    pub installed: bool,
    pub shipped: bool,
    pub state: State,
    pub note: Option<String>,
    /// Its folder, or the file that names it when it has none.
    pub evidence: Evidence,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[ts(export, rename = "FlowRoot")]
pub enum Flow {
    Found {
        root: String,
        /// Such as "the installed plugin".
        resolved_by: String,
    },
    #[default]
    Unavailable,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct LspSettings {
    pub enabled: bool,
    #[ts(type = "number")]
    pub timeout_ms: u64,
    /// The file that set it. `None` for the default.
    pub enabled_from: Option<String>,
    pub timeout_from: Option<String>,
}

impl Default for LspSettings {
    fn default() -> Self {
        Self { enabled: true, timeout_ms: 5000, enabled_from: None, timeout_from: None }
    }
}

/// A language server as a plugin declares it. Remit never runs a declaration.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct DeclaredServer {
    pub plugin: String,
    /// The program's name, without folder or arguments.
    pub command: String,
    /// In lower case with the dot, as in `.rs`.
    pub extensions: Vec<String>,
    pub enabled: bool,
}

/// Only the name: any of its values may be a secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct McpServer {
    pub name: String,
    /// `local`, or as in [`Item::source`].
    pub source: String,
}
