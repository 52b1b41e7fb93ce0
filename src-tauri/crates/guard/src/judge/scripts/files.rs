//! Shell and PowerShell files, run by their path or handed to a shell.

use remit_model::is_one_of;
use remit_shell::{Arguments, Call, ListedSyntax, Script, Word};

use super::disk::{Disk, with_slashes};
use super::launchers::texts;
use super::start::Start;

/// Where package managers and the system put programs. They are judged by their names.
const INSTALLED: &str = "*node_modules/*|*venv/*|*vendor/bin/*";
/// Long launchers that a build tool writes.
const GENERATED: &str = "gradlew|mvnw|configure";
const POWERSHELL_VALUED_FLAGS: &str = "-ex*|-ep|-wd|-working*|-window*|-input*|-output*|-config*";

pub(super) fn started_by(call: &Call, disk: &Disk) -> Option<Vec<Start>> {
    let (outer, is_given_to_shell) = match &*call.program()? {
        "sh" | "bash" | "zsh" | "dash" | "ksh" => (given_to_shell(call)?, true),
        "pwsh" | "powershell" => (given_to_powershell(call)?, true),
        // PowerShell's way to run a script in its own scope.
        "." if call.arguments().first()?.text.to_lowercase().ends_with(".ps1") => {
            (call.launching(call.arguments().to_vec()), true)
        }
        program if is_one_of(GENERATED, program) => return None,
        _ => (call.clone(), false),
    };
    let text = outer.words[0].text.replace('\\', "/");
    let is_powershell = text.to_lowercase().ends_with(".ps1");
    let is_surely_script =
        is_given_to_shell || is_powershell || is_one_of("*.sh|*.bash", &outer.words[0].program()?);
    let is_path = text.contains('/') || is_given_to_shell || is_powershell;
    if !is_path || is_one_of(INSTALLED, &text) || is_one_of(GENERATED, &outer.program()?) {
        return None;
    }
    let file_name = text.rsplit('/').next()?;
    let unread = || is_surely_script.then(|| vec![Start::Unread(file_name.to_owned())]);
    if disk.path(&outer, &text).is_none() {
        return unread();
    }
    let Some(file) = disk.existing(&outer, &text) else {
        // One that is missing runs nothing, unless the command makes it.
        return unread().filter(|_| disk.is_written(&text));
    };
    let name = disk.name_of(&file);
    let is_in_project = name.contains('/') || !text.starts_with('/');
    if !is_surely_script && !is_in_project {
        return None;
    }
    let Some(content) = disk.read_script(&file) else { return unread() };
    let shebang = content.lines().next().and_then(|line| line.strip_prefix("#!"));
    let interpreter = shebang.and_then(|line| {
        let words = line.split_whitespace().filter(|word| !word.starts_with('-'));
        words.filter_map(|word| Word::new(word).program()).find(|program| program != "env")
    });
    let is_powershell = is_powershell || interpreter.as_deref() == Some("pwsh");
    match interpreter {
        _ if is_powershell || is_given_to_shell => {}
        Some(program) if is_one_of("sh|bash|zsh|dash|ksh", &program) => {}
        Some(program) => {
            let words = [&[Word::new(program)], &outer.words[..]].concat();
            return Some(vec![Start::Program(outer.launching(words))]);
        }
        None if is_surely_script || !file_name.contains('.') => {}
        None => return None,
    }
    let script = Script { name, path: with_slashes(&file), text: content };
    let mut starts = Vec::new();
    if disk.is_written(&text) {
        remit_shell::Computer::note_unread(disk, &script);
        starts.push(Start::Unread(script.name.clone()));
    }
    starts.push(Start::Script { script, outer, is_powershell });
    Some(starts)
}

fn given_to_shell(call: &Call) -> Option<Call> {
    let valued_flags = "-o|-O|--rcfile|--init-file";
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: true };
    let flags = Arguments::parse_listed(&texts(call.arguments()), &syntax);
    let words = &call.words[call.words.len() - flags.command().len()..];
    (!words.is_empty() && !flags.has("-n|-c")).then(|| call.launching(words.to_vec()))
}

/// `pwsh -NoProfile -File x.ps1 -Stage dev`, with or without `-File`.
fn given_to_powershell(call: &Call) -> Option<Call> {
    let mut words = call.arguments();
    let mut folder = None;
    while let [flag, rest @ ..] = words
        && flag.text.starts_with('-')
    {
        let flag = flag.text.to_lowercase();
        folder = folder.or(rest.first().filter(|_| is_one_of("-wd|-working*", &flag)));
        words = if is_one_of(POWERSHELL_VALUED_FLAGS, &flag) { rest.get(1..)? } else { rest };
    }
    let file = &words.first()?.text;
    let is_file = file.to_lowercase().ends_with(".ps1") && !file.contains([';', '|', '&']);
    let mut outer = is_file.then(|| call.launching(words.to_vec()))?;
    folder.iter().for_each(|folder| outer.change_directory(&folder.text));
    Some(outer)
}
