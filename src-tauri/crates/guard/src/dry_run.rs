//! Where a project's commands and MCP servers would lead, and what the guard would answer, before
//! any agent has asked. The scan's routes come from here.
//!
//! An [`Outcome`] holds no text of a command, a script or a settings file.

use std::path::{Path, PathBuf};

use remit_model::Engagement;
use remit_shell::Dialect;
use serde_json::{Value, json};

use crate::agents::{AGENTS, Agent};
use crate::judge::{PolicyCache, judge_by};
use crate::policy::Policy;
use crate::request::{McpCall, Request};
use crate::surroundings::Surroundings;
use crate::tools::{TOOLS, files, mcp};
use crate::verdict::{Answer, Destination};

/// A server's real tools are known only once it runs. These stand for each kind of change.
const MCP_TOOLS: [&str; 6] = ["update_record", "update", "deploy", "restart", "grant", "delete"];

/// One action in one environment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    pub destination: Destination,
    /// The catalogue's label. `None` where the guard cannot tell what is done.
    pub action: Option<&'static str>,
    /// To the whole request, since that runs or is stopped as one.
    pub answer: Answer,
}

pub struct McpServer {
    pub name: String,
    /// From the project, or from `~/`.
    pub file: &'static str,
    /// Those that load the file.
    pub agents: Vec<&'static Agent>,
    /// The user has it in every project.
    pub is_user_wide: bool,
    /// May hold secrets.
    definition: Value,
}

impl McpServer {
    /// Agents write `Dataverse Prod` as `Dataverse_Prod`.
    pub fn is_called(&self, name: &str) -> bool {
        mcp::normalized(&self.name) == mcp::normalized(name)
    }
}

/// Reads the policy once, however much it is asked.
pub struct DryRun {
    surroundings: Surroundings,
    policies: PolicyCache,
    /// Without one, each outcome says where a request would lead, but its answer means nothing.
    pub has_policy: bool,
}

impl DryRun {
    pub fn new(surroundings: Surroundings) -> Self {
        let project = Policy::projects(&surroundings, None).remove(0);
        let mut policy = Policy::read(&surroundings, &project);
        let has_policy = policy.file.is_ok();
        if !has_policy {
            // Otherwise the missing file would be all that a verdict says.
            (policy.file, policy.accepted) = (Ok(Engagement::default()), None);
        }
        Self { surroundings, policies: PolicyCache::with(project, policy), has_policy }
    }

    /// For text that starts in the project's folder.
    pub fn command(&self, text: &str, dialect: Dialect) -> Vec<Outcome> {
        self.outcomes(&Request::Command { text: text.to_owned(), dialect })
    }

    /// Those of every agent, and the files of servers that could not be read.
    pub fn mcp_servers(&self) -> (Vec<McpServer>, Vec<&'static str>) {
        let (mut servers, mut unreadable, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        for &file in AGENTS.iter().flat_map(|agent| agent.protocol.mcp_files) {
            if seen.contains(&file) {
                continue;
            }
            seen.push(file);
            let Some(document) = self.path(file).map_or(Some(Value::Null), |it| read_settings(&it))
            else {
                unreadable.push(file);
                continue;
            };
            let agents = AGENTS.iter().copied().filter(|it| it.protocol.mcp_files.contains(&file));
            for (name, definition, is_own) in mcp::defined_in(&document, &self.surroundings.folder)
            {
                servers.push(McpServer {
                    name: name.to_owned(),
                    file,
                    agents: agents.clone().collect(),
                    is_user_wide: file.starts_with("~/") && !is_own,
                    definition: definition.clone(),
                });
            }
        }
        (servers, unreadable)
    }

    /// Of a call of `tool`, or else of each kind of change. The calls name no environment.
    pub fn mcp(&self, server: &McpServer, tool: Option<&str>) -> Vec<Outcome> {
        let request = |tool| Request::Mcp(self.mcp_call(server, tool).into());
        let tools = tool.map_or(MCP_TOOLS.to_vec(), |tool| vec![tool]);
        let all = tools.into_iter().map(|tool| self.outcomes(&request(tool)));
        all.take_while(|outcomes| !outcomes.is_empty()).flatten().collect()
    }

    /// Whether a call may name another environment than the server's own, as Azure's may.
    pub fn calls_choose_target(&self, server: &McpServer) -> bool {
        mcp::calls_choose_target(&self.mcp_call(server, MCP_TOOLS[0]), &self.surroundings)
    }

    fn mcp_call(&self, server: &McpServer, tool: &str) -> McpCall {
        let mut definition = server.definition.clone();
        // A definition that comes with its call has no folder to count from.
        if let Some(file) = definition["envFile"].as_str() {
            let file = file.trim_start_matches("${workspaceFolder}/");
            definition["envFile"] = json!(self.surroundings.folder.join(file).to_string_lossy());
        }
        McpCall {
            name: format!("mcp__{}__{tool}", server.name),
            input: json!({}),
            paths: Vec::new(),
            server: definition,
            settings_files: &[],
        }
    }

    fn outcomes(&self, request: &Request) -> Vec<Outcome> {
        let verdict = judge_by(TOOLS, request, &self.surroundings, &self.policies);
        let answer = verdict.answer;
        let calls = verdict.calls.into_iter();
        calls
            .filter_map(|it| {
                Some(Outcome { destination: it.destination?, action: it.action, answer })
            })
            .collect()
    }

    fn path(&self, file: &str) -> Option<PathBuf> {
        match file.strip_prefix("~/") {
            Some(below) => Some(self.surroundings.variables.home()?.join(below)),
            None => Some(self.surroundings.folder.join(file)),
        }
    }
}

/// An agent's settings, in JSON with or without comments, or in TOML. `Null` if there is no such
/// file, and `None` if it cannot be read.
pub fn read_settings(file: &Path) -> Option<Value> {
    files::large_document(file).ok()
}

/// Whether the text has the name of a tool that the guard knows. It is not parsed.
pub fn names_a_tool(text: &str) -> bool {
    TOOLS.count_mentions(text) > 0
}

/// `program` is in lower case, without a folder or `.exe`.
pub fn is_tool(program: &str) -> bool {
    TOOLS.named(program).is_some()
}
