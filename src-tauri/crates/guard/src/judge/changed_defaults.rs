//! Which tools' default targets a command changes as it runs. After `az account set`, az's settings
//! on disk no longer say where a later `az vm stop` in the same command lands.
//!
//! It only notices that a default may change. It does not work out the new one.

use std::collections::HashSet;

use remit_model::{is_one_of, sounds_like_production};
use remit_shell::{Call, Word};

use crate::programs::{has_argument, only_reads, script_file};
use crate::surroundings::Surroundings;
use crate::tools::{Effects, Tool, ToolCall, Tools};

/// A script's text is not read, so its name is all there is to go by. `*` is any part of a name.
const SIGN_IN_SCRIPTS: &str = "*login*|*signin*|*sign-in*|switch*|use-*|use_*|assume*|select-*";

pub(super) struct ChangedDefaults {
    tools: Tools,
    /// The names of the tools whose default the calls recorded so far may have changed.
    so_far: HashSet<&'static str>,
    /// The same for every call in a loop, wherever it stands. In
    /// `for s in $ALL; do az vm stop; az account set -s $s; done`, the second `stop` follows a `set`.
    /// Loops are not told apart, which errs towards asking.
    in_loops: HashSet<&'static str>,
}

impl ChangedDefaults {
    pub(super) fn new(tools: Tools, calls: &[Call], surroundings: &Surroundings) -> Self {
        let mut in_loops = HashSet::new();
        for call in calls.iter().filter(|call| call.repeats) {
            let effects_of = |tool: &Tool| (tool.effects)(&ToolCall::new(call, surroundings));
            let effects = tools.for_call(call).map(effects_of);
            in_loops.extend(changed_by(tools, call, effects.as_ref()));
        }
        Self { tools, so_far: HashSet::new(), in_loops }
    }

    pub(super) fn before(&self, call: &Call) -> Vec<&'static str> {
        let in_loops = self.in_loops.iter().filter(|_| call.repeats);
        self.so_far.iter().chain(in_loops).copied().collect()
    }

    /// Notes what `call` changes for the calls after it. `effects` is `None` if its program is no tool.
    pub(super) fn record(&mut self, call: &Call, effects: Option<&Effects>) {
        if call.repeats {
            self.so_far.extend(&self.in_loops);
        } else {
            self.so_far.extend(changed_by(self.tools, call, effects));
        }
    }
}

fn changed_by(tools: Tools, call: &Call, effects: Option<&Effects>) -> Vec<&'static str> {
    let own_name = tools.for_call(call).map(|tool| tool.name);
    let is_changed = |tool: &&Tool| {
        let by_the_call = match effects {
            // A tool says so itself, as az does of `az account set`.
            Some(effects) if own_name == Some(tool.name) => effects.changes_default,
            _ => may_sign_in(call) || may_write_settings(call, tool),
        };
        let is_redirected_to_settings = call.outputs.iter().any(|path| is_settings(path, tool));
        by_the_call || is_redirected_to_settings || is_known_to_change_default(call, tool)
    };
    tools.0.iter().copied().filter(is_changed).map(|tool| tool.name).collect()
}

/// As `awsume prod` does for aws, and `git remote add …` for gh.
fn is_known_to_change_default(call: &Call, tool: &Tool) -> bool {
    let Some(program) = call.program() else { return false };
    let has = |words| has_argument(call, words);
    // `remote.*` is any setting such as `remote.origin.url`.
    let changes_remotes =
        || has("clone|init|remote.*") || (has("remote") && has("add|set-url|rename|remove|rm"));
    // A commit's message may be any of those words.
    (tool.follows_git_remotes && program == "git" && !has("commit") && changes_remotes())
        || is_one_of(tool.default_changed_by, &program)
}

/// By running a script such as `login.sh` or `prod.sh`.
fn may_sign_in(call: &Call) -> bool {
    let script = script_file(call).and_then(Word::program);
    script.is_some_and(|name| is_one_of(SIGN_IN_SCRIPTS, &name) || sounds_like_production(&name))
}

/// As `cp prod.ini ~/.aws/config` does, and `cat ~/.aws/config` does not.
fn may_write_settings(call: &Call, tool: &Tool) -> bool {
    let program = call.program().unwrap_or_default();
    let only_records = program == "git" && has_argument(call, "add|commit|diff|log|show|status");
    !only_reads(&program)
        && !only_records
        && call.arguments().iter().any(|argument| is_settings(argument, tool))
}

fn is_settings(path: &Word, tool: &Tool) -> bool {
    let path = path.text.to_lowercase().replace('\\', "/");
    tool.default_kept_in.iter().any(|part| path.contains(part))
}
