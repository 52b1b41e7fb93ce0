//! What a command of kubectl, or of OpenShift's oc, would do.

use std::path::Path;

use remit_model::ActionId::*;
use remit_model::is_one_of;
use remit_shell::{Arguments, Syntax, UNKNOWN};

use super::context::{self, Choice};
use crate::tools::table::ActionTable;
use crate::tools::{Effects, Tool, ToolCall, files, remote_command};

pub(crate) static TOOL: Tool = Tool {
    other_names: &["oc"],
    default_changed_by: "kubie|kubeswitch|kubecm|doctl|eksctl|tsh|kops|civo|scw|ibmcloud",
    default_kept_in: &[".kube/config", "/kubeconfig"],
    counts_with: "apply|create|delete|patch|replace|scale|rollout|exec|drain|set|edit|secret*",
    target_variables: &["KUBECONFIG"],
    never_allowed: "--kubeconfig|--kuberc|--as|--as-group|--token|--user|--server|-s|-v|--profile|--cache-dir|--output-directory|edit|edit-last-applied|cp|diff|run|debug|attach|proxy|port-forward",
    can_be_allowed: true,
    ..Tool::new("kubectl", effects)
};

const TABLE: ActionTable = ActionTable(include_str!("kubectl-actions.txt"));
const SYNTAX: Syntax = Syntax {
    switches: "-A|--all*|-i|--stdin|-t|--tty|-q|--quiet|-w|--watch*|-R|--recursive|--dry-run|--force*|--now|--wait|--rm|--overwrite|--prune|--record|--local|--server-side|--validate|--cascade|--save-config|--ignore-*|--delete-*|--no-*|--show-*|--insecure-*|--disable-*|--match-server-version|--warnings-as-errors|--follow|--previous|--timestamps|--prefix|--current|--minify|--flatten|--client|--list|--command|--attach|--help|-h",
    takes_lists: false,
    long_with_one_dash: false,
};
const ACCESS_KINDS: &str = "role|roles|rolebinding*|clusterrole*|*.rbac.*";
/// In one folder that `-f` names.
const MOST_MANIFESTS: usize = 100;

fn effects(call: &ToolCall) -> Effects {
    let words = call.arguments();
    let end = words.iter().position(|word| word.text == "--").unwrap_or(words.len());
    let arguments = Arguments::parse(&words[..end], &SYNTAX);
    let inner = call.texts().into_iter().skip(end + 1).collect::<Vec<_>>();
    let operands = &arguments.operands[..];
    if operands.is_empty() || arguments.wants_help {
        return Effects::default();
    }
    // `.` ends the words, so that `create -f x` is not the start of `create role`.
    let lookup = TABLE.look_up_start(&[operands, &["."]].concat());
    let (mut actions, mut may_do_more) = (lookup.actions, false);
    let dry_run = arguments.values("--dry-run").pop();
    match operands {
        ["config", "view", ..] if arguments.has("--raw|--flatten") => actions = vec![ReadSecrets],
        // Other switches are followed, but one in a loop also comes before the calls above it.
        ["config", "use-context" | "use", ..] | ["ctx", ..] => {
            return Effects::local(call.repeats());
        }
        ["config", "set-context", ..] => return Effects::local(arguments.has("--cluster")),
        _ if actions.is_empty() => return Effects::local(lookup.changes_default),
        _ if dry_run == Some("client") || arguments.has("--local") => return Effects::default(),
        _ if arguments.has("--dry-run") && matches!(dry_run, None | Some("server" | "true")) => {
            actions = vec![ReadConfiguration];
        }
        ["exec" | "rsh", rest @ ..] => {
            let command = if inner.is_empty() { rest.get(1..).unwrap_or_default() } else { &inner };
            (actions, may_do_more) = (remote_command::of_words(command, call.input()), true);
        }
        ["run", ..] if !inner.is_empty() => {
            actions.extend(remote_command::of_words(&inner, call.input()));
        }
        ["cp" | "rsync", source, destination] => {
            actions = vec![match source.split_once(':') {
                Some((_, file)) if !destination.contains(':') => remote_command::of_download(file),
                _ => WriteData,
            }];
        }
        ["get", ..] if shows_secrets(&arguments) => actions = vec![ReadSecrets],
        ["set", "env", ..] if arguments.has("--list") => actions = vec![ReadConfiguration],
        _ if actions != [ReadConfiguration] => {
            let manifests = manifests(call, &arguments);
            may_do_more = manifests.is_none();
            let grants = manifests.iter().flatten().any(|text| grants_access(text));
            if grants || names_kind(&operands[1..], ACCESS_KINDS) {
                actions.push(ManageAccess);
            }
            // With `--force`, what cannot be changed in place is deleted and made again.
            if arguments.has("--prune")
                || (matches!(operands, ["replace" | "apply", ..]) && arguments.has("--force"))
            {
                actions.push(Delete);
            }
        }
        _ => {}
    }
    let value = |flags| arguments.values(flags).pop();
    // A computed word may be further flags, unless it stands where the pod must.
    let has_computed_pod = matches!(operands, ["exec", pod] if pod.contains(UNKNOWN));
    let hides_flags = arguments.unknown > usize::from(has_computed_pod);
    let choice = Choice {
        kubeconfig: value("--kubeconfig"),
        context: value("--context"),
        cluster: value("--cluster"),
        server: if hides_flags { Some("") } else { value("-s|--server") },
    };
    Effects { may_do_more, ..context::effects(call, &choice, &actions) }
}

/// As `secret db`, `secrets,pods` and `pod/a secret/db` do.
fn names_kind(operands: &[&str], kinds: &str) -> bool {
    let with_kind = operands.iter().enumerate().filter(|(at, it)| *at == 0 || it.contains('/'));
    let mut named = with_kind.flat_map(|(_, it)| it.split('/').next().unwrap_or(it).split(','));
    named.any(|kind| is_one_of(kinds, &kind.to_lowercase()))
}

/// A plain list shows only their names.
fn shows_secrets(arguments: &Arguments) -> bool {
    let shows_values = arguments.has("--template")
        || arguments.values("-o|--output").iter().any(|format| !is_one_of("name|wide", format));
    (shows_values && names_kind(&arguments.operands[1..], "secret|secrets|secrets.*|\u{fffc}"))
        || arguments.values("--raw").iter().any(|path| path.contains("/secrets"))
}

/// The texts that `-f` names. `None` if one cannot be read, or is put together by Kustomize.
fn manifests(call: &ToolCall, arguments: &Arguments) -> Option<Vec<String>> {
    let is_manifest = |file: &Path| is_one_of("yaml|yml|json", &extension(file));
    let mut texts = Vec::new();
    for name in arguments.values("-f|--filename").iter().flat_map(|list| list.split(',')) {
        if name == "-" {
            texts.push(call.input()?.text.clone());
            continue;
        }
        let path = call.path(name).ok()?;
        let listed = std::fs::read_dir(&path).map(|it| it.flatten().map(|entry| entry.path()));
        let files = match listed {
            Ok(files) => files.filter(|it| is_manifest(it)).take(MOST_MANIFESTS + 1).collect(),
            Err(_) => vec![path],
        };
        for file in files {
            texts.push(files::text(&file).ok()??);
        }
    }
    let is_partial = arguments.has("-k|--kustomize|-R|--recursive")
        || texts.len() > MOST_MANIFESTS
        || texts.iter().any(|text| text.contains(UNKNOWN));
    (!is_partial || texts.iter().any(|text| grants_access(text))).then_some(texts)
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().into_owned()
}

fn grants_access(manifest: &str) -> bool {
    manifest.contains("rbac.authorization.k8s.io/v")
}
