//! A computer with two clients' logins, as discovery would report it.

use remit_discovery::{ListingSummary, LoginResult, RememberedChoices, Status, SurveyResult};
use remit_model::Named;

use super::*;

/// Each CLI has a login for each client, which reaches that client's environments.
pub(super) const CLIS: [&str; 2] = ["az", "gcloud"];
pub(super) const CLIENTS: [&str; 2] = ["fabrikam", "contoso"];
const STAGES: [&str; 3] = ["dev", "uat", "prod"];

pub(super) struct World {
    /// By CLI: the picked client, and the environments whose roles were read.
    checks: [Option<(Option<&'static str>, Vec<String>)>; 2],
    /// Environments that their logins no longer list.
    pub gone: Vec<String>,
    pub access: Access,
}

impl World {
    pub(super) fn new() -> Self {
        Self { checks: [None, None], gone: Vec::new(), access: Access::Write }
    }

    /// As in `fabrikam-az-dev`, whose id is `id-fabrikam-az-dev`.
    pub(super) fn names(cli: usize, client: &str) -> [String; 3] {
        STAGES.map(|stage| format!("{client}-{}-{stage}", CLIS[cli]))
    }

    fn listed(&self, cli: usize, client: &str) -> Vec<String> {
        Self::names(cli, client).into_iter().filter(|name| !self.gone.contains(name)).collect()
    }

    pub(super) fn is_found(&self, name: &str) -> bool {
        self.checks.iter().flatten().any(|(_, read)| read.iter().any(|it| it == name))
    }

    pub(super) fn picked(&self, cli: usize) -> Option<&'static str> {
        self.checks[cli].as_ref()?.0
    }

    /// "Check again" or "Change logins", up to where the user must choose.
    pub(super) fn restart(&mut self, session: &mut Session, cli: usize) {
        self.checks[cli] = Some((None, Vec::new()));
        session.compare(self.outcome());
    }

    /// Remit was closed.
    pub(super) fn close(&mut self) {
        self.checks = [None, None];
    }

    /// "Start over", without this CLI.
    pub(super) fn leave_out(&mut self, session: &mut Session, cli: usize) {
        self.checks[cli] = None;
        session.compare(self.outcome());
    }

    /// Picks the client's login, and reads the roles of what `is_ticked`.
    pub(super) fn check(
        &mut self,
        session: &mut Session,
        cli: usize,
        client: &'static str,
        is_ticked: impl Fn(&str) -> bool,
    ) {
        self.restart(session, cli);
        let read = self.listed(cli, client).into_iter().filter(|name| is_ticked(name)).collect();
        self.checks[cli] = Some((Some(client), read));
        session.compare(self.outcome());
    }

    pub(super) fn check_all(&mut self, session: &mut Session, cli: usize, client: &'static str) {
        self.check(session, cli, client, |_| true);
    }

    fn outcome(&self) -> DiscoveryResult {
        let mut outcome = DiscoveryResult::default();
        for (at, check) in self.checks.iter().enumerate() {
            let (Some((picked, read)), cli) = (check, CLIS[at]) else { continue };
            let id = |name: &String| format!("id-{name}");
            let key = |name: &String| RememberedChoices::environment_key(cli, &id(name));
            let listed = picked.map(|client| self.listed(at, client)).unwrap_or_default();
            let login = |client: &str| LoginResult {
                name: client.into(),
                label: format!("{client} login"),
                saved_as: Named::new("tenant", client),
                unusable: None,
                status: (*picked == Some(client)).then_some(Status::Ready),
                reached: (*picked == Some(client)).then(|| ListingSummary {
                    auth: Named::unnamed("user account"),
                    addresses: listed.iter().map(id).collect(),
                    is_complete: true,
                }),
            };
            outcome.surveys.push(SurveyResult {
                cli,
                trouble: None,
                logins: CLIENTS.map(login).into(),
                listed: listed.iter().map(key).collect(),
                ticks: listed.iter().map(|name| (key(name), read.contains(name))).collect(),
            });
            outcome.findings.extend(read.iter().map(|name| Environment {
                cli,
                login: picked.unwrap().into(),
                saved_login: Named::new("tenant", picked.unwrap()),
                ..Environment::example(name, self.access)
            }));
        }
        outcome
    }
}

pub(super) fn names(session: &Session) -> Vec<String> {
    session.draft.entries.iter().map(|row| row.entry.name.clone()).collect()
}

pub(super) fn key_of(session: &Session, name: &str) -> u32 {
    session.draft.entries.iter().find(|row| row.entry.name == name).expect(name).key
}

pub(super) fn cards(session: &Session) -> Vec<ChangeView> {
    session.refresh_view().map(|refresh| refresh.changes).unwrap_or_default()
}

pub(super) fn decide_all(session: &mut Session, accept: Option<bool>) {
    let changes = cards(session).iter().map(|card| card.key).collect();
    session.edit(Edit::Decide { changes, accept }).unwrap();
}

/// "Edit as text".
pub(super) fn rewrite(session: &mut Session, change: impl FnOnce(String) -> String) {
    session.retype(&change(session.draft_text().unwrap().editable)).unwrap();
}

pub(super) fn with_note_under(text: &str, name: &str, note: &str) -> String {
    let id = format!("(`id-{name}`)\n");
    text.replacen(&id, &format!("{id}  - {note}\n"), 1)
}
