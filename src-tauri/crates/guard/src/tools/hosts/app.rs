//! What the CLIs of hosting services share.

use remit_model::ActionId;
use remit_model::platforms::undiscovered::SERVER;
use remit_shell::{Arguments, Syntax, Word};

use crate::tools::table::ActionTable;
use crate::tools::target::{self, COMPUTED, KnownTarget, NO_DEFAULT, Target};
use crate::tools::{Effects, ToolCall};

/// One call, with what its CLI's table says of it.
pub(super) struct Command<'a> {
    pub arguments: Arguments<'a>,
    /// The operands, with `config:set` as two words.
    pub words: Vec<&'a str>,
    /// Empty for help, and for what stays on this computer.
    pub actions: Vec<ActionId>,
    pub changes_default: bool,
}

impl<'a> Command<'a> {
    /// `switches` are the flags that take no value. In the table, `.` ends the words, so that
    /// `config .` is not the start of `config set`.
    pub(super) fn read(call: &'a ToolCall, table: &ActionTable, switches: &str) -> Self {
        let all: &[Word] = call.arguments();
        let end = all.iter().position(|word| word.text == "--").unwrap_or(all.len());
        let syntax = Syntax { switches, takes_lists: false, long_with_one_dash: false };
        let arguments = Arguments::parse(&all[..end], &syntax);
        let mut words = Vec::new();
        if let Some((first, rest)) = arguments.operands.split_first() {
            words.extend(first.split(':').chain(rest.iter().copied()));
        }
        let lookup = table.look_up_start(&[&words[..], &["."]].concat());
        let wants_help =
            arguments.wants_help || (words.is_empty() && arguments.has("--version|-v"));
        Self {
            actions: if wants_help { Vec::new() } else { lookup.actions },
            changes_default: lookup.changes_default,
            arguments,
            words,
        }
    }

    pub(super) fn value(&self, flags: &str) -> Option<&'a str> {
        self.arguments.values(flags).pop()
    }

    /// `targets` is not called, and so reads no file, for a call that stays on this computer.
    pub(super) fn on(&self, targets: impl FnOnce() -> Vec<Target>) -> Effects {
        if self.actions.is_empty() {
            return Effects::local(self.changes_default);
        }
        let mut targets = targets();
        if self.arguments.unknown > 0 {
            targets.push(Err(COMPUTED));
        }
        let effects = Effects::on(&SERVER, &self.actions, &targets);
        let is_plain =
            matches!(self.actions[..], [ActionId::ReadConfiguration | ActionId::DeployCode]);
        Effects { may_do_more: !is_plain, ..effects }
    }

    /// A preview of `shop` is `shop-preview`, which is silent unless an entry names it.
    pub(super) fn on_preview_of(&self, app: impl FnOnce() -> Target) -> Effects {
        let preview = |app: KnownTarget| {
            let ids = app.ids.iter().map(|id| format!("{id}-preview")).collect();
            KnownTarget { ids, ..app }
        };
        let mut effects = self.on(|| vec![app().map(preview)]);
        for step in &mut effects.steps {
            step.needs_entry = step.target.is_ok();
        }
        effects
    }
}

/// One environment, which an entry may name by any of these. A question shows the first.
pub(super) fn known_as<'a>(ids: impl IntoIterator<Item = &'a str>) -> Target {
    let mut all = KnownTarget::default();
    for id in ids {
        all.ids.extend(target::with_id(id)?.ids);
    }
    if all.ids.is_empty() { Err(NO_DEFAULT) } else { Ok(all) }
}
