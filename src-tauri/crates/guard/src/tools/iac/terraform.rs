//! What a terraform or tofu command would do, and with which workspace and variables.

use std::path::{Path, PathBuf};

use remit_model::{ActionId, is_one_of};
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};
use serde_json::{Map, Value};

use super::expressions::Reader;
use super::module::{Configuration, Inputs, is_named, state_names};
use super::providers::{self, Destinations};
use crate::tools::stage_names::names_in_path;
use crate::tools::table::{ActionTable, Lookup};
use crate::tools::target::{COMPUTED, UnknownTarget};
use crate::tools::{Effects, Tool, ToolCall, files};

pub(crate) static TERRAFORM: Tool = tool("terraform", effects);
pub(crate) static TOFU: Tool = tool("tofu", effects);

pub(super) const fn tool(name: &'static str, effects: fn(&ToolCall) -> Effects) -> Tool {
    Tool {
        default_kept_in: &[".terraform/environment", "terraform.tfvars", ".auto.tfvars"],
        counts_with: "apply*|destroy*|import|state|taint|untaint|refresh|force-unlock",
        target_variables: providers::VARIABLES,
        ..Tool::new(name, effects)
    }
}

const PROGRAMS: &str = "terraform|tofu|terragrunt";
const TABLE: ActionTable = ActionTable(include_str!("terraform-actions.txt"));
const SYNTAX: ListedSyntax = ListedSyntax {
    valued_flags: "-var|-var-file|-out|-target|-exclude|-replace|-state|-state-out|-backup|-backend-config|-lock-timeout|-parallelism|-*-file|-working-dir|-terragrunt-working-dir|-config|-terragrunt-config|-*iam-*role*|-*log-level|-log-format|-*-dir|-*source|-*source-map|-tf-path|-terragrunt-tfpath|-terragrunt-parallelism|-filter|-feature|-experiment|-*auth-provider-cmd",
    long_with_one_dash: true,
    stops_at_operand: false,
};
/// Saved under one name. Each costs a reading of the configuration.
const MOST_PLANS: usize = 3;
/// Terragrunt's ways of saying that a command follows.
const RUNNERS: &str = "run|run-all";

/// A command line of any of the three programs.
pub(super) struct Command<'a> {
    pub call: &'a ToolCall<'a>,
    pub arguments: Arguments<'a>,
    /// The verb and its operands.
    pub words: Vec<&'a str>,
}

impl<'a> Command<'a> {
    pub(super) fn new(call: &'a ToolCall<'a>) -> Self {
        // Go takes one dash or two. Terragrunt hands on what follows `--`.
        let texts = call.texts().into_iter().filter(|it| *it != "--");
        let texts = Vec::from_iter(texts.map(|it| &it[usize::from(it.starts_with("--"))..]));
        let arguments = Arguments::parse_listed(&texts, &SYNTAX);
        let words = match &arguments.operands[..] {
            ["stack", "run", rest @ ..] => rest,
            ["graph", rest @ ..] if !rest.is_empty() => rest,
            [runner, rest @ ..] if is_one_of(RUNNERS, runner) => rest,
            all => all,
        };
        Self { call, words: words.to_vec(), arguments }
    }

    fn is_on(&self, flags: &str) -> bool {
        self.arguments.has(flags) && self.arguments.values(flags).last() != Some(&"false")
    }

    pub(super) fn folder(&self) -> Result<PathBuf, UnknownTarget> {
        let given = self.arguments.values("-chdir|-working-dir|-terragrunt-working-dir").pop();
        let folder = self.call.path(given.unwrap_or("."))?;
        dunce::canonicalize(folder).map_err(|_| UnknownTarget("its folder does not exist yet"))
    }

    fn saved_plan(&self) -> Option<&'a str> {
        self.words.get(1).copied().filter(|_| self.words[0] == "apply")
    }

    fn actions(&self) -> Vec<ActionId> {
        if self.words.is_empty() || self.arguments.has("-help|-h|-version|-v") {
            return Vec::new();
        }
        let Lookup { actions, .. } = TABLE.look_up_start(&self.words);
        let is_destroy_plan = self.saved_plan().is_some_and(|name| name.contains("destroy"));
        match self.words[..] {
            ["apply", ..] if self.is_on("-destroy") || is_destroy_plan => vec![ActionId::Delete],
            ["init", ..] if self.is_on("-migrate-state|-force-copy") => {
                vec![ActionId::ChangeResources]
            }
            ["state", ..] if self.is_on("-dry-run") => vec![ActionId::ReadConfiguration],
            // Without `-json`, it hides what is sensitive.
            ["show"] if self.is_on("-json|-show-sensitive") => vec![ActionId::ReadSecrets],
            _ => actions,
        }
    }

    /// `find` adds where a command lands, and gives the configurations' sensitive outputs.
    pub(super) fn effects(&self, find: Find) -> Effects {
        let mut actions = self.actions();
        if actions.is_empty() {
            let is_switch = TABLE.look_up_start(&self.words).changes_default;
            return Effects::local(is_switch && self.call.repeats());
        }
        let mut destinations = Destinations::default();
        let earlier = match self.call.few_earlier_calls(PROGRAMS) {
            Ok(earlier) => earlier,
            Err(cause) => {
                destinations.add_unknown(cause);
                return destinations.effects(&actions);
            }
        };
        // A plan that the same command saves holds that call's variables.
        let mut planners = Vec::from_iter(earlier.iter().map(Command::new));
        planners.retain(|it| {
            let saves_it = it.arguments.values("-out").pop() == self.saved_plan();
            self.saved_plan().is_some() && saves_it && it.folder() == self.folder()
        });
        if planners.iter().any(|it| it.is_on("-destroy")) {
            actions = vec![ActionId::Delete];
        }
        // If each may be skipped, the file may be an older plan.
        let is_surely_saved = planners.iter().any(|it| self.call.surely_follows(it.call));
        if planners.len() > MOST_PLANS || !is_surely_saved {
            planners.clear();
        }
        let own = planners.is_empty().then_some(self);
        for command in planners.iter().chain(own) {
            match find(command, &Reader::new(command.call), &mut destinations) {
                Ok(sensitive) if self.prints_any_of(&sensitive) => {
                    actions = vec![ActionId::ReadSecrets];
                }
                Ok(_) => {}
                Err(cause) => destinations.add_unknown(cause),
            }
        }
        destinations.names.extend(self.saved_plan().map(str::to_owned));
        destinations.effects(&actions)
    }

    fn prints_any_of(&self, outputs: &[String]) -> bool {
        match self.words[..] {
            ["output"] => !outputs.is_empty() && self.is_on("-json|-show-sensitive"),
            ["output", name] => outputs.iter().any(|output| output == name),
            _ => false,
        }
    }

    pub(super) fn changes_only_state(&self) -> bool {
        !is_one_of("apply*|destroy*|plan*|test|output*|show|console|query", self.words[0])
    }

    /// For a run in `folder`, whose module has the automatic variable files of `module`.
    pub(super) fn inputs(
        &self,
        reader: &Reader,
        folder: &Path,
        module: Option<&Path>,
        names: &mut Vec<String>,
    ) -> Result<Inputs, UnknownTarget> {
        PROGRAMS.split('|').try_for_each(|tool| self.call.ensure_default_unchanged(tool))?;
        // An unknown word may be any flag.
        let mut flag_names = self.arguments.flags.iter().map(|flag| flag.name.as_str());
        let may_be_flags = self.call.arguments().iter().any(|word| {
            word.splits && word.text.starts_with(UNKNOWN) && self.words.contains(&&*word.text)
        });
        if may_be_flags || flag_names.any(|name| name.contains(UNKNOWN)) {
            return Err(COMPUTED);
        }
        let is_hidden = self.saved_plan().is_some();
        let data = folder.join(self.call.variable("TF_DATA_DIR")?.unwrap_or(".terraform".into()));
        let workspace = self.workspace(&data)?;
        names.extend(Some(workspace.clone()).filter(|name| name != "default"));
        names.extend(names_in_path(folder));
        names.extend(self.backend_names(&data)?);

        let mut files = module.map_or(Ok(Vec::new()), |module| reader.list(module))?;
        if module != Some(folder) {
            files.extend(reader.list(folder)?);
        }
        files.retain(|it| is_named(it, "terraform.tfvars*|*.auto.tfvars*"));
        files.retain(|it| is_named(it, "*.tfvars|*.tfvars.json"));
        files.sort_by_key(|it| !is_named(it, "terraform.*"));
        let mut strongest = Map::new();
        for file in files {
            strongest.extend(reader.variables_in(&file)?);
        }
        for name in ["TF_CLI_ARGS".to_owned(), format!("TF_CLI_ARGS_{}", self.words[0])] {
            let words = shlex::split(&self.call.variable(&name)?.unwrap_or_default());
            set_by_words(reader, folder, &words.ok_or(COMPUTED)?, &mut strongest, names)?;
        }
        set_by_flags(reader, folder, &self.arguments, &mut strongest, names)?;
        let workspace = if is_hidden { UNKNOWN.into() } else { workspace };
        Ok(Inputs { workspace, strongest, is_hidden, ..Inputs::default() })
    }

    fn workspace(&self, data: &Path) -> Result<String, UnknownTarget> {
        if let ["workspace" | "env", "delete", name] = self.words[..] {
            return Ok(name.to_owned());
        }
        if let Some(name) = self.call.variable("TF_WORKSPACE")? {
            return Ok(name);
        }
        let selected = self.call.selected(PROGRAMS, |earlier| {
            let earlier = Command::new(earlier);
            let is_switch = TABLE.look_up_start(&earlier.words).changes_default;
            let is_elsewhere = earlier.folder().is_ok_and(|folder| Ok(folder) != self.folder());
            earlier.words.get(2).filter(|_| is_switch && !is_elsewhere).map(|it| (*it).to_owned())
        })?;
        let name =
            selected.map_or_else(|| files::text(&data.join("environment")), |it| Ok(Some(it)));
        let name = name?.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
        Ok(name.unwrap_or("default".into()))
    }

    /// Where `init` has put the state, earlier in this command or else before it.
    fn backend_names(&self, data: &Path) -> Result<Vec<String>, UnknownTarget> {
        let mut names = Vec::new();
        for call in self.call.few_earlier_calls(PROGRAMS)?.iter().chain([self.call]) {
            let command = Command::new(call);
            if command.folder() == self.folder() {
                let given = command.arguments.values("-backend-config");
                names.extend(given.into_iter().flat_map(|it| names_in_path(Path::new(it))));
            }
        }
        if names.is_empty() {
            let saved = files::document(&data.join("terraform.tfstate")).unwrap_or_default();
            names = state_names(&saved["backend"]["config"]);
        }
        Ok(names)
    }
}

pub(super) type Find =
    fn(&Command, &Reader, &mut Destinations) -> Result<Vec<String>, UnknownTarget>;

pub(super) fn set_by_words(
    reader: &Reader,
    folder: &Path,
    words: &[String],
    variables: &mut Map<String, Value>,
    names: &mut Vec<String>,
) -> Result<(), UnknownTarget> {
    let words = Vec::from_iter(words.iter().map(|it| &it[usize::from(it.starts_with("--"))..]));
    set_by_flags(reader, folder, &Arguments::parse_listed(&words, &SYNTAX), variables, names)
}

/// `-var` and `-var-file`, of which the last wins.
fn set_by_flags(
    reader: &Reader,
    folder: &Path,
    arguments: &Arguments,
    variables: &mut Map<String, Value>,
    names: &mut Vec<String>,
) -> Result<(), UnknownTarget> {
    for flag in &arguments.flags {
        match (flag.name.as_str(), &flag.values[..]) {
            ("-var", [text]) => {
                let setting = text.split_once('=').filter(|(name, _)| !name.contains(UNKNOWN));
                let (name, value) = setting.ok_or(COMPUTED)?;
                variables.insert(name.to_owned(), value.into());
            }
            ("-var-file", [file]) if file.contains(UNKNOWN) => return Err(COMPUTED),
            ("-var-file", [file]) => {
                let file = folder.join(file.replace('\\', "/"));
                names.extend(names_in_path(&file));
                variables.extend(reader.variables_in(&file)?);
            }
            _ => {}
        }
    }
    Ok(())
}

fn effects(call: &ToolCall) -> Effects {
    Command::new(call).effects(|command, reader, to| {
        let folder = command.folder()?;
        let inputs = command.inputs(reader, &folder, Some(&folder), &mut to.names)?;
        let configuration = Configuration::read(reader, Some(&folder), &inputs)?;
        let sensitive = configuration.sensitive_outputs.clone();
        configuration.add_to(reader, command.changes_only_state(), to);
        Ok(sensitive)
    })
}
