//! Which lines belong to which section and environment, before any value is interpreted.

use std::cell::OnceCell;
use std::collections::HashMap;

use remit_model::Stage;
use remit_model::wording::cues::Cues;

use super::Field;
use super::doubts::{self, Below, Verdict, below, heads_fields, leaves_no_room_for_fields};
use super::head::{Head, stage_in};
use super::inline::{self, text_of};
use super::outline::{self, Item, Kind};
use super::typed_list::TypedList;

const LEFT_OUT: &str = "the environments below this are not in effect, so they are left out.";

/// Words that head a part of an entry, and never name one.
pub(super) const SUBHEADINGS: &[&str] =
    &["role", "roles", "access", "permissions", "policy", "limits", "details", "overview", "notes"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Top,
    Environments,
    /// Retired or planned environments, or examples.
    NotInEffect,
    Summary,
    Other,
}

/// An environment's first line and its fields.
pub(super) struct Block<'a> {
    pub head: &'a Item,
    pub title: Head<'a>,
    /// Each with its line and its Markdown.
    pub fields: HashMap<Field, (usize, &'a str)>,
    /// The same fields in the file's order, with the bullets of a list. Forbidden can be repeated.
    pub spots: Vec<(Field, &'a Item, &'a str, &'a [Item])>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    /// Its fields are indented under its bullet, so one that is not belongs to something else.
    pub has_nested_fields: bool,
    /// No field of the environment above could stand where its first line does.
    pub stands_apart: bool,
    /// The line from which on the fields may be another environment's.
    pub doubt: Option<usize>,
    stage: OnceCell<Option<Stage>>,
}

impl Block<'_> {
    pub(super) fn holds(&self, item: &Item) -> bool {
        self.head.kind == Kind::Bullet && item.indent > self.head.indent + 1
    }

    /// The one that its first line names.
    pub(super) fn stage(&self) -> Option<Stage> {
        *self.stage.get_or_init(|| stage_in(&self.head.markdown))
    }
}

#[derive(Default)]
pub(super) struct Blocks<'a> {
    items: &'a [Item],
    /// What stands above the environments or under "Engagement metadata".
    pub metadata: Vec<&'a Item>,
    pub environments: Vec<Block<'a>>,
    pub summary: Vec<&'a Item>,
    pub warnings: Vec<String>,
    /// The heading level of "Active environments", if there is one.
    pub environments_level: Option<usize>,
    /// Every heading but an entry's subheadings, with the section that it starts or lies in.
    pub headings: Vec<(&'a Item, Section)>,
    /// While a section is not in effect: its heading's level, and the section that it lies in.
    left_out: Option<(usize, Section)>,
}

impl<'a> Blocks<'a> {
    pub(super) fn of(items: &'a [Item]) -> Self {
        let mut blocks = Self { items, ..Self::default() };
        let mut section = Section::Top;
        let mut rest = items;
        while let [item, following @ ..] = rest {
            let is_field_heading = section == Section::Environments
                && blocks.is_below_entry(item)
                && Field::starting(&item.markdown).is_some();
            let mut consumed = 0;
            match (item.kind, section) {
                (Kind::Heading(level), _) if !is_field_heading => {
                    let is_subheading =
                        section == Section::Environments && blocks.is_below_entry(item);
                    section = blocks.heading(item, level, section, following);
                    if !(is_subheading && section == Section::Environments) {
                        blocks.headings.push((item, section));
                    }
                }
                (_, Section::Top) => blocks.metadata.push(item),
                (_, Section::Environments) if blocks.titles_left_out(item, following) => {
                    blocks.warn(item, LEFT_OUT);
                    blocks.headings.push((item, Section::NotInEffect));
                    if item.kind == Kind::Bullet && following[0].indent > item.indent {
                        consumed = outline::children(item, following).len();
                    } else {
                        blocks.left_out = Some((blocks.level_of_entries(), section));
                        section = Section::NotInEffect;
                    }
                }
                (_, Section::Environments) => consumed = blocks.environment_item(item, following),
                (_, Section::Summary) => blocks.summary.push(item),
                (_, Section::NotInEffect | Section::Other) => {}
            }
            rest = &following[consumed..];
        }
        blocks
    }

    /// Whether the line with this index is the rest of the one above it.
    pub(super) fn is_wrapped(&self, line: usize) -> bool {
        let at = self.items.partition_point(|item| item.lines.end <= line);
        self.items.get(at).is_some_and(|item| item.lines.start < line)
    }

    /// The first line that is no longer this environment's.
    pub(super) fn end_of(&self, block: &Block) -> usize {
        let start = block.head.line;
        let heading = self.headings.get(self.headings.partition_point(|(it, _)| it.line <= start));
        let all = &self.environments;
        let next = all.get(all.partition_point(|it| it.head.line <= start));
        let ends = heading.map(|(it, _)| it.line).into_iter().chain(next.map(|it| it.head.line));
        ends.min().unwrap_or(usize::MAX)
    }

    fn section_of(&self, item: &Item) -> Option<Section> {
        let above = self.headings.partition_point(|(it, _)| it.line <= item.line);
        Some(self.headings[above.checked_sub(1)?].1)
    }

    pub(super) fn is_among_environments(&self, item: &Item) -> bool {
        self.section_of(item) == Some(Section::Environments)
    }

    pub(super) fn is_not_in_effect(&self, item: &Item) -> bool {
        self.section_of(item) == Some(Section::NotInEffect)
    }

    pub(super) fn is_in_summary(&self, item: &Item) -> bool {
        self.section_of(item) == Some(Section::Summary)
    }

    /// A line such as `**Retired:**` or `For example:`, with an environment right below it.
    fn titles_left_out(&self, item: &Item, following: &[Item]) -> bool {
        let is_nested = self.environments.last().is_some_and(|block| block.holds(item));
        if is_nested
            || Field::starting(&item.markdown).is_some()
            || below(item, following) != Below::Name
        {
            return false;
        }
        let cues = Cues::of(&item.markdown);
        let leads_in = item.markdown.trim_end_matches(['*', '_']).ends_with(':');
        let points_down = cues.words.iter().any(|word| word == "below" || word == "following");
        cues.is_plainly_not_in_effect()
            || (leads_in && cues.is_not_in_effect())
            || (points_down && cues.has("retired"))
    }

    /// The deepest heading that ends what such a line began.
    fn level_of_entries(&self) -> usize {
        match self.environments.last().map(|block| block.head.kind) {
            // The next heading is one of the environments that it is about.
            Some(Kind::Heading(level)) => level - 1,
            _ => self.environments_level.unwrap_or(1),
        }
    }

    fn warn(&mut self, item: &Item, text: &str) {
        self.warnings.push(format!("Line {}: {text}", item.line));
    }

    /// A heading that is deeper than the one that names the current environment.
    fn is_below_entry(&self, item: &Item) -> bool {
        let head = self.environments.last().map(|block| block.head.kind);
        matches!((head, item.kind), (Some(Kind::Heading(own)), Kind::Heading(level)) if level > own)
    }

    fn heading(
        &mut self,
        item: &'a Item,
        level: usize,
        section: Section,
        following: &[Item],
    ) -> Section {
        let section = match self.left_out {
            Some((own, _)) if level > own => return Section::NotInEffect,
            Some((_, around)) => around,
            None => section,
        };
        self.left_out = None;
        let title = text_of(&item.markdown).to_lowercase();
        let cues = Cues::of(&title);
        let title = title.trim_matches(|c: char| !c.is_alphabetic());
        let within_environments =
            section == Section::Environments && Some(level) > self.environments_level;
        let is_left_out = if within_environments {
            match below(item, following) {
                // `### old-dev` with fields below it names an environment.
                Below::Field => false,
                Below::Name => cues.is_not_in_effect(),
                Below::Neither => cues.is_plainly_not_in_effect() && !item.markdown.contains("(`"),
            }
        } else {
            level > 1 && cues.is_plainly_not_in_effect()
        };
        if title.starts_with("example posture") {
            self.warn(
                item,
                "the template’s example section is still there. Its environments are left out.",
            );
            self.left_out = Some((level, section));
            Section::NotInEffect
        } else if is_left_out {
            if within_environments {
                self.warn(item, LEFT_OUT);
            }
            self.left_out = Some((level, section));
            Section::NotInEffect
        } else if title.starts_with("default") && title.contains("assumption") {
            Section::Summary
        } else if within_environments {
            // Under an entry it is a subheading. Under a mere title, it names an entry.
            let is_subheading = self.environments.last().is_some_and(|block| {
                let only_parent_has_id =
                    block.title.bracketed.is_some() && Head::of(&item.markdown).bracketed.is_none();
                !block.fields.is_empty() || only_parent_has_id || SUBHEADINGS.contains(&title)
            });
            if self.is_below_entry(item) && is_subheading {
                if cues.is_not_in_effect() {
                    self.doubt_from(item);
                }
                self.weigh(item, following);
            } else {
                self.open(item);
            }
            Section::Environments
        } else if title.starts_with("active environments") || title == "environments" {
            self.environments_level = Some(level);
            Section::Environments
        } else if ["engagement", "metadata", "environment context"]
            .iter()
            .any(|start| title.starts_with(start))
            || (level == 1 && section == Section::Top)
        {
            Section::Top
        } else {
            Section::Other
        }
    }

    fn open(&mut self, head: &'a Item) {
        let (fields, spots, pre_authorized, forbidden, stage) = Default::default();
        self.environments.push(Block {
            stands_apart: leaves_no_room_for_fields(self.environments.last()),
            head,
            title: Head::of(&head.markdown),
            fields,
            spots,
            pre_authorized,
            forbidden,
            doubt: None,
            stage,
            has_nested_fields: false,
        });
    }

    /// Returns how many of the following items it has dealt with.
    fn environment_item(&mut self, item: &'a Item, following: &'a [Item]) -> usize {
        let children = outline::children(item, following);
        if let Some((field, value)) = Field::starting(&item.markdown) {
            match doubts::weigh_label(item, following, self.environments.last()) {
                Verdict::Note => return self.field(item, field, value, children),
                Verdict::Name => self.open(item),
                Verdict::Doubt => {
                    self.warn(item, "this may be a field or an environment’s name, so it is left out. Put a colon after a field’s label, or start the name with another word.");
                    self.doubt_from(item);
                }
            }
            return 0;
        }
        let is_nested = self.environments.last().is_some_and(|block| block.holds(item));
        // Whatever stands under a note is not this entry's policy.
        if is_self_serve(&item.markdown) {
            return children.len();
        }
        if is_nested && item.kind == Kind::Bullet {
            [item].into_iter().chain(children).for_each(|item| self.pass_over(item));
            return children.len();
        }
        let is_name = || {
            Head::of(&item.markdown).is_bare_name(&item.markdown) || heads_fields(item, children)
        };
        if is_nested {
            self.pass_over(item);
        } else if is_name() {
            self.open(item);
        } else {
            self.weigh(item, following);
        }
        0
    }

    fn weigh(&mut self, item: &'a Item, following: &[Item]) {
        let next = following.first().and_then(|next| Field::starting(&next.markdown));
        let current = self.environments.last();
        let last_field = current.and_then(|block| block.spots.last());
        let is_under_field =
            last_field.is_some_and(|(_, field, ..)| item.indent > field.indent + 1);
        match doubts::weigh(item, next.map(|(field, _)| field), current) {
            _ if is_under_field => {}
            Verdict::Name => return self.open(item),
            Verdict::Doubt => self.doubt_from(item),
            // What follows "Proposed:" is not granted yet.
            Verdict::Note
                if next.is_some() && Cues::of(&item.markdown).is_plainly_not_in_effect() =>
            {
                self.doubt_from(item)
            }
            Verdict::Note => {}
        }
        self.pass_over(item);
    }

    fn doubt_from(&mut self, item: &Item) {
        self.environments.last_mut().map(|block| block.doubt.get_or_insert(item.line));
    }

    fn pass_over(&mut self, item: &Item) {
        if doubts::looks_like_policy(item) {
            self.warn(item, "this looks like policy, but only what it forbids is read. Write each field as “- Label: value” under its environment.");
        }
    }

    fn field(
        &mut self,
        item: &'a Item,
        field: Field,
        value: &'a str,
        children: &'a [Item],
    ) -> usize {
        if field.is_metadata() {
            return 0;
        }
        let value = if field == Field::Url { inline::address_in(value) } else { value };
        let nested = own_items(item, field == Field::Forbidden && value.is_empty(), children);
        let label = field.label();
        // A list of doubtful origin may narrow an environment, but never widen it.
        let is_usable = |block: &&mut Block| {
            field == Field::Forbidden || !block.has_nested_fields || block.holds(item)
        };
        let Some(block) = self.environments.last_mut().filter(is_usable) else {
            if field != Field::Forbidden {
                self.warn(
                    item,
                    &format!("“{label}” stands under no environment, so it is left out."),
                );
            }
            return nested.len();
        };
        if let Some(line) = block.doubt.filter(|_| field != Field::Forbidden) {
            self.warn(item, &format!("“{label}” may belong to line {line} and not to the environment above, so it is left out."));
            return nested.len();
        }
        if block.fields.contains_key(&field) && field != Field::Forbidden {
            self.warn(
                item,
                &format!("“{label}” is given twice for one environment. The first is used."),
            );
            return nested.len();
        }
        block.has_nested_fields |= block.fields.is_empty() && block.holds(item);
        block.fields.insert(field, (item.line, value));
        block.spots.push((field, item, value, nested));
        let list = match field {
            Field::PreAuthorized => &mut block.pre_authorized,
            Field::Forbidden => &mut block.forbidden,
            _ => return 0,
        };
        list.read(field, item, value, nested).into_iter().for_each(|text| self.warn(item, text));
        nested.len()
    }
}

pub(super) fn is_self_serve(markdown: &str) -> bool {
    let start = markdown.trim_start_matches(['*', '_']).get(.."self-serve checks".len());
    start.is_some_and(|start| start.replace('-', " ").eq_ignore_ascii_case("self serve checks"))
}

/// A label's children, up to the next field or environment.
fn own_items<'a>(label: &Item, awaits_rules: bool, children: &'a [Item]) -> &'a [Item] {
    let field_at = |at: usize| children.get(at).and_then(|it| Field::starting(&it.markdown));
    let ends = |&at: &usize| match field_at(at) {
        // `Role: assignments` is one of the things that are forbidden.
        Some((field, _)) => field.is_list() || !(awaits_rules && label.kind == Kind::Bullet),
        // Under a label that is no bullet, the next environment's bullet is not indented any less.
        None if label.kind != Kind::Bullet && field_at(at + 1).is_some() => {
            children[at + 1].indent > children[at].indent
                || Head::of(&children[at].markdown).is_bold
        }
        None => false,
    };
    &children[..(0..children.len()).find(ends).unwrap_or(children.len())]
}
