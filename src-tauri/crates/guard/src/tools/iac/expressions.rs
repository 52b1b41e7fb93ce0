//! The values of HCL expressions, as far as local files tell them.
//!
//! It follows variables, locals, templates, indexes, simple conditions and a few functions, so
//! `local.accounts[terraform.workspace]` has a value. Whatever else it meets, such as a data source
//! or a loop, becomes a text that holds [`UNKNOWN`], of which no target can be made.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use hcl_edit::expr::{BinaryOperator, Expression, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::Body;
use hcl_edit::template::Element;
use remit_shell::UNKNOWN;
use serde_json::{Map, Value};

use crate::tools::target::UnknownTarget;
use crate::tools::{ToolCall, files};

pub(super) const NOT_UNDERSTOOD: UnknownTarget = UnknownTarget("its files could not be read");
pub(super) const TOO_LARGE: UnknownTarget = UnknownTarget("its files are too many or too large");
/// For one call, roughly in bytes read or copied.
const MOST_WORK: usize = 8 * 1024 * 1024;
const WORK_OF_A_FILE: usize = 4096;
const WORK_OF_A_VALUE: usize = 32;
const DEEPEST: u8 = 40;

pub(super) fn unknown() -> Value {
    Value::String(UNKNOWN.into())
}

/// `None` for a setting that is absent or empty, which providers take as the same.
pub(super) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => Some(UNKNOWN.into()),
    }
}

fn is_known(value: &Value) -> bool {
    !value.as_str().is_some_and(|text| text.contains(UNKNOWN))
}

/// Reads one call's files, and bounds what they may cost: locals can refer to each other in a
/// circle, or double in size with each step.
pub(super) struct Reader<'a> {
    pub call: &'a ToolCall<'a>,
    work: Cell<usize>,
    depth: Cell<u8>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(call: &'a ToolCall<'a>) -> Self {
        Self { call, work: Cell::new(0), depth: Cell::new(0) }
    }

    fn spend(&self, work: usize) -> Result<(), UnknownTarget> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > MOST_WORK { Err(TOO_LARGE) } else { Ok(()) }
    }

    /// Sorted. Empty if there is no such folder.
    pub(super) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, UnknownTarget> {
        self.spend(WORK_OF_A_FILE)?;
        let mut paths = Vec::new();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            self.spend(WORK_OF_A_FILE / 16)?;
            paths.push(entry.path());
        }
        paths.sort();
        Ok(paths)
    }

    fn text(&self, file: &Path) -> Result<String, UnknownTarget> {
        let text = files::text(file)?.ok_or(UnknownTarget("a file that it needs is missing"))?;
        self.spend(WORK_OF_A_FILE + text.len())?;
        Ok(text)
    }

    pub(super) fn parse(&self, file: &Path) -> Result<Body, UnknownTarget> {
        parse(&self.text(file)?)
    }

    /// What a `.tfvars` or `.tfvars.json` file sets.
    pub(super) fn variables_in(&self, file: &Path) -> Result<Map<String, Value>, UnknownTarget> {
        let values = if file.extension().is_some_and(|extension| extension == "json") {
            serde_json::from_str(&self.text(file)?).map_err(|_| NOT_UNDERSTOOD)?
        } else {
            Scope::new(self, file).settings(&self.parse(file)?)
        };
        if let Value::Object(values) = values { Ok(values) } else { Err(NOT_UNDERSTOOD) }
    }
}

/// The parser itself refuses deep nesting.
pub(super) fn parse(text: &str) -> Result<Body, UnknownTarget> {
    hcl_edit::parser::parse_body(&(text.replace("\r\n", "\n") + "\n")).map_err(|_| NOT_UNDERSTOOD)
}

/// What the names in one module's or one Terragrunt file's expressions stand for.
pub(super) struct Scope<'a> {
    reader: &'a Reader<'a>,
    /// Relative paths start here.
    folder: &'a Path,
    locals: HashMap<&'a str, &'a Expression>,
    /// `var`, `terraform` and the like, each an object.
    pub roots: Value,
}

impl<'a> Scope<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, folder: &'a Path) -> Self {
        Self { reader, folder, locals: HashMap::new(), roots: Value::Null }
    }

    pub(super) fn add_locals(&mut self, body: &'a Body) {
        let locals = body.get_blocks("locals").flat_map(|block| block.body.attributes());
        self.locals.extend(locals.map(|it| (it.key.as_str(), &it.value)));
    }

    /// A block's attributes, and an array for each kind of block inside it.
    pub(super) fn settings(&self, body: &Body) -> Value {
        let mut settings = Map::new();
        for attribute in body.attributes() {
            settings.insert(attribute.key.to_string(), self.value(&attribute.value));
        }
        for block in body.blocks() {
            let (name, value) = match (block.ident.as_str(), block.labels.first()) {
                ("dynamic", Some(label)) => (label.as_str(), unknown()),
                (name, _) => (name, self.settings(&block.body)),
            };
            if let Value::Array(blocks) = settings.entry(name).or_insert(Value::Array(Vec::new())) {
                blocks.push(value);
            }
        }
        Value::Object(settings)
    }

    /// `Null` if the block does not set it.
    pub(super) fn attribute(&self, body: &Body, name: &str) -> Value {
        body.get_attribute(name).map_or(Value::Null, |attribute| self.value(&attribute.value))
    }

    pub(super) fn value(&self, expression: &Expression) -> Value {
        let depth = self.reader.depth.get();
        if depth > DEEPEST || self.reader.spend(WORK_OF_A_VALUE).is_err() {
            return unknown();
        }
        self.reader.depth.set(depth + 1);
        let value = self.evaluate(expression);
        self.reader.depth.set(depth);
        value.filter(|it| self.reader.spend(size_of(it)).is_ok()).unwrap_or_else(unknown)
    }

    fn evaluate(&self, expression: &Expression) -> Option<Value> {
        Some(match expression {
            Expression::Null(_) => Value::Null,
            Expression::Bool(it) => Value::Bool(*it.value()),
            Expression::Number(it) => Value::from(it.value().as_i64()?),
            Expression::String(it) => Value::from(it.as_str()),
            Expression::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Expression::Object(object) => {
                let mut map = Map::new();
                for (key, value) in object.iter() {
                    let key = match key {
                        ObjectKey::Ident(name) => name.as_str().to_owned(),
                        ObjectKey::Expression(key) => text_of(&self.known(key)?)?,
                    };
                    map.insert(key, self.value(value.expr()));
                }
                Value::Object(map)
            }
            Expression::StringTemplate(template) => self.template(template.iter()),
            Expression::HeredocTemplate(heredoc) => self.template(heredoc.template.iter()),
            Expression::Parenthesis(it) => self.value(it.inner()),
            Expression::Conditional(it) => {
                let holds = self.value(&it.cond_expr).as_bool()?;
                self.value(if holds { &it.true_expr } else { &it.false_expr })
            }
            Expression::BinaryOp(it) => {
                let (left, right) = (self.known(&it.lhs_expr)?, self.known(&it.rhs_expr)?);
                let is_plain = |value: &Value| !value.is_array() && !value.is_object();
                Value::Bool(match it.operator.value() {
                    BinaryOperator::Eq if is_plain(&left) => left == right,
                    BinaryOperator::NotEq if is_plain(&left) => left != right,
                    BinaryOperator::And => left.as_bool()? && right.as_bool()?,
                    BinaryOperator::Or => left.as_bool()? || right.as_bool()?,
                    _ => return None,
                })
            }
            Expression::Traversal(traversal) => self.traverse(traversal)?,
            Expression::FuncCall(call) if !call.args.expand_final() => {
                let arguments: Vec<Value> = call.args.iter().map(|it| self.value(it)).collect();
                self.function(call.name.name.as_str(), &arguments)?
            }
            _ => return None,
        })
    }

    fn known(&self, expression: &Expression) -> Option<Value> {
        Some(self.value(expression)).filter(is_known)
    }

    fn template<'e>(&self, elements: impl Iterator<Item = &'e Element>) -> Value {
        let text = |element: &Element| match element {
            Element::Literal(text) => text.as_str().to_owned(),
            Element::Interpolation(it) => text_of(&self.value(&it.expr)).unwrap_or_default(),
            Element::Directive(_) => UNKNOWN.into(),
        };
        Value::String(elements.map(text).collect())
    }

    fn traverse(&self, traversal: &Traversal) -> Option<Value> {
        let mut keys = traversal.operators.iter().map(|operator| match operator.value() {
            TraversalOperator::GetAttr(name) => Some(name.as_str().to_owned()),
            TraversalOperator::Index(index) => text_of(&self.known(index)?),
            _ => None,
        });
        let computed;
        let mut value = match &traversal.expr {
            Expression::Variable(root) if root.as_str() == "local" => {
                computed = self.value(self.locals.get(keys.next()??.as_str())?);
                &computed
            }
            Expression::Variable(root) => self.roots.get(root.as_str())?,
            other => {
                computed = self.value(other);
                &computed
            }
        };
        for key in keys {
            value = match value {
                Value::Array(items) => items.get(key?.parse::<usize>().ok()?)?,
                _ => value.get(key?)?,
            };
        }
        Some(value.clone())
    }

    fn function(&self, name: &str, arguments: &[Value]) -> Option<Value> {
        let first = arguments.first().filter(|it| is_known(it));
        let text = first.and_then(Value::as_str);
        let path = || Some(self.folder.join(text?));
        let of_path = |path: &Path| path.to_str().map(Value::from);
        match (name, arguments) {
            ("tostring" | "tomap" | "tolist" | "toset" | "sensitive", [it]) => Some(it.clone()),
            ("lower", _) => Some(text?.to_lowercase().into()),
            // Only the first choice can be told from one that is unknown.
            ("try", _) => first.cloned(),
            ("coalesce", _) => arguments.iter().find(|it| text_of(it).is_some()).cloned(),
            ("lookup", [Value::Object(map), key, rest @ ..]) if is_known(key) => {
                map.get(&text_of(key)?).or(rest.first()).cloned()
            }
            ("merge", _) => {
                let maps: Option<Vec<_>> = arguments.iter().map(Value::as_object).collect();
                Some(Value::Object(maps?.into_iter().flatten().map(cloned).collect()))
            }
            ("file", _) => self.reader.text(&path()?).ok().map(Value::from),
            ("jsondecode", _) => serde_json::from_str(text?).ok(),
            ("yamldecode", _) => serde_saphyr::from_str(text?).ok(),
            ("basename", _) => of_path(Path::new(Path::new(text?).file_name()?)),
            ("dirname", _) => of_path(Path::new(text?).parent()?),
            // The rest are Terragrunt's.
            ("get_env", [_, rest @ ..]) => {
                self.reader.call.variable(text?).ok()?.map(Value::from).or(rest.first().cloned())
            }
            ("get_terragrunt_dir" | "get_original_terragrunt_dir", _) => of_path(self.folder),
            ("get_parent_terragrunt_dir", _) => self.roots.get("parent folder").cloned(),
            ("path_relative_to_include", _) => {
                of_path(self.folder.strip_prefix(self.roots["parent folder"].as_str()?).ok()?)
            }
            ("get_repo_root" | "get_path_to_repo_root", _) => {
                of_path(self.folder.ancestors().find(|it| it.join(".git").exists())?)
            }
            ("find_in_parent_folders", _) => {
                let name = if arguments.is_empty() { "terragrunt.hcl" } else { text? };
                let mut paths = self.folder.ancestors().skip(1).map(|folder| folder.join(name));
                of_path(&paths.find(|path| path.exists())?)
            }
            ("read_terragrunt_config", _) => {
                let file = path()?;
                let body = self.reader.parse(&file).ok()?;
                let mut scope = Scope::new(self.reader, file.parent()?);
                scope.add_locals(&body);
                Some(scope.exposed(&body))
            }
            _ => None,
        }
    }

    /// What other Terragrunt files can see of this one.
    pub(super) fn exposed(&self, body: &Body) -> Value {
        let locals = self.locals.iter().map(|(name, it)| ((*name).to_owned(), self.value(it)));
        let locals = Value::Object(locals.collect());
        serde_json::json!({ "locals": locals, "inputs": self.attribute(body, "inputs") })
    }
}

fn cloned((key, value): (&String, &Value)) -> (String, Value) {
    (key.clone(), value.clone())
}

fn size_of(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / 4,
        Value::Array(items) => items.iter().map(size_of).sum(),
        Value::Object(map) => map.iter().map(|(key, it)| key.len() / 4 + size_of(it)).sum(),
        _ => 0,
    }
}
