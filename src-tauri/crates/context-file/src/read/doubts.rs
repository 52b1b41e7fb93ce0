//! Lines among the environments that are neither plainly a field nor plainly an environment's name.
//!
//! Such a line decides who gets the permission below it:
//!
//! ```text
//! ### PROD
//! - Role: Reader
//!
//! The lab:                        <- a note about PROD, or the next environment?
//! - Pre-authorized: deploy code
//! ```
//!
//! Taking it for a note would let the agent deploy to production. So where the line could be
//! either, nobody gets the permission, and the user gets a warning. A Forbidden list below it still
//! goes to the environment above, since that can only allow less.

use regex::regex;
use remit_model::wording::cues::Cues;

use super::block::EnvironmentBlock;
use crate::Field;
use crate::item::{Item, ItemKind, children, is_note};
use crate::name_line::{NameLine, is_label_or_name, is_marked_as_name, stage_in};

/// Words that head a part of an entry, and never name one.
pub(super) const SUBHEADINGS: &[&str] =
    &["role", "roles", "access", "permissions", "policy", "limits", "details", "overview", "notes"];

/// Whose the fields below a line are.
pub(super) enum FieldOwner {
    /// The current environment's. The line is one of its notes or fields.
    Current,
    /// A new environment's, which the line names.
    New,
    /// It cannot be told, so they can only forbid.
    Doubtful,
}

/// For a line without a label. `next` is the field right below it, if there is one.
///
/// Under `### PROD` and its Role, with a Pre-authorized list below the line:
///
/// | The line | Owner | Because |
/// |---|---|---|
/// | `**DEV** – sandbox` | New | It is set like a title, and names another stage |
/// | `**Blue** – new` | Doubtful | It is set like a title, but nothing shows a new environment |
/// | `This is for the sandbox.` | Doubtful | It names another stage |
/// | `The lab:` | Doubtful | It is no full sentence, so it may lead in to what follows |
/// | `Bob looks after it.` | Current | It is a sentence that names no stage |
///
/// It does not look for restrictions in the line: `outside` does that for every line.
pub(super) fn owner_below_text(
    item: &Item,
    next: Option<Field>,
    current: Option<&EnvironmentBlock>,
) -> FieldOwner {
    let line = item.markdown.as_str();
    let name_line = NameLine::of(line);
    let is_note = is_note(line);
    // What would be the name. Of `DEV: ours`, that is the part before the colon.
    let name = if is_note { line.split(':').next().unwrap_or(line) } else { name_line.name };
    let is_short = name.split_whitespace().nth(3).is_none() && !name.ends_with('.');
    let is_title = !is_note && (name_line.is_bold || (name_line.bracketed.is_some() && is_short));
    let is_title_above_field = is_title && next.is_some_and(|field| !field.is_metadata());
    let Some(current) = current else {
        return if is_title_above_field { FieldOwner::New } else { FieldOwner::Current };
    };

    // Text between a name and its first field describes that environment, whatever it mentions.
    let follows_fields = !current.fields.is_empty();
    let is_prose_after_fields = follows_fields && item.kind == ItemKind::Text && !is_note;
    let names_other_stage = (is_title || is_short || is_prose_after_fields)
        && stage_in(name).is_some_and(|stage| Some(stage) != current.stage());
    // An environment has one Role, so a second one is the next environment's.
    let repeats_a_field = !item.is_heading()
        && next.is_some_and(|it| it != Field::Forbidden && current.fields.contains_key(&it));
    if is_title_above_field && (names_other_stage || repeats_a_field) {
        return FieldOwner::New;
    }

    let may_be_a_name = is_title && follows_fields;
    let may_lead_in = is_prose_after_fields && !line.ends_with('.');
    let is_only_proposed = || next.is_some() && Cues::of(line).is_plainly_not_in_effect();
    if names_other_stage || may_be_a_name || may_lead_in || is_only_proposed() {
        return FieldOwner::Doubtful;
    }
    FieldOwner::Current
}

/// For a line that starts with a label. An environment can be called `Auth - Prod`, which is also
/// how someone might type the Auth field.
///
/// With fields nested under it, there are two signs of a name: the line is dressed as one, and it
/// stands where no field of the environment above could. Both make it a name, and one a doubt.
pub(super) fn owner_below_label(
    item: &Item,
    following: &[Item],
    current: Option<&EnvironmentBlock>,
) -> FieldOwner {
    let line = item.markdown.as_str();
    if current.is_some_and(|block| block.holds(item)) || !is_label_or_name(line) {
        return FieldOwner::Current;
    }
    if has_fields_nested(item, following) {
        let signs = [is_marked_as_name(line), leaves_no_room_for_fields(current)];
        if !signs.contains(&false) {
            return FieldOwner::New;
        }
        return if signs.contains(&true) { FieldOwner::Doubtful } else { FieldOwner::Current };
    }
    let is_above_field =
        following.first().is_some_and(|it| Field::starting(&it.markdown).is_some());
    // `Auth - Prod` is a likely name, and `Role - Prod deployer` a likely role.
    let is_likely_name = matches!(Field::starting(line), Some((Field::Auth, _)))
        && is_marked_as_name(line)
        && stage_in(NameLine::of(line).name).is_some();
    if is_above_field && is_likely_name { FieldOwner::Doubtful } else { FieldOwner::Current }
}

/// Whether a line that is not nested under this environment cannot be one of its fields.
pub(super) fn leaves_no_room_for_fields(above: Option<&EnvironmentBlock>) -> bool {
    above.is_none_or(|block| block.has_nested_fields)
}

/// A bold name alone on its line, or a bullet with fields under it.
pub(super) fn is_plainly_a_name(item: &Item, following: &[Item]) -> bool {
    NameLine::of(&item.markdown).is_bare_name(&item.markdown) || has_fields_nested(item, following)
}

fn has_fields_nested(item: &Item, following: &[Item]) -> bool {
    let is_own_field = |child: &Item| {
        child.indent == following[0].indent
            && Field::starting(&child.markdown).is_some_and(|(field, _)| !field.is_metadata())
    };
    item.kind == ItemKind::Bullet && children(item, following).iter().any(is_own_field)
}

#[derive(PartialEq)]
pub(super) enum FirstBelow {
    Field,
    Name,
    Neither,
}

/// What comes first under a line such as `### Old`. A field shows that the line names an
/// environment, and a name that it is a title above several. A Forbidden list shows nothing, since
/// a title can have one too.
pub(super) fn first_below(line: &Item, following: &[Item]) -> FirstBelow {
    const NEARBY: usize = 24;
    for (at, item) in following.iter().enumerate().take(NEARBY) {
        if matches!((line.kind, item.kind), (ItemKind::Heading(own), ItemKind::Heading(its)) if its <= own)
        {
            break;
        }
        match Field::starting(&item.markdown) {
            Some((Field::Forbidden, _)) => continue,
            Some(_) => return FirstBelow::Field,
            None => {}
        }
        let (name, rest) = (NameLine::of(&item.markdown).name, &following[at + 1..]);
        let is_name = if item.is_heading() {
            !SUBHEADINGS.contains(&name.to_lowercase().as_str())
        } else {
            is_plainly_a_name(item, &rest[..rest.len().min(NEARBY)])
        };
        if is_name && !Cues::of(name).heads_restrictions() {
            return FirstBelow::Name;
        }
    }
    FirstBelow::Neither
}

/// Whether a line that is not read as a field seems meant as one: `| Role | Owner |`, `Allowed: x`.
pub(super) fn looks_like_policy(item: &Item) -> bool {
    let line = item.markdown.to_ascii_lowercase();
    // The words come first, since the pattern is slow to compile and most files never need it.
    let words = ["authori", "forbidden", "allowed", "permitted", "prohibited", "denied", "role"];
    words.iter().any(|word| line.contains(word)) && regex!(r"(?:^|\|)[^a-z|]*(?:pre.?authori[sz]|forbidden|(?:not allowed|allowed|permitted|prohibited|denied)[*_ ]*[:|]|roles?[*_ ]*\|)|(?:pre.?authori[sz]ed|forbidden)[*_ ]*:").is_match(&line)
}
