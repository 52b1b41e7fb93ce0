//! Which block of an `if` or a `switch` runs.

use super::syntax::{Command, Part, visit};
use super::values::{Evaluator, Value};

pub(super) struct Choice<'c> {
    /// The brackets that are run to decide it.
    pub conditions: Vec<&'c [Command]>,
    /// `None` if no block runs.
    pub block: Option<&'c [Command]>,
}

/// `None` if the command is no such statement, or the choice is not certain.
pub(super) fn choose<'c>(command: &'c Command, evaluator: Evaluator) -> Option<Choice<'c>> {
    let keyword = command.keyword();
    if keyword != "if" && keyword != "switch" {
        return None;
    }
    let parts: Vec<&Part> = command.tokens.iter().flat_map(|token| &token.parts).collect();
    match parts[..] {
        [_, Part::Group(subject), Part::Block(cases)] if keyword == "switch" => {
            let block = matching_case(&evaluator.commands(subject), cases)?;
            Some(Choice { conditions: vec![subject], block })
        }
        [.., Part::Block(_)] if keyword == "if" => first_true_arm(&parts, evaluator),
        _ => None,
    }
}

fn first_true_arm<'c>(parts: &[&'c Part], evaluator: Evaluator) -> Option<Choice<'c>> {
    let mut choice = Choice { conditions: Vec::new(), block: None };
    for (index, arm) in parts.chunks(3).enumerate() {
        let is = |word: &str, keyword| word.eq_ignore_ascii_case(keyword);
        match *arm {
            [Part::Text(word), Part::Group(condition), Part::Block(block)]
                if is(word, if index == 0 { "if" } else { "elseif" }) =>
            {
                if choice.block.is_none() {
                    choice.conditions.push(condition);
                    choice.block = evaluator.commands(condition).is_true()?.then_some(block);
                }
            }
            [Part::Text(word), Part::Block(block)] if is(word, "else") => {
                choice.block = choice.block.or(Some(block));
            }
            _ => return None,
        }
    }
    Some(choice)
}

fn matching_case<'c>(subject: &Value, cases: &'c [Command]) -> Option<Option<&'c [Command]>> {
    subject.known_text()?;
    let tokens = cases.iter().flat_map(|command| &command.tokens);
    let parts = tokens.flat_map(|token| token.parts.iter().map(|part| (part, token.is_quoted)));
    let (mut matching, mut default) = (None, None);
    for case in parts.collect::<Vec<_>>().chunks(2) {
        let [(Part::Text(label), is_quoted), (Part::Block(block), _)] = *case else { return None };
        if !is_quoted && label.eq_ignore_ascii_case("default") {
            default = Some(&block[..]);
        } else if subject.equals(&Value::Text(label.clone()))?
            && matching.replace(&block[..]).is_some()
        {
            return None;
        }
    }
    let block = matching.or(default);
    (!block.is_some_and(may_stop_early)).then_some(block)
}

/// By a `break` that is not its last command.
fn may_stop_early(block: &[Command]) -> bool {
    let is_break = |command: &Command| matches!(command.keyword().as_str(), "break" | "continue");
    let mut breaks = 0;
    visit(block, &mut |command| breaks += usize::from(is_break(command)));
    breaks > usize::from(block.iter().rfind(|it| !it.is_empty()).is_some_and(is_break))
}
