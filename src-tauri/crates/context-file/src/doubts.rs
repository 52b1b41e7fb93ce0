//! Lines among the environments that are neither plainly a field nor plainly an environment's name.

use std::sync::LazyLock;

use regex::Regex;
use remit_model::wording::cues::Cues;

use super::blocks::{Block, SUBHEADINGS};
use super::head::{Head, is_label_or_name, is_marked_as_name, stage_in};
use super::outline::{self, Item, Kind};
use super::{Field, pattern};

/// A list's label, or another word for one, that starts a line or a cell or has a colon.
static POLICY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^|\|)[^a-z|]*(?:pre.?authori[sz]|forbidden|(?:not allowed|allowed|permitted|prohibited|denied)[*_ ]*[:|]|roles?[*_ ]*\|)|(?:pre.?authori[sz]ed|forbidden)[*_ ]*:",
    )
});

pub(super) fn looks_like_policy(item: &Item) -> bool {
    let line = item.markdown.to_ascii_lowercase();
    let words = ["authori", "forbidden", "allowed", "permitted", "prohibited", "denied", "role"];
    words.iter().any(|word| line.contains(word)) && POLICY.is_match(&line)
}

#[derive(PartialEq)]
pub(super) enum Verdict {
    Note,
    /// It names the next environment.
    Name,
    /// The fields below it may be another environment's.
    Doubt,
}

/// For a line that starts with a label. `Note` means that it is the field that it seems to be.
pub(super) fn weigh_label(item: &Item, following: &[Item], current: Option<&Block>) -> Verdict {
    let line = item.markdown.as_str();
    if current.is_some_and(|block| block.holds(item)) || !is_label_or_name(line) {
        return Verdict::Note;
    }
    if heads_fields(item, outline::children(item, following)) {
        return match (is_marked_as_name(line), leaves_no_room_for_fields(current)) {
            (true, true) => Verdict::Name,
            (false, false) => Verdict::Note,
            _ => Verdict::Doubt,
        };
    }
    let precedes_field =
        following.first().is_some_and(|it| Field::starting(&it.markdown).is_some());
    // `Auth - Prod` is a likely name, and `Role - Prod deployer` a likely role.
    let names_a_stage = || {
        matches!(Field::starting(line), Some((Field::Auth, _)))
            && stage_in(Head::of(line).name).is_some()
    };
    if precedes_field && is_marked_as_name(line) && names_a_stage() {
        Verdict::Doubt
    } else {
        Verdict::Note
    }
}

/// Whether a line that is not nested under this environment cannot be one of its fields.
pub(super) fn leaves_no_room_for_fields(above: Option<&Block>) -> bool {
    above.is_none_or(|block| block.has_nested_fields)
}

/// A bullet with an environment's field directly under it.
pub(super) fn heads_fields(item: &Item, children: &[Item]) -> bool {
    let is_field = |child: &Item| {
        child.indent == children[0].indent
            && Field::starting(&child.markdown).is_some_and(|(field, _)| !field.is_metadata())
    };
    item.kind == Kind::Bullet && children.iter().any(is_field)
}

/// `next` is the field that follows the item at once, if one does.
pub(super) fn weigh(item: &Item, next: Option<Field>, current: Option<&Block>) -> Verdict {
    let line = item.markdown.as_str();
    let head = Head::of(line);
    let is_heading = matches!(item.kind, Kind::Heading(_));
    let is_labelled = outline::is_note(line);
    let words = if is_labelled { line.split(':').next().unwrap_or(line) } else { head.name };
    let is_short = words.split_whitespace().nth(3).is_none() && !words.ends_with('.');
    let is_title = !is_labelled && (head.is_bold || (head.bracketed.is_some() && is_short));
    let next = next.filter(|field| !field.is_metadata());
    let Some(current) = current else {
        return if is_title && next.is_some() { Verdict::Name } else { Verdict::Note };
    };

    // Only a name could still matter, and looking for a stage in every line is slow.
    if current.doubt.is_some() && !(is_title && next.is_some()) {
        return Verdict::Note;
    }
    let has_fields = !current.fields.is_empty();
    let is_prose = item.kind == Kind::Text && !is_labelled;
    let is_other_stage = (is_title || is_short || (is_prose && has_fields))
        && stage_in(words).is_some_and(|stage| Some(stage) != current.stage());
    let repeats = next.is_some_and(|it| it != Field::Forbidden && current.fields.contains_key(&it));
    if is_title && next.is_some() && (is_other_stage || (repeats && !is_heading)) {
        Verdict::Name
    } else if is_other_stage || (has_fields && (is_title || (is_prose && !line.ends_with('.')))) {
        Verdict::Doubt
    } else {
        Verdict::Note
    }
}

#[derive(PartialEq)]
pub(super) enum Below {
    Field,
    Name,
    Neither,
}

/// What comes first under a line that may be a title or an environment's name. A Forbidden list
/// tells nothing, since a title can have one too.
pub(super) fn below(line: &Item, following: &[Item]) -> Below {
    const NEARBY: usize = 24;
    for (at, item) in following.iter().enumerate().take(NEARBY) {
        if let (Kind::Heading(own), Kind::Heading(level)) = (line.kind, item.kind)
            && level <= own
        {
            break;
        }
        match Field::starting(&item.markdown) {
            Some((Field::Forbidden, _)) => continue,
            Some(_) => return Below::Field,
            None => {}
        }
        let (head, rest) = (Head::of(&item.markdown), &following[at + 1..]);
        let is_name = match item.kind {
            Kind::Heading(_) => !SUBHEADINGS.contains(&head.name.to_lowercase().as_str()),
            _ => {
                head.is_bare_name(&item.markdown)
                    || heads_fields(item, outline::children(item, &rest[..rest.len().min(NEARBY)]))
            }
        };
        if is_name && !Cues::of(head.name).heads_restrictions() {
            return Below::Name;
        }
    }
    Below::Neither
}
