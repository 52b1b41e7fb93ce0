//! Changing the list of clients, and the decisions about each.

use std::collections::BTreeMap;

use remit_model::{Error, Result, plain};
use remit_scrub::{ClientName, Handling};
use serde::Deserialize;
use ts_rs::TS;

use super::Session;
use crate::anonymizing::{self, Client, ClientChoice, Decision, DoubtKind};

const LONGEST_NAME: usize = 100;

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(export)]
pub enum ClientEdit {
    /// A name that is listed already stays as it is.
    Add { name: String },
    /// Keeps a listed name in the file, or has its stand-in saved in its place.
    Choose { name: String, choice: ClientChoice },
    /// Its decisions go with it.
    Remove { name: String },
    /// `doubts` are ids from this client's view.
    Decide { name: String, doubts: Vec<String>, choice: ClientChoice },
    /// Says whom a stand-in in the file stands for, or that the user gives no name.
    Identify { stand_in: String, name: Option<String> },
}

impl Session {
    pub fn edit_clients(&mut self, edit: ClientEdit) -> Result<()> {
        self.reload_settings();
        match edit {
            ClientEdit::Add { name } => self.add_client(&plain(&name), None)?,
            ClientEdit::Choose { name, choice } => {
                if choice == ClientChoice::Keep {
                    self.release_stand_in(&name);
                }
                self.change_client(&name, |client| client.choice = Some(choice))?;
            }
            ClientEdit::Remove { name } => {
                self.release_stand_in(&name);
                self.change_settings(|folder| folder.clients.retain(|it| !it.is_called(&name)));
            }
            ClientEdit::Decide { name, doubts, choice } => self.decide(&name, &doubts, choice)?,
            ClientEdit::Identify { stand_in, name } => self.identify(&stand_in, name.as_deref())?,
        }
        Ok(())
    }

    /// If the file holds this client's stand-in, the user knows whom it stood for and is not asked.
    fn release_stand_in(&mut self, name: &str) {
        let in_file = self.saved().map_or("", |saved| saved.document.text());
        let client = self.local.folder.clients.iter().find(|client| {
            client.is_called(name)
                && client.choice == Some(ClientChoice::Anonymize)
                && in_file.contains(&client.stand_in)
        });
        if let Some(stand_in) = client.map(|client| client.stand_in.clone()) {
            self.change_settings(|folder| folder.unnamed_stand_ins.extend([stand_in]));
        }
    }

    fn decide(&mut self, name: &str, ids: &[String], choice: ClientChoice) -> Result<()> {
        let mut decisions = BTreeMap::new();
        let listed = self.clients_view().listed.into_iter().filter(|client| client.name == name);
        for view in listed.flat_map(|client| client.doubts).filter(|it| ids.contains(&it.id)) {
            let mut doubt = view.doubt;
            if doubt.kind != DoubtKind::EntryName || choice == ClientChoice::Keep {
                doubt.text =
                    self.scrubber.mask_only(&doubt.text, &[Handling::Refuse, Handling::Redact]);
                decisions.insert(view.id, Decision { doubt, choice });
            }
        }
        self.change_client(name, |client| client.decisions.extend(decisions.clone()))
    }

    fn identify(&mut self, stand_in: &str, name: Option<&str>) -> Result<()> {
        if !self.unknown_stand_ins(&self.local.folder).iter().any(|it| it == stand_in) {
            // Another window has answered.
            return Ok(());
        }
        let Some(name) = name.map(plain) else {
            self.change_settings(|folder| folder.unnamed_stand_ins.extend([stand_in.to_owned()]));
            return Ok(());
        };
        self.add_client(&name, Some(stand_in))?;
        self.change_client(&name, |client| {
            (client.choice, client.stand_in) = (Some(ClientChoice::Anonymize), stand_in.to_owned());
        })
    }

    fn change_client(&mut self, name: &str, change: impl Fn(&mut Client)) -> Result<()> {
        let name = plain(name);
        if !self.local.folder.clients.iter().any(|client| client.is_called(&name)) {
            return Err(Error::bad_input(format!("“{name}” is not listed.")).hint("Add it first."));
        }
        self.change_settings(|folder| {
            folder.clients.iter_mut().filter(|client| client.is_called(&name)).for_each(change);
        });
        Ok(())
    }

    fn add_client(&mut self, name: &str, stand_in: Option<&str>) -> Result<()> {
        let pattern = ClientName::new(name).filter(|_| name.len() <= LONGEST_NAME);
        let Some(pattern) = pattern.filter(|_| self.scrubber.warnings(name).is_empty()) else {
            return Err(Error::bad_input("That does not look like a client’s name.")
                .hint("Give between 2 and 100 letters, as in “Fabrikam”."));
        };
        let listed = &self.local.folder.clients;
        if listed.iter().any(|client| client.is_called(name)) {
            return Ok(());
        }
        // The file may hold one from a teammate's list, for another client.
        let is_taken = |stand_in: &str| {
            listed.iter().any(|client| client.stand_in == stand_in)
                || self.composed().is_ok_and(|composed| composed.text().contains(stand_in))
        };
        let stand_in =
            (stand_in.map(str::to_owned).or_else(|| anonymizing::free_stand_in(is_taken)))
                .ok_or_else(|| Error::bad_input("The limit is 26 client names."))?;
        if !pattern.find(&stand_in).is_empty() || !anonymizing::stand_ins_in(name).is_empty() {
            return Err(Error::bad_input(format!("“{name}” is too like the stand-in {stand_in}."))
                .hint("Give the client’s own name."));
        }
        let client =
            Client { name: name.to_owned(), choice: None, stand_in, decisions: BTreeMap::new() };
        self.change_settings(|folder| folder.clients.push(client));
        Ok(())
    }
}
