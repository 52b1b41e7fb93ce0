//! Adds an entry to a settings file's text and removes it, each the exact reverse of the other.
//! No I/O.
//!
//! The text is spliced, so that no other byte changes. jsonc-parser's own editor (`cst`) cannot
//! promise that: after adding and removing a key, `{"a":1}` has become three lines.
//!
//! An error completes a sentence that starts with the file's name.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token::{CommentBlock, CommentLine};
use serde::Serialize;
use serde_json::{Value, json};

use super::command::Keep;
use super::edit::{Splice, newline};
use super::handler::Handler;
use crate::agents::setup::{Place, Setup};

/// The three outer containers of an entry, from the outside in.
const OUTER_LEVELS: [Keep; 3] = [Keep::File, Keep::Hooks, Keep::List];
/// The next one in. Beside its handlers it has only a matcher, which is no reason to keep it.
const GROUP_LEVEL: usize = 3;

type Checked<T> = Result<T, String>;

/// An object or an array, as ranges of the text.
struct Container {
    range: Range<usize>,
    items: Vec<Range<usize>>,
    /// The index of the item that holds the hook.
    hook_item: usize,
    /// How many items are there only because the agent requires them.
    required_items: usize,
}

enum PathPart<'a> {
    Key(&'a str),
    Index(usize),
}

/// As strict as the agent is. Null for a blank file.
pub(super) fn parse(setup: &Setup, text: &str) -> Checked<Value> {
    let mut json = without_mark(text);
    if json.trim().is_empty() {
        return Ok(Value::Null);
    }
    if setup.allows_comments {
        for comment in comments(text) {
            let blanks =
                text[comment.clone()].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' });
            json.replace_range(comment, &blanks.collect::<String>());
        }
    }
    let settings: Value = serde_json::from_str(&json).map_err(|error| {
        let comments = if setup.allows_comments { "" } else { "comments and " };
        let line = error.line();
        format!("is not plain JSON at line {line} ({comments}trailing commas are not allowed)")
    })?;
    for event in setup.events {
        containers(setup, text, event.name, None)?;
    }
    if setup.has_version && settings["version"] != 1 {
        return Err("does not have “\"version\": 1”".to_owned());
    }
    Ok(settings)
}

/// What `text`, which holds no handler of Remit's, has waiting empty for `event`'s entry.
pub(super) fn empty_container(setup: &Setup, text: &str, event: &str) -> Checked<Option<Keep>> {
    let containers = containers(setup, text, event, None)?;
    let Some(innermost) = containers.last() else { return Ok(Some(Keep::Blank)) };
    let is_empty = innermost.items.len() == innermost.required_items;
    Ok(is_empty.then_some(OUTER_LEVELS[containers.len() - 1]))
}

/// Appends `entry` to `event`'s list, making whichever containers are missing, in the file's own
/// indentation and line endings.
pub(super) fn add(setup: &Setup, text: &str, event: &str, entry: Value) -> Checked<Splice> {
    let containers = containers(setup, text, event, None)?;
    let Some(container) = containers.last() else {
        let mut whole = if setup.has_version { json!({ "version": 1 }) } else { json!({}) };
        whole["hooks"] = json!({ event: [entry] });
        let added = pretty(&whole, "  ", newline(text)) + newline(text);
        return Ok(Splice { range: text.len()..text.len(), added });
    };
    let (key, value) = match OUTER_LEVELS[containers.len() - 1] {
        Keep::File => ("\"hooks\": ".to_owned(), json!({ event: [entry] })),
        Keep::Hooks => (format!("\"{event}\": "), json!([entry])),
        _ => (String::new(), entry),
    };
    let first_indent = containers[0].items.first().map(|first| indent_at(text, first.start));
    let indent = first_indent.filter(|indent| !indent.is_empty()).unwrap_or("  ");
    let closing_line = closing_line(text, container);
    let item_line = format!("{closing_line}{indent}");
    let item = format!("{item_line}{key}{}", pretty(&value, indent, &item_line));
    let (at, added) = match container.items.last() {
        Some(last) => (last.end, format!(",{item}")),
        None => (container.range.start + 1, item + &closing_line),
    };
    Ok(Splice { range: at..at, added })
}

/// `None` if the whole file goes.
pub(super) fn remove(setup: &Setup, text: &str, handler: &Handler) -> Checked<Option<Splice>> {
    let containers = containers(setup, text, &handler.place.event, Some(&handler.place))?;
    let comments = comments(text);
    let keep = match handler.call.keep {
        // Comments need a file to stand in.
        None | Some(Keep::Parent | Keep::Folder | Keep::Blank) if !comments.is_empty() => {
            Some(Keep::File)
        }
        keep => keep,
    };
    Ok(range_to_remove(text, &containers, keep).map(|range| {
        // Remit writes none, so the user added them since.
        let inside = comments.into_iter().filter(|comment| range.contains(&comment.start));
        let added = inside.map(|it| format!(" {}{}", &text[it], newline(text))).collect();
        Splice { range, added }
    }))
}

/// A container that holds nothing but the hook goes with it, unless it was there before. So the cut
/// is made in the innermost one that stays. `None` if the whole file goes.
fn range_to_remove(
    text: &str,
    containers: &[Container],
    keep: Option<Keep>,
) -> Option<Range<usize>> {
    let stays = |&(level, container): &(usize, &Container)| {
        let holds_more = container.items.len() > container.required_items + 1;
        (holds_more && level != GROUP_LEVEL)
            || keep.is_some_and(|keep| OUTER_LEVELS.get(level) == Some(&keep))
    };
    // Takes along the line break that adding the hook wrote at `end`, if it is still there.
    let past = |end: usize, line_break: &str| {
        if text[end..].starts_with(line_break) { end + line_break.len() } else { end }
    };
    let Some((_, container)) = containers.iter().enumerate().rfind(stays) else {
        let whole = &containers[0].range;
        return (keep == Some(Keep::Blank)).then(|| whole.start..past(whole.end, newline(text)));
    };
    Some(match (&container.items[..], container.hook_item) {
        ([only], _) => container.range.start + 1..past(only.end, &closing_line(text, container)),
        (items, 0) => items[0].start..items[1].start,
        (items, index) => items[index - 1].end..items[index].end,
    })
}

/// The containers on the way to `place`, from the outside in. Without one, those of
/// [`OUTER_LEVELS`] that exist.
fn containers(
    setup: &Setup,
    text: &str,
    event: &str,
    place: Option<&Place>,
) -> Checked<Vec<Container>> {
    let json = without_mark(text);
    let parsed = jsonc_parser::parse_to_ast(&json, &Default::default(), &Default::default());
    let parsed = parsed.map_err(|_| "is not plain JSON")?;
    let not_a_list = format!("has a “{event}” that is not a list");
    let mut path = vec![
        (PathPart::Key("hooks"), "does not hold a JSON object"),
        (PathPart::Key(event), "has a “hooks” that is not an object"),
        (PathPart::Index(place.map_or(usize::MAX, |place| place.index)), &not_a_list),
    ];
    if let Some(index) = place.and_then(|place| place.index_in_group) {
        path.push((PathPart::Key("hooks"), "has a hook group that is not an object"));
        path.push((PathPart::Index(index), "has a group whose “hooks” is not a list"));
    }
    let range_of = |node: &dyn Ranged| node.range().start..node.range().end;
    let mut containers = Vec::new();
    let mut next = parsed.value.as_ref();
    for (part, wrong_shape) in path {
        let Some(node) = next else { break };
        let (items, hook_item) = match (node, part) {
            (Node::Object(object), PathPart::Key(key)) => {
                let properties = &object.properties;
                // Of two equal keys, the last one counts.
                let index = properties.iter().rposition(|property| property.name.as_str() == key);
                next = index.map(|index| &properties[index].value);
                (properties.iter().map(|it| range_of(it)).collect(), index.unwrap_or_default())
            }
            (Node::Array(array), PathPart::Index(index)) => {
                next = array.elements.get(index);
                (array.elements.iter().map(|it| range_of(it)).collect(), index)
            }
            _ => return Err(wrong_shape.to_owned()),
        };
        let required_items = usize::from(containers.is_empty() && setup.has_version);
        containers.push(Container { range: range_of(node), items, hook_item, required_items });
    }
    Ok(containers)
}

/// Those before the first mistake, if the text has one.
fn comments(text: &str) -> Vec<Range<usize>> {
    let json = without_mark(text);
    let mut scanner = jsonc_parser::Scanner::new(&json, &Default::default());
    let mut comments = Vec::new();
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, CommentLine(_) | CommentBlock(_)) {
            comments.push(scanner.token_start()..scanner.token_end());
        }
    }
    comments
}

/// The parsers refuse a byte-order mark. Three spaces are as long, so the ranges still hold.
fn without_mark(text: &str) -> String {
    text.strip_prefix('\u{feff}').map_or(text.to_owned(), |rest| format!("   {rest}"))
}

/// A line break, and the indentation at which the container's closing bracket would stand.
fn closing_line(text: &str, container: &Container) -> String {
    format!("{}{}", newline(text), indent_at(text, container.range.start))
}

/// The blanks that start the line on which `at` stands.
fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// `line_start` takes the place of each line break.
fn pretty(value: &Value, indent: &str, line_start: &str) -> String {
    let mut bytes = Vec::new();
    let format = serde_json::ser::PrettyFormatter::with_indent(indent.as_bytes());
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, format))
        .expect("a Vec takes any JSON");
    String::from_utf8_lossy(&bytes).replace('\n', line_start)
}
