//! Which tools' default targets a command changes as it runs. After `az account set`, az's settings
//! on disk no longer say where a later `az vm stop` in the same command lands.

use std::collections::HashSet;

use remit_model::{is_one_of, sounds_like_production};
use remit_shell::{Call, Word};

use crate::programs::{has_argument, only_reads, script_file};
use crate::surroundings::Surroundings;
use crate::tools::{Effects, Tool, ToolCall, Tools};

/// A script's text is not read, so its name is all there is to go by.
const SIGN_IN_SCRIPTS: &str = "*login*|*signin*|*sign-in*|switch*|use-*|use_*|assume*|select-*";

pub(super) struct ChangedDefaults {
    tools: Tools,
    /// The names of the tools whose default the calls recorded so far may have changed.
    so_far: HashSet<&'static str>,
    /// The same for all calls in loops, where a later call comes before the next round.
    in_loops: HashSet<&'static str>,
}

impl ChangedDefaults {
    pub(super) fn new(tools: Tools, calls: &[Call], surroundings: &Surroundings) -> Self {
        let mut in_loops = HashSet::new();
        for call in calls.iter().filter(|call| call.repeats) {
            let effects =
                tools.started_by(call).map(|it| (it.effects)(&ToolCall::new(call, surroundings)));
            in_loops.extend(changed_by(tools, call, effects.as_ref()));
        }
        Self { tools, so_far: HashSet::new(), in_loops }
    }

    pub(super) fn is_changed_for(&self, tool: &Tool, call: &Call) -> bool {
        self.so_far.contains(tool.name) || (call.repeats && self.in_loops.contains(tool.name))
    }

    /// Call it for each call in turn, once that has been judged. Only a tool's call has `effects`.
    pub(super) fn record(&mut self, call: &Call, effects: Option<&Effects>) {
        if call.repeats {
            self.so_far.extend(&self.in_loops);
        } else {
            self.so_far.extend(changed_by(self.tools, call, effects));
        }
    }
}

fn changed_by(tools: Tools, call: &Call, effects: Option<&Effects>) -> Vec<&'static str> {
    let own_name = tools.started_by(call).map(|tool| tool.name);
    let is_changed = |tool: &&Tool| match effects {
        Some(effects) if own_name == Some(tool.name) => effects.changes_default,
        // One tool may change another's default, as `git remote add` does gh's.
        Some(_) => is_known_to_change_default(call, tool),
        None => is_known_to_change_default(call, tool) || may_change_default(call, tool),
    };
    tools.0.iter().copied().filter(is_changed).map(|tool| tool.name).collect()
}

fn is_known_to_change_default(call: &Call, tool: &Tool) -> bool {
    let Some(program) = call.program() else { return false };
    let has = |words| has_argument(call, words);
    let changes_remotes =
        || has("clone|init|remote.*") || (has("remote") && has("add|set-url|rename|remove|rm"));
    // A commit's message may hold any of those words.
    (tool.follows_git_remotes && program == "git" && !has("commit") && changes_remotes())
        || is_one_of(tool.default_changed_by, &program)
}

/// By running a script like `login.sh` or `prod.sh`, or by writing to the tool's settings.
fn may_change_default(call: &Call, tool: &Tool) -> bool {
    let script = script_file(call).and_then(Word::program);
    if script.is_some_and(|it| is_one_of(SIGN_IN_SCRIPTS, &it) || sounds_like_production(&it)) {
        return true;
    }
    let is_settings = |word: &Word| {
        let path = word.text.to_lowercase().replace('\\', "/");
        tool.default_kept_in.iter().any(|part| path.contains(part))
    };
    let may_write_arguments = !only_reads(&call.program().unwrap_or_default());
    call.outputs.iter().any(is_settings)
        || (may_write_arguments && call.arguments().iter().any(is_settings))
}
