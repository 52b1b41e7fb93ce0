//! Counts for `scripts/measure-roles`.

use std::collections::BTreeMap;

use remit_model::{Access, Reach};

#[derive(Default)]
pub(in crate::probes) struct Tally {
    results: BTreeMap<String, usize>,
    /// For each claim, how many it was tried on, and those for which it failed.
    claims: BTreeMap<&'static str, (usize, Vec<String>)>,
    has_failed: bool,
}

impl Tally {
    pub(crate) fn result(&mut self, reach: &Reach) {
        let more = match reach.beyond.iter().map(|more| more.access).max() {
            _ if reach.access >= Access::Write => "",
            Some(Access::Write | Access::Admin) => ", with a change beside it",
            Some(_) => ", and possibly more",
            None => "",
        };
        *self.results.entry(format!("{}{more}", reach.access.word())).or_default() += 1;
    }

    /// For a claim that must hold.
    pub(crate) fn expect(&mut self, claim: &'static str, holds: bool, seen: &str) {
        self.has_failed |= !holds;
        self.note(claim, holds, seen);
    }

    /// For a claim whose oracle can be wrong. Its exceptions are printed, to be examined.
    pub(crate) fn note(&mut self, claim: &'static str, holds: bool, seen: &str) {
        let (tried, exceptions) = self.claims.entry(claim).or_default();
        *tried += 1;
        if !holds {
            exceptions.push(seen.to_owned());
        }
    }

    pub(crate) fn finish(self, title: &str) {
        println!("\n{title}");
        for (result, count) in &self.results {
            println!("{count:5}  {result}");
        }
        for (claim, (tried, exceptions)) in &self.claims {
            println!("{} of {tried}: {claim}", tried - exceptions.len());
            exceptions.iter().for_each(|seen| println!("    {seen}"));
        }
        assert!(!self.has_failed && !self.claims.is_empty());
    }
}
