//! One thing that a call starts.

use std::path::Path;

use remit_model::{is_one_of, sounds_like_production};
use remit_shell::{Call, Script, Word};
use remit_tasks::TaskScript;

use super::disk::{Disk, with_slashes};
use super::launchers::load_variables;

const RISKY_WORDS: &str =
    "deploy*|release|publish|ship|promote|rollout|rollback|migrat*|provision*|destroy|teardown";

pub(super) enum Start {
    Program(Call),
    /// `outer` has its variables, its folder, and its name with its arguments.
    Script {
        script: Script,
        outer: Call,
        is_powershell: bool,
    },
    /// A script that may exist but whose text cannot be had, as it is called for the user.
    Unread(String),
}

impl Start {
    /// A task of the runner's `file`, which `call` starts in `folder`.
    pub(super) fn task(
        call: &Call,
        file: &Path,
        folder: &Path,
        task: TaskScript,
        disk: &Disk,
    ) -> Self {
        let mut outer = call.launching(vec![Word::new(&task.task)]);
        outer.change_directory(&with_slashes(folder));
        let files = task.variable_files.iter().map(String::as_str);
        let files = Vec::from_iter(files.filter(|file| disk.may_have(&outer, file)));
        load_variables(&mut outer, &files, false, disk);
        let name = format!("“{}” of {}", task.task, disk.name_of(file));
        let script = Script { name, path: "sh".to_owned(), text: task.text };
        Self::Script { script, outer, is_powershell: false }
    }
}

/// Whether its name or an argument is a word such as `deploy` or `prod`.
pub(super) fn sounds_risky(call: &Call) -> bool {
    let names = call.words.iter().take(8).filter_map(Word::program);
    names.filter(|name| name.len() < 100).any(|name| {
        let mut parts = name.split(|c: char| !c.is_alphabetic());
        parts.any(|part| is_one_of(RISKY_WORDS, part)) || sounds_like_production(&name)
    })
}
