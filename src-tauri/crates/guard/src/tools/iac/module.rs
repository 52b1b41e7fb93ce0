//! What a folder of `.tf` files, and the local modules that it calls, say of where they land.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hcl_edit::structure::{Block, Body};
use remit_model::is_one_of;
use remit_shell::UNKNOWN;
use serde_json::{Map, Value, json};

use super::expressions::{Reader, Scope, TOO_LARGE, text_of, unknown};
use super::providers::{Destinations, GOOGLE, Provider, items};
use crate::tools::stage_names::{STAGE_SETTINGS, names_in_path};
use crate::tools::target::UnknownTarget;

const DEEPEST_MODULE: u8 = 8;
const STATE_NAMES: [&str; 5] = ["key", "prefix", "path", "bucket", "storage_account_name"];

/// What the root module is given.
#[derive(Default)]
pub(super) struct Inputs {
    pub workspace: String,
    /// Terragrunt's `inputs`, which any other source of a variable overrides.
    pub weakest: Map<String, Value>,
    /// From variable files and `-var`, which override `TF_VAR_`.
    pub strongest: Map<String, Value>,
    /// Its variables were set earlier or elsewhere, as a saved plan's were.
    pub is_hidden: bool,
    /// The files that Terragrunt writes beside the module's own.
    pub generated: Vec<Body>,
}

#[derive(Default)]
pub(super) struct Configuration {
    /// Their blocks.
    pub providers: Vec<Provider>,
    /// The backend's kind and settings.
    pub backend: Option<(String, Value)>,
    pub sensitive_outputs: Vec<String>,
    pub names: Vec<String>,
    /// Providers that are used, whether or not they have a block.
    used: BTreeSet<String>,
    /// Those that a resource or module of the root uses without choosing an alias.
    used_without_alias: BTreeSet<String>,
    /// Google's resources often name a project themselves.
    projects: BTreeSet<String>,
    has_remote_module: bool,
}

fn label(block: &Block) -> &str {
    block.labels.first().map_or("", |label| label.as_str())
}

pub(super) fn is_named(path: &Path, names: &str) -> bool {
    path.file_name().is_some_and(|name| is_one_of(names, &name.to_string_lossy()))
}

impl Configuration {
    /// `folder` is `None` for a module that is not on this computer.
    pub(super) fn read(
        reader: &Reader,
        folder: Option<&Path>,
        inputs: &Inputs,
    ) -> Result<Self, UnknownTarget> {
        let mut bodies = folder.map_or(Ok(Vec::new()), |folder| bodies_in(reader, folder))?;
        bodies.extend(inputs.generated.iter().cloned());
        let variable = |name: &str| {
            let from_variable = || match reader.call.variable(&format!("TF_VAR_{name}")) {
                Ok(text) => text.map(Value::from),
                Err(_) => Some(unknown()),
            };
            let given = inputs.strongest.get(name).cloned().or_else(from_variable);
            let given = given.or_else(|| inputs.weakest.get(name).cloned());
            if inputs.is_hidden { Some(unknown()) } else { given }
        };
        let module = Module { reader, workspace: &inputs.workspace, depth: 0 };
        let mut found = Self { has_remote_module: folder.is_none(), ..Self::default() };
        module.read(folder.unwrap_or(Path::new("")), &bodies, &variable, &mut found)?;
        let stages = inputs.strongest.iter().chain(&inputs.weakest);
        let stages = stages.filter(|(name, _)| is_one_of(STAGE_SETTINGS, name));
        found.names.extend(stages.filter_map(|(name, _)| text_of(&variable(name)?)));
        Ok(found)
    }

    /// `changes_state` is for a call that changes the state and nothing else.
    pub(super) fn add_to(mut self, reader: &Reader, changes_state: bool, to: &mut Destinations) {
        let has_block = |providers: &[Provider], name: &str, may_be_alias: bool| {
            let mut own = providers.iter().filter(|(own, _)| own == name);
            own.any(|(_, settings)| may_be_alias || settings["alias"].is_null())
        };
        for name in std::mem::take(&mut self.used) {
            let needs_default =
                self.used_without_alias.contains(&name) || self.used_without_alias.contains("*");
            if !has_block(&self.providers, &name, !needs_default) {
                self.providers.push((name, Value::Null));
            }
        }
        if !self.projects.is_empty() && self.providers.iter().any(|it| is_one_of(GOOGLE, &it.0)) {
            self.providers.retain(|it| !is_one_of(GOOGLE, &it.0) || !it.1["project"].is_null());
            let provider = |id| ("google".to_owned(), json!({ "project": id }));
            self.providers.extend(self.projects.iter().map(provider));
        }
        if let Some((kind, settings)) = &self.backend {
            if kind == "remote" || kind == "cloud" {
                to.add_unknown(UnknownTarget(
                    "it may run remotely, with other variables and logins",
                ));
            }
            to.names.extend(state_names(settings));
            let (provider, keys) = match kind.as_str() {
                "s3" => ("aws", &["profile", "assume_role", "allowed_account_ids"][..]),
                _ => (kind.as_str(), &["subscription_id"][..]),
            };
            // States are often kept in one shared account, which alone says little of a run.
            let names_one = |it: &Value| keys.iter().any(|key| !it[key].is_null());
            let is_only_sign = !self.providers.iter().any(|it| names_one(&it.1));
            if names_one(settings) && (changes_state || is_only_sign) {
                self.providers.push((provider.to_owned(), settings.clone()));
            }
        }
        if self.has_remote_module {
            self.providers.push(("a module’s own".to_owned(), Value::Null));
        }
        to.names.append(&mut self.names);
        to.add_providers(reader.call, &self.providers);
    }
}

/// The parts of `envs/prod/terraform.tfstate` and the like, in a backend's settings.
pub(super) fn state_names(settings: &Value) -> Vec<String> {
    let workspaces = items(&settings["workspaces"]).iter().map(|it| &it["name"]);
    let texts = STATE_NAMES.iter().map(|key| &settings[key]).chain(workspaces).filter_map(text_of);
    texts.flat_map(|text| names_in_path(Path::new(&text))).collect()
}

fn bodies_in(reader: &Reader, folder: &Path) -> Result<Vec<Body>, UnknownTarget> {
    let mut files: Vec<PathBuf> = reader.list(folder)?;
    files.retain(|file| !is_named(file, ".*"));
    if files.iter().any(|file| is_named(file, "*.tf.json|*.tofu.json")) {
        return Err(UnknownTarget("its configuration is written in JSON"));
    }
    files.retain(|file| is_named(file, "*.tf|*.tofu"));
    files.sort_by_key(|file| is_named(file, "override.*|*_override.*"));
    files.iter().map(|file| reader.parse(file)).collect()
}

#[derive(Clone, Copy)]
struct Module<'a> {
    reader: &'a Reader<'a>,
    workspace: &'a str,
    depth: u8,
}

impl Module<'_> {
    fn read(
        self,
        folder: &Path,
        bodies: &[Body],
        given: &dyn Fn(&str) -> Option<Value>,
        found: &mut Configuration,
    ) -> Result<(), UnknownTarget> {
        let blocks = || bodies.iter().flat_map(Body::blocks);
        let mut scope = Scope::new(self.reader, folder);
        let mut variables = Map::new();
        for block in blocks().filter(|block| block.has_ident("variable")) {
            let default = || block.body.get_attribute("default").map(|it| scope.value(&it.value));
            let value = given(label(block)).or_else(default).unwrap_or_else(unknown);
            if self.depth == 0 && is_one_of(STAGE_SETTINGS, label(block)) {
                found.names.extend(text_of(&value));
            }
            variables.insert(label(block).to_owned(), value);
        }
        let here = folder.to_string_lossy();
        let (terraform, path) = (json!({ "workspace": self.workspace }), json!({ "module": here }));
        scope.roots =
            json!({ "var": variables, "terraform": terraform, "tofu": terraform, "path": path });
        bodies.iter().for_each(|body| scope.add_locals(body));

        for block in blocks() {
            let (name, body) = (label(block), &block.body);
            match block.ident.as_str() {
                "provider" => {
                    let mut settings = scope.settings(body);
                    // Like one with an alias, a module's own does not replace the root's default.
                    if self.depth > 0 {
                        settings["alias"] = true.into();
                    }
                    found.providers.push((name.to_owned(), settings));
                }
                "terraform" => self.read_settings(&scope, body, found),
                "output" if self.depth == 0 && scope.attribute(body, "sensitive") == true => {
                    found.sensitive_outputs.push(name.to_owned());
                }
                "resource" => {
                    let provider = name.split('_').next().unwrap_or(name);
                    if !body.has_attribute("provider") {
                        found.used.insert(provider.to_owned());
                        found.used_without_alias.extend((self.depth == 0).then(|| provider.into()));
                    }
                    if provider == "google" {
                        found.projects.extend(project_in(&scope, body, "project"));
                    }
                }
                "module" => self.read_call(folder, &scope, body, found)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_settings(self, scope: &Scope, body: &Body, found: &mut Configuration) {
        for block in body.blocks() {
            match block.ident.as_str() {
                "required_providers" => {
                    found.used.extend(block.body.attributes().map(|it| it.key.as_str().to_owned()));
                }
                kind @ ("backend" | "cloud") if self.depth == 0 => {
                    let kind = if kind == "cloud" { kind } else { label(block) };
                    found.backend = Some((kind.to_owned(), scope.settings(&block.body)));
                }
                _ => {}
            }
        }
    }

    /// Of a `module` block.
    fn read_call(
        self,
        folder: &Path,
        scope: &Scope,
        body: &Body,
        found: &mut Configuration,
    ) -> Result<(), UnknownTarget> {
        if self.depth == 0 && !body.has_attribute("providers") {
            found.used_without_alias.insert("*".to_owned());
        }
        let source = text_of(&scope.attribute(body, "source")).unwrap_or_default();
        if !source.starts_with('.') {
            found.has_remote_module = true;
            found.projects.extend(project_in(scope, body, "project_id"));
            return Ok(());
        }
        if self.depth >= DEEPEST_MODULE {
            return Err(TOO_LARGE);
        }
        let folder = folder.join(source);
        let given = |name: &str| body.get_attribute(name).map(|it| scope.value(&it.value));
        let inner = Self { depth: self.depth + 1, ..self };
        inner.read(&folder, &bodies_in(self.reader, &folder)?, &given, found)
    }
}

/// One that is taken from another resource or a data source is left to the provider's.
fn project_in(scope: &Scope, body: &Body, name: &str) -> Option<String> {
    let expression = body.get_attribute(name)?.value.as_traversal();
    let root = expression.and_then(|it| it.expr.as_variable()).map(|it| it.as_str());
    let id = text_of(&scope.attribute(body, name))?;
    (!id.contains(UNKNOWN) || root.is_none_or(|it| is_one_of("var|local|each", it))).then_some(id)
}
