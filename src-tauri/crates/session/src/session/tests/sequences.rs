//! Whatever the user does, in whatever order, a save holds what they chose.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use remit_model::{Entry, Stage, common};

use super::world::*;
use super::*;
use crate::draft::Area;

#[derive(Debug, Clone)]
enum Step {
    /// Picks a client's login, and ticks the environments whose bits are set.
    Pick(usize, usize, u8),
    PickNone(usize),
    LeaveOutCli(usize),
    /// With the same login, and every environment ticked.
    CheckAgain(usize),
    LoseEnvironment(usize, usize, usize),
    ChangeAccess(bool),
    Allow(Index),
    Refuse(Index),
    Rename(Index),
    SetStage(Index, Stage),
    Remove(Index),
    RemoveAsText(Index),
    PutBack(Index),
    Note,
    NoteUnder(Index),
    Decide(Index, Option<bool>),
    DecideAll(bool),
    Undo,
    Save,
    Reopen,
}

fn step() -> impl Strategy<Value = Step> {
    let (one, row) = (|| 0..2usize, any::<Index>);
    prop_oneof![
        5 => (one(), one(), 1..8u8).prop_map(|(cli, client, ticks)| Step::Pick(cli, client, ticks)),
        1 => one().prop_map(Step::PickNone),
        1 => one().prop_map(Step::LeaveOutCli),
        3 => one().prop_map(Step::CheckAgain),
        2 => (one(), one(), 0..3usize).prop_map(|(cli, client, at)| Step::LoseEnvironment(cli, client, at)),
        1 => any::<bool>().prop_map(Step::ChangeAccess),
        1 => row().prop_map(Step::Allow),
        2 => row().prop_map(Step::Refuse),
        1 => row().prop_map(Step::Rename),
        2 => (row(), prop::sample::select(&[Stage::Dev, Stage::Prod][..])).prop_map(|(at, it)| Step::SetStage(at, it)),
        2 => row().prop_map(Step::Remove),
        1 => row().prop_map(Step::RemoveAsText),
        1 => row().prop_map(Step::PutBack),
        2 => Just(Step::Note),
        3 => row().prop_map(Step::NoteUnder),
        3 => (row(), any::<Option<bool>>()).prop_map(|(at, accept)| Step::Decide(at, accept)),
        3 => any::<bool>().prop_map(Step::DecideAll),
        2 => Just(Step::Undo),
        3 => Just(Step::Save),
        1 => Just(Step::Reopen),
    ]
}

/// What the user has asked for, kept apart from how Remit keeps it. Environments go by the names
/// that they were found under.
#[derive(Clone, Default)]
struct Wishes {
    removed: BTreeSet<String>,
    /// What a row allowed when the user last set its stage, or when it was saved.
    most_writes: BTreeMap<String, BTreeSet<String>>,
    /// Where the user made deleting Never.
    refusing: BTreeSet<String>,
    /// Each with the environment that it stands under.
    notes: Vec<(String, Option<String>)>,
}

struct Run {
    session: Session,
    world: World,
    wishes: Wishes,
    earlier: Vec<Wishes>,
    saved: (BTreeSet<String>, Wishes),
    notes_typed: usize,
}

fn environment_of(entry: &Entry) -> String {
    entry.id.as_ref().unwrap()["id-".len()..].to_owned()
}

fn every_name() -> impl Iterator<Item = String> {
    (0..4).flat_map(|at| World::names(at / 2, CLIENTS[at % 2]))
}

fn writes_of(entry: &Entry) -> BTreeSet<String> {
    entry.allowed().filter(|it| it.writes).map(|it| it.label.clone()).collect()
}

impl Run {
    fn take(&mut self, step: &Step) {
        let (steps_to_undo, before) = (self.session.history.len(), self.wishes.clone());
        let Self { session, world, wishes, .. } = self;
        let row = |session: &Session, at: &Index| {
            let rows = &session.draft.entries;
            (!rows.is_empty())
                .then(|| at.get(rows))
                .map(|row| (row.key, environment_of(&row.entry)))
        };
        self.notes_typed += 1;
        let note = format!("Note number {} ends here.", self.notes_typed);
        match step {
            &Step::Pick(cli, client, ticks) => {
                let names = World::names(cli, CLIENTS[client]);
                let bit = |name: &str| names.iter().position(|it| it == name).unwrap();
                world.check(session, cli, CLIENTS[client], |name| ticks >> bit(name) & 1 == 1);
            }
            &Step::PickNone(cli) => world.restart(session, cli),
            &Step::LeaveOutCli(cli) => world.leave_out(session, cli),
            &Step::CheckAgain(cli) => {
                world.check_all(session, cli, world.picked(cli).unwrap_or(CLIENTS[0]));
            }
            &Step::LoseEnvironment(cli, client, at) => {
                world.gone.push(World::names(cli, CLIENTS[client])[at].clone());
                world.check_all(session, cli, CLIENTS[client]);
            }
            &Step::ChangeAccess(is_wider) => {
                world.access = if is_wider { Access::Admin } else { Access::Read };
            }
            Step::Allow(at) | Step::Rename(at) | Step::SetStage(at, _) => {
                let Some((key, name)) = row(session, at) else { return };
                let words = "read secrets".to_owned();
                let edit = match step {
                    Step::Allow(_) => {
                        EntryEdit::Add { list: List::PreAuthorized, words, read_only: false }
                    }
                    &Step::SetStage(_, stage) => EntryEdit::SetStage { stage },
                    _ => EntryEdit::Rename { text: format!("our {name}") },
                };
                session.edit(Edit::Row { key, edit }).unwrap();
                session.end_typing();
                if let (Step::SetStage(..), Some(row)) =
                    (step, session.draft.entries.iter().find(|it| it.key == key))
                {
                    wishes.most_writes.insert(name, writes_of(&row.entry));
                }
            }
            Step::Refuse(at) => {
                let Some((key, name)) = row(session, at) else { return };
                let edit = EntryEdit::SetArea { area: Area::Delete, list: List::Never };
                session.edit(Edit::Row { key, edit }).unwrap();
                wishes.refusing.insert(name);
            }
            Step::Remove(at) => {
                let Some((key, name)) = row(session, at) else { return };
                session.edit(Edit::RemoveEnvironment { key }).unwrap();
                wishes.removed.insert(name);
            }
            Step::RemoveAsText(at) => {
                let Some((_, name)) = row(session, at) else { return };
                rewrite(session, |text| {
                    let blocks =
                        text.split("\n\n").filter(|it| !it.contains(&format!("`id-{name}`")));
                    blocks.collect::<Vec<_>>().join("\n\n")
                });
                wishes.removed.insert(name);
            }
            Step::PutBack(at) if !session.draft.removed.is_empty() => {
                let row = at.get(&session.draft.removed).clone();
                session.edit(Edit::PutBack { key: row.key }).unwrap();
                wishes.removed.remove(&environment_of(&row.entry));
            }
            Step::PutBack(_) => {}
            Step::Note => {
                rewrite(session, |text| format!("{text}\n## Notes\n\n{note}\n"));
                wishes.notes.push((note, None));
            }
            Step::NoteUnder(at) => {
                let Some((_, name)) = row(session, at) else { return };
                rewrite(session, |text| with_note_under(&text, &name, &note));
                wishes.notes.push((note, Some(name)));
            }
            Step::Decide(at, accept) => self.decide(|count| vec![at.index(count)], *accept),
            &Step::DecideAll(accept) => self.decide(|count| (0..count).collect(), Some(accept)),
            Step::Undo => {
                session.undo();
                self.wishes = self.earlier.pop().unwrap_or(before);
                return;
            }
            Step::Save => return self.save(),
            Step::Reopen => {
                self.session = Session::open(session.project.clone(), Scrubber::default());
                self.world.close();
                (self.wishes, self.earlier) = (self.saved.1.clone(), Vec::new());
                return;
            }
        }
        if self.session.history.len() > steps_to_undo {
            self.earlier.push(before);
        }
    }

    fn decide(&mut self, which: impl Fn(usize) -> Vec<usize>, accept: Option<bool>) {
        let changes = self.session.draft.refresh.clone().unwrap_or_default().changes;
        if changes.is_empty() {
            return;
        }
        let changes = which(changes.len()).into_iter().map(|at| changes[at].key).collect();
        self.session.edit(Edit::Decide { changes, accept }).unwrap();
    }

    fn has_a_found_row(&self) -> bool {
        every_name().any(|name| self.world.is_found(&name) && !self.wishes.removed.contains(&name))
    }

    fn save(&mut self) {
        let is_first = self.session.opened().is_none();
        if let Err(error) = self.session.save() {
            let is_expected = |it| error.message.starts_with(it);
            assert!(
                ["Accept or decline", "There are no environments"].into_iter().any(is_expected),
                "{error}"
            );
            assert!(!error.message.starts_with("There") || !self.has_a_found_row());
            return;
        }
        let text = on_disk(&self.session);
        let entries = remit_context_file::parse(&text).unwrap().engagement.entries;
        let held: BTreeSet<String> = entries.iter().map(environment_of).collect();
        assert_eq!(held.len(), entries.len(), "{text}");
        let had = &self.saved.0;
        for name in every_name() {
            let is_removed = self.wishes.removed.contains(&name);
            let may_be_in = !is_removed && (had.contains(&name) || self.world.is_found(&name));
            assert!(may_be_in || !text.contains(&name), "{name} is in:\n{text}");
            let stays = had.contains(&name) && !self.world.gone.contains(&name);
            let must_be_in = may_be_in && (stays || is_first);
            assert!(!must_be_in || held.contains(&name), "{name} is missing from:\n{text}");
        }
        self.wishes
            .notes
            .retain(|(_, under)| under.as_ref().is_none_or(|name| held.contains(name)));
        for (note, _) in &self.wishes.notes {
            assert_eq!(text.matches(note).count(), 1, "{note}\n{text}");
        }
        for entry in &entries {
            let most = self.wishes.most_writes.get(&environment_of(entry));
            assert!(most.is_none_or(|most| writes_of(entry).is_subset(most)), "{text}");
            let delete = common::DELETE.action();
            let is_wished = self.wishes.refusing.contains(&environment_of(entry));
            assert_eq!(entry.refuses(&delete), is_wished, "{text}");
            assert!(!is_wished || entry.forbidden.contains(&delete), "{text}");
        }
        self.wishes.refusing.retain(|name| held.contains(name));
        self.wishes.most_writes =
            entries.iter().map(|it| (environment_of(it), writes_of(it))).collect();
        self.wishes.removed.clear();
        (self.saved, self.earlier) = ((held, self.wishes.clone()), Vec::new());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, ..remit_test_support::seeded() })]

    #[test]
    fn a_save_holds_no_unpicked_or_removed_environment_and_loses_no_note(
        steps in prop::collection::vec(step(), 10..40),
    ) {
        let (_folder, session) = opened(None);
        let mut run = Run {
            session,
            world: World::new(),
            wishes: Wishes::default(),
            earlier: Vec::new(),
            saved: Default::default(),
            notes_typed: 0,
        };
        for step in steps.iter().chain(&[Step::DecideAll(false), Step::Save]) {
            run.take(step);
        }
    }
}
