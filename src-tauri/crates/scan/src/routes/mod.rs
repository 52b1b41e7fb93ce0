//! What can reach production from here: the project's routes to its environments.
//!
//! `servers`, `commands` and `permissions` pick candidates, by names where they can, and put each
//! to the guard as a dry run. `coverage` then says what the answers come to on this computer.
//!
//! ```text
//! scripts/deploy-prod.ps1 → `pwsh scripts/deploy-prod.ps1` → Sales (PROD), import solutions, Ask
//!                         → "Remit holds it for your OK in Claude Code."
//! ```
//!
//! Agents' settings hold secrets, so a route takes only names from them: a server's and a program's.

mod commands;
mod coverage;
mod grants;
mod model;
mod permissions;
mod servers;

use remit_guard::Surroundings;
use remit_guard::dry_run::DryRun;

use self::coverage::Connections;
use self::model::Notes;
pub(super) use self::model::Setting;
pub use self::model::{Coverage, Route, RouteAction, RouteEnvironment, RouteKind, Routes};
use crate::repository::Repository;

pub(super) fn find(repository: &Repository, setting: &Setting) -> Routes {
    let Setting { project, variables, computer } = setting;
    let settings = computer.settings.clone();
    let guard =
        DryRun::new(Surroundings::in_project(project.folder(), variables.clone(), settings));
    let mut notes = Notes::default();

    let servers = servers::defined(repository, &guard, &mut notes);
    let mut leads = servers::leads(&guard, &servers);
    leads.extend(commands::leads(repository, &guard, &mut notes));
    let grants = grants::read(repository, variables, &mut notes);
    let permitted = permissions::leads(repository, &guard, &servers, &leads, grants, &mut notes);
    leads.extend(permitted);

    let connections = (guard.has_policy && !leads.is_empty()).then(|| Connections::of(setting));
    let mut routes =
        Vec::from_iter(leads.into_iter().map(|lead| coverage::route(lead, connections.as_ref())));
    routes.sort_by_key(|route| (route.environments[0].rank(), route.kind));
    Routes { routes, route_notes: notes.0, has_context_file: guard.has_policy }
}
