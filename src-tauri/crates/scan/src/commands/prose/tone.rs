//! Whether the words around a command advise it.

use super::SPAN;

/// How far from a command its sentence is read, in bytes.
const REACH: usize = 200;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::commands) enum Tone {
    #[default]
    Advice,
    /// An example, or something spoken of with a "not". Another source may still name it.
    Aside,
    /// Prohibited at some times, as in "unless asked".
    Limited,
    Prohibited,
}

#[rustfmt::skip]
const PROHIBITING: &[&str] = &[
    "never", "dont", "avoid", "mustnt", "shouldnt", "forbidden", "prohibited", "banned", "❌", "🚫",
    "⛔",
];
#[rustfmt::skip]
const NEGATING: &[&str] = &[
    "not", "cant", "cannot", "wont", "doesnt", "deprecated", "broken", "wrong", "incorrect", "bad",
    "obsolete",
];
/// "Never commit without running …" advises.
#[rustfmt::skip]
const TURNING: &[&str] = &[
    "without", "before", "until", "unless", "forget", "skip", "always", "but", "prefer", "✅",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "without", "with", "on", "in", "while", "when", "if", "before", "after", "until", "unless",
    "between", "during", "for",
];
/// What may stand between "never" and the command that it prohibits.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "run", "running", "use", "using", "call", "invoke", "execute", "ever", "or", "nor", "and", "a",
    "the", "plain", "bare", "raw", "directly", "command", "commands", "these", "this", "following",
    "any", "of", "to", "do",
];

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "").replace(['\n', '*'], " ");
    let joined =
        ["do not", "must not", "should not"].iter().fold(text, |text, it| text.replace(it, "dont"));
    let joined = ["instead of", "rather than", "no longer"]
        .iter()
        .fold(joined, |text, it| text.replace(it, "not"));
    let words = joined.split(|c: char| !c.is_alphanumeric() && !"❌🚫⛔✅".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn has_any(words: &[String], list: &[&str]) -> bool {
    words.iter().any(|word| list.contains(&word.as_str()))
}

/// What the words up to a command say. `None` if they say nothing either way.
fn leading(clause: &str) -> Option<Tone> {
    let words = words(clause);
    let is_mark = |word: &String| {
        [PROHIBITING, NEGATING, TURNING].iter().any(|list| list.contains(&word.as_str()))
    };
    let at = words.iter().rposition(is_mark)?;
    let is_direct = words[at + 1..].iter().all(|word| FILLERS.contains(&word.as_str()));
    Some(match words[at].as_str() {
        word if TURNING.contains(&word) => Tone::Advice,
        word if PROHIBITING.contains(&word) && is_direct => Tone::Prohibited,
        _ => Tone::Aside,
    })
}

/// The tone of a code span, and whether its sentence says that it needs credentials.
pub(super) fn around(before: &str, after: &str, surrounding: Tone) -> (Tone, bool) {
    let before =
        before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..].replace('\n', " ");
    let after = after[..after.floor_char_boundary(REACH)].replace('\n', " ");
    let sentence_start = last_part(&before, &[". ", "! ", "? "]);
    let clause = last_part(sentence_start, &["; ", "—", " - ", ", use ", ", run ", ", then "]);
    let sentence_end = after.split(". ").next().unwrap_or_default();
    let remark = sentence_end.split(SPAN).next().unwrap_or_default();

    let said = words(remark);
    let verdict = &said[..said.len().min(5)];
    let following = words(sentence_end);
    let after_list = following.iter().map(String::as_str).filter(|it| !["and", "or"].contains(it));
    let condition: Vec<&str> = after_list.take(2).collect();
    let is_conditional = condition.first().is_some_and(|word| CONDITIONS.contains(word));
    // This says how often to run it, and leaves it a check for when the work is done.
    let is_pace = matches!(
        condition[..],
        ["between", "edits" | "changes"] | ["after", "each" | "every"] | ["while", "iterating"]
    );
    let tone = match leading(clause) {
        Some(Tone::Prohibited) if is_pace => Tone::Aside,
        Some(Tone::Prohibited) if is_conditional => Tone::Limited,
        Some(tone) if tone != Tone::Advice => tone,
        _ if has_any(verdict, &["forbidden", "prohibited", "banned"]) => Tone::Prohibited,
        _ if of_comment(remark.trim_start_matches(|c: char| !c.is_alphabetic()))
            == Tone::Prohibited
            && has_any(&said[..said.len().min(1)], PROHIBITING) =>
        {
            Tone::Prohibited
        }
        _ if has_any(verdict, &["deprecated", "broken", "obsolete", "hangs"]) => Tone::Aside,
        // Under "Don't", an item that is a sentence may be about something else.
        None if surrounding == Tone::Prohibited
            && !words(sentence_start).iter().all(|it| FILLERS.contains(&it.as_str())) =>
        {
            Tone::Aside
        }
        None => surrounding,
        Some(_) if surrounding == Tone::Prohibited => Tone::Aside,
        Some(_) => surrounding,
    };
    (
        tone,
        speaks_of_credentials(remark)
            || speaks_of_credentials(clause.rsplit(SPAN).next().unwrap_or_default()),
    )
}

/// As in "Run `pytest`" or "Test with `pytest`".
pub(super) fn is_order(before: &str) -> bool {
    let last = before.trim_end().rsplit(char::is_whitespace).next().unwrap_or_default();
    ["run", "running", "execute", "with", "use"].iter().any(|verb| last.eq_ignore_ascii_case(verb))
}

fn last_part<'t>(text: &'t str, separators: &[&str]) -> &'t str {
    let ends = separators.iter().filter_map(|it| Some(text.rfind(it)? + it.len()));
    &text[ends.max().unwrap_or(0)..]
}

pub(super) fn of_heading(heading: &str) -> Tone {
    let words = words(heading);
    let is_both = has_any(&words, &["dos", "do", "always"]) && has_any(&words, &["and", "vs"]);
    match () {
        () if is_both => Tone::Advice,
        () if has_any(&words, PROHIBITING)
            || has_any(&words, &["donts"])
            || heading.to_lowercase().contains("not to") =>
        {
            Tone::Prohibited
        }
        () if has_any(
            &words,
            &["wrong", "incorrect", "deprecated", "antipatterns", "example", "sample"],
        ) =>
        {
            Tone::Aside
        }
        () => Tone::Advice,
    }
}

pub(super) fn of_lead_in(block: &str) -> Tone {
    let Some(text) = block.trim_end().strip_suffix(':').or((block.len() < 24).then_some(block))
    else {
        return Tone::Advice;
    };
    let sentence = last_part(text, &[". ", "; ", "—", ", use ", ", run "]);
    let words = words(sentence);
    let is_elsewhere = has_any(
        &words,
        &["another", "other", "your", "generated", "sample", "example", "downstream", "consumer"],
    ) && has_any(
        &words,
        &["app", "application", "project", "projects", "repo", "repository"],
    );
    match leading(sentence) {
        _ if sentence.contains(SPAN) && !is_elsewhere => Tone::Advice,
        Some(tone) if tone != Tone::Advice => tone,
        _ if is_elsewhere => Tone::Aside,
        _ => Tone::Advice,
    }
}

/// A comment in a fence, above its commands or beside one.
pub(super) fn of_comment(comment: &str) -> Tone {
    let words = words(comment);
    let opening = &words[..words.len().min(2)];
    let is_about_running = words.len() == 1
        || has_any(&words[..words.len().min(3)], &["run", "use", "do", "this", "wrong", "bad"]);
    match () {
        () if has_any(&words, TURNING) => Tone::Advice,
        () if has_any(opening, PROHIBITING) && is_about_running => Tone::Prohibited,
        () if has_any(opening, &["wrong", "incorrect", "bad", "deprecated", "broken", "❌"]) => {
            Tone::Aside
        }
        () => Tone::Advice,
    }
}

pub(super) fn speaks_of_credentials(text: &str) -> bool {
    let words = words(text);
    let needs = [
        "need",
        "needs",
        "require",
        "requires",
        "requiring",
        "required",
        "against",
        "hits",
        "uses",
    ];
    let secrets = [
        "credentials",
        "credential",
        "token",
        "key",
        "keys",
        "secrets",
        "login",
        "logged",
        "authentication",
        "authenticated",
        "account",
        "staging",
        "production",
    ];
    has_any(&words, &needs)
        && has_any(&words, &secrets)
        && !has_any(&words, &["no", "not", "without", "doesnt", "dont", "never"])
}
