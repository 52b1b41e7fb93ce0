//! The hosts that a call would reach, by the `host` and `else` lines of its program.

use remit_model::is_one_of;
use remit_shell::{UNKNOWN, Word};

use super::place::Place;
use super::search::{IN_CODE, SAVED, Search, Searched};
use crate::tools::target::{COMPUTED, NO_DEFAULT, Target, UnknownTarget};

/// What projects call the variable, where the guard cannot see which one their code reads.
const USUAL_VARIABLES: &str = "DATABASE_URL|DATABASE_URI|DB_URL|POSTGRES_URL|SQLALCHEMY_DATABASE_URI|DATABASE_HOST|DB_HOST|POSTGRES_HOST|POSTGRES_SERVER|MYSQL_HOST";
const LOCAL_ENVIRONMENTS: &str = "|*dev|*development|*test|*testing|*local|*settings";
/// The names that frameworks give to the connection that they would use anyway.
const USUAL_CONNECTIONS: &str = "default|mysql|mariadb|pgsql|sqlsrv|sqlite|testing";

/// Empty for a database on this computer.
pub(super) fn targets(place: &Place) -> Vec<Target> {
    let mut search = Search::new(place);
    if let Err(unknown) = search.run() {
        search.found.push(Some(Err(unknown)));
    }
    let mut targets = Vec::new();
    for found in search.found {
        match found {
            Some(Ok(known)) if known.ids.first().is_some_and(|id| place.is_service(id)) => {}
            Some(Err(_)) if !place.is_computed_here() => {}
            Some(target) if !targets.contains(&target) => targets.push(target),
            _ => {}
        }
    }
    if targets.is_empty() && !place.is_remote { place.tunnels() } else { targets }
}

impl Search<'_> {
    fn run(&mut self) -> Searched {
        let call = self.place.invocation;
        let mut has_environment = false;
        for (key, line) in call.program.lines("host|saved|else") {
            if self.is_settled || (key == "else" && !self.found.is_empty()) {
                break;
            }
            if key == "saved" {
                if call.arguments.values(line).iter().any(|it| !is_one_of(USUAL_CONNECTIONS, it)) {
                    return Err(SAVED);
                }
                continue;
            }
            // A host on the command line holds whatever the variables are.
            if !has_environment && !is_one_of("-*|url:*", line) {
                (self.environment, has_environment) = (self.read_environment()?, true);
                self.check_for_hidden_flags()?;
            }
            line.split(' ').try_for_each(|source| self.look_in(source))?;
        }
        // Another stage's expression is hardly the local host that stands beside it.
        let is_in_doubt = self.is_computed
            && !self.is_settled
            && !is_one_of(LOCAL_ENVIRONMENTS, &self.environment.to_lowercase())
            && self.found.iter().all(Option::is_none);
        match (self.found.is_empty() || is_in_doubt) && self.place.is_here() {
            true if self.is_computed => Err(IN_CODE),
            true => Err(NO_DEFAULT),
            false => Ok(()),
        }
    }

    fn read_environment(&self) -> Result<String, UnknownTarget> {
        let call = self.place.invocation;
        for source in call.program.get("environment").unwrap_or_default().split(' ') {
            let value = match source.strip_prefix('$') {
                Some(names) => names.split('|').find_map(|it| self.place.variable(it).transpose()),
                None if source.starts_with('-') => {
                    call.arguments.values(source).pop().map(|it| Ok(it.to_owned()))
                }
                None => Some(Ok(source.to_owned())),
            };
            if let Some(value) = value.transpose()? {
                return if value.contains(UNKNOWN) { Err(COMPUTED) } else { Ok(value) };
            }
        }
        Ok(String::new())
    }

    /// In `mysql $OPTIONS shop`, the variable may hold `-h`.
    fn check_for_hidden_flags(&mut self) -> Searched {
        let operands = &self.place.invocation.arguments.operands;
        let is_hidden = |word: &Word| {
            word.splits
                && word.text.starts_with(UNKNOWN)
                && operands.iter().take(1).any(|it| *it == word.text)
        };
        if self.place.call.arguments().iter().any(is_hidden) { self.computed() } else { Ok(()) }
    }

    fn look_in(&mut self, source: &str) -> Searched {
        let arguments = &self.place.invocation.arguments;
        match source.split_once(':').unwrap_or((source, "")) {
            ("url", flags) => {
                let texts = if flags == "operand" {
                    arguments.operands.clone()
                } else {
                    arguments.values(flags)
                };
                texts.into_iter().for_each(|text| self.add_if_connection(text));
            }
            ("file", names) => {
                let environment = self.environment.clone();
                self.file_named(names)?.iter().try_for_each(|it| self.scan(it, &environment))?;
            }
            ("local", _) if self.is_computed => {}
            ("local", _) if is_one_of(LOCAL_ENVIRONMENTS, &self.environment) => {
                self.found.push(None)
            }
            ("local", _) => {}
            ("usual", _) => self.add_variables(USUAL_VARIABLES)?,
            ("computed", _) => {
                // In a container, `-d "$POSTGRES_DB"` is the database's name.
                let mut texts =
                    arguments.values(if self.place.is_here() { "-d|--dbname" } else { "" });
                texts.extend(arguments.operands.iter().take(2));
                if texts.iter().any(|text| text.starts_with(UNKNOWN)) {
                    self.computed()?;
                }
            }
            // mongosh's `host:27017/shop`. A plain word is a database, and a dump's folder has a `/`.
            ("address", _) if is_one_of("mongo|mongosh", &self.place.invocation.program.name) => {
                let is_address = |it: &&&str| it.contains([':', '/', '.']) && !it.ends_with("js");
                arguments
                    .operands
                    .first()
                    .filter(is_address)
                    .into_iter()
                    .for_each(|it| self.add(it));
            }
            ("address", _) => {}
            ("service", _) => self.postgres_service()?,
            ("options", _) => self.mysql_options()?,
            ("sqlpackage", _) => self.sqlpackage()?,
            ("appsettings", _) => self.appsettings()?,
            ("django", _) => self.django()?,
            ("dbmate", _) => {
                for file in arguments.values("--env-file") {
                    self.dotenv_files.push(self.place.call.path(file)?);
                }
                self.add_variables(arguments.values("-e|--env").pop().unwrap_or("DATABASE_URL"))?;
            }
            ("supabase", _) => self.supabase()?,
            (flags, _) => match flags.strip_prefix('$') {
                Some(names) => self.add_variables(names)?,
                None => {
                    debug_assert!(flags.starts_with('-'), "programs.txt names {flags}");
                    for text in arguments.values(flags) {
                        if text.starts_with(UNKNOWN) && is_one_of("-u|--uri", flags) {
                            self.computed()?;
                        }
                        self.add(text);
                    }
                }
            },
        }
        Ok(())
    }
}
