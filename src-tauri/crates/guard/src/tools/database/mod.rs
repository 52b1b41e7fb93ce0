//! Database clients and migration tools. `programs.txt` says how each is called and where its host
//! is named, and `actions.txt` what its verbs do.
//!
//! None can be allowed. A migration is the project's own code, and SQL may call any function.

mod actions;
mod config;
mod dbt;
mod hosts;
mod invocation;
mod own_files;
mod place;
mod search;
mod suggestions;

use remit_model::ActionId;
use remit_model::platforms::undiscovered::DATABASE;
use remit_shell::Word;
pub use suggestions::named_hosts;

use self::invocation::{Invocation, Program};
use self::place::Place;
use super::{Effects, Tool, ToolCall};

pub(super) static CLIENTS: Tool = Tool {
    other_names: &[
        "pg_dump",
        "pg_dumpall",
        "pg_restore",
        "createdb",
        "dropdb",
        "createuser",
        "dropuser",
        "vacuumdb",
        "reindexdb",
        "pg_isready",
        "pgcli",
        "mysql",
        "mariadb",
        "mysqldump",
        "mariadb-dump",
        "mysqladmin",
        "mariadb-admin",
        "mysqlimport",
        "mycli",
        "sqlcmd",
        "bcp",
        "invoke-sqlcmd",
        "sqlpackage",
        "redis-cli",
        "valkey-cli",
        "mongosh",
        "mongo",
        "mongodump",
        "mongoexport",
        "mongorestore",
        "mongoimport",
    ],
    counts_with: "-h*|--host|-S|-u|--uri|-Server*|-ConnectionString|Action|PGHOST|*_URL|*_URI|postgres|postgresql|mongodb|*://*|service",
    ..Tool::new("psql", effects)
};

pub(super) static MIGRATIONS: Tool = Tool {
    other_names: &[
        "drizzle-kit",
        "knex",
        "sequelize",
        "typeorm",
        "typeorm-ts-node-commonjs",
        "typeorm-ts-node-esm",
        "mikro-orm",
        "node-pg-migrate",
        "dotnet-ef",
        "alembic",
        "manage.py",
        "django-admin",
        "rails",
        "rake",
        "artisan",
        "doctrine-migrations",
        "flyway",
        "liquibase",
        "goose",
        "dbmate",
        "atlas",
        "sqlx",
        "diesel",
        "dbt",
        "supabase",
    ],
    counts_with: "db|-database|-url|--url|--target|--force|*_URL|upgrade|downgrade|deploy|reset|migrat*|db:*|push",
    ..Tool::new("prisma", effects)
};

/// golang-migrate and Symfony's console, whose names stand in many other commands.
pub(super) static EVERYDAY_NAMES: Tool = Tool {
    other_names: &["console"],
    counts_with: "-database|--database|doctrine*",
    ..Tool::new("migrate", effects)
};

fn effects(call: &ToolCall) -> Effects {
    let Some((program, words)) = Program::called_by(&call.shell_call().words) else {
        return Effects::default();
    };
    let invocation = Invocation::new(&program, &words, call.input());
    let place = Place::new(call, &invocation);
    let mut effects = Effects::default();
    if !invocation.wants_help() && place.has_what_it_needs() {
        let actions = actions::of(&invocation, &|file| place.script(file));
        if !actions.is_empty() {
            let (platform, targets) = match program.name.as_str() {
                "dbt" => dbt::targets(&place),
                _ => (&DATABASE, hosts::targets(&place)),
            };
            effects = Effects::on(platform, &actions, &targets);
        }
    }
    let mut names =
        [&CLIENTS, &MIGRATIONS, &EVERYDAY_NAMES].into_iter().flat_map(|it| it.other_names);
    Effects { program: names.find(|name| **name == program.name).copied(), ..effects }
}

/// What a command would do to a database, for a tool that runs it on another computer. Launchers
/// such as `bundle exec` may stand before it. `None` if it is no client or migration tool.
pub(crate) fn actions_of(command: &[Word], input: Option<&Word>) -> Option<Vec<ActionId>> {
    let is_launcher = |word: &&Word| {
        let launchers = "bundle|exec|run|npx|pnpm|yarn|bunx|uv|poetry|pipenv|python*|php";
        word.program().is_some_and(|program| remit_model::is_one_of(launchers, &program))
    };
    let start = command.iter().take_while(is_launcher).count();
    let (program, words) = Program::called_by(&command[start..])?;
    let invocation = Invocation::new(&program, &words, input);
    Some(if invocation.wants_help() { Vec::new() } else { actions::of(&invocation, &|_| None) })
}
