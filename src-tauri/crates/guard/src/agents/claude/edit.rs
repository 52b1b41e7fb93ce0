//! Adds the hook to the settings' text and removes it, each the exact reverse of the other. No I/O.
//!
//! The text is spliced, so that no other byte changes. jsonc-parser's own editor (`cst`) cannot
//! promise that: after adding and removing a key, `{"a":1}` has become three lines.

use std::ops::Range;
use std::path::Path;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use remit_model::{Error, Result};
use serde::Serialize;
use serde_json::{Value, json};

use super::handler::{self, Handler, Keep};

pub(super) const SHOWN_PATH: &str = ".claude/settings.local.json";
/// The three outer containers of the hook, from the outside in.
const OUTER_LEVELS: [Keep; 3] = [Keep::File, Keep::Hooks, Keep::List];
/// The next one in. Beside its handlers it always has a matcher, which is no reason to keep it.
const GROUP_LEVEL: usize = 3;

#[derive(Default)]
pub(super) struct Edit {
    /// `None` for no file.
    pub text: Option<String>,
    pub removed: String,
    pub added: String,
}

/// An object or an array, as ranges of the text.
struct Container {
    range: Range<usize>,
    items: Vec<Range<usize>>,
    /// The index of the item that holds the hook.
    hook_item: usize,
}

enum PathPart {
    Key(&'static str),
    Index(usize),
}

pub(super) fn unusable(problem: &str) -> Error {
    Error::bad_input(format!("{SHOWN_PATH} {problem}."))
        .hint("Correct it in a text editor, then try again. Nothing was changed.")
}

/// Appends a group to `PreToolUse`, making whichever containers are missing, in the file's own
/// indentation and line endings. An earlier hook of Remit's is removed first.
pub(super) fn add_hook(text: Option<&str>, program: &Path, keeps_folder: bool) -> Result<Edit> {
    let Edit { text: before, removed, .. } = remove_hook(text)?;
    let has_file = before.is_some();
    let mut text = before.unwrap_or_default();
    let containers = containers(&text, None)?;
    let (at, added) = if containers.is_empty() {
        let keep = if has_file { Some(Keep::Blank) } else { keeps_folder.then_some(Keep::Folder) };
        let whole = json!({ "hooks": { "PreToolUse": [handler::new_group(program, keep)?] } });
        (text.len(), pretty(&whole, "  ", newline(&text)) + newline(&text))
    } else {
        insertion(&text, &containers, program)?
    };
    text.insert_str(at, &added);
    Ok(Edit { text: Some(text), removed, added })
}

/// Where to insert, and what, to end the innermost of `containers` with the hook.
fn insertion(text: &str, containers: &[Container], program: &Path) -> Result<(usize, String)> {
    let level = containers.len() - 1;
    let container = &containers[level];
    let keep = container.items.is_empty().then_some(OUTER_LEVELS[level]);
    let group = handler::new_group(program, keep)?;
    let (key, value) = match OUTER_LEVELS[level] {
        Keep::File => ("\"hooks\": ", json!({ "PreToolUse": [group] })),
        Keep::Hooks => ("\"PreToolUse\": ", json!([group])),
        _ => ("", group),
    };
    let first_indent = containers[0].items.first().map(|first| indent_at(text, first.start));
    let indent = first_indent.filter(|indent| !indent.is_empty()).unwrap_or("  ");
    let closing_line = closing_line(text, container);
    let item_line = format!("{closing_line}{indent}");
    let item = format!("{item_line}{key}{}", pretty(&value, indent, &item_line));
    Ok(match container.items.last() {
        Some(last) => (last.end, format!(",{item}")),
        None => (container.range.start + 1, item + &closing_line),
    })
}

/// Removes every handler of Remit's. It also fails if the settings have the wrong shape for one.
pub(super) fn remove_hook(text: Option<&str>) -> Result<Edit> {
    let mut edit = Edit { text: text.map(str::to_owned), ..Edit::default() };
    while let Some(text) = &mut edit.text {
        let json = text.trim_start_matches('\u{feff}');
        let handler = handler::find_all(&serde_json::from_str(json).unwrap_or_default()).pop();
        let containers = containers(text, handler.as_ref())?;
        let Some(handler) = handler else { break };
        match range_to_remove(text, &containers, handler.keep) {
            Some(range) => {
                edit.removed += &format!("{}\n", &text[range.clone()]);
                text.replace_range(range, "");
            }
            None => edit.removed += &edit.text.take().unwrap_or_default(),
        }
    }
    Ok(edit)
}

/// A container that holds nothing but the hook goes with it, unless it was there before. So the cut
/// is made in the innermost one that stays. `None` if the whole file goes.
fn range_to_remove(
    text: &str,
    containers: &[Container],
    keep: Option<Keep>,
) -> Option<Range<usize>> {
    let stays = |&(level, container): &(usize, &Container)| {
        let holds_more = container.items.len() > 1 && level != GROUP_LEVEL;
        holds_more || keep.is_some_and(|keep| OUTER_LEVELS.get(level) == Some(&keep))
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

/// The containers on the way to `handler`, from the outside in. Without a handler, those of
/// [`OUTER_LEVELS`] that exist.
fn containers(text: &str, handler: Option<&Handler>) -> Result<Vec<Container>> {
    // The parser refuses a byte-order mark. Three spaces are as long, so the ranges still hold.
    let json = text.strip_prefix('\u{feff}').map_or(text.to_owned(), |rest| format!("   {rest}"));
    let parsed = jsonc_parser::parse_to_ast(&json, &Default::default(), &Default::default());
    let parsed = parsed.map_err(|_| unusable("is not plain JSON"))?;
    let (group_index, index_in_group) =
        handler.map_or((usize::MAX, 0), |handler| (handler.group_index, handler.index_in_group));
    let path = [
        (PathPart::Key("hooks"), "does not hold a JSON object"),
        (PathPart::Key("PreToolUse"), "has a “hooks” that is not an object"),
        (PathPart::Index(group_index), "has a “PreToolUse” that is not a list"),
        (PathPart::Key("hooks"), "has a hook group that is not an object"),
        (PathPart::Index(index_in_group), "has a group whose “hooks” is not a list"),
    ];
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
            _ => return Err(unusable(wrong_shape)),
        };
        containers.push(Container { range: range_of(node), items, hook_item });
    }
    Ok(containers)
}

fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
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
