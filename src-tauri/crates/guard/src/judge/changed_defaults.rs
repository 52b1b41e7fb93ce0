//! Which tools' default targets a command changes as it runs. After `az account set`, az's settings
//! on disk no longer say where a later `az vm stop` in the same command lands.
//!
//! It notices that a default may change. Within PowerShell text, it also follows a call that says what
//! the new one is, as `Set-AzContext dev` does.

use std::collections::HashSet;
use std::sync::Arc;

use remit_model::{is_one_of, sounds_like_production};
use remit_shell::{Branch, Call, Timing, Word};

use crate::programs::{has_argument, only_reads, script_file};
use crate::surroundings::Surroundings;
use crate::tools::{DEFAULT_CHANGED, Effects, NewDefault, Step, Target, Tool, ToolCall, Tools};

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
    /// Every call that may change the default of a PowerShell module, in order.
    switches: Vec<Switch>,
    /// Where the calls recorded so far have said that a tool's default is to lead.
    named: Vec<(&'static str, Target)>,
    /// How many calls have been recorded.
    position: usize,
}

struct Switch {
    tool: &'static str,
    position: usize,
    branch: Option<Arc<Branch>>,
    to: Option<NewDefault>,
}

impl ChangedDefaults {
    pub(super) fn new(tools: Tools, calls: &[Call], surroundings: &Surroundings) -> Self {
        let (mut in_loops, mut switches) = (HashSet::new(), Vec::new());
        let is_module = |tool: &Tool| tool.has_cmdlet.is_some();
        let has_cmdlet = calls.iter().any(|call| tools.for_call(call).is_some_and(is_module));
        for (position, call) in calls.iter().enumerate().filter(|it| has_cmdlet || it.1.repeats) {
            let own = tools.for_call(call);
            let mut effects = own.map(|tool| (tool.effects)(&ToolCall::new(call, surroundings)));
            let changed = changed_by(tools, call, effects.as_ref());
            in_loops.extend(changed.iter().filter(|_| call.repeats));
            for tool in changed.into_iter().filter(|_| has_cmdlet) {
                let is_own = own.is_some_and(|own| own.name == tool);
                let to = effects.as_mut().filter(|_| is_own).and_then(|it| it.new_default.take());
                switches.push(Switch { tool, position, branch: call.branch.clone(), to });
            }
        }
        Self { tools, so_far: HashSet::new(), in_loops, switches, named: Vec::new(), position: 0 }
    }

    /// The target of the last switch before `call`, which is the next to be recorded. That switch
    /// must surely have run, and any other that may come between them must lead to the same target.
    pub(super) fn chosen(&self, call: &Call, tool: &Tool) -> Option<Target> {
        let branch = call.branch.as_ref()?;
        let mut switches = self.switches.iter().filter(|switch| switch.tool == tool.name);
        let last = switches.clone().rfind(|switch| switch.position < self.position)?;
        let new = last.to.as_ref()?;
        let may_come_between = |other: &Switch| {
            let repeats = other.branch.as_ref().is_none_or(|it| it.timing != Timing::Once);
            match branch.timing {
                _ if other.position < last.position => repeats || !new.replaces_others,
                Timing::Once => false,
                Timing::Loop => repeats,
                Timing::Later => true,
            }
        };
        let agrees = |other: &Switch| other.to.as_ref().is_some_and(|it| it.target == new.target);
        let is_certain = last.branch.as_ref()?.holds(branch)
            && switches.all(|other| agrees(other) || !may_come_between(other));
        is_certain.then(|| new.target.clone())
    }

    /// After `az account set -s live`, a step of az's may well land there. It still asks, since the
    /// switch may have failed, but a Never in `live` now refuses it.
    pub(super) fn add_likely_steps(&self, tool: &Tool, effects: &mut Effects) {
        let mut likely = Vec::new();
        for step in effects.steps.iter().filter(|step| step.target == Err(DEFAULT_CHANGED)) {
            let last = self.named.iter().rfind(|(name, _)| *name == tool.name);
            let target = last.map(|(_, target)| target.clone());
            likely.extend(target.map(|target| Step { target, needs_entry: true, ..*step }));
        }
        effects.steps.extend(likely);
    }

    pub(super) fn before(&self, call: &Call) -> Vec<&'static str> {
        let in_loops = self.in_loops.iter().filter(|_| call.repeats);
        self.so_far.iter().chain(in_loops).copied().collect()
    }

    /// Notes what `call` changes for the calls after it. `effects` is `None` if its program is no tool.
    pub(super) fn record(&mut self, call: &Call, effects: Option<&Effects>) {
        self.position += 1;
        let new_default = effects.and_then(|effects| effects.new_default.as_ref());
        let tool = self.tools.for_call(call);
        self.named.extend(tool.zip(new_default).map(|(tool, it)| (tool.name, it.target.clone())));
        if call.repeats {
            self.so_far.extend(&self.in_loops);
        } else {
            self.so_far.extend(changed_by(self.tools, call, effects));
        }
    }
}

fn changed_by(tools: Tools, call: &Call, effects: Option<&Effects>) -> Vec<&'static str> {
    let own_name = tools.for_call(call).map(|tool| tool.name);
    // A long script has thousands of calls, so what is the same for every tool is found once.
    let program = call.program().unwrap_or_default();
    let (signs_in, written) = (may_sign_in(call), comparable(may_write(call)));
    let outputs = comparable(&call.outputs);
    let is_changed = |tool: &&Tool| {
        let by_the_call = match effects {
            // A tool says so itself, as az does of `az account set`.
            Some(effects) if own_name == Some(tool.name) => effects.changes_default,
            _ => signs_in || has_settings(&written, tool),
        };
        by_the_call
            || has_settings(&outputs, tool)
            || is_known_to_change_default(call, &program, tool)
    };
    tools.0.iter().copied().filter(is_changed).map(|tool| tool.name).collect()
}

/// As `awsume prod` does for aws, and `git remote add …` for gh.
fn is_known_to_change_default(call: &Call, program: &str, tool: &Tool) -> bool {
    let has = |words| has_argument(call, words);
    // `remote.*` is any setting such as `remote.origin.url`.
    let changes_remotes =
        || has("clone|init|remote.*") || (has("remote") && has("add|set-url|rename|remove|rm"));
    // A commit's message may be any of those words.
    (tool.follows_git_remotes && program == "git" && !has("commit") && changes_remotes())
        || (!program.is_empty() && is_one_of(tool.default_changed_by, program))
}

/// By running a script such as `login.sh` or `prod.sh`.
fn may_sign_in(call: &Call) -> bool {
    let script = script_file(call).and_then(Word::program);
    script.is_some_and(|name| is_one_of(SIGN_IN_SCRIPTS, &name) || sounds_like_production(&name))
}

/// The arguments of `cp prod.ini ~/.aws/config`, but not those of `cat ~/.aws/config`.
fn may_write(call: &Call) -> &[Word] {
    let program = call.program().unwrap_or_default();
    let only_records = program == "git" && has_argument(call, "add|commit|diff|log|show|status");
    if only_reads(&program) || only_records { &[] } else { call.arguments() }
}

fn comparable(paths: &[Word]) -> Vec<String> {
    paths.iter().map(|path| path.text.to_lowercase().replace('\\', "/")).collect()
}

fn has_settings(paths: &[String], tool: &Tool) -> bool {
    tool.default_kept_in.iter().any(|part| paths.iter().any(|path| path.contains(part)))
}
