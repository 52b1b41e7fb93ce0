//! Terragrunt's units. Each has a `terragrunt.hcl`, which with the files that it includes names a
//! module, gives it inputs and writes its provider blocks.

use std::path::{Path, PathBuf};

use hcl_edit::structure::Body;
use remit_model::is_one_of;
use remit_shell::UNKNOWN;
use serde_json::{Value, json};

use super::expressions::{NOT_UNDERSTOOD, Reader, Scope, parse, text_of};
use super::module::{Configuration, is_named};
use super::providers::{Destinations, items};
use super::terraform::{self, Command, set_by_words};
use crate::tools::Tool;
use crate::tools::target::{COMPUTED, UnknownTarget};

pub(crate) static TERRAGRUNT: Tool =
    terraform::tool("terragrunt", |call| Command::new(call).effects(find));

const UNIT_FILE: &str = "terragrunt.hcl";

fn find(
    command: &Command,
    reader: &Reader,
    to: &mut Destinations,
) -> Result<Vec<String>, UnknownTarget> {
    let (folder, arguments) = (command.folder()?, &command.arguments);
    let first = arguments.operands[0];
    if is_one_of("stack|graph", first) || arguments.has("-graph|-*auth-provider-cmd") {
        return Err(UnknownTarget("its units or logins are known only when it runs"));
    }
    let files = if first.ends_with("-all") || arguments.has("-all|-a|-filter*") {
        units_below(reader, &folder)?
    } else {
        vec![folder.join(arguments.values("-config|-terragrunt-config").pop().unwrap_or(UNIT_FILE))]
    };
    let mut sensitive = Vec::new();
    for file in files {
        let configuration = read_unit(command, reader, &file, &mut to.names)?;
        sensitive.extend(configuration.sensitive_outputs.iter().cloned());
        configuration.add_to(reader, command.changes_only_state(), to);
    }
    Ok(sensitive)
}

/// A `terragrunt.hcl` with others below it is their parent, and no unit, unless it includes one.
fn units_below(reader: &Reader, top: &Path) -> Result<Vec<PathBuf>, UnknownTarget> {
    let (mut files, mut folders) = (Vec::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in reader.list(&folder)? {
            if is_named(&path, UNIT_FILE) {
                files.push(path);
            } else if !is_named(&path, ".*|node_modules") && path.is_dir() && !path.is_symlink() {
                folders.push(path);
            }
        }
    }
    let is_parent = |file: &Path| {
        files.iter().any(|it| it != file && file.parent().is_some_and(|own| it.starts_with(own)))
            && reader.parse(file).is_ok_and(|body| !body.has_blocks("include"))
    };
    let units: Vec<PathBuf> = files.iter().filter(|file| !is_parent(file)).cloned().collect();
    if units.is_empty() { Err(UnknownTarget("its folder has no units")) } else { Ok(units) }
}

/// What a unit's files set. The unit's own file is read last, and overrides.
#[derive(Default)]
struct Unit {
    source: Option<String>,
    role: Option<String>,
    inputs: serde_json::Map<String, Value>,
    generated: Vec<Body>,
    backend: Option<(String, Value)>,
    flags: Vec<String>,
}

fn read_unit(
    command: &Command,
    reader: &Reader,
    file: &Path,
    names: &mut Vec<String>,
) -> Result<Configuration, UnknownTarget> {
    let (folder, body) = (file.parent().ok_or(COMPUTED)?, reader.parse(file)?);
    let mut unit = Unit::default();
    let mut scope = Scope::new(reader, folder);
    scope.add_locals(&body);
    scope.roots = json!({ "include": {} });
    for include in body.get_blocks("include") {
        let path = folder.join(text_of(&scope.attribute(&include.body, "path")).ok_or(COMPUTED)?);
        let parent_body = reader.parse(&path)?;
        let mut parent = Scope::new(reader, folder);
        parent.add_locals(&parent_body);
        parent.roots = json!({ "parent folder": path.parent().and_then(Path::to_str) });
        unit.add(&parent, &parent_body)?;
        match include.labels.first() {
            _ if !include.body.has_attribute("expose") => {}
            Some(label) => scope.roots["include"][label.as_str()] = parent.exposed(&parent_body),
            None => scope.roots["include"] = parent.exposed(&parent_body),
        }
    }
    unit.add(&scope, &body)?;

    let given = |flags| command.arguments.values(flags).pop().map(str::to_owned);
    let module = match given("-source|-terragrunt-source").or(unit.source) {
        Some(source) => Some(folder.join(source)).filter(|module| module.is_dir()),
        None => Some(folder.to_owned()),
    };
    let mut inputs = command.inputs(reader, folder, module.as_deref(), names)?;
    let mut from_files = serde_json::Map::new();
    set_by_words(reader, folder, &unit.flags, &mut from_files, names)?;
    // Which of the two wins depends on the flags' order and the verb.
    for (name, value) in from_files {
        let differs = inputs.strongest.get(&name).is_some_and(|other| *other != value);
        inputs.strongest.insert(name, if differs { UNKNOWN.to_string().into() } else { value });
    }
    inputs.weakest = unit.inputs;
    inputs.generated = unit.generated;
    // Terragrunt copies the unit's own files over the module's.
    if module.as_deref() != Some(folder) {
        for file in reader.list(folder)?.iter().filter(|file| is_named(file, "*.tf|*.tofu")) {
            inputs.generated.push(reader.parse(file)?);
        }
    }
    let mut configuration = Configuration::read(reader, module.as_deref(), &inputs)?;
    configuration.backend = unit.backend.or(configuration.backend);
    let mut role = given("-iam-assume-role|-terragrunt-iam-role");
    for variable in ["TG_IAM_ASSUME_ROLE", "TERRAGRUNT_IAM_ROLE"] {
        role = role.or(command.call.variable(variable)?);
    }
    if let Some(role) = role.or(unit.role) {
        let role = json!({ "role_arn": role });
        // It stands in for the default login of each provider that names no other.
        configuration.providers.retain(|(name, it)| {
            name != "aws" || ["profile", "assume_role"].iter().any(|key| !it[key].is_null())
        });
        configuration.providers.push(("aws".to_owned(), json!({ "assume_role": role })));
    }
    Ok(configuration)
}

impl Unit {
    fn add(&mut self, scope: &Scope, body: &Body) -> Result<(), UnknownTarget> {
        match scope.attribute(body, "inputs") {
            Value::Null => {}
            Value::Object(inputs) => self.inputs.extend(inputs),
            _ => return Err(UnknownTarget("its inputs are known only when it runs")),
        }
        if body.has_attribute("generate") {
            return Err(NOT_UNDERSTOOD);
        }
        self.role = text_of(&scope.attribute(body, "iam_role")).or(self.role.take());
        for block in body.blocks() {
            match block.ident.as_str() {
                "generate" => {
                    let contents = text_of(&scope.attribute(&block.body, "contents"));
                    self.generated.push(parse(&contents.unwrap_or_default())?);
                }
                "remote_state" => {
                    let kind = text_of(&scope.attribute(&block.body, "backend"));
                    self.backend = kind.map(|kind| (kind, scope.attribute(&block.body, "config")));
                }
                "terraform" => {
                    let settings = scope.settings(&block.body);
                    self.source = text_of(&settings["source"]).or(self.source.take());
                    items(&settings["extra_arguments"])
                        .iter()
                        .try_for_each(|it| self.add_extra(it))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_extra(&mut self, extra: &Value) -> Result<(), UnknownTarget> {
        let is_login = |name: &String| is_one_of("AWS_*|ARM_*|GOOGLE_*|CLOUDSDK_*|TF_VAR_*", name);
        let variables = &extra["env_vars"];
        if variables.as_object().map_or(!variables.is_null(), |it| it.keys().any(is_login)) {
            return Err(UnknownTarget("its files set the provider’s variables"));
        }
        let texts = |key: &'static str| items(&extra[key]).iter().filter_map(text_of);
        let may_exist = |file: &String| !Path::new(file).is_absolute() || Path::new(file).exists();
        let files =
            texts("required_var_files").chain(texts("optional_var_files").filter(may_exist));
        self.flags.extend(texts("arguments").chain(files.map(|file| format!("-var-file={file}"))));
        if self.flags.iter().any(|flag| flag.starts_with(UNKNOWN)) { Err(COMPUTED) } else { Ok(()) }
    }
}
