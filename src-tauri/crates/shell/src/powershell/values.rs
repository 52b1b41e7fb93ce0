//! The values of the expressions with which scripts choose an environment. It records no calls.

use remit_model::is_one_of;

use super::statements;
use super::syntax::{Command, Part, Token};
use super::variables::Variables;
use crate::UNKNOWN;
use crate::state::{self, State};

/// In tokens. Each operator costs a level of the stack.
const LONGEST_EXPRESSION: usize = 16;
/// From the loosest to the tightest.
const OPERATORS: [&str; 3] = ["-and|-or", "-eq|-ne|-ieq|-ine|-in|-notin|-contains", "+"];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Value {
    Unknown,
    Null,
    Bool(bool),
    /// Parts of it may be [`UNKNOWN`].
    Text(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
}

impl Value {
    /// As it reads inside a string.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Null => String::new(),
            Self::Bool(is_true) => if *is_true { "True" } else { "False" }.to_owned(),
            Self::Text(text) => text.clone(),
            _ => UNKNOWN.to_string(),
        }
    }

    pub(super) fn known_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.as_str()) } else { None }
            .filter(|text| !text.contains(UNKNOWN))
    }

    pub(super) fn is_true(&self) -> Option<bool> {
        match self {
            Self::Null => Some(false),
            Self::Bool(is_true) => Some(*is_true),
            Self::Table(_) => Some(true),
            _ => self.known_text().map(|text| !text.is_empty()),
        }
    }

    pub(super) fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Table(_))
    }

    /// Roughly, in bytes.
    pub(super) fn size(&self) -> usize {
        32 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::size).sum(),
            Self::Table(items) => items.iter().map(|(key, value)| key.len() + value.size()).sum(),
            _ => 0,
        }
    }

    pub(super) fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Bool(one), _) => Some(*one == other.is_true()?),
            (Self::Null, Self::Null) => Some(true),
            (Self::Null, Self::Text(_) | Self::Table(_)) | (Self::Text(_), Self::Null) => {
                Some(false)
            }
            _ => {
                let (one, other) = (self.known_text()?, other.known_text()?);
                (one.is_ascii() && other.is_ascii()).then(|| one.eq_ignore_ascii_case(other))
            }
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Text(text), other) => Self::Text(text + &other.text()),
            (Self::List(items), Self::List(more)) => Self::List([items, more].concat()),
            (Self::List(items), item) => Self::List([items, vec![item]].concat()),
            _ => Self::Unknown,
        }
    }

    fn item(&self, key: &Self) -> Option<Self> {
        let key = key.known_text()?;
        match self {
            Self::Table(items) => {
                items.iter().rfind(|it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1.clone())
            }
            // An unknown item may be several.
            Self::List(items) if !items.contains(&Self::Unknown) => {
                items.get(key.parse::<usize>().ok()?).cloned()
            }
            _ => None,
        }
    }

    fn holds(&self, wanted: &Self) -> Option<bool> {
        let Self::List(items) = self else { return self.equals(wanted) };
        items.iter().try_fold(false, |found, item| Some(found | item.equals(wanted)?))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub variables: &'a Variables,
    /// `None` where a command may run again, after the environment has changed.
    pub environment: Option<&'a State>,
}

impl Evaluator<'_> {
    /// What a bracket gives, if it holds one expression.
    pub(super) fn commands(self, commands: &[Command]) -> Value {
        let mut commands = commands.iter().filter(|it| !it.is_empty() && it.keyword() != "break");
        match (commands.next(), commands.next()) {
            (Some(only), None) if only.assigned.is_empty() => self.command(only),
            _ => Value::Unknown,
        }
    }

    /// What stands after its `=`, if it has one.
    pub(super) fn command(self, command: &Command) -> Value {
        if command.is_invoked || command.is_piped || !command.outputs.is_empty() {
            return Value::Unknown;
        }
        let value = match statements::choose(command, self) {
            Some(choice) => choice.block.map(|block| self.commands(block)),
            None => self.path(&command.tokens).or_else(|| self.expression(&command.tokens)),
        };
        value.unwrap_or(Value::Unknown)
    }

    /// `Join-Path a b` and `Split-Path a -Parent`.
    fn path(self, tokens: &[Token]) -> Option<Value> {
        let (cmdlet, rest) = tokens.split_first().filter(|it| it.0.is("join-path|split-path"))?;
        let own_flags = if cmdlet.is("join-path") { "-path|-childpath" } else { "-path|-parent" };
        let given = rest.iter().filter(|token| !token.is(own_flags));
        let parts: Vec<String> = given.map(|token| self.token(token).text()).collect();
        if rest.first()?.is("-childpath")
            || parts.iter().any(|it| it.starts_with('-') || it.contains([UNKNOWN, ',']))
            || rest.iter().any(|token| token.has_comma)
        {
            return None;
        }
        let parts: Vec<String> = parts.iter().map(|part| part.replace('\\', "/")).collect();
        let path = match &parts[..] {
            [first, more @ ..] if cmdlet.is("join-path") => {
                more.iter().fold(first.clone(), |a, b| {
                    format!("{}/{}", a.trim_end_matches('/'), b.trim_start_matches('/'))
                })
            }
            [only] => only.trim_end_matches('/').rsplit_once('/')?.0.to_owned(),
            _ => return None,
        };
        Some(Value::Text(path))
    }

    fn expression(self, tokens: &[Token]) -> Option<Value> {
        let (_, all_but_last) = tokens.split_last()?;
        if tokens.len() > 1 && all_but_last.iter().all(|token| token.has_comma) {
            return Some(Value::List(tokens.iter().map(|token| self.operand(token)).collect()));
        }
        // Anything else that starts with a bare word is a command.
        if tokens.len() > LONGEST_EXPRESSION || !tokens[0].starts_expression() {
            return None;
        }
        let Some(at) = OPERATORS.iter().find_map(|it| tokens.iter().rposition(|t| t.is(it))) else {
            return match tokens {
                [only] if !only.has_comma => Some(self.operand(only)),
                [not, operand] if not.is("-not|!") => {
                    Some(Value::Bool(!self.operand(operand).is_true()?))
                }
                _ => None,
            };
        };
        let side = |tokens| self.expression(tokens).unwrap_or(Value::Unknown);
        let (left, right) = (side(&tokens[..at]), side(&tokens[at + 1..]));
        let operator = tokens[at].bare_text().to_lowercase();
        Some(Value::Bool(match operator.as_str() {
            "+" => return Some(left.plus(right)),
            "-and" | "-or" => {
                let deciding = operator == "-or";
                let sides = [left.is_true(), right.is_true()];
                if sides.contains(&Some(deciding)) { deciding } else { sides[0].and(sides[1])? }
            }
            "-eq" | "-ieq" => left.equals(&right)?,
            "-ne" | "-ine" => !left.equals(&right)?,
            "-in" => right.holds(&left)?,
            "-notin" => !right.holds(&left)?,
            _ => left.holds(&right)?,
        }))
    }

    /// In an expression, a word without quotes is no string: `$a+$b`, `1kb`, `[int]$a`.
    fn operand(self, token: &Token) -> Value {
        match &token.parts[..] {
            [Part::Text(not), part] if not == "!" && !token.is_quoted => {
                self.part(part).is_true().map_or(Value::Unknown, |it| Value::Bool(!it))
            }
            [Part::Text(kind), table @ Part::Table(_)]
                if kind.eq_ignore_ascii_case("[ordered]") =>
            {
                self.part(table)
            }
            [Part::Member(name, keys), Part::Group(_)] => {
                self.method(name, keys).unwrap_or(Value::Unknown)
            }
            [Part::Text(_)] | [_, _, ..] if !token.is_quoted => Value::Unknown,
            _ if token.has_sign_after_quote => Value::Unknown,
            _ => self.token(token),
        }
    }

    /// As an argument of a command.
    pub(super) fn token(self, token: &Token) -> Value {
        match &token.parts[..] {
            [only] if !token.is_quoted => self.part(only),
            [Part::Member(name, keys), Part::Group(_)] => {
                self.method(name, keys).unwrap_or(Value::Unknown)
            }
            // `$a=b` is two arguments.
            [Part::Variable(_), Part::Text(rest)] if !token.is_quoted && rest.starts_with('=') => {
                Value::Text(format!("{UNKNOWN}{rest}"))
            }
            parts => {
                let text = |(at, part): (usize, &Part)| match part {
                    Part::Text(_) | Part::Variable(_) => self.part(part).text(),
                    Part::Subexpression(_) if token.is_quoted || at > 0 => self.part(part).text(),
                    _ => UNKNOWN.to_string(),
                };
                Value::Text(parts.iter().enumerate().map(text).collect())
            }
        }
    }

    fn part(self, part: &Part) -> Value {
        let value = match part {
            Part::Text(text) => Some(Value::Text(text.clone())),
            Part::Splat(name) => Some(self.variables.get(name)),
            Part::Variable(name) => self.member(name, &[]),
            Part::Member(name, keys) => self.member(name, keys),
            Part::Group(commands) | Part::Subexpression(commands) => Some(self.commands(commands)),
            Part::Array(commands) => Some(self.list(commands)),
            Part::Table(entries) => self.table(entries),
            Part::Unknown | Part::Block(_) | Part::Parameters(_) => None,
        };
        value.unwrap_or(Value::Unknown)
    }

    fn member(self, name: &str, keys: &[Token]) -> Option<Value> {
        let whole = match name.strip_prefix("env:") {
            Some(name) => match self.environment?.exported(&name.to_uppercase()) {
                state::Value::Known(text) if !text.is_empty() => Value::Text(text.to_owned()),
                _ => return None,
            },
            None => self.variables.get(name),
        };
        let value = keys.iter().try_fold(whole, |value, key| value.item(&self.token(key)))?;
        // A copy would miss the later changes.
        (!value.is_collection() || !self.variables.is_edited(name)).then_some(value)
    }

    fn method(self, name: &str, keys: &[Token]) -> Option<Value> {
        let (method, keys) = keys.split_last()?;
        if name == "pscmdlet" && method.is("shouldprocess") {
            let is_dry_run = self.variables.get("whatifpreference") == Value::Bool(true);
            return is_dry_run.then_some(Value::Bool(false));
        }
        let value = self.member(name, keys)?;
        let method = method.bare_text().to_lowercase();
        Some(Value::Text(match value.known_text()? {
            text if is_one_of("tolower|tolowerinvariant", &method) => text.to_lowercase(),
            text if is_one_of("toupper|toupperinvariant", &method) => text.to_uppercase(),
            _ => return None,
        }))
    }

    fn list(self, commands: &[Command]) -> Value {
        let mut items = Vec::new();
        for command in commands.iter().filter(|command| !command.is_empty()) {
            match self.commands(std::slice::from_ref(command)) {
                Value::List(several) => items.extend(several),
                one => items.push(one),
            }
        }
        Value::List(items)
    }

    fn table(self, entries: &[Command]) -> Option<Value> {
        let entry = |entry: &Command| {
            let key = self.token(entry.key.as_ref()?).known_text()?.to_owned();
            Some((key, self.commands(std::slice::from_ref(entry))))
        };
        // What follows a `|` in an entry's value has no key.
        let entries = entries.iter().filter(|entry| entry.key.is_some());
        entries.map(entry).collect::<Option<_>>().map(Value::Table)
    }
}
