//! From names, tags and types to a stage. Any hint of production wins. The words are in `words.txt`.

mod folded;
mod tags;
#[cfg(test)]
mod tests;
mod words;

use self::folded::letters;
use self::tags::TagKey;
use self::words::{StageHint, StageWord};
use crate::{Classification, Sign, Stage, plain};

/// `ContosoUAT` is test. `app-stg` is test for the user to check, since it may mean storage, and so
/// is a dev or test name beside a tag that could not be read.
pub fn classify(signs: &[Sign]) -> Classification {
    let mut evidence = Evidence::default();
    for sign in signs {
        evidence.add(sign);
    }
    if let Some(guarded) = evidence.best(Stage::Prod).or(evidence.best(Stage::Unclassified)) {
        return guarded;
    }
    let Some(mut lower) = evidence.best(Stage::Test).or(evidence.best(Stage::Dev)) else {
        let reason = "Nothing says which stage this is.".to_owned();
        return Classification { stage: Stage::Unclassified, reason, check: false };
    };
    for doubt in evidence.doubts {
        lower.reason += &format!(" But {doubt}.");
        lower.check = true;
    }
    lower
}

/// For the name of a resource, a script or a file. Nobody is asked to check these, so
/// `reproduce.sh` and `nonprod` do not count as they would for an environment.
pub fn sounds_like_production(name: &str) -> bool {
    words::find(name).first().is_some_and(|found| found.hint <= StageHint::ProbablyProduction)
}

#[derive(Default)]
struct Evidence {
    /// What each sign says by itself.
    candidates: Vec<Classification>,
    /// Each keeps dev or test from being settled, and can follow "But".
    doubts: Vec<String>,
}

impl Evidence {
    /// Of the candidates for one stage, the first that needs no second look.
    fn best(&self, stage: Stage) -> Option<Classification> {
        let of_stage = self.candidates.iter().filter(|found| found.stage == stage);
        of_stage.min_by_key(|found| found.check).cloned()
    }

    fn add(&mut self, sign: &Sign) {
        match sign {
            Sign::Name { what, text } => {
                let text = plain(text);
                self.read(&format!("{what} “{text}”"), &words::find(&text), false);
            }
            Sign::Above { what, text } => {
                let text = plain(text);
                self.read_production(&format!("{what} “{text}”"), &text);
            }
            Sign::ProfileName(text) => {
                let text = plain(text);
                let found = words::find(&text);
                let is_weak = found.first().is_some_and(|it| it.hint != StageHint::Production);
                self.read(&format!("Only the local profile’s name “{text}”"), &found, is_weak);
            }
            Sign::Tag { key, value } => self.read_tag(&plain(key), &plain(value)),
            Sign::Type { name, stage } => {
                self.decide(*stage, format!("Its type is {name}."), false)
            }
            Sign::ProdOrNothing(reason) => self.decide(Stage::Unclassified, *reason, false),
            Sign::Unread(what) => self.doubts.push(format!("{what} could not be read")),
        }
    }

    fn decide(&mut self, stage: Stage, reason: impl Into<String>, check: bool) {
        self.candidates.push(Classification { stage, reason: reason.into(), check });
    }

    fn doubt(&mut self, word: &str, source: &str) {
        let source = source.replacen("Only the", "the", 1).replacen("The", "the", 1);
        self.doubts.push(format!("“{word}” in {source} may mean production"));
    }

    /// Whether the words gave a stage. A weak source never settles one.
    fn read(&mut self, source: &str, found: &[StageWord], is_weak: bool) -> bool {
        if let Some(hint) = found.iter().find(|it| it.hint == StageHint::PerhapsProduction) {
            self.doubt(hint.word, source);
        }
        let Some(StageWord { word, hint }) = found.first() else { return false };
        let unsure = ", which may mean something else";
        let (stage, caveat) = match hint {
            StageHint::Production => (Stage::Prod, ""),
            StageHint::ProbablyProduction => (Stage::Prod, unsure),
            StageHint::OnlyLooksLikeProduction => (Stage::Prod, ", which may not mean production"),
            StageHint::Test => (Stage::Test, ""),
            StageHint::Dev => (Stage::Dev, ""),
            StageHint::ProbablyTest => (Stage::Test, unsure),
            StageHint::ProbablyDev => (Stage::Dev, unsure),
            StageHint::PerhapsProduction | StageHint::NoStage => return false,
        };
        let reason = format!("{source} contains “{word}”{caveat}.");
        self.decide(stage, reason, is_weak || !caveat.is_empty());
        true
    }

    /// For text that is about something else: `team: dev` says nothing, but `tier: prod` does.
    fn read_production(&mut self, source: &str, text: &str) {
        for StageWord { word, hint } in words::find(text) {
            match hint {
                StageHint::Production => {
                    return self.decide(Stage::Prod, format!("{source} contains “{word}”."), true);
                }
                StageHint::ProbablyProduction => return self.doubt(word, source),
                // `tier: P1`, but not `owner: Dr P. Smith`.
                StageHint::PerhapsProduction
                    if letters(word) == letters(text).trim_end_matches(char::is_numeric) =>
                {
                    return self.doubt(word, source);
                }
                _ => {}
            }
        }
    }

    fn read_tag(&mut self, key: &str, value: &str) {
        let source = format!("The tag “{key}: {value}”");
        let kind = TagKey::of(key);
        self.read_flag(&source, key, value);
        if kind == TagKey::Other {
            return self.read_production(&source, value);
        }
        let names_a_stage = self.read(&source, &words::find(value), kind != TagKey::Stage);
        if kind == TagKey::Related {
            return;
        }
        if !names_a_stage {
            self.doubts.push(format!("the tag “{key}: {value}” names no stage that Remit knows"));
        } else if !words::is_all_understood(value) {
            self.doubts.push(format!("Remit understands only a part of the tag “{key}: {value}”"));
        }
    }

    /// For a tag whose key names the stage: `IsProduction: true`, `NonProd: no`, `Prod: partly`.
    fn read_flag(&mut self, source: &str, key: &str, value: &str) {
        let Some(&StageWord { word, hint }) = words::find(key).first() else { return };
        let is_negated = hint == StageHint::OnlyLooksLikeProduction && sounds_like_production(word);
        let is_lower_stage = is_negated || matches!(hint, StageHint::Test | StageHint::Dev);
        match tags::yes_or_no(value) {
            Some(true) => self.read_production(source, key),
            Some(false) if is_lower_stage => self.doubt(value, source),
            None if hint == StageHint::Production => self.doubt(word, source),
            _ => {}
        }
    }
}
