//! Which lines belong to which section and environment, before any value is interpreted.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::inline::{self, text_of};
use super::lists::TypedList;
use super::outline::{self, Item, Kind};
use super::{Field, pattern};

static BOLD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:\*\*((?:\\.|[^\\])+?)\*\*|__(.+?)__)(?:\s*\((.*?)\)(?::|\s+[-–—]\s.*)?$|(.*)$)")
});
static SELF_SERVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^[*_]*self.serve checks[*_]*(?:\s*[*_]?\(optional.*|:.*)$"));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Top,
    Environments,
    Example,
    Summary,
    Other,
}

/// An environment's first line and its fields.
pub(super) struct Block<'a> {
    pub head: &'a Item,
    /// Each with its line and its Markdown.
    pub fields: HashMap<Field, (usize, &'a str)>,
    /// The same fields in the file's order, with the bullets of a list. Forbidden can be repeated.
    pub spots: Vec<(Field, &'a Item, &'a str, &'a [Item])>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    /// Its fields are indented under its bullet, so one that is not belongs to something else.
    has_nested_fields: bool,
}

impl<'a> Block<'a> {
    fn holds(&self, item: &Item) -> bool {
        self.head.kind == Kind::Bullet && item.indent > self.head.indent + 1
    }

    /// The Markdown of the name, and of whatever stands in brackets after it.
    pub(super) fn name_and_id(&self) -> (&'a str, Option<&'a str>) {
        let head = self.head.markdown.as_str();
        let Some(bold) = BOLD_NAME.captures(head) else {
            return inline::split_brackets(head.trim_end_matches(':'));
        };
        let name = bold.get(1).or(bold.get(2)).map_or(head, |name| name.as_str());
        let ends_line = bold.get(4).is_some_and(|rest| rest.is_empty());
        let name =
            if ends_line && !name.ends_with(r"\:") { name.trim_end_matches(':') } else { name };
        (name, bold.get(3).map(|id| id.as_str()))
    }
}

#[derive(Default)]
pub(super) struct Blocks<'a> {
    /// What stands above the environments or under "Engagement metadata".
    pub metadata: Vec<&'a Item>,
    pub environments: Vec<Block<'a>>,
    pub summary: Vec<&'a Item>,
    pub warnings: Vec<String>,
    /// The heading level of "Active environments", if there is one.
    pub environments_level: Option<usize>,
    /// Every heading but an entry's subheadings, with the section that it starts or lies in.
    pub headings: Vec<(&'a Item, Section)>,
}

impl<'a> Blocks<'a> {
    pub(super) fn of(items: &'a [Item]) -> Self {
        let mut blocks = Self::default();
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
                    section = blocks.heading(item, level, section);
                    if !(is_subheading && section == Section::Environments) {
                        blocks.headings.push((item, section));
                    }
                }
                (_, Section::Top) => blocks.metadata.push(item),
                (_, Section::Environments) => consumed = blocks.environment_item(item, following),
                (_, Section::Summary) => blocks.summary.push(item),
                (_, Section::Example | Section::Other) => {}
            }
            rest = &following[consumed..];
        }
        blocks
    }

    fn warn(&mut self, item: &Item, text: &str) {
        self.warnings.push(format!("Line {}: {text}", item.line));
    }

    /// A heading that is deeper than the one that names the current environment.
    fn is_below_entry(&self, item: &Item) -> bool {
        let head = self.environments.last().map(|block| block.head.kind);
        matches!((head, item.kind), (Some(Kind::Heading(own)), Kind::Heading(level)) if level > own)
    }

    fn heading(&mut self, item: &'a Item, level: usize, section: Section) -> Section {
        let title = text_of(&item.markdown).to_lowercase();
        let title = title.trim_matches(|c: char| !c.is_alphabetic());
        let within_environments = matches!(section, Section::Environments | Section::Example)
            && Some(level) > self.environments_level;
        if title.starts_with("example posture") {
            self.warn(
                item,
                "the template’s example section is still there. Its environments are left out.",
            );
            Section::Example
        } else if title.starts_with("default") && title.contains("assumption") {
            Section::Summary
        } else if within_environments {
            // Under an entry it is a subheading. Under a title with no fields, it names an entry.
            let has_fields = self.environments.last().is_some_and(|block| !block.fields.is_empty());
            if !(self.is_below_entry(item) && has_fields) {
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
        let (fields, spots, pre_authorized, forbidden) = Default::default();
        self.environments.push(Block {
            head,
            fields,
            spots,
            pre_authorized,
            forbidden,
            has_nested_fields: false,
        });
    }

    /// Returns how many of the following items it has dealt with.
    fn environment_item(&mut self, item: &'a Item, following: &'a [Item]) -> usize {
        let children = outline::children(item, following);
        if let Some((field, value)) = Field::starting(&item.markdown) {
            return self.field(item, field, value, children);
        }
        let is_nested = self.environments.last().is_some_and(|block| block.holds(item));
        // Whatever stands under a note is not this entry's policy.
        if SELF_SERVE.is_match(&item.markdown) || (is_nested && item.kind == Kind::Bullet) {
            return children.len();
        }
        let is_field = |child: &Item| {
            child.indent == children[0].indent
                && Field::starting(&child.markdown).is_some_and(|(field, _)| !field.is_metadata())
        };
        let is_bare_name = BOLD_NAME.captures(&item.markdown).is_some_and(|found| {
            found.get(3).is_some() || (found[4].is_empty() && !item.markdown.contains(':'))
        });
        if !is_nested
            && (is_bare_name || (item.kind == Kind::Bullet && children.iter().any(is_field)))
        {
            self.open(item);
        }
        0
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
        let nested = &children[..children
            .iter()
            .take_while(|child| Field::starting(&child.markdown).is_none())
            .count()];
        let label = field.label();
        // A list of doubtful origin may narrow an environment, but never widen it.
        let is_usable = |block: &&mut Block| {
            field == Field::Forbidden || !block.has_nested_fields || block.holds(item)
        };
        let Some(block) = self.environments.last_mut().filter(is_usable) else {
            self.warn(item, &format!("“{label}” stands under no environment, so it is left out."));
            return nested.len();
        };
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
        match field {
            Field::PreAuthorized => {
                self.warnings.extend(block.pre_authorized.read_permissions(item, value, nested))
            }
            Field::Forbidden => block.forbidden.read(item, value, nested),
            _ => return 0,
        }
        nested.len()
    }
}
