//! From names, tags and types to a stage. Any hint of production wins. The words are in `words.txt`.

mod tags;
#[cfg(test)]
mod tests;
mod text;
mod words;

use self::tags::Key;
use self::text::letters;
use self::words::{Found, Meaning};
use crate::{Classification, Sign, Stage, plain};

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
    words::find(name).first().is_some_and(|found| found.meaning <= Meaning::ProbablyProduction)
}

#[derive(Default)]
struct Evidence {
    verdicts: Vec<Classification>,
    /// Each keeps dev or test from being settled, and can follow "But".
    doubts: Vec<String>,
}

impl Evidence {
    /// Of the verdicts for one stage, the first that needs no second look.
    fn best(&self, stage: Stage) -> Option<Classification> {
        let of_stage = self.verdicts.iter().filter(|found| found.stage == stage);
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
                let is_weak = found.first().is_some_and(|it| it.meaning != Meaning::Production);
                self.read(&format!("Only the local profile’s name “{text}”"), &found, is_weak);
            }
            Sign::Tag { key, value } => self.read_tag(&plain(key), &plain(value)),
            Sign::Type { name, stage } => {
                self.decide(*stage, format!("Its type is {name}."), false)
            }
            Sign::ProdOrNothing(reason) => {
                self.decide(Stage::Unclassified, (*reason).to_owned(), false);
            }
            Sign::Unread(what) => self.doubts.push(format!("{what} could not be read")),
        }
    }

    fn decide(&mut self, stage: Stage, reason: String, check: bool) {
        self.verdicts.push(Classification { stage, reason, check });
    }

    fn doubt(&mut self, word: &str, source: &str) {
        let source = source.replacen("Only the", "the", 1).replacen("The", "the", 1);
        self.doubts.push(format!("“{word}” in {source} may mean production"));
    }

    /// Whether the words gave a stage. A weak source never settles one.
    fn read(&mut self, source: &str, found: &[Found], is_weak: bool) -> bool {
        if let Some(hint) = found.iter().find(|it| it.meaning == Meaning::PerhapsProduction) {
            self.doubt(hint.word, source);
        }
        let Some(Found { word, meaning }) = found.first() else { return false };
        let unsure = ", which may mean something else";
        let (stage, caveat) = match meaning {
            Meaning::Production => (Stage::Prod, ""),
            Meaning::ProbablyProduction => (Stage::Prod, unsure),
            Meaning::OnlyLooksLikeProduction => (Stage::Prod, ", which may not mean production"),
            Meaning::Test => (Stage::Test, ""),
            Meaning::Dev => (Stage::Dev, ""),
            Meaning::ProbablyTest => (Stage::Test, unsure),
            Meaning::ProbablyDev => (Stage::Dev, unsure),
            Meaning::PerhapsProduction | Meaning::NoStage => return false,
        };
        let reason = format!("{source} contains “{word}”{caveat}.");
        self.decide(stage, reason, is_weak || !caveat.is_empty());
        true
    }

    /// For text that is about something else: `team: dev` says nothing, but `tier: prod` does.
    fn read_production(&mut self, source: &str, text: &str) {
        for Found { word, meaning } in words::find(text) {
            match meaning {
                Meaning::Production => {
                    return self.decide(Stage::Prod, format!("{source} contains “{word}”."), true);
                }
                Meaning::ProbablyProduction => return self.doubt(word, source),
                // `tier: P1`, but not `owner: Dr P. Smith`.
                Meaning::PerhapsProduction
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
        let kind = Key::of(key);
        self.read_flag(&source, key, value);
        if kind == Key::Other {
            return self.read_production(&source, value);
        }
        let names_a_stage = self.read(&source, &words::find(value), kind != Key::Stage);
        if kind == Key::Related {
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
        let Some(&Found { word, meaning }) = words::find(key).first() else { return };
        let is_negated =
            meaning == Meaning::OnlyLooksLikeProduction && sounds_like_production(word);
        let is_lower_stage = is_negated || matches!(meaning, Meaning::Test | Meaning::Dev);
        match tags::yes_or_no(value) {
            Some(true) => self.read_production(source, key),
            Some(false) if is_lower_stage => self.doubt(value, source),
            None if meaning == Meaning::Production => self.doubt(word, source),
            _ => {}
        }
    }
}
