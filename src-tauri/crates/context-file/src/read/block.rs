//! The lines of one environment, before any value is interpreted.

use std::cell::OnceCell;
use std::collections::HashMap;

use remit_model::Stage;

use super::typed_list::TypedList;
use crate::Field;
use crate::item::{Item, ItemKind};
use crate::name_line::{NameLine, stage_in};

/// An environment's first line and its fields.
pub(super) struct EnvironmentBlock<'a> {
    pub head: &'a Item,
    pub name_line: NameLine<'a>,
    /// In the file's order. Only Forbidden and Never can be repeated.
    pub field_lines: Vec<FieldLine<'a>>,
    /// Without Never, which makes nothing an environment.
    pub fields: HashMap<Field, FieldLine<'a>>,
    pub pre_authorized: TypedList,
    pub forbidden: TypedList,
    pub never: TypedList,
    /// Its fields are indented under its bullet, so one that is not belongs to something else.
    pub has_nested_fields: bool,
    /// No field of the environment above could stand where its first line does.
    pub stands_apart: bool,
    /// The line from which on the fields may be another environment's.
    pub doubtful_from: Option<usize>,
    stage: OnceCell<Option<Stage>>,
}

#[derive(Clone, Copy)]
pub(super) struct FieldLine<'a> {
    pub field: Field,
    pub item: &'a Item,
    /// The Markdown after the label.
    pub value: &'a str,
    /// The bullets under the label.
    pub nested: &'a [Item],
}

impl<'a> EnvironmentBlock<'a> {
    pub(super) fn new(head: &'a Item, stands_apart: bool) -> Self {
        Self {
            head,
            name_line: NameLine::of(&head.markdown),
            field_lines: Vec::new(),
            fields: HashMap::new(),
            pre_authorized: TypedList::default(),
            forbidden: TypedList::default(),
            never: TypedList::default(),
            has_nested_fields: false,
            stands_apart,
            doubtful_from: None,
            stage: OnceCell::new(),
        }
    }

    /// Whether the item is indented under this environment's bullet.
    pub(super) fn holds(&self, item: &Item) -> bool {
        self.head.kind == ItemKind::Bullet && item.indent > self.head.indent + 1
    }

    /// The one that its first line names.
    pub(super) fn stage(&self) -> Option<Stage> {
        *self.stage.get_or_init(|| stage_in(&self.head.markdown))
    }
}
