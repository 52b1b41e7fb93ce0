//! The hosts that have been found so far, and how variables and files add to them.

use std::path::{Path, PathBuf};

use remit_model::is_one_of;

use super::config;
use super::place::Place;
use crate::tools::sql;
use crate::tools::target::{COMPUTED, NO_DEFAULT, Target, UnknownTarget};

pub(super) const SAVED: UnknownTarget = UnknownTarget("it uses a saved connection");
pub(super) const IN_CODE: UnknownTarget =
    UnknownTarget("the project’s code works it out when it runs");

pub(super) type Searched = Result<(), UnknownTarget>;

pub(super) struct Search<'a> {
    pub place: &'a Place<'a>,
    pub environment: String,
    /// `None` is this computer.
    pub found: Vec<Option<Target>>,
    pub is_settled: bool,
    /// A file names it by an expression.
    pub is_computed: bool,
    /// Those that the program's configuration loads.
    pub dotenv_files: Vec<PathBuf>,
}

impl<'a> Search<'a> {
    pub(super) fn new(place: &'a Place<'a>) -> Self {
        let (environment, found, dotenv_files) = Default::default();
        Self { place, environment, found, is_settled: false, is_computed: false, dotenv_files }
    }

    pub(super) fn add(&mut self, connection: &str) {
        self.found.push(sql::host(connection));
        self.is_settled = true;
    }

    /// `postgres:///shop` and `dbname=shop` leave the host to the next place.
    pub(super) fn add_if_connection(&mut self, text: &str) {
        // alembic's `-x db_url=postgres://…`
        let named =
            text.split_once('=').filter(|(name, _)| name.ends_with("url") && !name.contains(':'));
        if let Some((_, connection)) = named {
            return self.add(connection);
        }
        let is_connection = text.contains("://") || text.contains("@tcp(") || text.contains('=');
        let names_this_computer =
            ["localhost", "127.0.0.1", "host=", "sqlite"].iter().any(|it| text.contains(it));
        if is_connection
            && !text.contains("service=")
            && (names_this_computer || sql::host(text).is_some())
        {
            self.add(text);
        }
    }

    /// For `psql "$DATABASE_URL"` where the hook does not have the variable. A profile or direnv
    /// may give it any value, so `.env` cannot vouch for it. It only adds a host that may be meant.
    pub(super) fn computed(&mut self) -> Searched {
        let mut names =
            self.place.invocation.program.lines("usually").flat_map(|it| it.1.split('|'));
        names.try_for_each(|name| self.add_from_dotenv(name))?;
        Err(COMPUTED)
    }

    pub(super) fn add_variables(&mut self, names: &str) -> Searched {
        names.split('|').try_for_each(|name| self.add_variable(name).map(drop))
    }

    /// Whether the process has it.
    fn add_variable(&mut self, name: &str) -> Result<bool, UnknownTarget> {
        // PostgreSQL's and the other clients load no .env file.
        let is_client = self.place.invocation.program.get("verbs").is_none();
        let value = self.place.variable(name);
        match &value {
            Ok(Some(value)) => self.add(value),
            _ if is_client => {}
            _ => self.add_from_dotenv(name)?,
        }
        Ok(value?.is_some())
    }

    fn add_from_dotenv(&mut self, name: &str) -> Searched {
        let usual = self.place.invocation.program.get("dotenv").unwrap_or(".env .env.local");
        let mut values = Vec::new();
        for file in &self.dotenv_files {
            values.extend(self.place.in_dotenv(file, name)?);
        }
        for file in usual.split(' ').map(|file| file.replace("{}", &self.environment)) {
            let Some(file) = self.place.find([file.as_str()].into_iter())? else { continue };
            if let Some(value) = self.place.in_dotenv(&file, name)? {
                values.push(value);
                break;
            }
        }
        self.found.extend(values.iter().map(|value| sql::host(value)));
        Ok(())
    }

    /// `names` holds flags and usual paths. A file that a flag names must be there.
    pub(super) fn file_named(&self, names: &str) -> Result<Vec<PathBuf>, UnknownTarget> {
        let given = self.place.invocation.arguments.values(names);
        if given.is_empty() || !self.place.is_here() {
            let usual = names.split('|').filter(|name| !name.starts_with('-'));
            return Ok(Vec::from_iter(self.place.find(usual)?));
        }
        let paths = given
            .iter()
            .flat_map(|list| list.split(','))
            .map(|it| it.trim_start_matches("file://"));
        let existing = |path: PathBuf| if path.exists() { Ok(path) } else { Err(NO_DEFAULT) };
        paths.map(|path| existing(self.place.call.path(path)?)).collect()
    }

    pub(super) fn scan(&mut self, file: &Path, section: &str) -> Searched {
        let text = if file.is_dir() { None } else { self.place.text(file)? }.unwrap_or_default();
        for name in config::strings(&text).filter(|it| is_one_of(".env*|*/.env*", it)).take(8) {
            let name = match name.split_once(['$', '{']) {
                Some((start, _)) => format!("{start}{}", self.environment),
                None => name.to_owned(),
            };
            self.dotenv_files.extend(self.place.find([name.as_str()].into_iter())?);
        }
        let is_code = config::is_code(&file.file_name().unwrap_or_default().to_string_lossy());
        let settings = config::settings(&text, section, is_code);
        if settings.len() > 100 {
            return Err(IN_CODE);
        }
        for setting in settings {
            let mut is_set = false;
            for name in setting.variables.iter().take(8) {
                is_set |= self.add_variable(name)?;
            }
            // `postgres://${DB_HOST}/shop` says no more than its variable.
            let is_template = |it: &Option<Target>| matches!(it, Some(Err(_)));
            let hosts =
                setting.literals.iter().map(|it| sql::host(it)).filter(|it| !is_template(it));
            let hosts = Vec::from_iter(hosts);
            self.is_computed |= setting.variables.is_empty() && hosts.is_empty();
            self.found.extend(hosts.into_iter().filter(|_| !is_set));
        }
        Ok(())
    }
}
