//! What a command does on the server or in the container where `ssh`, `kubectl exec` or the like
//! runs it. Its own files and variables are there, so only its words can be read.

use remit_model::ActionId::{self, *};
use remit_model::is_one_of;
use remit_shell::{Arguments, Call, ListedSyntax, Word};

use super::database;
use super::table::ActionTable;

const TABLE: ActionTable = ActionTable(include_str!("actions.txt"));
const DEEPEST_NESTING: u8 = 4;
const SHELLS: &str = "sh|bash|zsh|ash|dash";
/// Flags whose values would be taken for the verb or the container.
const VALUED_FLAGS: [(&str, &str); 4] = [
    (
        "docker|docker-compose|podman",
        "-f|--file|-p|--project-name|--project-directory|--env-file|--profile|-e|--env|-u|--user|-w|--workdir|-v|--volume|--name|--network",
    ),
    ("git", "-C|-c"),
    ("kubectl|helm", "-n|--namespace|--context"),
    ("npm|pnpm|yarn", "--prefix|-C|--dir|--cwd|--filter"),
];
/// These print what a file holds.
const FILE_READERS: &str = "cat|head|tail|less|more|grep|egrep|zgrep|zcat|rg|sed|awk|jq|strings|base64|xxd|diff|type|get-content";
const SECRET_FILES: &str = ".env|.env.*|*.env|environ|*.pem|*.key|*.pfx|id_rsa|id_ed25519|id_ecdsa|shadow|.pgpass|.netrc|.my.cnf|*secret*|credentials*|wp-config.php|token";
const DATA_FILES: &str = "*.sql|*.sql.gz|*.dump|*.bak|*.csv|*.sqlite*|*.db|*.rdb";
const ACCESS_FILES: &str = "*/authorized_keys|/etc/sudoers*|/etc/passwd|/etc/shadow|*/sshd_config*";
const SECRET_VARIABLES: &str = "*KEY*|*SECRET*|*TOKEN*|*PASS*|*URL*|*URI*|*DSN*|*CONN*|*CRED*";

/// For text that a shell there reads. With none, or with only a shell, that shell reads `input`.
pub(super) fn of_text(text: &str, input: Option<&Word>) -> Vec<ActionId> {
    or_read(in_text(text, input, 0))
}

/// For a program and its arguments, which no shell reads again.
pub(super) fn of_words(words: &[&str], input: Option<&Word>) -> Vec<ActionId> {
    or_read(in_words(words, input, 0))
}

/// Fetching the file at this path.
pub(super) fn of_download(path: &str) -> ActionId {
    let name = file_name(path);
    if is_one_of(SECRET_FILES, &name) && !is_one_of("*.example|*.sample", &name) {
        ReadSecrets
    } else if is_one_of("*.log|*.log.*|*.conf", &name) || is_one_of("/var/log/*", path) {
        ReadConfiguration
    } else {
        ReadData
    }
}

/// Writing the file at this path.
pub(super) fn of_upload(path: &str) -> ActionId {
    if is_one_of(ACCESS_FILES, &format!("/{}", path.trim_start_matches('/'))) {
        ManageAccess
    } else {
        DeployCode
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase()
}

/// Even `true` has signed in there.
fn or_read(mut actions: Vec<ActionId>) -> Vec<ActionId> {
    if actions.iter().any(|action| *action != ReadConfiguration) {
        actions.retain(|action| *action != ReadConfiguration);
        return actions;
    }
    vec![ReadConfiguration]
}

fn in_words(words: &[&str], input: Option<&Word>, depth: u8) -> Vec<ActionId> {
    let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r"'\''")));
    in_text(&Vec::from_iter(quoted).join(" "), input, depth)
}

fn in_text(text: &str, input: Option<&Word>, depth: u8) -> Vec<ActionId> {
    let mut words = text.split([' ', '\'']).filter(|it| !it.is_empty() && !it.starts_with('-'));
    if words.all(|word| word == "sudo" || is_one_of(SHELLS, &file_name(word))) {
        return match input {
            Some(script) => in_text(&script.text, None, depth + 1),
            None => vec![AnyWrite],
        };
    }
    match remit_shell::calls(text) {
        Ok(calls) if depth <= DEEPEST_NESTING => {
            calls.iter().flat_map(|call| of_call(call, input, depth)).collect()
        }
        _ => vec![AnyWrite],
    }
}

fn of_call(call: &Call, outer_input: Option<&Word>, depth: u8) -> Vec<ActionId> {
    let outputs = call.outputs.iter().filter(|file| !is_one_of("/dev/null|/dev/std*", &file.text));
    let mut actions = Vec::from_iter(outputs.map(|file| of_upload(&file.text)));
    match call.program() {
        Some(program) => actions.extend(of_program(&program, call, outer_input, depth)),
        None if !call.words.is_empty() => actions.push(AnyWrite),
        None if call.wrappers.last().is_some_and(|it| it == "env") => actions.push(ReadSecrets),
        None => {}
    }
    actions
}

fn of_program(program: &str, call: &Call, outer_input: Option<&Word>, depth: u8) -> Vec<ActionId> {
    let input = call.input.as_ref().or(outer_input);
    // A verb that reaches no database may still change the server, so the table has those.
    let on_database = database::actions_of(&call.words, input).unwrap_or_default();
    if on_database.iter().any(|action| *action != AnyWrite) {
        return on_database;
    }
    let texts = Vec::from_iter(call.arguments().iter().map(|word| word.text.as_str()));
    if let Some(launched) = remit_shell::launched_command(program, &texts) {
        return in_words(&launched.command(), input, depth + 1);
    }
    let valued_flags =
        VALUED_FLAGS.iter().find(|it| is_one_of(it.0, program)).map_or("", |it| it.1);
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand: false };
    let arguments = Arguments::parse_listed(&texts, &syntax);
    let operands = arguments.command();
    let is_docker = is_one_of(VALUED_FLAGS[0].0, program);
    match (program, &operands[..]) {
        (_, ["exec", ..] | ["compose" | "container", "exec", ..] | ["compose", "run", ..])
        | ("docker-compose", ["run", ..])
            if is_docker =>
        {
            let start = texts.iter().position(|it| is_one_of("exec|run", it)).unwrap_or_default();
            let syntax = ListedSyntax { stops_at_operand: true, ..syntax };
            let inner = Arguments::parse_listed(&texts[start + 1..], &syntax).rest;
            return in_words(&inner, input, depth + 1);
        }
        (_, ["down", ..] | ["compose", "down", ..]) if is_docker && arguments.has("-v") => {
            return vec![Delete];
        }
        ("powershell" | "pwsh", [_, ..]) => return in_text(&operands.join(" "), None, depth + 1),
        ("printenv", names) if !names.is_empty() => {
            let is_secret = names.iter().any(|name| is_one_of(SECRET_VARIABLES, name));
            return vec![if is_secret { ReadSecrets } else { ReadConfiguration }];
        }
        // A deployment tidies up after itself.
        ("rm", [_, ..])
            if operands.iter().all(|it| it.starts_with("/tmp/") && !it.contains("..")) =>
        {
            return vec![DeployCode];
        }
        ("tee" | "cp" | "mv" | "install", [.., file]) => return vec![of_upload(file)],
        _ => {}
    }

    let parsed_flags = arguments.flags.iter().map(|flag| flag.name.as_str());
    let flags = texts.iter().copied().filter(|it| it.starts_with('-')).chain(parsed_flags);
    let listed = |kind, flag| {
        TABLE.look_up(&[kind, program, flag]).actions.into_iter().filter(|it| *it != AnyWrite)
    };
    let mut actions = Vec::from_iter(flags.flat_map(|flag| listed("flag", flag)));
    if let [only] = texts[..] {
        actions.extend(listed("alone", only));
    }
    if actions.is_empty() {
        actions = TABLE.look_up_start(&[&[program], &operands[..], &["."]].concat()).actions;
    }
    if is_one_of(FILE_READERS, program) {
        // The first operand of these is a pattern.
        let files = operands.iter().skip(usize::from(is_one_of("*grep|rg|sed|awk|jq", program)));
        for file in files {
            if of_download(file) == ReadSecrets {
                actions.push(ReadSecrets);
            } else if is_one_of(DATA_FILES, &file_name(file)) {
                actions.push(ReadData);
            }
        }
    }
    actions
}
