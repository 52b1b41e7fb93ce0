//! Adds and removes the hook in the settings' text, each the exact reverse of the other. No I/O.

use std::ops::Range;
use std::path::Path;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use remit_model::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::{handler, unusable};

/// The containers from the outside in, as `--keep` names them.
const LEVELS: [&str; 3] = ["file", "hooks", "list"];
/// The level of the object that holds a matcher and its handlers.
const GROUP: usize = 3;
/// What else `--keep` can name: a file with no JSON in it, and a folder with no file.
const BLANK: &str = "blank";
pub(super) const FOLDER: &str = "folder";

#[derive(Default)]
pub(super) struct Edit {
    /// `None` for no file.
    pub text: Option<String>,
    pub removed: String,
    pub added: String,
}

/// An object or an array, by its place in the text.
struct Container {
    range: Range<usize>,
    items: Vec<Range<usize>>,
    /// The item that leads on towards the hook.
    onward: Option<usize>,
}

enum Step {
    Key(&'static str),
    Index(usize),
}

/// The containers along the way to a handler, as far as they exist.
fn containers(text: &str, place: Option<(usize, usize)>) -> Result<Vec<Container>> {
    // Of the same length, so that every place holds.
    let json =
        text.strip_prefix('\u{feff}').map_or_else(|| text.to_owned(), |rest| format!("   {rest}"));
    let parsed = jsonc_parser::parse_to_ast(&json, &Default::default(), &Default::default());
    let parsed = parsed.map_err(|_| unusable("is not plain JSON"))?;
    let (outer, inner) = place.unwrap_or((usize::MAX, 0));
    let way = [
        Step::Key("hooks"),
        Step::Key("PreToolUse"),
        Step::Index(outer),
        Step::Key("hooks"),
        Step::Index(inner),
    ];
    let span = |node: &dyn Ranged| node.range().start..node.range().end;
    let (mut found, mut next) = (Vec::new(), parsed.value.as_ref());
    for step in way {
        let Some(node) = next else { break };
        let (items, onward);
        match (node, step) {
            (Node::Object(object), Step::Key(key)) => {
                // Of two equal keys, the last one counts.
                onward = object.properties.iter().rposition(|it| it.name.as_str() == key);
                items = object.properties.iter().map(|it| span(it)).collect();
                next = onward.map(|at| &object.properties[at].value);
            }
            (Node::Array(array), Step::Index(at)) => {
                (onward, next) = (Some(at), array.elements.get(at));
                items = array.elements.iter().map(|it| span(it)).collect();
            }
            _ => {
                let problems = [
                    "does not hold a JSON object",
                    "has a “hooks” that is not an object",
                    "has a “PreToolUse” that is not a list",
                ];
                return Err(unusable(problems[found.len().min(2)]));
            }
        }
        found.push(Container { range: span(node), items, onward });
    }
    Ok(found)
}

fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// The blanks that start the line on which `at` stands.
fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn pretty(value: &Value, unit: &str, line_start: &str) -> String {
    let mut bytes = Vec::new();
    let format = serde_json::ser::PrettyFormatter::with_indent(unit.as_bytes());
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, format))
        .expect("a Vec takes any JSON");
    String::from_utf8_lossy(&bytes).replace('\n', line_start)
}

pub(super) fn on(text: Option<&str>, program: &Path, keeps_folder: bool) -> Result<Edit> {
    let Edit { text: before, removed, .. } = off(text)?;
    let mut text = before.clone().unwrap_or_default();
    let newline = newline(&text);
    let found = containers(&text, None)?;
    let (at, added) = match found.last() {
        None => {
            let keep = before.map(|_| BLANK).or(keeps_folder.then_some(FOLDER));
            let group = handler::group(program, keep)?;
            (
                text.len(),
                pretty(&json!({ "hooks": { "PreToolUse": [group] } }), "  ", newline) + newline,
            )
        }
        Some(container) => {
            let level = found.len() - 1;
            let group =
                handler::group(program, container.items.is_empty().then_some(LEVELS[level]))?;
            let (key, value) = match level {
                0 => ("\"hooks\": ", json!({ "PreToolUse": [group] })),
                1 => ("\"PreToolUse\": ", json!([group])),
                _ => ("", group),
            };
            let unit = found[0].items.first().map(|first| indent_at(&text, first.start));
            let unit = unit.filter(|unit| !unit.is_empty()).unwrap_or("  ");
            let outer = format!("{newline}{}", indent_at(&text, container.range.start));
            let inner = format!("{outer}{unit}");
            let item = format!("{inner}{key}{}", pretty(&value, unit, &inner));
            match container.items.last() {
                Some(last) => (last.end, format!(",{item}")),
                None => (container.range.start + 1, item + &outer),
            }
        }
    };
    text.insert_str(at, &added);
    Ok(Edit { text: Some(text), removed, added })
}

pub(super) fn off(text: Option<&str>) -> Result<Edit> {
    let mut edit = Edit { text: text.map(str::to_owned), ..Edit::default() };
    while let Some(text) = &mut edit.text {
        let settings =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        let ours = handler::all_in(&settings).pop();
        let found = containers(text, ours.as_ref().map(|it| it.place))?;
        let Some(ours) = ours else { break };
        let keep = ours.keep.as_deref();
        // Whatever holds nothing but the hook goes with it, unless it was there before.
        let stays = |(level, it): &(usize, &Container)| {
            (it.items.len() > 1 && *level != GROUP)
                || keep.is_some_and(|keep| LEVELS.get(*level) == Some(&keep))
        };
        let is_next = |at: usize, what: String| {
            if text[at..].starts_with(&what) { at + what.len() } else { at }
        };
        let cut = match found.iter().enumerate().rfind(stays) {
            Some((_, Container { range, items, onward })) => {
                match (onward.unwrap_or_default(), &items[..]) {
                    (_, [only]) => {
                        range.start + 1
                            ..is_next(
                                only.end,
                                format!("{}{}", newline(text), indent_at(text, range.start)),
                            )
                    }
                    (0, _) => items[0].start..items[1].start,
                    (at, _) => items[at - 1].end..items[at].end,
                }
            }
            None if keep == Some(BLANK) => {
                found[0].range.start..is_next(found[0].range.end, newline(text).to_owned())
            }
            None => {
                edit.removed += &edit.text.take().unwrap_or_default();
                break;
            }
        };
        edit.removed += &format!("{}\n", &text[cut.clone()]);
        text.replace_range(cut, "");
    }
    Ok(edit)
}
