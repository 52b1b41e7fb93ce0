//! ssh, and the programs that copy files over it.

use remit_model::ActionId::{self, *};
use remit_model::is_one_of;
use remit_model::platforms::undiscovered::{SERVER, parse_host};
use remit_shell::{Arguments, ListedSyntax, UNKNOWN};
use remit_store::cli_config::ssh;

use super::app::known_as;
use crate::tools::target::{self, COMPUTED, Target, UNREADABLE};
use crate::tools::{Effects, Tool, ToolCall, remote_command};

pub(crate) static SSH: Tool = Tool {
    other_names: &["autossh"],
    default_kept_in: &[".ssh/config"],
    counts_with: "sudo|systemctl|docker|rm|pm2|cd|bash|restart|reboot|shutdown|poweroff",
    ..Tool::new("ssh", run)
};
pub(crate) static SCP: Tool = Tool { counts_with: "*", ..Tool::new("scp", scp) };
pub(crate) static SFTP: Tool = Tool { counts_with: "put|mput|-b", ..Tool::new("sftp", sftp) };
pub(crate) static RSYNC: Tool = Tool { counts_with: "-e|ssh|-*z*", ..Tool::new("rsync", rsync) };

const SSH_FLAGS: &str = "-B|-b|-c|-D|-E|-e|-F|-I|-i|-J|-L|-l|-m|-O|-o|-P|-p|-Q|-R|-S|-W|-w";
const COPY_FLAGS: &str = "-B|-b|-c|-D|-F|-i|-J|-l|-o|-P|-S|-X";
const RSYNC_FLAGS: &str = "-e|--rsh|-f|--filter|--exclude|--include|--*-from|--rsync-path|--chmod|--chown|--*-dest|--*-dir|--port|--timeout|--bwlimit|--log-file|--out-format|--password-file|--usermap|--groupmap|--suffix|--info|--m*-size|--max-delete|-T|-B|-M";
/// They offer no shell, so ssh only tests the key.
const GIT_HOSTS: &str = "github.com|ssh.github.com|*.ghe.com|gitlab.com|altssh.gitlab.com|bitbucket.org|ssh.dev.azure.com|vs-ssh.visualstudio.com|codeberg.org";

fn parse<'a>(words: &[&'a str], valued_flags: &str, stops_at_operand: bool) -> Arguments<'a> {
    let syntax = ListedSyntax { valued_flags, long_with_one_dash: false, stops_at_operand };
    Arguments::parse_listed(words, &syntax)
}

fn run(call: &ToolCall) -> Effects {
    // autossh's `-M` takes a port, and ssh's takes nothing.
    let mut texts = call.texts();
    let is_port = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == ':');
    if let Some(at) =
        texts.windows(2).position(|it| is_one_of("-M|-fM|-NM|-fNM", it[0]) && is_port(it[1]))
    {
        texts.drain(at..at + 2);
    }
    let mut options = parse(&texts, SSH_FLAGS, true);
    let words = options.command();
    let Some((destination, rest)) = words.split_first() else { return Effects::default() };
    // Options may follow the host too.
    let later = parse(rest, SSH_FLAGS, true);
    let command = later.command().join(" ");
    options.flags.extend(later.flags);
    if options.has("-G|-V|-Q|-O") || (destination.starts_with("git@") && command.is_empty()) {
        return Effects::default();
    }
    let Some(host) = host(call, destination, &options) else { return Effects::default() };
    if host.iter().flat_map(|it| &it.ids).any(|id| is_one_of(GIT_HOSTS, id)) {
        return Effects::default();
    }
    // What goes through a tunnel later looks local.
    let mut actions = Vec::from_iter(options.has("-L|-R|-D|-W").then_some(ReadData));
    if !options.has("-N|-W") {
        actions.extend(remote_command::of_text(&command, call.input()));
    }
    Effects::on(&SERVER, &actions, &[host])
}

/// By its alias and by the name that this stands for. `None` for this computer.
pub(super) fn host(call: &ToolCall, destination: &str, options: &Arguments) -> Option<Target> {
    let Some(alias) = parse_host(destination) else { return Some(Err(COMPUTED)) };
    let option = |name: &str| {
        options.values("-o").into_iter().find_map(|option| {
            let (key, value) = option.split_once(['=', ' '])?;
            is_one_of(name, &key.to_lowercase()).then_some(value.trim())
        })
    };
    let from_settings = || {
        call.ensure_default_unchanged("ssh")?;
        let file = options.values("-F").pop().map(|file| call.path(file)).transpose()?;
        // Patterns are matched against the alias as it is typed.
        let start = destination.to_ascii_lowercase().rfind(&alias).unwrap_or_default();
        let typed = destination.get(start..start + alias.len()).unwrap_or(&alias);
        ssh::resolve(typed, &call.usual_home().ok_or(UNREADABLE)?, file.as_deref())
            .ok_or(UNREADABLE)
    };
    let real = match (option("hostname"), from_settings()) {
        (Some(name), _) => ssh::Host { name: name.to_owned(), has_proxy: false },
        (None, Ok(real)) => real,
        (None, Err(cause)) => return Some(Err(cause)),
    };
    let has_proxy = real.has_proxy || options.has("-J") || option("proxy*").is_some();
    match target::with_host(&real.name) {
        None if has_proxy => Some(known_as([&*alias])),
        None => None,
        Some(_) if option("hostname").is_some() => Some(known_as([&*real.name])),
        Some(_) => Some(known_as([&*real.name, &*alias])),
    }
}

/// `ann@web:/srv` as the host and the path. `C:\out` and `./a:b` are local.
fn split_remote(path: &str) -> Option<(&str, &str)> {
    if let Some((_, rest)) = path.split_once("://") {
        return Some(rest.split_at(rest.find('/').unwrap_or(rest.len())));
    }
    let colon = path.find("]:").map(|at| at + 1).or(path.find(':'))?;
    let (host, rest) = path.split_at(colon);
    let is_drive = host.len() == 1 && rest[1..].starts_with(['\\', '/']);
    (!host.is_empty() && !is_drive && !host.contains(['/', '\\'])).then(|| (host, &rest[1..]))
}

fn scp(call: &ToolCall) -> Effects {
    let arguments = parse(&call.texts(), &COPY_FLAGS.replace("-B|", ""), false);
    copy(call, &arguments.command(), &arguments, true, |_, action| vec![action])
}

fn rsync(call: &ToolCall) -> Effects {
    let arguments = parse(&call.texts(), RSYNC_FLAGS, false);
    let shell = arguments.values("-e|--rsh").pop().and_then(shlex::split).unwrap_or_default();
    let options =
        parse(&Vec::from_iter(shell.iter().skip(1).map(String::as_str)), SSH_FLAGS, false);
    let paths = arguments.command();
    let is_read = arguments.has("-n|--dry-run|--list-only") || paths.len() == 1;
    // rsync is as often local, so a path that is computed is remote only if something else says so.
    let may_be_remote = arguments.has("-e|--rsh|-z|--compress");
    copy(call, &paths, &options, may_be_remote, |is_destination, action| {
        let removing = if is_destination { "--del|--delete*" } else { "--remove-s*-files" };
        match (is_read, arguments.has(removing)) {
            (true, _) => vec![ReadConfiguration],
            (_, true) => vec![action, Delete],
            (_, false) => vec![action],
        }
    })
}

/// The last path is written and the others are read. `adjust` is told which, and the plain action.
fn copy(
    call: &ToolCall,
    paths: &[&str],
    options: &Arguments,
    may_be_remote: bool,
    adjust: impl Fn(bool, ActionId) -> Vec<ActionId>,
) -> Effects {
    let mut effects = Effects::default();
    let has_remote = paths.iter().any(|path| split_remote(path).is_some());
    for (index, path) in paths.iter().enumerate() {
        let is_destination = index > 0 && index + 1 == paths.len();
        let is_hidden = is_destination && may_be_remote && !has_remote && path.starts_with(UNKNOWN);
        let (host, file) = match split_remote(path) {
            Some((destination, file)) => (host(call, destination, options), file),
            None => (is_hidden.then_some(Err(COMPUTED)), ""),
        };
        let action = match is_destination {
            true => remote_command::of_upload(file),
            false => remote_command::of_download(file),
        };
        let actions = adjust(is_destination, action);
        effects = effects.and(Effects::on(&SERVER, &actions, host.as_slice()));
    }
    effects
}

/// Its commands come from its input, or from the file that `-b` names.
fn sftp(call: &ToolCall) -> Effects {
    let options = parse(&call.texts(), &format!("{COPY_FLAGS}|-R|-s"), false);
    let Some(destination) = options.command().pop() else { return Effects::default() };
    let (destination, _) = split_remote(destination).unwrap_or((destination, ""));
    let batch = match options.values("-b").pop().filter(|file| *file != "-") {
        Some(file) => call.path(file).and_then(|it| crate::tools::files::text(&it)).ok().flatten(),
        None => call.input().map(|input| input.text.clone()),
    };
    let of_line = |line: &str| {
        let words = Vec::from_iter(line.trim_start_matches(['-', '@']).split_whitespace());
        match words[..] {
            ["put" | "mput" | "reput", .., file] => remote_command::of_upload(file),
            ["get" | "mget" | "reget", file, ..] => remote_command::of_download(file),
            ["mkdir" | "rename" | "chmod" | "chown" | "ln" | "symlink", ..] => DeployCode,
            ["rm" | "rmdir", ..] => Delete,
            [] | ["ls" | "dir" | "cd" | "lcd" | "pwd" | "df" | "bye" | "exit" | "quit", ..] => {
                ReadConfiguration
            }
            _ => AnyWrite,
        }
    };
    let actions = batch.map_or(vec![AnyWrite], |batch| batch.lines().map(of_line).collect());
    Effects::on(&SERVER, &actions, host(call, destination, &options).as_slice())
}
