//! From a command's text to a ruling on each thing that it does.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use remit_model::{Engagement, Error, Result};
use remit_shell::Call;
use remit_store::Project;

use super::launchers::{self, cli_called, mentions};
use super::ruling::{Ruling, Why};
use super::{Invocation, Reading, Surroundings, entries, powershell, protected, switches};
use crate::Tool;

/// Each costs a few file reads.
const MOST_CLOUD_CALLS: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    Posix,
    PowerShell,
}

pub(super) struct Judge<'a> {
    surroundings: &'a Surroundings,
    given: Option<Rc<Engagement>>,
    /// By project folder.
    read: HashMap<PathBuf, Rc<Engagement>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn from_disk(surroundings: &'a Surroundings) -> Self {
        Self { surroundings, given: None, read: HashMap::new() }
    }

    pub(crate) fn given(surroundings: &'a Surroundings, engagement: &Engagement) -> Self {
        Self { given: Some(Rc::new(engagement.clone())), ..Self::from_disk(surroundings) }
    }

    /// Cannot fail: trouble is a question, if the text names anything that is guarded.
    pub(crate) fn command(&mut self, text: &str, dialect: Dialect) -> Vec<Ruling> {
        let mut at_stake = mentions(text) > 0 || protected::is_mentioned(text);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.rulings(text, dialect, &mut at_stake)));
        match outcome.unwrap_or_else(|_| Err(Error::bad_input("An internal error occurred."))) {
            Ok(rulings) => rulings,
            Err(error) => Vec::from_iter(at_stake.then(|| Why::Trouble(error.message).into())),
        }
    }

    fn rulings(
        &mut self,
        text: &str,
        dialect: Dialect,
        at_stake: &mut bool,
    ) -> Result<Vec<Ruling>> {
        let calls = match dialect {
            Dialect::Posix => remit_shell::calls_with(text, &*self.surroundings.variables)?,
            Dialect::PowerShell => powershell::calls(text, |text| mentions(text) > 0)?,
        };
        let calls = launchers::with_launched(calls, &|cli, call| self.read(cli, call, false))?;
        let cloud_calls = calls.iter().filter(|call| cli_of(call).is_some()).count();
        *at_stake |= cloud_calls > 0;
        if cloud_calls > MOST_CLOUD_CALLS {
            return Err(Error::bad_input("The command holds more than 1,000 cloud calls."));
        }

        let files = protected::Files::new(self.surroundings, text);
        let mut rulings: Vec<Ruling> =
            files.changed_by(&calls).into_iter().map(|what| Why::Protected(what).into()).collect();
        // In a loop, a later switch comes before the next round.
        let mut switched_in_loop = HashSet::new();
        for call in calls.iter().filter(|call| call.repeats) {
            switched_in_loop.extend(self.switch_by(call));
        }
        let mut switched = HashSet::new();
        for call in &calls {
            if call.repeats {
                switched.extend(&switched_in_loop);
            }
            let Some(cli) = cli_of(call) else {
                switched.extend(self.switch_by(call));
                continue;
            };
            let reading = self.read(cli, call, switched.contains(cli.name));
            switched.extend(reading.switches.then_some(cli.name));
            let engagements = self.engagements(self.surroundings.folder_of(call).as_deref())?;
            rulings.extend(rule_on(cli, &reading, &engagements));
        }

        // A loop makes many calls of one mention.
        let commands = calls.iter().filter(|call| cli_of(call).is_some());
        let distinct: HashSet<Vec<&String>> =
            commands.map(|call| call.words.iter().take(3).map(|it| &it.text).collect()).collect();
        let unexplained = mentions(text) > distinct.len();
        if unexplained && launchers::runs_unread_text(&calls) {
            let cause = "The command names a cloud CLI and runs text that it puts together itself.";
            rulings.push(Why::Trouble(cause.to_owned()).into());
        }
        if unexplained && cloud_calls == 0 {
            self.engagements(None)?;
        }
        let mut seen = HashSet::new();
        rulings.retain(|ruling| seen.insert(ruling.clone()));
        Ok(rulings)
    }

    fn read(&self, cli: &Tool, call: &Call, switched: bool) -> Reading {
        (cli.read)(&Invocation { call, surroundings: self.surroundings, switched })
    }

    /// The CLIs whose default this call changes.
    fn switch_by(&self, call: &Call) -> Vec<&'static str> {
        match cli_of(call) {
            Some(cli) => Vec::from_iter(self.read(cli, call, false).switches.then_some(cli.name)),
            None => switches::made_by(call),
        }
    }

    /// Every context file with a say: the session's project, the shell's folder and the call's own.
    fn engagements(&mut self, folder: Option<&Path>) -> Result<Vec<Rc<Engagement>>> {
        if let Some(given) = &self.given {
            return Ok(vec![given.clone()]);
        }
        let mut found = Vec::new();
        for project in self.surroundings.projects(folder) {
            if !self.read.contains_key(&project) {
                self.read.insert(project.clone(), Rc::new(engagement_in(&project)?));
            }
            found.push(self.read[&project].clone());
        }
        if found.is_empty() { Err(missing()) } else { Ok(found) }
    }
}

fn missing() -> Error {
    Error::bad_input(format!("This project has no {}/{}.", remit_store::FOLDER, remit_store::FILE))
}

fn engagement_in(folder: &Path) -> Result<Engagement> {
    let unreadable =
        |error: Error| Error::bad_input(format!("The context file is unreadable: {error}"));
    let stored =
        Project::open(folder).and_then(|it| it.read()).map_err(unreadable)?.ok_or_else(missing)?;
    let parsed =
        stored.text().and_then(|text| remit_context_file::parse(&text)).map_err(unreadable)?;
    if parsed.is_newer_format {
        return Err(Error::bad_input("A newer version of Remit wrote the context file."));
    }
    Ok(parsed.engagement)
}

fn cli_of(call: &Call) -> Option<&'static Tool> {
    cli_called(&call.program()?)
}

fn rule_on(cli: &'static Tool, reading: &Reading, engagements: &[Rc<Engagement>]) -> Vec<Ruling> {
    let name = Some(cli.name);
    if reading.steps.is_empty() {
        return vec![Ruling { cli: name, action: None, why: Why::Local }];
    }
    let reached = reading.reaches.and_then(cli_called).unwrap_or(cli);
    let (mut rulings, mut seen) = (Vec::new(), HashSet::new());
    for (id, target) in reading.steps.iter().filter(|step| seen.insert(*step)) {
        let action = id
            .parse()
            .ok()
            .and_then(|id| reached.platform.by_id(id))
            .unwrap_or(&remit_model::common::ANY_WRITE);
        for engagement in engagements {
            let reasons = entries::rule(reached, engagement, action, target, &reading.resources);
            rulings.extend(reasons.into_iter().map(|why| Ruling {
                cli: name,
                action: Some(action.label),
                why,
            }));
        }
    }
    rulings
}
