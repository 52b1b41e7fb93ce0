//! The hook's command line: how it is written for a shell, and how it is known again. No I/O.
//!
//! ```text
//! /usr/bin/remit guard --agent gemini || /bin/sh -c 'echo "$0" >&2; exit 2' 'Remit could not …'
//! ```
//!
//! Several agents go ahead when a hook cannot start, but all stop on exit code 2. The guard itself
//! always exits 0, so what follows `||` runs only if the program is gone or broken.

use remit_shell::Word;
use serde_json::Value;

use crate::agents::Agent;
use crate::agents::setup::WorkingFolder;

const KEEP_FLAG: &str = "--keep=";
/// Where its own first word is not found, fish gives up the whole line, `||` included.
const THROUGH_SH: &str = r#"/bin/sh -c 'exec "$0" "$@"' "#;
const POWERSHELL_START: &str = "& ";
/// PowerShell takes each of these for `'`.
const POWERSHELL_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// The innermost thing that was there, empty, before the hook went into it, and so stays when the
/// hook goes. The handler's own command line records it, as in `--keep=hooks`.
#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Keep {
    /// The folder above the file's own, such as `.github`.
    Parent,
    /// The file's folder, with no file.
    Folder,
    /// A file with no JSON in it.
    Blank,
    /// The file's outermost `{}`.
    File,
    /// `"hooks": {}`
    Hooks,
    /// `"PreToolUse": []`
    List,
}

/// One `remit guard …`.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct GuardCall {
    pub program: String,
    /// `None` in the hook that the first release installed.
    pub agent: Option<String>,
    /// The project that a hook in the user's own file is for.
    pub only: Option<String>,
    pub keep: Option<Keep>,
}

impl GuardCall {
    /// `None` for a handler that runs anything else.
    pub(super) fn in_handler(handler: &Value) -> Option<Self> {
        let words = words_of(handler)?;
        let [program, verb, flags @ ..] = &words[..] else { return None };
        if Word::new(program).program().as_deref() != Some("remit") || verb != "guard" {
            return None;
        }
        let mut call = Self { program: program.clone(), agent: None, only: None, keep: None };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "--agent" => call.agent = flags.next().cloned(),
                "--only" => call.only = flags.next().cloned(),
                "||" => break,
                // The user's own script, such as a pipeline around the guard.
                other if !other.starts_with("--") => return None,
                other => {
                    let keep = other.strip_prefix(KEEP_FLAG).and_then(|name| name.parse().ok());
                    call.keep = keep.or(call.keep);
                }
            }
        }
        Some(call)
    }

    pub(super) fn arguments(&self) -> Vec<String> {
        let mut words = vec!["guard".to_owned()];
        for (flag, value) in [("--agent", &self.agent), ("--only", &self.only)] {
            words.extend(value.iter().flat_map(|value| [flag.to_owned(), value.clone()]));
        }
        words.extend(self.keep.map(|keep| format!("{KEEP_FLAG}{keep}")));
        words
    }

    pub(super) fn for_sh(&self, agent: &Agent) -> String {
        let as_json = agent.setup.reason_field.map(|it| format!(r#"echo "{{\"{it}\":\"$0\"}}"; "#));
        let stop = format!(r#"{}echo "$0" >&2; exit 2"#, as_json.unwrap_or_default());
        let start = if agent.setup.uses_login_shell { THROUGH_SH } else { "" };
        let (call, message) =
            (format!("{start}{}", self.quoted(quote_for_sh)), self.message(agent));
        let Some(project) = &self.only else {
            return format!("{call} || /bin/sh -c '{stop}' '{message}'");
        };
        // A linked worktree's `.git` is a file that names the main checkout.
        let is_worktree = r#"grep -qsF "gitdir: $1/.git/" .git"#;
        let if_here = format!(
            r#"until [ . -ef "$1" ] || {is_worktree}; do [ . -ef .. ] && exit 0; cd -P .. || exit 0; done; {stop}"#
        );
        let mut words = quote_for_sh(project);
        let script = match agent.setup.working_folder {
            WorkingFolder::Current => if_here,
            WorkingFolder::Variable(name) => format!(r#"cd "${name}" || exit 0; {if_here}"#),
            WorkingFolder::InEvent => {
                let json = Value::from(project.as_str()).to_string();
                let start = format!(r#""cwd":{}"#, &json[..json.len() - 1]);
                words = format!("{words} {}", quote_for_sh(&start));
                format!(r#"grep -qF -e "$2\"" -e "$2/" || {is_worktree} || exit 0; {stop}"#)
            }
        };
        format!("{call} || /bin/sh -c '{script}' '{message}' {words}")
    }

    /// It has no double quote, which Windows PowerShell would lose from its own command line.
    pub(super) fn for_powershell(&self, agent: &Agent) -> String {
        let message = self.message(agent);
        let mut stop = format!("[Console]::Error.WriteLine('{message}'); exit 2");
        if let Some(field) = agent.setup.reason_field {
            stop = format!("@{{ {field} = '{message}' }} | ConvertTo-Json -Compress; {stop}");
        }
        if let Some(project) = &self.only {
            let here = match agent.setup.working_folder {
                WorkingFolder::Current => "(Get-Location).Path".to_owned(),
                WorkingFolder::Variable(name) => format!("$env:{name}"),
                WorkingFolder::InEvent => {
                    "([Console]::In.ReadToEnd() | ConvertFrom-Json).cwd".to_owned()
                }
            };
            let inside = quote_for_powershell(&format!("{}/", project.replace('\\', "/")));
            let is_inside = format!(
                r"(('' + {here}).Replace('\', '/') + '/').StartsWith({inside}, 'OrdinalIgnoreCase')"
            );
            stop = format!("if ({is_inside}) {{ {stop} }}; exit 0");
        }
        let call = self.quoted(quote_for_powershell);
        format!("{POWERSHELL_START}{call}; if ($?) {{ exit 0 }}; {stop}")
    }

    fn quoted(&self, quote: fn(&str) -> String) -> String {
        let words = [self.program.clone()].into_iter().chain(self.arguments());
        words.map(|word| quote(&word)).collect::<Vec<_>>().join(" ")
    }

    /// Plain ASCII with no quote, so that it needs no escape in any shell.
    fn message(&self, agent: &Agent) -> String {
        let file = match self.only {
            Some(_) => format!("{} in your own {} folder", agent.setup.user_file, agent.title),
            None => agent.setup.project_file.to_owned(),
        };
        format!(
            "Remit could not start, so nothing is checked and calls are stopped. Tell the user: \
             open this project in Remit and connect again. If Remit was uninstalled, delete its \
             hooks from {file}."
        )
    }
}

fn words_of(handler: &Value) -> Option<Vec<String>> {
    let text = ["command", "bash", "powershell"].iter().find_map(|key| handler[key].as_str())?;
    if let Some(args) = handler["args"].as_array() {
        let words = [text].into_iter().chain(args.iter().filter_map(Value::as_str));
        return Some(words.map(str::to_owned).collect());
    }
    match text.strip_prefix(POWERSHELL_START) {
        Some(call) => Some(split_powershell(call)),
        None => shlex::split(text.strip_prefix(THROUGH_SH).unwrap_or(text)),
    }
}

fn is_plain(word: &str, signs: &str) -> bool {
    !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || signs.contains(it))
}

/// Agents replace `$NAME` in their settings whatever the quotes, so the quotes close after a `$`.
/// A backslash stands outside them, because fish reads it inside.
fn quote_for_sh(word: &str) -> String {
    if is_plain(word, "/._-=") {
        return word.to_owned();
    }
    let piece = |character: char| match character {
        '\'' | '\\' => format!(r"'\{character}'"),
        '$' => "$''".to_owned(),
        _ => character.to_string(),
    };
    format!("'{}'", word.chars().map(piece).collect::<String>())
}

/// `C:\a$b` becomes `('C:\a$'+'b')`, for the same reason.
fn quote_for_powershell(word: &str) -> String {
    if is_plain(word, "-=") {
        return word.to_owned();
    }
    let piece = |character: char| match character {
        '$' => "$'+'".to_owned(),
        _ if POWERSHELL_QUOTES.contains(&character) => format!("{character}{character}"),
        _ => character.to_string(),
    };
    let quoted = format!("'{}'", word.chars().map(piece).collect::<String>());
    if word.contains('$') { format!("({quoted})") } else { quoted }
}

/// The reverse of [`quote_for_powershell`], for the words up to the first `;`.
fn split_powershell(text: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), String::new());
    let mut characters = text.chars().peekable();
    let mut is_quoted = false;
    while let Some(character) = characters.next() {
        let is_quote = POWERSHELL_QUOTES.contains(&character);
        match character {
            _ if is_quote && is_quoted && characters.next_if_eq(&character).is_some() => {
                word.push(character);
            }
            _ if is_quote => is_quoted = !is_quoted,
            _ if is_quoted => word.push(character),
            ';' => break,
            ' ' => words.push(std::mem::take(&mut word)),
            '(' | '+' | ')' => {}
            _ => word.push(character),
        }
    }
    words.push(word);
    words
}
